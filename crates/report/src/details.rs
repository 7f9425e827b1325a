//! The folded part of a report: a section for each family, the whole ranking, and the worst boards.

use super::document::{Block, Figure, Section};
use super::highlights::is_textbook;
use super::plot::{self, MOST_LINES, Measure};
use super::puzzle_results::Names;
use super::puzzle_results::{PuzzleResults, curve_slug};
use super::reason::Reason;
use super::text::{counted, joined, times};
use super::{ReportError, findings, overview, picture, questions, tables, worst};
use rayon::prelude::*;
use slidebench_model::Kind;
use slidebench_results::standings::{Curve, Placing, Standings, Workload};

pub(crate) fn section(puzzle: &PuzzleResults<'_>) -> Result<Section, ReportError> {
    let standings = puzzle.standings;
    let each_curve =
        standings.curves.par_iter().map(|curve| one_curve(puzzle, curve)).collect::<Vec<_>>();
    let mut sections = each_curve.into_iter().collect::<Result<Vec<Section>, ReportError>>()?;
    sections.push(ranking(puzzle)?);
    sections.extend(worst::section(puzzle)?);
    Ok(Section::new(standings.id("details"), standings.title(), Vec::new()).holding(sections))
}

fn ranking(puzzle: &PuzzleResults<'_>) -> Result<Section, ReportError> {
    let (standings, is_sweep) = (puzzle.standings, !puzzle.swept.is_empty());
    let mut blocks = vec![
        Block::Figures(vec![overview::ranking(standings)?]),
        Block::Table(tables::ranking(standings)),
    ];
    if puzzle.is_one_workload() && standings.solvers.len() > 1 {
        blocks.extend(overview::winner_map(standings, puzzle.swept, "winners", "solver")?);
    }
    let findings = if is_sweep { findings::beside_sweep } else { findings::all };
    blocks.extend(Block::list(findings(standings)));
    for question in standings.entry.iter().filter(|_| !is_sweep).flat_map(|at| &at.questions) {
        if let Some(answers) = Block::list(questions::answer(standings, question)) {
            blocks.extend([Block::Paragraph(question.text.clone()), answers]);
        }
    }
    let heading = format!("{} ranking", standings.puzzle);
    let gist = "Every solver against the best, and all the findings";
    Ok(Section::new(standings.id("ranking"), heading, blocks).folded(gist))
}

fn one_curve(puzzle: &PuzzleResults<'_>, curve: &Curve<'_>) -> Result<Section, ReportError> {
    let standings = puzzle.standings;
    // A label omits default values. The heading names every swept value, so those are added.
    let row = curve.workloads[0].places[0].row;
    let settings =
        puzzle.swept.iter().filter_map(|name| Some(format!(" {name}={}", row.parameter(name)?)));
    let defaults: String = settings.filter(|setting| !curve.name.contains(setting)).collect();
    let heading = format!("{} {}{defaults}", standings.puzzle, curve.name);
    let typical = curve.typical(standings.entry.map(|entry| entry.judge_size));
    let boards = counted(typical.places[0].row.boards as u64, "board");

    let mut blocks = vec![Block::Paragraph(format!("At {}, on {boards}:", typical.size))];
    let classics = standings.among_classics();
    let same = classics.iter().flat_map(|at| &at.curves).find(|at| at.name == curve.name);
    let leads = lead(typical, "")
        .into_iter()
        .chain(same.and_then(|same| lead(same.at(typical.size)?, "Among the classic solvers, ")));
    blocks.extend(Block::list(leads.chain(reasons(standings, typical)).collect()));
    let pictures = pictures(puzzle, curve, &heading)?;
    blocks.extend((!pictures.is_empty()).then_some(Block::Figures(pictures)));
    blocks.push(Block::Table(tables::workload(typical)));
    blocks.push(Block::Figures(plots(standings, curve, &heading)?));
    if curve.workloads.len() > 1 {
        let by_size = curve.workloads.iter().map(|at| (at.size.to_string(), at)).collect();
        blocks.push(Block::Table(tables::times(standings, by_size)));
        blocks.push(Block::Table(tables::growth(standings, curve)));
    }
    let about = standings.about(curve).unwrap_or_default();
    Ok(Section::new(standings.curve_id(curve), heading, blocks).folded(about))
}

fn lead(workload: &Workload<'_>, among: &str) -> Option<String> {
    match &workload.leaders()[..] {
        [] => None,
        [winner] => Some(format!("{among}{winner} is the fastest.")),
        tied => Some(format!("{among}{} lead, and cannot be told apart.", joined(tied))),
    }
}

/// Why the textbook solvers fall behind the best of them, where that is known.
fn reasons(standings: &Standings<'_>, workload: &Workload<'_>) -> Vec<String> {
    let mut places: Vec<&Placing> = workload.places.iter().collect();
    if places.iter().filter(|at| is_textbook(standings, &at.row.solver)).count() > 1 {
        places.retain(|at| is_textbook(standings, &at.row.solver));
    }
    let fast = places[0].row;
    let sentences = places.iter().filter_map(|&&Placing { row: slow, .. }| {
        let reason = Reason::of(workload, fast, slow);
        let reason = reason.filter(|_| workload.beats(&fast.solver, &slow.solver))?;
        let gap = times(workload.ratio(slow, fast)?.value);
        Some(format!("{} takes {gap} as long as {}: it {reason}.", slow.solver, fast.solver))
    });
    sentences.collect()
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
    let name = format!("{}-board", curve_slug(curve));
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

/// With many solvers, the variants and the peers get plots of their own, and only of their time.
fn plots(
    standings: &Standings<'_>,
    curve: &Curve<'_>,
    heading: &str,
) -> Result<Vec<Figure>, ReportError> {
    let named = |what: &str, svg: String| {
        standings.plot(&format!("{}-{what}", curve_slug(curve)), format!("{heading}: {what}"), svg)
    };
    if let [only] = &curve.workloads[..] {
        let (ranks, scope) = (standings.ranking(&[only]), format!("at {}", only.size));
        return Ok(vec![named("time", plot::ranking(standings, &ranks, 1, heading, &scope)?)]);
    }
    let is_main = |solver: &&str| {
        standings.solvers.len() <= MOST_LINES
            || standings.solver(solver).is_none_or(|at| !at.variant && at.kind != Kind::Peer)
    };
    let (mut main, mut rest): (Vec<&str>, Vec<&str>) =
        standings.solvers.iter().copied().partition(is_main);
    if main.is_empty() {
        main.append(&mut rest);
    }
    let mut figures: Vec<Figure> = Vec::new();
    for measure in [Measure::Time, Measure::Work, Measure::Memory] {
        let others = plot::in_plots(&rest).filter(|_| measure == Measure::Time);
        for (index, solvers) in plot::in_plots(&main).chain(others).enumerate() {
            let more = if index == 0 { "" } else { ", more solvers" };
            let title = format!("{heading}: {}{more}", measure.name());
            let svg = plot::scaling(standings, curve, solvers, measure, &title)?;
            figures.extend(svg.map(|svg| named(&measure.numbered(index), svg)));
        }
    }
    Ok(figures)
}
