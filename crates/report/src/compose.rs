//! The order of a report: who wins where, then the studies, the solvers, and the details.

use super::document::{Block, Document, Figure, Section, SectionStyle};
use super::puzzle_results::Names;
use super::puzzle_results::PuzzleResults;
use super::study::StudyResults;
use super::{ReportError, details, findings, overview, questions, run, sweep, tables};
use rayon::prelude::*;
use slidebench_results::Results;
use slidebench_results::standings::{Standings, grouped};

const WORDS: &str = "A workload is one family of boards at one size. A claim bounds a solver's work on its \
    worst board, where n is the number of cells. A classic solver is a \
    textbook algorithm, a tuned one is written for speed alone, and a peer uses a library.";
const STUDIES: &str = "Each study changes one thing. A solver is called surely faster only where its \
    whole 95% confidence interval says so.";

pub fn report(
    results: &Results,
    all_standings: &[Standings<'_>],
    studies: &[StudyResults<'_>],
) -> Result<Document, ReportError> {
    let puzzles: Vec<PuzzleResults> =
        all_standings.iter().map(|at| PuzzleResults::new(results, at)).collect();
    let mut sections: Vec<Section> = run::warnings(results, all_standings).into_iter().collect();
    sections.extend(results.baseline.as_ref().map(|at| run::against_baseline(results, at)));
    for (index, puzzle) in puzzles.iter().enumerate() {
        // A puzzle's solvers and its programs are ranked apart, but its rules are told once.
        let is_new = all_standings[..index].iter().all(|at| at.puzzle != puzzle.standings.puzzle);
        sections.push(overview::section(puzzle, studies, is_new)?);
        sections.extend(sweep::report(puzzle.standings, &results.swept)?);
    }
    sections.extend(all_studies(&puzzles, studies)?);
    sections.extend(solvers(&puzzles));

    let (mut more, mut unshown): (Vec<Section>, Vec<Figure>) = Default::default();
    for puzzle in &puzzles {
        let section = details::section(puzzle)?;
        if puzzle.is_one_workload() && results.worst_cases.is_empty() {
            unshown.extend(section.figures().into_iter().cloned());
        } else {
            more.push(section);
        }
    }
    if more.is_empty() {
        sections.push(run::method(results));
    } else {
        more.push(
            Section::new("all", "The whole run", Vec::new()).holding(vec![run::method(results)]),
        );
        sections.push(Section::new("details", "Details", Vec::new()).holding(more));
    }
    Ok(Document { origin: run::origin(results), sections, unshown })
}

/// For each puzzle, its questions and its studies.
fn all_studies(
    puzzles: &[PuzzleResults<'_>],
    studies: &[StudyResults<'_>],
) -> Result<Option<Section>, ReportError> {
    let mut all: Vec<(&Standings, Section)> = Vec::new();
    for puzzle in puzzles.iter().filter(|at| at.swept.is_empty() && !at.is_one_workload()) {
        all.extend(questions::sections(puzzle)?.into_iter().map(|at| (puzzle.standings, at)));
    }
    let section = |study: &StudyResults<'_>| {
        let is_main = |at: &&Standings| {
            (at.puzzle, at.clock) == (study.standings.puzzle, study.standings.clock)
        };
        study.section(puzzles.iter().map(|at| at.standings).find(is_main))
    };
    for (study, section) in studies.iter().zip(studies.par_iter().map(section).collect::<Vec<_>>())
    {
        all.push((&study.standings, section?));
    }
    let gallery = |own: Vec<(&Standings, Section)>| -> Section {
        let (id, title) = (own[0].0.id("studies"), own[0].0.title());
        let sections = own.into_iter().map(|(_, section)| section).collect();
        Section {
            style: SectionStyle::Gallery,
            ..Section::new(id, title, Vec::new()).holding(sections)
        }
    };
    let galleries: Vec<Section> =
        grouped(all, |a, b| a.0.puzzle == b.0.puzzle).into_iter().map(gallery).collect();
    let note = vec![Block::Note(STUDIES.to_owned())];
    Ok((!galleries.is_empty()).then(|| Section::new("studies", "Studies", note).holding(galleries)))
}

fn solvers(puzzles: &[PuzzleResults<'_>]) -> Option<Section> {
    let of_puzzle = |&PuzzleResults { standings, .. }: &PuzzleResults| -> Section {
        let mut blocks = vec![Block::Table(tables::solvers(standings))];
        let limits = findings::over_budget(standings).into_iter();
        let notes: Vec<String> = limits.chain(findings::broken_claims(standings)).collect();
        blocks.extend((!notes.is_empty()).then(|| Block::Note(notes.join(" "))));
        let heading = format!("{}: {}", standings.title(), standings.ranking_scope());
        Section::new(standings.id("solvers"), heading, blocks)
    };
    let mut each: Vec<Section> = puzzles.iter().map(of_puzzle).collect();
    let mut section = Section::new("solvers", "Solvers", vec![Block::Note(WORDS.to_owned())]);
    match puzzles {
        [] => return None,
        [only] if only.is_one_workload() => section.blocks.append(&mut each[0].blocks),
        _ => section.sections = each,
    }
    Some(section)
}
