//! How one measure grows with the board, for some solvers on one family.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::LogAxis;
use super::lines::{self, Dot, Line, NAMES_WIDTH, ends_of, has_failed, legend_height};
use super::style::{FAINT, styled_mesh};
use super::{HEADING, Measure, WIDTH, canvas};
use crate::ReportError;
use crate::text::round_number;
use slidebench_results::Row;
use slidebench_results::standings::{Curve, Standings};
use slidebench_results::stats::Estimate;

const CHART_HEIGHT: i32 = 280;

/// The plot, if there is anything to show in it.
pub(crate) fn scaling<'a>(
    standings: &Standings<'_>,
    curve: &Curve<'_>,
    solvers: &[&'a str],
    measure: Measure,
    title: &str,
) -> Result<Option<String>, ReportError> {
    let rows: Vec<&Row> = solvers.iter().flat_map(|solver| curve.rows_of(solver)).collect();
    let cells = |row: &Row| row.size().cells() as f64;
    if rows.iter().all(|row| measure.of(row).is_none()) {
        return Ok(None);
    }
    // Where the solvers are spread over several plots, all have the same axis.
    let all = curve.workloads.iter().flat_map(|workload| &workload.rows);
    let ends = all.filter_map(|row| measure.of(row)).flat_map(ends_of);
    let sizes: Vec<f64> = rows.iter().map(|row| cells(row)).collect();
    let (Some(across), Some(up)) = (LogAxis::through(&sizes), LogAxis::around(ends)) else {
        return Ok(None);
    };
    let failed: Vec<&Row> = rows.iter().copied().filter(|row| has_failed(row)).collect();
    let up = if failed.is_empty() { up } else { up.with_headroom(0.07) };
    let judge = standings.entry.and_then(|entry| curve.at(entry.judge_size)).map(|at| at.size);
    let has_signs = judge.is_some() || !failed.is_empty();
    let height = HEADING + CHART_HEIGHT + legend_height(&[], has_signs);

    let svg = canvas((WIDTH, height), title, measure.subtitle(standings.clock), |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin_top(HEADING)
            .margin_bottom(height - HEADING - CHART_HEIGHT)
            .margin_left(10)
            .margin_right(NAMES_WIDTH)
            .x_label_area_size(42)
            .y_label_area_size(70)
            .build_cartesian_2d(across, up)?;
        styled_mesh(&mut chart.configure_mesh())
            .x_desc("n, the cells on the board")
            .y_desc(measure.axis_title(standings.clock))
            .x_label_formatter(&|&cells| round_number(cells))
            .y_label_formatter(&|&at| measure.tick(at))
            .draw()?;
        let rim = chart.plotting_area().get_pixel_range().1;
        let pixel = |cells: f64, value: f64| chart.backend_coord(&(cells, value));
        if let Some(judge) = judge {
            let x = pixel(judge.cells() as f64, 1.0).0;
            canvas.draw(&DashedPathElement::new([(x, rim.start), (x, rim.end)], 4, 4, FAINT))?;
        }
        let dot = |row: &Row| -> Option<Dot> {
            let tooltip = |estimate: Estimate| measure.tooltip(row, estimate);
            Dot::of(row, &row.size().to_string(), cells(row), measure.of(row), tooltip)
        };
        let line_of = |&solver: &&'a str| -> Line<'a> {
            let dots = curve.rows_of(solver).into_iter().filter_map(dot).collect();
            Line { solver, dots }
        };
        let lines: Vec<Line> = solvers.iter().map(line_of).collect();
        lines::draw(canvas, standings, &lines, &pixel, rim, Some(WIDTH - NAMES_WIDTH))?;
        lines::legend(canvas, standings, &[], judge, &failed, HEADING + CHART_HEIGHT + 14)
    })?;
    Ok(Some(svg))
}
