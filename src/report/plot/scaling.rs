//! How one measure grows with the board, for every solver on one family.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::LogAxis;
use super::lines::{draw_cross, draw_curve, ends_of, has_failed, legend, legend_height};
use super::style::{FAINT, GRID, INK, Look, font};
use super::{HEADING, Measure, WIDTH, canvas};
use crate::report::ReportError;
use crate::report::text::{round_number, round_time};
use crate::results::Row;
use crate::results::standings::{Curve, Standings};
use crate::results::stats::Estimate;

const CHART_HEIGHT: i32 = 320;
/// With more solvers than this, the variants are left out.
const MOST_LINES: usize = 8;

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
    let is_variant = |solver: &str| standings.solver(solver).is_some_and(|entry| entry.variant);
    if standings.solvers.len() > MOST_LINES && !solvers.iter().all(|solver| is_variant(solver)) {
        solvers.retain(|solver| !is_variant(solver));
    }
    let rows: Vec<&Row> = solvers.iter().flat_map(|solver| curve.rows_of(solver)).collect();
    let cells = |row: &Row| row.size().cells() as f64;
    let ends = rows.iter().filter_map(|row| measure.of(row)).flat_map(ends_of);
    let sizes: Vec<f64> = rows.iter().map(|row| cells(row)).collect();
    let (Some(across), Some(up)) = (LogAxis::through(&sizes), LogAxis::around(ends)) else {
        return Ok(None);
    };
    let failed: Vec<&Row> = rows.iter().copied().filter(|row| has_failed(row)).collect();
    let up = if failed.is_empty() { up } else { up.with_headroom(0.07) };
    let judge = standings.entry.and_then(|entry| curve.at(entry.judge_size)).map(|at| at.size);
    let has_signs = judge.is_some() || !failed.is_empty();
    let height = HEADING + CHART_HEIGHT + legend_height(solvers.len(), has_signs);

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
            let beside = failed[..index].iter().filter(|other| other.size() == row.size()).count();
            let place = (pixel(cells(row), 1.0).0, rim.start);
            draw_cross(canvas, Look::of(standings, &row.solver), place, beside)?;
        }
        legend(canvas, standings, &solvers, judge, &failed, HEADING + CHART_HEIGHT + 14)
    })?;
    Ok(Some(svg))
}
