//! The winner map: the fastest solver for each family at each size, or at each point of a sweep.

use plotters::prelude::*;

use super::style::{Align, FAINT, INK, Look, label};
use super::{Area, HEADING, LONGEST_NAME, WIDTH, canvas};
use crate::ReportError;
use crate::text::{shortened, times};
use slidebench_model::Size;
use slidebench_results::standings::{Curve, Standings, Workload};
use slidebench_results::sweep::{Panel, Swept};

const LONGEST_LINE_NAME: usize = 32;
const COLUMNS_HEIGHT: i32 = 22;
const CELL: (i32, i32) = (124, 42);

/// Workloads in lines and columns, each of which has a name.
pub(crate) struct WinnerMap<'a> {
    pub(crate) columns: Vec<String>,
    pub(crate) lines: Vec<Line<'a>>,
}

pub(crate) struct Line<'a> {
    pub(crate) name: &'a str,
    /// One for each column.
    pub(crate) workloads: Vec<Option<&'a Workload<'a>>>,
}

impl<'a> WinnerMap<'a> {
    pub(crate) fn by_size(standings: &'a Standings<'a>) -> Self {
        let mut sizes: Vec<Size> = standings.workloads().map(|workload| workload.size).collect();
        sizes.sort_by_key(|size| (size.cells(), *size));
        sizes.dedup();
        let line = |curve: &'a Curve<'a>| Line {
            name: curve.name,
            workloads: sizes.iter().map(|&size| curve.at(size)).collect(),
        };
        let columns = sizes.iter().map(Size::to_string).collect();
        Self { columns, lines: standings.curves.iter().map(line).collect() }
    }

    pub(crate) fn of_sweep(swept: &'a Swept<'a>) -> Self {
        let columns: Vec<String> = swept.positions().iter().map(|at| at.name.clone()).collect();
        let line = |panel: &'a Panel<'a>| {
            let at =
                |name: &String| Some(panel.points.iter().find(|at| at.name == *name)?.workload);
            Line { name: &panel.name, workloads: columns.iter().map(at).collect() }
        };
        Self { lines: swept.panels.iter().map(line).collect(), columns }
    }
}

/// What one cell of the map says.
#[derive(Debug, serde::Serialize)]
pub struct Lead {
    /// The fastest solver, or one of several. It is empty if none finished.
    solver: String,
    /// Its lead, who ties with it, or why there is none.
    remark: String,
    /// Only a sure winner colours its cell.
    tint: Option<Tint>,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
struct Tint {
    colour: [u8; 3],
    /// The wider the lead, the stronger the colour.
    percent: u8,
}

impl Lead {
    pub(crate) fn on(workload: &Workload<'_>, standings: &Standings<'_>) -> Self {
        let Some(winner) = workload.winner() else {
            let why = if workload.has_every_solver() { "none finished" } else { "not run" };
            return Self { solver: String::new(), remark: why.to_owned(), tint: None };
        };
        if let Some([solver, rest]) = workload.tie() {
            return Self { solver, remark: format!("= {rest}"), tint: None };
        }
        let lead = workload.runner_up().and_then(|next| next.ratio);
        let RGBColor(red, green, blue) = Look::of(standings, &winner.solver).colour;
        let percent = 12.0 + 10.0 * lead.map_or(0.0, |lead| lead.value.log2().min(2.5));
        Self {
            solver: winner.solver.clone(),
            remark: lead.map_or_else(|| "only finisher".to_owned(), |lead| times(lead.value)),
            tint: Some(Tint { colour: [red, green, blue], percent: percent as u8 }),
        }
    }
}

pub(crate) fn winners(
    standings: &Standings<'_>,
    WinnerMap { columns, lines }: &WinnerMap<'_>,
    title: &str,
) -> Result<String, ReportError> {
    let names: Vec<String> = lines.iter().map(|at| shortened(at.name, LONGEST_LINE_NAME)).collect();
    let names_width = 20 + 8 * names.iter().map(|at| at.chars().count()).max().unwrap_or(0) as i32;
    let left = |column: usize| names_width + CELL.0 * column as i32;
    let top = |line: usize| HEADING + COLUMNS_HEIGHT + CELL.1 * line as i32;
    let extent = (WIDTH.max(left(columns.len()) + 10), top(lines.len()) + 10);
    let subtitle =
        "With its lead over the next. An equals sign joins solvers that cannot be told apart";

    canvas(extent, title, subtitle, |canvas| {
        for (column, name) in columns.iter().enumerate() {
            let place = (left(column) + CELL.0 / 2, HEADING + COLUMNS_HEIGHT / 2);
            canvas.draw_text(
                &shortened(name, LONGEST_NAME),
                &label(12, INK, Align::Centre),
                place,
            )?;
        }
        for (index, (line, name)) in lines.iter().zip(&names).enumerate() {
            let place = (names_width - 8, top(index) + CELL.1 / 2);
            canvas.draw_text(name, &label(13, INK, Align::Right), place)?;
            for (column, workload) in line.workloads.iter().enumerate() {
                if let Some(workload) = workload {
                    cell(canvas, &Lead::on(workload, standings), (left(column), top(index)))?;
                }
            }
        }
        Ok(())
    })
}

fn cell(area: &Area<'_>, lead: &Lead, (x, y): (i32, i32)) -> Result<(), ReportError> {
    let ground =
        lead.tint.map_or(FAINT.mix(0.04), |Tint { colour: [red, green, blue], percent }| {
            RGBAColor(red, green, blue, f64::from(percent) / 100.0)
        });
    area.draw(&Rectangle::new(
        [(x + 1, y + 1), (x + CELL.0 - 1, y + CELL.1 - 1)],
        ground.filled(),
    ))?;
    for (text, down) in [(&lead.solver, 13), (&lead.remark, 29)] {
        let (text, place) = (shortened(text, LONGEST_NAME + 2), (x + CELL.0 / 2, y + down));
        area.draw_text(&text, &label(12, INK, Align::Centre), place)?;
    }
    Ok(())
}
