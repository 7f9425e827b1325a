//! The winner map: the fastest solver for each family at each size.

use plotters::prelude::*;

use super::style::{Align, FAINT, INK, Look, label};
use super::{Canvas, HEADING, WIDTH, canvas};
use crate::model::Size;
use crate::report::ReportError;
use crate::report::text::{shortened, times};
use crate::results::standings::{Standings, Workload};
use crate::sorting::Sorting;

const NAMES_WIDTH: i32 = 104;
const SIZES_HEIGHT: i32 = 22;
const CELL: (i32, i32) = (104, 42);

pub(in crate::report) fn winners(
    standings: &Standings<'_>,
    title: &str,
) -> Result<String, ReportError> {
    let mut sizes: Vec<Size> = standings.workloads().map(|workload| workload.size).collect();
    sizes.order_by_key(|size| (size.cells(), *size));
    sizes.dedup();
    let left = |column: usize| NAMES_WIDTH + CELL.0 * column as i32;
    let top = |line: usize| HEADING + SIZES_HEIGHT + CELL.1 * line as i32;
    let extent = (WIDTH.max(left(sizes.len()) + 10), top(standings.curves.len()) + 10);
    let subtitle =
        "With its lead over the next. An equals sign joins solvers that cannot be told apart";

    canvas(extent, title, subtitle, |canvas| {
        for (column, size) in sizes.iter().enumerate() {
            let place = (left(column) + CELL.0 / 2, HEADING + SIZES_HEIGHT / 2);
            canvas.draw_text(&size.to_string(), &label(12, INK, Align::Centre), place)?;
        }
        for (line, curve) in standings.curves.iter().enumerate() {
            let place = (NAMES_WIDTH - 8, top(line) + CELL.1 / 2);
            canvas.draw_text(&shortened(curve.name, 12), &label(13, INK, Align::Right), place)?;
            for (column, &size) in sizes.iter().enumerate() {
                if let Some(workload) = curve.at(size) {
                    cell(canvas, standings, workload, (left(column), top(line)))?;
                }
            }
        }
        Ok(())
    })
}

fn cell(
    canvas: &Canvas<'_>,
    standings: &Standings<'_>,
    workload: &Workload<'_>,
    (x, y): (i32, i32),
) -> Result<(), ReportError> {
    let centre = x + CELL.0 / 2;
    let Some(winner) = workload.winner() else {
        let why = if workload.has_every_solver() { "none finished" } else { "not run" };
        return Ok(canvas.draw_text(
            why,
            &label(11, FAINT, Align::Centre),
            (centre, y + CELL.1 / 2),
        )?);
    };
    let corners = [(x + 1, y + 1), (x + CELL.0 - 1, y + CELL.1 - 1)];
    if let [first, others @ ..] = &workload.leaders()[..]
        && let [second, more @ ..] = others
    {
        let rest = if more.is_empty() {
            shortened(second, 13)
        } else {
            format!("{} others", others.len())
        };
        canvas.draw(&Rectangle::new(corners, FAINT.mix(0.08).filled()))?;
        canvas.draw_text(
            &shortened(first, 14),
            &label(12, INK, Align::Centre),
            (centre, y + 13),
        )?;
        return Ok(canvas.draw_text(
            &format!("= {rest}"),
            &label(12, INK, Align::Centre),
            (centre, y + 29),
        )?);
    }
    let look = Look::of(standings, &winner.solver);
    canvas.draw(&Rectangle::new(corners, look.colour.mix(0.25).filled()))?;
    canvas.draw_text(
        &shortened(&winner.solver, 14),
        &label(12, INK, Align::Centre),
        (centre, y + 13),
    )?;
    let Some(lead) = workload.runner_up().and_then(|next| next.ratio) else {
        let place = (centre, y + 29);
        return Ok(canvas.draw_text("only finisher", &label(11, FAINT, Align::Centre), place)?);
    };
    look.mark(canvas, (centre - 24, y + 29))?;
    Ok(canvas.draw_text(&times(lead.value), &label(12, INK, Align::Left), (centre - 13, y + 29))?)
}
