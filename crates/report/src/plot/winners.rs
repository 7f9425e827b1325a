//! The winner map: the fastest solver for each family at each size, or at each point of a sweep.

use plotters::prelude::*;

use super::style::{Align, FAINT, INK, Look, label};
use super::{Area, HEADING, LONGEST_NAME, WIDTH, canvas};
use crate::ReportError;
use crate::text::{self, shortened};
use slidebench_model::Size;
use slidebench_results::ratio::Outcome;
use slidebench_results::standings::{Curve, Rival, Standings, Workload};
use slidebench_results::sweep::{Panel, Swept};

const LONGEST_LINE_NAME: usize = 32;
const COLUMNS_HEIGHT: i32 = 22;
const CELL: (i32, i32) = (132, 42);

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
    /// The fastest solver. It is empty if none finished.
    solver: String,
    /// Its lead, or the solver that it has no lead over.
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
    fn remark(workload: &Workload<'_>) -> String {
        let Some(Rival { row, ratio }) = workload.rival() else {
            return if workload.winner().is_some() { "only finisher" } else { "none finished" }
                .to_owned();
        };
        match ratio.outcome() {
            Outcome::Slower => text::ratio(ratio),
            Outcome::Same => format!("= {}", row.solver),
            Outcome::Faster | Outcome::Undecided => format!("or {}", row.solver),
        }
    }

    /// How many times as long the next solver takes, if the fastest surely leads.
    fn factor(workload: &Workload<'_>) -> Option<f64> {
        match workload.rival() {
            Some(Rival { ratio, .. }) => {
                (ratio.outcome() == Outcome::Slower).then(|| ratio.figure())
            }
            None => workload.winner().map(|_| 1.0),
        }
    }

    pub(crate) fn in_words(workload: &Workload<'_>) -> String {
        match (workload.winner(), Self::factor(workload), Self::remark(workload)) {
            (None, _, remark) => remark,
            (Some(winner), None, remark) => format!("{} {remark}", winner.solver),
            (Some(winner), Some(_), remark) => format!("{} ({remark})", winner.solver),
        }
    }

    pub(crate) fn on(workload: &Workload<'_>, standings: &Standings<'_>) -> Self {
        let solver = workload.winner().map(|row| row.solver.clone()).unwrap_or_default();
        let RGBColor(red, green, blue) = Look::of(standings, &solver).colour;
        let tint = Self::factor(workload).map(|factor| Tint {
            colour: [red, green, blue],
            percent: (12.0 + 10.0 * factor.log2().min(2.5)) as u8,
        });
        Self { solver, remark: Self::remark(workload), tint }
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
        r#"With its lead over the next. "=" is the same within 5%, and "or" is not decided"#;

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
        let (text, place) = (shortened(text, LONGEST_NAME + 3), (x + CELL.0 / 2, y + down));
        area.draw_text(&text, &label(12, INK, Align::Centre), place)?;
    }
    Ok(())
}
