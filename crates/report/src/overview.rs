//! The first screen for a puzzle: its rules, the map of who wins where, and a few findings.

use super::document::{Block, Figure, Link, Map, MapLine, Section, Target};
use super::plot::{self, Lead, Line, WinnerMap};
use super::puzzle_results::Names;
use super::puzzle_results::PuzzleResults;
use super::study::StudyResults;
use super::{ReportError, highlights, picture, tables};
use slidebench_results::standings::Standings;
use slidebench_results::sweep::Swept;

const HOW_TO_READ: &str = "The figure says how many times as long the next solver takes. An equals \
    sign joins solvers that this run cannot tell apart.";

pub(crate) fn section(
    puzzle: &PuzzleResults<'_>,
    studies: &[StudyResults<'_>],
    tells_rules: bool,
) -> Result<Section, ReportError> {
    let standings = puzzle.standings;
    let mut left = if tells_rules { rules(standings)? } else { Vec::new() };
    let highlights = highlights::of(puzzle, studies);
    let named = standings.ideas(highlights.iter().flat_map(|at| &at.solvers).map(String::as_str));
    left.extend((!highlights.is_empty()).then_some(Block::Highlights(highlights)));

    let study = studies.iter().find(|at| tells_rules && at.standings.puzzle == standings.puzzle);
    left.extend(study.map(|first| Block::Links(vec![first.link()])));

    let has_map = standings.solvers.len() > 1 && !puzzle.is_one_workload();
    let mut right = if has_map {
        winner_map(standings, puzzle.swept, "winners", "solver")?
    } else {
        let ranking = Block::Figures(vec![ranking(standings)?]);
        (standings.solvers.len() > 1).then_some(ranking).into_iter().collect()
    };
    right.extend(Block::terms(named).filter(|_| has_map));
    let details = Link {
        text: "Board by board".to_owned(),
        target: Target::Section(standings.id("details")),
    };
    let details = (!puzzle.is_one_workload()).then_some(details);
    let links: Vec<Link> = puzzle.explorer_link().into_iter().chain(details).collect();
    right.extend((!links.is_empty()).then_some(Block::Links(links)));

    let mut section = Section::new(
        standings.id("overview"),
        standings.title(),
        vec![Block::Columns([left, right])],
    );
    if let Some(only) = standings.workloads().next().filter(|_| puzzle.is_one_workload()) {
        section.blocks.push(Block::Paragraph(format!("On {} at {}:", only.name, only.size)));
        section.blocks.push(Block::Table(tables::workload(only)));
    } else if let Some(classics) = standings.among_classics() {
        let blocks = winner_map(&classics, puzzle.swept, "classic-winners", "classic solver")?;
        let heading = format!("{}, the same map for the classic solvers", standings.title());
        section.sections.push(Section::new(standings.id("classics"), heading, blocks).folded(""));
    }
    Ok(section)
}

fn rules(standings: &Standings<'_>) -> Result<Vec<Block>, ReportError> {
    let Some(entry) = standings.entry else { return Ok(Vec::new()) };
    let mut blocks: Vec<Block> = Vec::new();
    blocks.extend((!entry.about.is_empty()).then(|| Block::Paragraph(entry.about.clone())));
    if let Some(example) = &entry.example {
        let description = format!("A small board, and a best route: {}", example.answer);
        let figure = standings.picture("example", description, picture::example(example)?);
        blocks.push(Block::Figures(vec![figure]));
    }
    Ok(blocks)
}

pub fn ranking(standings: &Standings<'_>) -> Result<Figure, ReportError> {
    let (title, workloads) = (standings.title(), standings.headline());
    let scope = match workloads[..] {
        [only] => format!("on {} at {}", only.name, only.size),
        _ => standings.ranking_scope(),
    };
    let svg =
        plot::ranking(standings, &standings.ranking(&workloads), workloads.len(), &title, &scope)?;
    Ok(standings.plot("ranking", format!("{title}: {scope}"), svg))
}

/// The map of the fastest solver: by family and size, or else along the sweep of these parameters.
pub(crate) fn winner_map(
    standings: &Standings<'_>,
    swept: &[String],
    name: &str,
    who: &str,
) -> Result<Vec<Block>, ReportError> {
    let heading = format!("{}: the fastest {who}", standings.title());
    let sweep = Swept::by_parameters(standings, swept);
    let map = sweep.as_ref().map_or_else(|| WinnerMap::by_size(standings), WinnerMap::of_sweep);
    let figure = standings.plot(name, heading.clone(), plot::winners(standings, &map, &heading)?);
    let line = |Line { name, workloads }: Line| -> MapLine {
        let curve = standings.curves.iter().find(|curve| sweep.is_none() && curve.name == name);
        MapLine {
            name: name.to_owned(),
            about: curve.and_then(|curve| standings.about(curve)).unwrap_or_default(),
            section: curve.map(|curve| standings.curve_id(curve)),
            cells: workloads.into_iter().map(|at| Some(Lead::on(at?, standings))).collect(),
        }
    };
    let (columns, lines) = (map.columns, map.lines.into_iter().map(line).collect());
    let axes = if sweep.is_none() {
        "Each row is a family of boards, and each column a size. "
    } else {
        ""
    };
    Ok(vec![
        Block::Map(Map { figure, columns, lines }),
        Block::Note(format!("{axes}{HOW_TO_READ}")),
    ])
}
