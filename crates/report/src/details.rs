//! The folded part of a report: a section for each family, work and memory, and the worst boards.

use super::document::{Block, Figure, Section};
use super::plot::{self, MOST_LINES, Measure};
use super::puzzle_results::{Names, PuzzleResults, curve_slug};
use super::reason::Reason;
use super::{ReportError, picture, profile, tables, text, worst};
use rayon::prelude::*;
use slidebench_model::Kind;
use slidebench_results::Row;
use slidebench_results::standings::{Curve, Standings, Workload};

pub(crate) fn section(puzzle: &PuzzleResults<'_>) -> Result<Section, ReportError> {
    let standings = puzzle.standings;
    let each_curve = standings.curves.par_iter().map(|curve| one_curve(puzzle, curve));
    let mut sections = each_curve.collect::<Result<Vec<Section>, ReportError>>()?;
    sections.extend(work_and_memory(standings)?);
    sections.extend(worst::section(puzzle)?);
    Ok(Section::new(standings.id("details"), standings.title(), Vec::new()).holding(sections))
}

/// Both are plotted for one family: that on which some solver does the most work for each cell.
fn work_and_memory(standings: &Standings<'_>) -> Result<Option<Section>, ReportError> {
    let most_work = |curve: &&Curve| {
        let rows = curve.workloads.iter().flat_map(|workload| &workload.rows);
        rows.filter_map(|row| Some(row.work.steps()? / row.size().cells() as u64)).max()
    };
    let grown = standings.curves.iter().filter(|curve| curve.workloads.len() > 1);
    let Some(curve) = grown.max_by_key(most_work) else { return Ok(None) };
    let heading = format!("{} {}", standings.puzzle, curve.name);
    let mut figures = plots(standings, curve, Measure::Work, &heading)?;
    figures.extend(plots(standings, curve, Measure::Memory, &heading)?);
    let heading = format!("{} work and memory", standings.puzzle);
    let section = Section::new(standings.id("growth"), heading, vec![Block::Figures(figures)]);
    Ok(Some(section.folded(format!("How they grow on {}, which takes the most work", curve.name))))
}

fn one_curve(puzzle: &PuzzleResults<'_>, curve: &Curve<'_>) -> Result<Section, ReportError> {
    let standings = puzzle.standings;
    // A label omits default values. The heading names every swept value, so those are added.
    let row = curve.workloads[0].rows[0];
    let settings =
        puzzle.swept.iter().filter_map(|name| Some(format!(" {name}={}", row.parameter(name)?)));
    let defaults: String = settings.filter(|setting| !curve.name.contains(setting)).collect();
    let heading = format!("{} {}{defaults}", standings.puzzle, curve.name);
    let typical = curve.typical(standings.entry.map(|entry| entry.judge_size));

    let mut blocks = vec![Block::Paragraph(format!("At {}:", typical.size))];
    blocks.extend(Block::list(reasons(standings, typical)));
    let mut figures = plots(standings, curve, Measure::Time, &heading)?;
    figures.extend(pictures(puzzle, curve, &heading)?);
    blocks.push(Block::Table(tables::workload(standings, typical)));
    blocks.extend(profile::table(typical).map(Block::Table));
    blocks.extend((!figures.is_empty()).then_some(Block::Figures(figures)));
    if curve.workloads.len() > 1 {
        let by_size = curve.workloads.iter().map(|at| (at.size.to_string(), at)).collect();
        blocks.push(Block::Table(tables::times(standings, by_size)));
        blocks.push(Block::Table(tables::growth(standings, curve)));
    }
    let about = standings.about(curve).unwrap_or_default();
    Ok(Section::new(standings.curve_id(curve), heading, blocks).folded(about))
}

/// The solvers that a plot has room for. Where there are many, the variants and the peers are left
/// to the tables.
fn main_solvers<'a>(standings: &Standings<'a>) -> Vec<&'a str> {
    let is_main = |solver: &&str| {
        standings.solver(solver).is_none_or(|entry| !entry.variant && entry.kind != Kind::Peer)
    };
    let main: Vec<&str> = standings.solvers.iter().copied().filter(is_main).collect();
    if main.is_empty() || standings.solvers.len() <= MOST_LINES {
        standings.solvers.clone()
    } else {
        main
    }
}

/// The gaps to the base solver that a count is large enough for.
fn reasons(standings: &Standings<'_>, workload: &Workload<'_>) -> Vec<String> {
    let (main, base) = (main_solvers(standings), standings.base);
    let sentence = |Row { solver, .. }: &Row| -> Option<String> {
        let ratio = workload.ratio(solver, base).filter(|_| main.contains(&&solver[..]))?;
        let [fast, slow] = if ratio.value < 1.0 { [solver, base] } else { [base, solver] };
        let (time, reason) = (text::of_the_time(ratio), Reason::of(workload, fast, slow)?);
        Some(format!("{solver} takes {time} of {base}: {slow} {reason}."))
    };
    workload.rows.iter().copied().filter_map(sentence).collect()
}

/// A small board of the family, and the heat maps if the run's replay is on it.
fn pictures(
    puzzle: &PuzzleResults<'_>,
    curve: &Curve<'_>,
    heading: &str,
) -> Result<Vec<Figure>, ReportError> {
    let standings = puzzle.standings;
    let family = standings.family_of(curve).filter(|family| family.name == curve.name);
    let (Some(entry), Some(family)) = (standings.entry, family) else { return Ok(Vec::new()) };
    let name = format!("{}-board", curve_slug(standings, curve));
    let board = picture::thumbnail(&family.thumbnail, &entry.tiles, Some("A small board"))?;
    let mut figures: Vec<Figure> =
        Vec::from_iter(board.map(|svg| standings.picture(&name, format!("{heading}: board"), svg)));
    if let Some(entry) = puzzle.replay.filter(|entry| entry.family == family.name)
        && let [first, second, ..] = &entry.replay.searches[..]
    {
        figures.extend(puzzle.heat_maps([&first.solver, &second.solver])?);
    }
    Ok(figures)
}

/// How a measure grows with the board. A curve of one size has no such plot.
fn plots(
    standings: &Standings<'_>,
    curve: &Curve<'_>,
    measure: Measure,
    heading: &str,
) -> Result<Vec<Figure>, ReportError> {
    let (main, mut figures) = (main_solvers(standings), Vec::new());
    for (index, solvers) in plot::in_plots(&main).enumerate().filter(|_| curve.workloads.len() > 1)
    {
        let title = format!("{heading}: {}", measure.name());
        let name = format!("{}-{}", curve_slug(standings, curve), measure.numbered(index));
        let svg = plot::scaling(standings, curve, solvers, measure, &title)?;
        figures.extend(svg.map(|svg| standings.plot(&name, title, svg)));
    }
    Ok(figures)
}
