//! Judging an outside program: finding a legal board on which it fails, and explaining why.
//!
//! A run of a program costs as much as a thousand boards solved in this process. So boards are
//! chosen here, where that is cheap, and those that are likeliest to show a failure go first.

mod diagnosis;
mod growth;
mod mistake;
mod reduce;
mod schedule;
mod search;
mod session;

use std::path::Path;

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
use crate::program::{Ending, Program, ProgramError, Verdict};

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
    /// False if shrinking ran out of time, or was not tried.
    pub(crate) is_minimal: bool,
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
    let rejection = search.until_failure().map(|failing| {
        (options.on_progress)(Stage::Explaining(failing.attempt.verdict));
        explain(&session, &pool, failing)
    });
    let covered = search.covered();
    session.finish().map(|()| Judgement { covered, rejection })
}

fn explain(session: &Session<'_>, pool: &SmallBoards, mut failing: Failing) -> Rejection {
    let (first_origin, first_size) = (failing.origin, failing.case.size());
    let simplest = session.puzzle.legal_case(edges::simplest(&session.puzzle.spec));
    let baseline = simplest.as_ref().and_then(|case| session.attempt(case, session.timeout()));
    let (mut is_minimal, mut growth, mut reads_file) = (false, None, None);
    let fails_simplest =
        baseline.as_ref().is_some_and(|attempt| attempt.verdict != Verdict::Passed);
    match (simplest, baseline) {
        (Some(case), Some(attempt)) if fails_simplest => {
            reads_file = file_in_place_of_input(session, &case, &attempt);
            (failing, is_minimal) = (Failing { origin: Origin::Edge, case, attempt }, true);
        }
        (_, Some(baseline)) => {
            session.set_startup(baseline.run.usage.wall);
            if failing.attempt.verdict.is_exhaustion() {
                growth = growth::measure(session, &mut failing, &baseline);
            }
            if growth.is_none() {
                is_minimal = reduce::shrink(session, &mut failing);
            }
        }
        _ => {}
    }
    // Running out of time or memory was confirmed, alone, before it counted.
    let repeats = failing.attempt.verdict.is_exhaustion()
        || (0..REPEATS)
            .filter_map(|_| session.attempt(&failing.case, session.timeout()))
            .all(|again| again.is_like(&failing.attempt));
    let is_merely_slow = growth.as_ref().is_some_and(|growth| growth.trend != Trend::Explosive);
    let may_be_known = repeats && !is_merely_slow && !fails_simplest;
    let mistake = may_be_known
        .then(|| mistake::find(session, pool, &failing, first_origin, first_size))
        .flatten();
    let Failing { case, attempt, .. } = failing;
    let evidence = Evidence { repeats, fails_simplest, reads_file, growth, mistake };
    Rejection {
        board: case.to_board(),
        input: case.to_board().text(&session.puzzle.spec),
        expected: case.expected,
        route: session.puzzle.best_route(&case),
        diagnoses: evidence.diagnoses(&attempt, case.size(), case.expected),
        attempt,
        is_minimal,
        evidence,
    }
}

/// The data file that a program wants, judged by what it does: the source alone may name one in
/// code that a judge never runs.
fn file_in_place_of_input(session: &Session<'_>, case: &Case, failed: &Attempt) -> Option<String> {
    let is_plain = |name: &str| Path::new(name).file_name().is_some_and(|last| last == name);
    let helps = |name: &str| {
        let again = is_plain(name).then(|| session.attempt_with_file(case, name)).flatten();
        // It may well write its answer to a file too, and so still not pass.
        again.is_some_and(|again| {
            again.verdict == Verdict::Passed
                || (again.run.usage.ending == Ending::Exited(0) && !again.is_like(failed))
        })
    };
    let said_nothing = failed.run.output.trim().is_empty();
    let mut names = session.program.data_files.iter().map(String::as_str);
    let named = names.clone().chain(["input.txt"]).find(|name| failed.run.errors.contains(name));
    let found = named.or_else(|| names.clone().take(REPEATS).find(|name| helps(name)));
    found.or_else(|| names.next().filter(|_| said_nothing)).map(str::to_owned)
}
