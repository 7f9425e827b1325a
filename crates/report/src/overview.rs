//! The first screens for a puzzle: its rules, its opening comparison, and who wins where.

use super::answers::{self, Scope};
use super::document::{Block, Figure, Highlight, Link, Map, MapLine, Section, Target};
use super::plot::{self, Lead, Line, WinnerMap};
use super::puzzle_results::{Names, PuzzleResults};
use super::question::Comparison;
use super::text::printable;
use super::{ReportError, faults, picture, tables};
use serde_json::{Value, json};
use slidebench_results::Clock;
use slidebench_results::standings::Standings;
use slidebench_results::sweep::Swept;

const TEXTBOOK: &str = "textbook solver";
pub(crate) const HOW_TO_READ: &str = "A cell names the fastest solver, and how many times as long the next one \
    takes. After \"=\" comes one that is the same within 5%. After \"or\" comes one against which it is \
    not decided.";

/// Which solver is the fastest, and which textbook solver if that is another.
pub(crate) fn leaders<'a>(standings: &Standings<'a>, swept: &[String]) -> Vec<Highlight> {
    let answer = |standings: &Standings<'_>, who: &str, also: Option<&str>| {
        let sweep = Swept::by_parameters(standings, swept);
        let scope = sweep.as_ref().map_or_else(|| Scope::headline(standings), Scope::of_sweep);
        match standings.solvers[..] {
            [one, other] if who != TEXTBOOK => {
                let rival = if one == standings.base { other } else { one };
                answers::against(&scope, rival, standings.base)
            }
            _ => answers::fastest(standings, &scope, who, also),
        }
    };
    let who = if standings.clock == Clock::InProcess { "solver" } else { "program" };
    let first = |standings: &Standings<'a>| standings.ranking(&standings.headline())[0].solver;
    let classics = standings.among_classics().filter(|_| !standings.is_classic(first(standings)));
    let overall = answer(standings, who, classics.as_ref().map(first));
    let all = overall.into_iter().chain(classics.and_then(|own| answer(&own, TEXTBOOK, None)));
    let has_queries = standings.rows().all(|row| row.queries.is_some());
    let start = if has_queries { "Once a map is prepared, " } else { "" };
    let of_queries = |own: Highlight| match own.claim.strip_prefix("Whether") {
        Some(rest) if has_queries => Highlight { claim: format!("{start}whether{rest}"), ..own },
        _ => Highlight { claim: format!("{start}{}", own.claim), ..own },
    };
    all.map(of_queries).collect()
}

pub(crate) fn section(
    puzzle: &PuzzleResults<'_>,
    tells_rules: bool,
) -> Result<Section, ReportError> {
    let standings = puzzle.standings;
    let about =
        standings.entry.map(|entry| &entry.about).filter(|about| tells_rules && !about.is_empty());
    let blocks = Vec::from_iter(about.cloned().map(Block::Paragraph));
    let mut section = Section::new(standings.id("overview"), standings.title(), blocks);
    for (index, question) in Comparison::all_in(standings, puzzle.swept).iter().enumerate() {
        section.sections.push(question.section(index + 1)?);
    }
    let fastest = fastest(puzzle, tells_rules)?;
    if section.sections.is_empty() {
        section.blocks.extend(fastest);
    } else {
        section.sections.push(Section::new(
            standings.id("fastest"),
            "Which solver is the fastest?",
            fastest,
        ));
    }
    if let Some(classics) = standings.among_classics().filter(|_| !puzzle.is_one_workload()) {
        let blocks = winner_map(&classics, puzzle.swept, "classic-winners", TEXTBOOK)?;
        let heading = format!("{}, the same map for the textbook solvers", standings.title());
        section.sections.push(Section::new(standings.id("classics"), heading, blocks).folded(""));
    }
    Ok(section)
}

fn fastest(puzzle: &PuzzleResults<'_>, has_example: bool) -> Result<Vec<Block>, ReportError> {
    let (standings, leaders) = (puzzle.standings, leaders(puzzle.standings, puzzle.swept));
    let is_named =
        |solver: &&str| leaders.iter().any(|one| one.claim.split(' ').any(|word| word == *solver));
    let named = standings.ideas(standings.solvers.iter().copied().filter(is_named));
    let mut left = Vec::from_iter((!leaders.is_empty()).then_some(Block::Highlights(leaders)));
    left.extend(Block::terms(named).filter(|_| !puzzle.is_one_workload()));
    if let Some(example) =
        standings.entry.and_then(|entry| entry.example.as_ref()).filter(|_| has_example)
    {
        let description = format!("A small board, and a best route: {}", example.answer);
        let figure = standings.picture("example", description, picture::example(example)?);
        left.push(Block::Figures(vec![figure]));
    }
    let mut right = match (standings.solvers.len(), puzzle.is_one_workload()) {
        (1, _) => Vec::new(),
        (_, true) => vec![Block::Figures(vec![ranking(standings)?])],
        (_, false) => winner_map(standings, puzzle.swept, "winners", "solver")?,
    };
    let details = Link {
        text: "Board by board".to_owned(),
        target: Target::Section(standings.id("details")),
    };
    let details = (!puzzle.is_one_workload()).then_some(details);
    let links: Vec<Link> = puzzle.explorer_link().into_iter().chain(details).collect();
    right.extend((!links.is_empty()).then_some(Block::Links(links)));

    let mut blocks = vec![Block::Columns([left, right])];
    if let Some(only) = standings.workloads().next().filter(|_| puzzle.is_one_workload()) {
        blocks.push(Block::Paragraph(format!("On {} at {}:", only.name, only.size)));
        blocks.push(Block::Table(tables::workload(standings, only)));
        blocks.extend(Block::notes(faults::caveats(standings)));
    }
    Ok(blocks)
}

pub fn ranking(standings: &Standings<'_>) -> Result<Figure, ReportError> {
    let (title, scope) = (standings.title(), Scope::headline(standings));
    let svg = plot::ranking(standings, &standings.ranking(&scope.all()), &title, &scope)?;
    Ok(standings.plot("ranking", format!("{title}, {}", scope.describe()), svg))
}

/// The map of the fastest solver: by family and size, or else along the sweep of these parameters.
fn winner_map(
    standings: &Standings<'_>,
    swept: &[String],
    name: &str,
    who: &str,
) -> Result<Vec<Block>, ReportError> {
    let heading = format!("{}: the fastest {who}", standings.title());
    let sweep = Swept::by_parameters(standings, swept);
    let map = sweep.as_ref().map_or_else(|| WinnerMap::by_size(standings), WinnerMap::of_sweep);
    let figure = standings.plot(name, heading.clone(), plot::winners(standings, &map, &heading)?);
    let palette = map.palette(standings);
    let solver =
        |name: &&str| json!({ "name": printable(name), "colour": palette.rgb(standings, name) });
    let solvers = Value::from_iter(standings.solvers.iter().map(solver)).to_string();
    let line = |Line { name, workloads }: Line| -> MapLine {
        let curve = standings.curves.iter().find(|curve| sweep.is_none() && curve.name == name);
        MapLine {
            name: name.to_owned(),
            about: curve.and_then(|curve| standings.about(curve)).unwrap_or_default(),
            section: curve.map(|curve| standings.curve_id(curve)),
            cells: workloads
                .into_iter()
                .map(|at| Some(Lead::on(at?, standings, &palette)))
                .collect(),
        }
    };
    let (columns, lines) = (map.columns, map.lines.into_iter().map(line).collect());
    let axes = if sweep.is_none() {
        "Each row is a family of boards, and each column a size. "
    } else {
        ""
    };
    Ok(vec![
        Block::Map(Map { figure, solvers, columns, lines }),
        Block::Note(format!("{axes}{HOW_TO_READ}")),
    ])
}
