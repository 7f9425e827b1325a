//! How one measure grows with the board, for every solver on one family.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::LogAxis;
use super::style::{Align, FAINT, GRID, INK, Look, font, label};
use super::{Canvas, HEADING, WIDTH, canvas};
use crate::model::Size;
use crate::report::ReportError;
use crate::report::text::{round_number, round_time, shortened};
use crate::results::standings::{Curve, Standings};
use crate::results::stats::Estimate;
use crate::results::{Row, Status, scatter};

const CHART_HEIGHT: i32 = 320;
const LEGEND_COLUMNS: usize = 4;
const LEGEND_LINE: i32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::report) enum Measure {
    Time,
    Work,
    Memory,
}

impl Measure {
    pub(in crate::report) fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Work => "work",
            Self::Memory => "memory",
        }
    }

    fn axis_title(self) -> &'static str {
        match self {
            Self::Time => "time for one board",
            Self::Work => "steps per cell",
            Self::Memory => "peak heap bytes per cell",
        }
    }

    fn subtitle(self) -> &'static str {
        match self {
            Self::Time => "Medians with 95% intervals; lower is better",
            Self::Work => "Scans, expansions and pushes; a level line is linear growth",
            Self::Memory => "The most that the solver holds at once, without the board",
        }
    }

    fn of(self, row: &Row) -> Option<Estimate> {
        let per_cell =
            |total: f64| Estimate { value: total / row.size().cells() as f64, interval: None };
        let estimate = match self {
            Self::Time => scatter::time(row)?,
            Self::Work => per_cell(row.all_steps()?),
            Self::Memory => per_cell(row.peak_bytes? as f64),
        };
        (estimate.value > 0.0).then_some(estimate)
    }
}

/// The plot, if there is anything to show in it.
pub(in crate::report) fn scaling(
    standings: &Standings<'_>,
    curve: &Curve<'_>,
    measure: Measure,
    heading: &str,
) -> Result<Option<String>, ReportError> {
    // A solver that finished, but lacks this measure, has no place in the legend either.
    let mut solvers = standings.solvers.clone();
    solvers.retain(|solver| {
        let rows = curve.rows_of(solver);
        rows.iter().any(|row| measure.of(row).is_some())
            || rows.iter().all(|row| row.time().is_none())
    });
    let rows: Vec<&Row> = solvers.iter().flat_map(|solver| curve.rows_of(solver)).collect();
    let cells = |row: &Row| row.size().cells() as f64;
    let ends = rows.iter().filter_map(|row| measure.of(row)).flat_map(|at| {
        [at.value]
            .into_iter()
            .chain(at.interval.into_iter().flat_map(|range| [range.low, range.high]))
    });
    let sizes: Vec<f64> = rows.iter().map(|row| cells(row)).collect();
    let (Some(across), Some(up)) = (LogAxis::through(&sizes), LogAxis::around(ends)) else {
        return Ok(None);
    };
    let failed: Vec<&Row> = rows
        .iter()
        .copied()
        .filter(|row| row.status == Status::OverBudget || row.status.is_finding())
        .collect();
    let up = if failed.is_empty() { up } else { up.with_headroom(0.07) };
    let judge = standings.entry.and_then(|entry| curve.at(entry.judge_size)).map(|at| at.size);
    let has_signs = judge.is_some() || !failed.is_empty();
    let entries = solvers.len().div_ceil(LEGEND_COLUMNS) + usize::from(has_signs);
    let height = HEADING + CHART_HEIGHT + LEGEND_LINE * entries as i32 + 12;

    let title = format!("{heading}: {}", measure.name());
    let svg = canvas((WIDTH, height), &title, measure.subtitle(), |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(height - HEADING - CHART_HEIGHT)
            .margin_left(10)
            .margin_right(16)
            .x_label_area_size(42)
            .y_label_area_size(70)
            .build_cartesian_2d(across, up)?;
        chart
            .configure_mesh()
            .bold_line_style(GRID)
            .axis_style(FAINT)
            .label_style(font(12, INK))
            .axis_desc_style(font(12, FAINT))
            .x_desc("cells on the board")
            .y_desc(measure.axis_title())
            .x_label_formatter(&|&cells| round_number(cells))
            .y_label_formatter(&|&at| {
                if measure == Measure::Time { round_time(at) } else { round_number(at) }
            })
            .draw()?;
        let rim = chart.plotting_area().get_pixel_range().1;
        let pixel = |cells: f64, value: f64| chart.backend_coord(&(cells, value));
        if let Some(judge) = judge {
            let x = pixel(judge.cells() as f64, 1.0).0;
            canvas.draw(&DashedPathElement::new([(x, rim.start), (x, rim.end)], 4, 4, FAINT))?;
        }
        let mut marked: Vec<(i32, i32)> = Vec::new();
        for solver in &solvers {
            let point = |row: &&Row| Some((cells(row), measure.of(row)?));
            let points: Vec<(f64, Estimate)> =
                curve.rows_of(solver).iter().filter_map(point).collect();
            draw_curve(canvas, Look::of(standings, solver), &points, pixel, &mut marked)?;
        }
        for (index, row) in failed.iter().enumerate() {
            let beside =
                failed[..index].iter().filter(|other| other.size() == row.size()).count() as i32;
            let place = (pixel(cells(row), 1.0).0 - 13 * beside, rim.start + 8);
            canvas.draw(&Cross::new(
                place,
                5,
                Look::of(standings, &row.solver).colour.stroke_width(3),
            ))?;
        }
        legend(canvas, standings, &solvers, judge, &failed, HEADING + CHART_HEIGHT + 14)
    })?;
    Ok(Some(svg))
}

fn draw_curve(
    canvas: &Canvas<'_>,
    look: Look,
    points: &[(f64, Estimate)],
    pixel: impl Fn(f64, f64) -> (i32, i32),
    marked: &mut Vec<(i32, i32)>,
) -> Result<(), ReportError> {
    let line: Vec<(i32, i32)> = points.iter().map(|(cells, at)| pixel(*cells, at.value)).collect();
    canvas.draw(&PathElement::new(line.clone(), look.colour.stroke_width(2)))?;
    for (&(cells, estimate), centre) in points.iter().zip(line) {
        if let Some(range) = estimate.interval {
            let ((x, low), (_, high)) = (pixel(cells, range.low), pixel(cells, range.high));
            let whisker =
                [(x - 8, low), (x + 8, low), (x, low), (x, high), (x - 8, high), (x + 8, high)];
            canvas.draw(&PathElement::new(whisker, look.colour))?;
        }
        // A marker that would hide an earlier one steps aside.
        let hidden =
            marked.iter().filter(|(x, y)| *x == centre.0 && y.abs_diff(centre.1) <= 2).count();
        marked.push(centre);
        look.mark(canvas, (centre.0 + [0, 8, -8, 16][hidden % 4], centre.1))?;
    }
    Ok(())
}

fn legend(
    canvas: &Canvas<'_>,
    standings: &Standings<'_>,
    solvers: &[&str],
    judge: Option<Size>,
    failed: &[&Row],
    top: i32,
) -> Result<(), ReportError> {
    let place = |index: usize| -> (i32, i32) {
        let (line, column) = (index / LEGEND_COLUMNS, index % LEGEND_COLUMNS);
        (26 + column as i32 * (WIDTH - 24) / LEGEND_COLUMNS as i32, top + line as i32 * LEGEND_LINE)
    };
    for (index, solver) in solvers.iter().enumerate() {
        let (look, (x, y)) = (Look::of(standings, solver), place(index));
        canvas.draw(&PathElement::new([(x - 11, y), (x + 11, y)], look.colour.stroke_width(2)))?;
        look.mark(canvas, (x, y))?;
        canvas.draw_text(&shortened(solver, 15), &label(12, INK, Align::Left), (x + 16, y))?;
    }
    let last_line = solvers.len().next_multiple_of(LEGEND_COLUMNS);
    if let Some(judge) = judge {
        let (x, y) = place(last_line);
        canvas.draw(&DashedPathElement::new([(x - 11, y), (x + 11, y)], 4, 4, FAINT))?;
        let meaning = format!("the judge's size, {judge}");
        canvas.draw_text(&meaning, &label(12, FAINT, Align::Left), (x + 16, y))?;
    }
    if !failed.is_empty() {
        let (x, y) = place(last_line + LEGEND_COLUMNS / 2);
        let is_wrong = failed.iter().any(|row| row.status.is_finding());
        let meaning =
            if is_wrong { "wrong or over the work budget" } else { "over the work budget" };
        canvas.draw(&Cross::new((x, y), 5, FAINT.stroke_width(3)))?;
        canvas.draw_text(meaning, &label(12, FAINT, Align::Left), (x + 16, y))?;
    }
    Ok(())
}
