//! Judging an outside program: finding a legal board on which it fails, and explaining why.
//!
//! A run of a program costs as much as a thousand boards solved in this process. So boards are
//! chosen here, where that is cheap, and those that are likeliest to show a failure go first.

mod clues;
mod diagnosis;
mod growth;
mod mistake;
mod reduce;
mod schedule;
mod search;
mod session;
mod suspects;

pub(crate) use clues::{Repeated, Repetition};
use diagnosis::Evidence;
pub(crate) use diagnosis::{Diagnosis, Resource};
pub(crate) use growth::{Growth, Trend};
pub(crate) use mistake::MistakeMatch;
pub(crate) use search::Covered;
use search::{REPEATS, Search};
use session::{Attempt, Failing, Session};
pub(crate) use session::{Options, Stage};

use super::boards::Origin;
use super::case::Case;
use super::edges;
use super::puzzle::Puzzle;
use super::traps::SmallBoards;
use crate::model::{Answer, Board, Route};
use crate::program::{Inspection, Program, ProgramError, Sanitized};

pub(crate) struct Judgement {
    pub(crate) covered: Covered,
    pub(crate) rejection: Option<Rejection>,
}

/// A failure, on the smallest board that was found for it.
pub(crate) struct Rejection {
    pub(crate) board: Board,
    /// The board as the program read it.
    pub(crate) input: String,
    pub(crate) expected: Answer,
    pub(crate) route: Option<Route>,
    pub(crate) attempt: Attempt,
    pub(crate) evidence: Evidence,
    pub(crate) diagnoses: Vec<Diagnosis>,
}

pub(crate) fn judge(
    puzzle: &Puzzle,
    program: &Program,
    options: &Options<'_>,
) -> Result<Judgement, ProgramError> {
    let session = Session::new(puzzle, program, options);
    let pool = SmallBoards::default();
    let mut search = Search::new(&session, &pool);
    let failing = search.until_failure();
    let covered = search.covered();
    let rejection = failing.map(|failing| {
        (options.on_progress)(Stage::Explaining(failing.attempt.verdict));
        explain(&session, &pool, failing, covered.first_passed.as_ref())
    });
    session.finish().map(|()| Judgement { covered, rejection })
}

/// `passed` is a board on which the program was right.
fn explain(
    session: &Session<'_>,
    pool: &SmallBoards,
    mut failing: Failing,
    passed: Option<&Case>,
) -> Rejection {
    let mut evidence = Evidence::default();
    if let Some(found) = clues::after_another(session, &failing, passed) {
        evidence.depends_on_earlier_runs = true;
        return rejection(session, found, evidence);
    }
    let (first_origin, first_size) = (failing.origin, failing.case.size());
    let is_cancelled = &|| session.is_over();
    let wants_sanitizers = session.program.can_be_sanitized()
        && (!failing.attempt.verdict.is_exhaustion() || first_size.cells() <= growth::TINY_CELLS);
    // Shrinking leaves a core free for the compiler.
    let sanitized = std::thread::scope(|scope| {
        let building =
            wants_sanitizers.then(|| scope.spawn(|| session.program.sanitized(is_cancelled)));
        narrow(session, &mut failing, &mut evidence);
        building.map(|thread| thread.join().expect("building does not panic"))
    });
    let input = failing.case.to_board().text(&session.puzzle.spec);
    let inspect = |builds: Option<Sanitized>| builds?.inspect(&input, is_cancelled).ok();
    evidence.inspection = sanitized.map(|builds| inspect(builds).unwrap_or_default());
    // Running out of time or memory was confirmed, alone, before it counted.
    evidence.repeats = failing.attempt.verdict.is_exhaustion()
        || (0..REPEATS)
            .filter_map(|_| session.attempt(&failing.case, session.timeout()))
            .all(|again| again.is_like(&failing.attempt));
    let is_erratic = !evidence.repeats
        || matches!(evidence.inspection, Some(Inspection { reads_unset_memory: true, .. }));
    let printed_a_number = failing.attempt.run.output.trim().parse::<i64>().is_ok();
    match &evidence.growth {
        _ if is_erratic || (evidence.fails_simplest && !printed_a_number) => {}
        Some(growth) if growth.trend != Trend::Explosive => {
            evidence.repetition = clues::repetition(session.puzzle, growth);
        }
        _ => {
            evidence.right_when_turned = clues::right_when_turned(session, &failing);
            evidence.mistake = mistake::find(session, pool, &failing, first_origin, first_size);
        }
    }
    rejection(session, failing, evidence)
}

/// Replaces the failing board by the smallest one that can be found.
fn narrow(session: &Session<'_>, failing: &mut Failing, evidence: &mut Evidence) {
    let Some(simplest) = session.puzzle.legal_case(edges::simplest(&session.puzzle.spec)) else {
        return;
    };
    let is_known = simplest.to_board() == failing.case.to_board();
    let baseline = if is_known {
        Some(failing.attempt.clone())
    } else {
        session.attempt(&simplest, session.timeout())
    };
    let Some(baseline) = baseline else { return };
    session.set_startup(baseline.run.usage.wall);
    if !baseline.passed() {
        evidence.missing_file = missing_file(session.program, &baseline);
        (evidence.fails_simplest, evidence.is_minimal) = (true, true);
        *failing = Failing { origin: Origin::Edge, case: simplest, attempt: baseline };
        return;
    }
    if failing.attempt.verdict.is_exhaustion() {
        evidence.growth = growth::measure(session, failing, &baseline);
    }
    evidence.is_minimal = evidence.growth.is_none() && reduce::shrink(session, failing);
}

fn rejection(session: &Session<'_>, failing: Failing, evidence: Evidence) -> Rejection {
    let Failing { case, attempt, .. } = failing;
    Rejection {
        board: case.to_board(),
        input: case.to_board().text(&session.puzzle.spec),
        expected: case.expected,
        route: session.puzzle.best_route(&case),
        diagnoses: evidence.diagnoses(&attempt, case.size(), case.expected),
        attempt,
        evidence,
    }
}

/// A data file that the program wants and could not be given, such as one in another folder.
fn missing_file(program: &Program, failed: &Attempt) -> Option<String> {
    let names = program.named_files();
    let usual = ["input.txt", "lphone.in"].map(str::to_owned);
    let named = names.iter().chain(&usual).find(|name| failed.run.errors.contains(*name));
    let said_nothing = failed.run.output.trim().is_empty();
    named
        .or(names.first().filter(|_| said_nothing))
        .filter(|_| program.files.input.is_none())
        .cloned()
}
