//! What preparing costs and gains: the total time as queries add up, and the front of best choices.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::LogAxis;
use super::lines::{self, Dot, Line, NAMES_WIDTH};
use super::style::{Align, FAINT, INK, label, styled_mesh};
use super::{Canvas, HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::text::{self, queries, round_number, round_time};
use slidebench_results::payoff::Costs;
use slidebench_results::standings::Standings;

const CHART_HEIGHT: i32 = 280;
const FOOT: i32 = 28;

type InWords = fn(f64) -> String;
type Pixel<'a> = &'a dyn Fn(f64, f64) -> (i32, i32);

/// What a solver pays for fast queries.
#[derive(Clone, Copy)]
pub(crate) enum Price {
    Memory,
    Preparing,
}

impl Price {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Memory => "memory",
            Self::Preparing => "preparing",
        }
    }

    pub(crate) fn of(self, costs: &Costs<'_>) -> Option<f64> {
        match self {
            Self::Memory => costs.index_bytes,
            Self::Preparing => Some(costs.prepare_ns),
        }
    }
}

/// A chart of times on two logarithmic axes.
struct Chart<'a> {
    across: LogAxis,
    across_title: &'a str,
    across_tick: InWords,
    up: LogAxis,
    up_title: &'a str,
    lines: Vec<Line<'a>>,
}

impl Chart<'_> {
    /// `below` draws what lies under the lines.
    fn draw(
        self,
        standings: &Standings<'_>,
        [title, subtitle]: [&str; 2],
        below: impl FnOnce(&Canvas<'_>, Pixel<'_>) -> Result<(), ReportError>,
    ) -> Result<String, ReportError> {
        canvas((WIDTH, HEADING + CHART_HEIGHT + FOOT), title, subtitle, |canvas| {
            let mut chart = ChartBuilder::on(canvas)
                .margin_top(HEADING)
                .margin_bottom(FOOT)
                .margin_left(10)
                .margin_right(NAMES_WIDTH)
                .x_label_area_size(42)
                .y_label_area_size(70)
                .build_cartesian_2d(self.across, self.up)?;
            styled_mesh(&mut chart.configure_mesh())
                .x_desc(self.across_title)
                .y_desc(self.up_title)
                .x_label_formatter(&|&at| (self.across_tick)(at))
                .y_label_formatter(&|&at| round_time(at))
                .draw()?;
            let pixel = |across: f64, up: f64| chart.backend_coord(&(across, up));
            below(canvas, &pixel)?;
            let rim = chart.plotting_area().get_pixel_range().1;
            lines::draw(canvas, standings, &self.lines, &pixel, rim, Some(WIDTH - NAMES_WIDTH))
        })
    }
}

fn footnote(canvas: &Canvas<'_>, text: &str) -> Result<(), ReportError> {
    let place = (12, HEADING + CHART_HEIGHT + FOOT / 2);
    Ok(canvas.draw_text(text, &label(12, FAINT, Align::Left), place)?)
}

/// The time to prepare and to answer from one query to some way past `last_change`.
pub(crate) fn totals(
    standings: &Standings<'_>,
    all: &[Costs<'_>],
    last_change: u64,
    headings: [&str; 2],
) -> Result<Option<String>, ReportError> {
    let decades = (last_change.ilog10() + 2).clamp(3, 8);
    let counts: Vec<u64> =
        (0..=decades).flat_map(|power| [1, 3].map(|first| first * 10_u64.pow(power))).collect();
    let counts = &counts[..counts.len() - 1];
    let dot = |costs: &Costs, count: u64| {
        let total = costs.total_ns(count as f64);
        Dot::at(
            count as f64,
            total,
            format!("{} for {}: {}", costs.solver, queries(count), text::time(total)),
        )
    };
    let lines = all.iter().map(|own| Line {
        solver: own.solver,
        dots: counts.iter().map(|&count| dot(own, count)).collect(),
    });
    let ticks: Vec<f64> = counts.iter().step_by(2).map(|&count| count as f64).collect();
    let ends = all.iter().flat_map(|own| ticks.iter().map(|&count| own.total_ns(count)));
    let (Some(across), Some(up)) = (LogAxis::through(&ticks), LogAxis::around(ends)) else {
        return Ok(None);
    };
    let chart = Chart {
        across,
        across_title: "queries on one map",
        across_tick: round_number,
        up,
        up_title: "total time",
        lines: lines.collect(),
    };
    let note = "Worked out from the time to prepare and the time for a query; lower is better";
    chart.draw(standings, headings, |canvas, _| footnote(canvas, note)).map(Some)
}

/// The time for a query against a price, with a line through the solvers of the front.
pub(crate) fn front(
    standings: &Standings<'_>,
    all: &[Costs<'_>],
    best: &[&Costs<'_>],
    price: Price,
    headings: [&str; 2],
) -> Result<Option<String>, ReportError> {
    let (across_title, across_tick, in_words): (&str, InWords, InWords) = match price {
        Price::Memory => ("bytes of the index", round_number, text::bytes),
        Price::Preparing => ("time to prepare", round_time, text::time),
    };
    let dot = |own: &Costs| -> Option<Dot> {
        let paid = price.of(own)?;
        let text =
            format!("{}: {} a query, for {}", own.solver, text::time(own.query_ns), in_words(paid));
        Some(Dot::at(paid, own.query_ns, text))
    };
    let across = LogAxis::around(all.iter().filter_map(|own| price.of(own)));
    let (Some(across), Some(up)) = (across, LogAxis::around(all.iter().map(|own| own.query_ns)))
    else {
        return Ok(None);
    };
    let lines =
        all.iter().map(|own| Line { solver: own.solver, dots: Vec::from_iter(dot(own)) }).collect();
    let chart = Chart {
        across: across.with_most_ticks(6),
        across_title,
        across_tick,
        up,
        up_title: "time for a query",
        lines,
    };
    let mark_front = |canvas: &Canvas<'_>, pixel: Pixel<'_>| {
        let places = best.iter().filter_map(|own| Some(pixel(price.of(own)?, own.query_ns)));
        let places: Vec<(i32, i32)> = places.collect();
        canvas.draw(&DashedPathElement::new(places.clone(), 5, 4, INK.stroke_width(2)))?;
        for place in places {
            canvas.draw(&Circle::new(place, 10, WHITE.filled()))?;
            canvas.draw(&Circle::new(place, 10, INK))?;
        }
        footnote(canvas, "The ringed solvers are the front: each is faster than all to its left")
    };
    chart.draw(standings, headings, mark_front).map(Some)
}
