//! One quantity of some solvers, from run to run.

use plotters::prelude::*;

use super::axis::LogAxis;
use super::lines::{self, Dot, Line, NAMES_WIDTH, ends_of};
use super::style::{Align, INK, label, styled_mesh};
use super::{HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::text::{round_number, shortened, with_interval};
use slidebench_results::history::{Point, Quantity, Stage, Timeline};

const CHART_HEIGHT: i32 = 250;
/// The room for the names of the runs, which stand upright.
const RUNS_HEIGHT: i32 = 112;
const MOST_NAMED_RUNS: usize = 22;

/// The plot, if any of the solvers has the quantity in two runs.
pub(crate) fn history<'a>(
    stages: &[Stage],
    timeline: &Timeline<'_>,
    solvers: &[&'a str],
    quantity: Quantity,
    [title, subtitle, axis_title]: [&str; 3],
) -> Result<Option<String>, ReportError> {
    let series: Vec<Vec<Point>> =
        solvers.iter().map(|own| timeline.series(own, quantity)).collect();
    let ends = series.iter().flatten().flat_map(|point| ends_of(point.estimate));
    let has_line = series.iter().any(|points| points.len() > 1);
    let Some(up) = LogAxis::closely_around(ends).filter(|_| has_line) else { return Ok(None) };
    let (first, last) = (timeline.runs[0].0, timeline.runs[timeline.runs.len() - 1].0);
    let is_ratio = quantity == Quantity::TimeRatio;

    let svg = canvas((WIDTH, HEADING + CHART_HEIGHT + RUNS_HEIGHT), title, subtitle, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(RUNS_HEIGHT)
            .margin_left(10)
            .margin_right(NAMES_WIDTH)
            .y_label_area_size(70)
            .build_cartesian_2d(first as f64 - 0.3..last as f64 + 0.3, up)?;
        styled_mesh(&mut chart.configure_mesh())
            .disable_x_mesh()
            .y_desc(axis_title)
            .y_label_formatter(&|&at| round_number(at) + if is_ratio { "×" } else { "" })
            .draw()?;
        let rim = chart.plotting_area().get_pixel_range().1;
        let pixel = |stage: f64, value: f64| chart.backend_coord(&(stage, value));
        let upright = label(12, INK, Align::Left).transform(FontTransform::Rotate90);
        for stage in (first..=last).rev().step_by((last - first + 1).div_ceil(MOST_NAMED_RUNS)) {
            let place = (pixel(stage as f64, 1.0).0, rim.end + 8);
            canvas.draw_text(&shortened(&stages[stage].name, 14), &upright, place)?;
        }
        let line = |(&solver, points): (&&'a str, &Vec<Point>)| -> Line<'a> {
            let dot = |&Point { stage, estimate }: &Point| {
                let value =
                    if is_ratio { with_interval(estimate) } else { round_number(estimate.value) };
                Dot::with(
                    stage as f64,
                    estimate,
                    format!("{solver} at {}: {value}", stages[stage].name),
                )
            };
            Line { solver, dots: points.iter().map(dot).collect() }
        };
        let lines: Vec<Line> = solvers.iter().zip(&series).map(line).collect();
        lines::draw(canvas, timeline.last(), &lines, &pixel, rim, Some(WIDTH - NAMES_WIDTH))
    })?;
    Ok(Some(svg))
}
