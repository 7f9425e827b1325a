//! The winner map: the fastest solver for each family at each size, or at each point of a sweep.

use plotters::prelude::*;

use super::style::{Align, FAINT, INK, Palette, label, text_width};
use super::{Area, HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::text::{self, printable};
use slidebench_model::Size;
use slidebench_results::Row;
use slidebench_results::ratio::{Outcome, Ratio};
use slidebench_results::standings::{Curve, Rival, Standings, Workload};
use slidebench_results::sweep::{Panel, Swept};

const COLUMNS_HEIGHT: i32 = 22;
const LEAST_CELL_WIDTH: i32 = 132;
const CELL_HEIGHT: i32 = 42;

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

    /// The winners have the first choice of colours.
    pub(crate) fn palette(&self, standings: &Standings<'_>) -> Palette {
        let (palette, cells) = (Palette::default(), self.lines.iter().flat_map(|at| &at.workloads));
        for winner in cells.flatten().filter_map(|workload| workload.winner()) {
            palette.look(standings, &winner.solver);
        }
        palette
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
    /// What the page needs to say the same of any choice of solvers. For each that finished, the
    /// fastest first, it has its index and how each later one does against it.
    leads: String,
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
            Outcome::Slower => Self::sign(ratio),
            _ => format!("{} {}", Self::sign(ratio), row.solver),
        }
    }

    fn sign(ratio: Ratio) -> String {
        match ratio.outcome() {
            Outcome::Slower => text::ratio(ratio),
            Outcome::Same => "=".to_owned(),
            Outcome::Faster | Outcome::Undecided => "or".to_owned(),
        }
    }

    fn leads(workload: &Workload<'_>, standings: &Standings<'_>) -> String {
        let finished = workload.rows.iter().enumerate().filter(|(_, row)| row.time().is_some());
        let of_row = |(place, row): (usize, &&Row)| -> String {
            let index = standings.solvers.iter().take_while(|&&name| name != row.solver).count();
            let later = workload.rows[place + 1..].iter().filter_map(|other| Ratio::of(other, row));
            later.fold(index.to_string(), |text, ratio| text + "," + &Self::sign(ratio))
        };
        finished.map(of_row).collect::<Vec<String>>().join(";")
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

    pub(crate) fn on(
        workload: &Workload<'_>,
        standings: &Standings<'_>,
        palette: &Palette,
    ) -> Self {
        let solver = workload.winner().map(|row| row.solver.clone()).unwrap_or_default();
        let tint = Self::factor(workload).map(|factor| Tint {
            colour: palette.rgb(standings, &solver),
            percent: (12.0 + 10.0 * factor.log2().min(2.5)) as u8,
        });
        Self {
            solver,
            remark: Self::remark(workload),
            tint,
            leads: Self::leads(workload, standings),
        }
    }
}

pub(crate) fn winners(
    standings: &Standings<'_>,
    map @ WinnerMap { columns, lines }: &WinnerMap<'_>,
    title: &str,
) -> Result<String, ReportError> {
    let palette = map.palette(standings);
    let names_width = 20 + lines.iter().map(|line| text_width(line.name, 13)).max().unwrap_or(0);
    let texts = standings.solvers.iter().map(|name| format!("or {name}")).chain(columns.clone());
    let width = texts.map(|text| text_width(&text, 12) + 8).fold(LEAST_CELL_WIDTH, i32::max);
    let left = |column: usize| names_width + width * column as i32;
    let top = |line: usize| HEADING + COLUMNS_HEIGHT + CELL_HEIGHT * line as i32;
    let extent = (WIDTH.max(left(columns.len()) + 10), top(lines.len()) + 10);
    let subtitle =
        r#"With its lead over the next. "=" is the same within 5%, and "or" is not decided"#;

    canvas(extent, title, subtitle, |canvas| {
        for (column, name) in columns.iter().enumerate() {
            let place = (left(column) + width / 2, HEADING + COLUMNS_HEIGHT / 2);
            canvas.name(canvas, name, (12, INK, Align::Centre), place)?;
        }
        for (index, line) in lines.iter().enumerate() {
            let place = (names_width - 8, top(index) + CELL_HEIGHT / 2);
            canvas.name(canvas, line.name, (13, INK, Align::Right), place)?;
            for (column, workload) in line.workloads.iter().enumerate() {
                if let Some(workload) = workload {
                    let lead = Lead::on(workload, standings, &palette);
                    cell(canvas, &lead, (left(column), top(index)), width)?;
                }
            }
        }
        Ok(())
    })
}

fn cell(area: &Area<'_>, lead: &Lead, (x, y): (i32, i32), width: i32) -> Result<(), ReportError> {
    let ground =
        lead.tint.map_or(FAINT.mix(0.04), |Tint { colour: [red, green, blue], percent }| {
            RGBAColor(red, green, blue, f64::from(percent) / 100.0)
        });
    area.draw(&Rectangle::new(
        [(x + 1, y + 1), (x + width - 1, y + CELL_HEIGHT - 1)],
        ground.filled(),
    ))?;
    for (text, down) in [(&lead.solver, 13), (&lead.remark, 29)] {
        let (text, place) = (printable(text), (x + width / 2, y + down));
        area.draw_text(&text, &label(12, INK, Align::Centre), place)?;
    }
    Ok(())
}
