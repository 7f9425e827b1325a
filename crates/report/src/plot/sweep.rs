//! How time or work changes along a sweep, with a panel for whatever else differs.

use plotters::prelude::*;

use super::axis::LogAxis;
use super::lines::{self, Dot, Line, NAMES_WIDTH, ends_of, has_failed, legend_height};
use super::style::{Align, FAINT, GRID, INK, label, styled_mesh, text_width};
use super::{Canvas, HEADING, Measure, WIDTH, canvas};
use crate::ReportError;
use crate::text::{printable, round_number, with_interval};
use slidebench_results::standings::{Standings, Workload};
use slidebench_results::stats::Estimate;
use slidebench_results::sweep::{Axis, Panel, Point, Swept};
use slidebench_results::{Clock, Row};

const MOST_COLUMNS: usize = 3;
const LABELS_WIDTH: i32 = 80;
const GAP: i32 = 14;
const NAME_HEIGHT: i32 = 20;
const CHART_HEIGHT: i32 = 210;
const TICKS_HEIGHT: i32 = 42;
/// The room that one character of a tick's label needs.
const DIGIT_WIDTH: i32 = 7;

/// What the upright axis shows.
#[derive(Clone, Copy)]
pub(crate) enum Quantity<'a> {
    Own(Measure),
    /// The time over that of this solver.
    TimeOver(&'a str),
}

impl Quantity<'_> {
    pub(crate) fn of(self, workload: &Workload<'_>, solver: &str) -> Option<Estimate> {
        let row = workload.row(solver)?;
        match self {
            Self::Own(measure) => measure.of(row),
            Self::TimeOver(base) if base == solver => {
                row.time().map(|_| Estimate { value: 1.0, interval: None })
            }
            Self::TimeOver(base) => Some(workload.ratio(solver, base)?.estimate()),
        }
    }

    fn axis_title(self, clock: Clock) -> String {
        match self {
            Self::Own(measure) => measure.axis_title(clock).to_owned(),
            Self::TimeOver(base) => format!("time over that of {}", printable(base)),
        }
    }

    fn show(self, value: f64) -> String {
        match self {
            Self::Own(measure) => measure.tick(value),
            Self::TimeOver(_) => round_number(value) + "×",
        }
    }

    fn tooltip(self, row: &Row, estimate: Estimate) -> String {
        match self {
            Self::Own(measure) => measure.tooltip(row, estimate),
            Self::TimeOver(base) => {
                format!("{} times the time of {base}", with_interval(estimate))
            }
        }
    }
}

/// One figure of a sweep.
pub(crate) struct SweepPlot<'a> {
    pub(crate) standings: &'a Standings<'a>,
    pub(crate) swept: &'a Swept<'a>,
    pub(crate) solvers: &'a [&'a str],
    pub(crate) quantity: Quantity<'a>,
}

impl<'a> SweepPlot<'a> {
    /// The plot, if there is anything to show in it. `scope` says on which boards it was measured.
    pub(crate) fn draw(&self, title: &str, scope: &str) -> Result<Option<String>, ReportError> {
        let Self { standings, swept, quantity, .. } = *self;
        let values = |solver: &&str| -> Vec<Estimate> {
            swept.points().filter_map(|point| quantity.of(point.workload, solver)).collect()
        };
        // Where the solvers are spread over several plots, all have the same axis.
        let ends = standings.solvers.iter().flat_map(values).flat_map(ends_of);
        let Some(up) = LogAxis::closely_around(ends) else { return Ok(None) };
        let failed: Vec<&Row> = swept.points().flat_map(|at| self.failed_on(at.workload)).collect();
        let up = if failed.is_empty() { up } else { up.with_headroom(0.09) };
        let mut shown = self.solvers.to_vec();
        shown.retain(|at| !values(at).is_empty() || failed.iter().any(|row| row.solver == *at));
        if shown.is_empty() {
            return Ok(None);
        }

        let longest = swept.panels.iter().map(|panel| text_width(&panel.name, 13) + GAP).max();
        let fitting = (WIDTH - LABELS_WIDTH) / longest.unwrap_or(GAP);
        let lines = swept.panels.len().div_ceil((fitting as usize).clamp(1, MOST_COLUMNS));
        let columns = swept.panels.len().div_ceil(lines);
        let name_height = if swept.panels.len() > 1 { NAME_HEIGHT } else { 0 };
        let line_height = name_height + CHART_HEIGHT + TICKS_HEIGHT;
        let bottom = HEADING + line_height * lines as i32;
        // A single panel has room to name its lines where they end.
        let (in_legend, names_width) =
            if swept.panels.len() > 1 { (&shown[..], 0) } else { (&[][..], NAMES_WIDTH - GAP) };
        let width = (WIDTH - LABELS_WIDTH - names_width) / columns as i32 - GAP;
        let meaning = match quantity {
            Quantity::Own(Measure::Work) => "scans, expansions and pushes",
            _ => "with 95% intervals; lower is better",
        };
        let extent = (WIDTH, bottom + legend_height(in_legend, !failed.is_empty()));
        let svg = canvas(extent, title, &format!("{scope}; {meaning}"), |canvas| {
            for (index, panel) in swept.panels.iter().enumerate() {
                let left = LABELS_WIDTH + (width + GAP) * (index % columns) as i32;
                let top = HEADING + line_height * (index / columns) as i32 + name_height;
                self.draw_panel(canvas, panel, up.clone(), (left, top), width)?;
            }
            lines::legend(canvas, standings, in_legend, None, &failed, bottom + 14)
        })?;
        Ok(Some(svg))
    }

    fn failed_on<'w>(&self, workload: &Workload<'w>) -> Vec<&'w Row> {
        let rows = self.solvers.iter().filter_map(|solver| workload.row(solver));
        rows.filter(|row| has_failed(row)).collect()
    }

    fn draw_panel(
        &self,
        canvas: &Canvas<'_>,
        panel: &Panel<'_>,
        up: LogAxis,
        (left, top): (i32, i32),
        width: i32,
    ) -> Result<(), ReportError> {
        let labels_width = if left == LABELS_WIDTH { LABELS_WIDTH - 10 } else { 0 };
        let bottom = top + CHART_HEIGHT;
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(top)
            .margin_bottom(canvas.dim_in_pixel().1 as i32 - bottom)
            .margin_left(left - labels_width)
            .margin_right(WIDTH - left - width)
            .y_label_area_size(labels_width)
            .build_cartesian_2d(0.0..1.0, up)?;
        styled_mesh(&mut chart.configure_mesh())
            .disable_x_mesh()
            .y_desc(self.quantity.axis_title(self.standings.clock))
            .y_label_formatter(&|&value| self.quantity.show(value))
            .draw()?;
        let spacing = Spacing::of(self.swept);
        let pixel = |at: f64, value: f64| chart.backend_coord(&(spacing.share(at), value));

        let (centre, axis_title) = (left + width / 2, axis_title(self.standings, self.swept));
        canvas.name(canvas, &panel.name, (13, INK, Align::Centre), (centre, top - 10))?;
        canvas.name(canvas, &axis_title, (12, FAINT, Align::Centre), (centre, bottom + 30))?;
        canvas.draw(&PathElement::new([(left, bottom), (left + width, bottom)], FAINT))?;
        let mut free_from = i32::MIN;
        for point in self.swept.positions() {
            let (x, text) = (pixel(point.position, 1.0).0, round_number(point.position));
            canvas.draw(&PathElement::new([(x, top), (x, bottom)], GRID))?;
            let half = DIGIT_WIDTH * text.len() as i32 / 2;
            if x - half >= free_from {
                canvas.draw_text(&text, &label(11, INK, Align::Centre), (x, bottom + 12))?;
                free_from = x + half + 2;
            }
        }

        let line_of = |&solver: &&'a str| -> Line<'a> {
            let dot = |point: &Point<'_>| -> Option<Dot> {
                let row = point.workload.row(solver)?;
                let place = format!("{} {}", point.name, panel.name);
                let estimate = self.quantity.of(point.workload, solver);
                let tooltip = |estimate: Estimate| self.quantity.tooltip(row, estimate);
                Dot::of(row, place.trim_end(), point.position, estimate, tooltip)
            };
            Line { solver, dots: panel.points.iter().filter_map(dot).collect() }
        };
        let lines: Vec<Line> = self.solvers.iter().map(line_of).collect();
        let names_at = (self.swept.panels.len() == 1).then_some(left + width);
        lines::draw(canvas, self.standings, &lines, &pixel, top..bottom, names_at)
    }
}

/// What changes along a sweep, with the unit that the parameter's description has.
pub(crate) fn axis_title(standings: &Standings<'_>, swept: &Swept<'_>) -> String {
    let Axis::Parameter(name) = swept.axis else { return "side (cells)".to_owned() };
    let family = &swept.panels[0].points[0].workload.rows[0].workload;
    let parameter = standings.entry.and_then(|entry| entry.parameter(family, name));
    let about = parameter.map(|own| own.about.to_lowercase()).unwrap_or_default();
    let units = [("per cent", " (%)"), ("cells", " (cells)"), ("rows", " (rows)")];
    let unit = units.into_iter().find(|(word, _)| about.contains(word));
    name.to_owned() + unit.map_or("", |(_, unit)| unit)
}

/// Where positions lie across a panel. Those that span a factor of ten get a logarithmic scale.
pub(crate) struct Spacing {
    first: f64,
    last: f64,
}

impl Spacing {
    const MARGIN: f64 = 0.07;

    pub(crate) fn of(swept: &Swept<'_>) -> Self {
        let positions = swept.positions();
        Self { first: positions[0].position, last: positions[positions.len() - 1].position }
    }

    pub(crate) fn share(&self, position: f64) -> f64 {
        let Self { first, last } = *self;
        let share = if first == last {
            0.5
        } else if first > 0.0 && last >= 10.0 * first {
            (position / first).log(last / first)
        } else {
            (position - first) / (last - first)
        };
        Self::MARGIN + share * (1.0 - 2.0 * Self::MARGIN)
    }
}
