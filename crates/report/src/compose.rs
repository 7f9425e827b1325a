//! The order of a report: who wins where, then the studies, the solvers, and the details.

use super::answers::Scope;
use super::document::{Block, Document, Section, SectionStyle};
use super::profile::Profiles;
use super::puzzle_results::{Names, PuzzleResults};
use super::queries::Preparing;
use super::study::StudyResults;
use super::{ReportError, details, faults, overview, run, sweep, tables};
use rayon::prelude::*;
use slidebench_results::Results;
use slidebench_results::standings::{Standings, grouped};

const WORDS: &str = "A workload is one family of boards at one size. A claim bounds a solver's work on its \
    worst board, where n is the number of cells. A classic solver is a \
    textbook algorithm, a tuned one is written for speed alone, and a peer uses a library.";
const STUDIES: &str = "Each study changes one thing. Its plot has all its workloads.";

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
        let mut overview = overview::section(puzzle, is_new)?;
        if let Some(preparing) = Preparing::of(puzzle.standings, all_standings) {
            overview.sections.insert(0, preparing.section()?);
        }
        if let Some(profiles) = Profiles::of(puzzle.standings) {
            let section = profiles.section()?;
            let gist = "Why a solver is slower where its work does not say";
            overview.sections.push(if studies.is_empty() { section } else { section.folded(gist) });
        }
        sections.push(overview);
        sections.extend(sweep::report(puzzle.standings, &results.swept)?);
    }
    sections.extend(all_studies(all_standings, studies)?);
    sections.extend(solvers(&puzzles, !studies.is_empty())?);

    let detailed =
        puzzles.iter().filter(|one| !one.is_one_workload() || !one.worst_cases.is_empty());
    let mut more: Vec<Section> = detailed.map(details::section).collect::<Result<_, _>>()?;
    if more.is_empty() {
        sections.push(run::method(results));
    } else {
        more.push(
            Section::new("all", "The whole run", Vec::new()).holding(vec![run::method(results)]),
        );
        sections.push(Section::new("details", "Details", Vec::new()).holding(more));
    }
    Ok(Document { origin: run::origin(results), sections })
}

/// For each puzzle, its studies.
fn all_studies(
    main: &[Standings<'_>],
    studies: &[StudyResults<'_>],
) -> Result<Option<Section>, ReportError> {
    let sections: Vec<Section> =
        studies.par_iter().map(|study| study.section(main)).collect::<Result<_, _>>()?;
    let all = studies.iter().map(|study| &study.standings).zip(sections);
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

/// In a long report, each puzzle's table is folded.
fn solvers(puzzles: &[PuzzleResults<'_>], is_long: bool) -> Result<Option<Section>, ReportError> {
    let of_puzzle = |puzzle: &PuzzleResults| -> Result<Section, ReportError> {
        let standings = puzzle.standings;
        let mut blocks = vec![Block::Table(tables::ranking(standings, true))];
        if !puzzle.is_one_workload() {
            blocks.extend(Block::notes(faults::caveats(standings)));
            blocks.push(Block::Figures(vec![overview::ranking(standings)?]));
        }
        let heading = format!("{}, {}", standings.title(), Scope::headline(standings).describe());
        let section = Section::new(standings.id("solvers"), heading, blocks);
        Ok(if is_long { section.folded("Every solver, from the fastest down") } else { section })
    };
    let mut each: Vec<Section> = puzzles.iter().map(of_puzzle).collect::<Result<_, _>>()?;
    let mut section = Section::new("solvers", "Solvers", vec![Block::Note(WORDS.to_owned())]);
    match puzzles {
        [] => return Ok(None),
        [only] if only.is_one_workload() => section.blocks.append(&mut each[0].blocks),
        _ => section.sections = each,
    }
    Ok(Some(section))
}
