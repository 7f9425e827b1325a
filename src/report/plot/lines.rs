//! The lines, crosses and legend that the plots of growth and of sweeps share.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::style::{Align, FAINT, INK, Look, label};
use super::{Canvas, LONGEST_NAME, WIDTH};
use crate::model::Size;
use crate::report::ReportError;
use crate::report::text::shortened;
use crate::results::standings::Standings;
use crate::results::stats::Estimate;
use crate::results::{Row, Status};

const LEGEND_COLUMNS: usize = 4;
const LEGEND_LINE: i32 = 20;

/// A value with the ends of its interval, all of which an axis must hold.
pub(super) fn ends_of(estimate: Estimate) -> impl Iterator<Item = f64> {
    let ends = estimate.interval.into_iter().flat_map(|range| [range.low, range.high]);
    ends.chain([estimate.value])
}

/// Whether a row gets a cross in place of a point.
pub(super) fn has_failed(row: &Row) -> bool {
    row.status == Status::OverBudget || row.status.is_finding()
}

/// Draws the cross of a failed row, left of the `beside` ones that are at that place already.
pub(super) fn draw_cross(
    canvas: &Canvas<'_>,
    look: Look,
    (x, y): (i32, i32),
    beside: usize,
) -> Result<(), ReportError> {
    Ok(canvas.draw(&Cross::new((x - 13 * beside as i32, y + 8), 5, look.colour.stroke_width(3)))?)
}

/// `has_signs` says whether it explains more than the solvers.
pub(super) fn legend_height(solvers: usize, has_signs: bool) -> i32 {
    LEGEND_LINE * (solvers.div_ceil(LEGEND_COLUMNS) + usize::from(has_signs)) as i32 + 12
}

pub(super) fn draw_curve(
    canvas: &Canvas<'_>,
    look: Look,
    points: &[(f64, Estimate)],
    pixel: impl Fn(f64, f64) -> (i32, i32),
    marked: &mut Vec<(i32, i32)>,
) -> Result<(), ReportError> {
    let line: Vec<(i32, i32)> =
        points.iter().map(|(across, at)| pixel(*across, at.value)).collect();
    canvas.draw(&PathElement::new(line.clone(), look.colour.stroke_width(2)))?;
    for (&(across, estimate), centre) in points.iter().zip(line) {
        if let Some(range) = estimate.interval {
            let ((x, low), (_, high)) = (pixel(across, range.low), pixel(across, range.high));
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

pub(super) fn legend(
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
        canvas.draw_text(
            &shortened(solver, LONGEST_NAME),
            &label(12, INK, Align::Left),
            (x + 16, y),
        )?;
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
