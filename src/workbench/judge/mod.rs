//! Judging an outside program: finding a legal board on which it fails, and explaining why.
//!
//! A run of a program costs as much as a thousand boards solved in this process. So boards are
//! chosen here, where that is cheap, and the deadliest go first.

mod deadly;
mod growth;
mod likeness;
mod reduce;
mod search;

mod session;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use growth::{Growth, Trend};
pub(crate) use likeness::Likeness;
use search::Search;
pub(crate) use session::Attempt;
use session::{Failing, Session};

use super::Roster;
use super::boards::{Origin, simplest};
use super::case::Case;
use super::traps::Pool;
use crate::model::{Answer, Grid, Puzzle, Route, Size};
use crate::program::{Ending, Limits, Program, ProgramError, Verdict};

/// A failure is tried this many times more, to see whether it repeats.
const REPEATS: usize = 3;

/// How to judge.
pub(crate) struct Options<'a> {
    pub(crate) limits: Limits,
    /// How long to look for a failure. Explaining one comes on top.
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) jobs: usize,
    /// Boards to try before any others. Those that are not legal are passed over.
    pub(crate) first: &'a [Grid],
    /// Whether to try those alone.
    pub(crate) only_first: bool,
    pub(crate) stop: &'a AtomicBool,
    pub(crate) on_progress: &'a (dyn Fn(Stage) + Sync),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    /// With the number of boards so far.
    Searching(u64),
    Explaining(Verdict),
}

/// What was tried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Covered {
    pub(crate) origins: BTreeMap<Origin, u64>,
    pub(crate) largest: Option<Size>,
    /// Of the runs that passed, the one that came nearest to each limit.
    pub(crate) slowest: Option<Attempt>,
    pub(crate) peak_bytes: u64,
    /// Runs that were over a limit beside others, and within it alone.
    pub(crate) near_misses: u64,
    /// Whether the list of the deadliest boards was got through.
    pub(crate) is_thorough: bool,
}

impl Covered {
    pub(crate) fn cases(&self) -> u64 {
        self.origins.values().sum()
    }
}

pub(crate) struct Judgement {
    pub(crate) covered: Covered,
    pub(crate) rejection: Option<Rejection>,
}

/// A failure, on the smallest board that was found for it.
pub(crate) struct Rejection {
    pub(crate) board: Grid,
    pub(crate) expected: Answer,
    pub(crate) route: Option<Route>,
    pub(crate) attempt: Attempt,
    /// False if shrinking ran out of time, or was not tried.
    pub(crate) is_minimal: bool,
    /// Whether the same board gave the same result every time.
    pub(crate) repeats: bool,
    /// Whether it fails on the simplest board there is, and so before any algorithm matters.
    pub(crate) fails_simplest: bool,
    /// The file that it reads in place of standard input.
    pub(crate) reads_file: Option<String>,
    pub(crate) growth: Option<Growth>,
    pub(crate) likeness: Option<Likeness>,
}

pub(crate) fn judge<P: Puzzle>(
    roster: &Roster<P>,
    program: &Program,
    options: &Options<'_>,
) -> Result<Judgement, ProgramError> {
    let session = Session::new(roster, program, options);
    let pool = Pool::default();
    let mut search = Search::new(&session, &pool);
    let rejection = search.until_failure().map(|failing| {
        (options.on_progress)(Stage::Explaining(failing.attempt.verdict));
        explain(&session, &pool, failing)
    });
    let covered = search.covered();
    session.finish().map(|()| Judgement { covered, rejection })
}

fn explain<P: Puzzle>(session: &Session<'_, P>, pool: &Pool, mut failing: Failing<P>) -> Rejection {
    let (first_origin, first_size) = (failing.origin, failing.case.board.size());
    let simplest = Case::legal(session.roster, simplest::<P>());
    let baseline = simplest.as_ref().and_then(|case| session.attempt(case, session.patience()));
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
            .filter_map(|_| session.attempt(&failing.case, session.patience()))
            .all(|again| again.is_like(&failing.attempt));
    let is_merely_slow = growth.as_ref().is_some_and(|growth| growth.trend != Trend::Explosive);
    let may_be_known = repeats && !is_merely_slow && !fails_simplest;
    let likeness = may_be_known
        .then(|| likeness::find(session, pool, &failing, first_origin, first_size))
        .flatten();
    let Failing { case: Case { board, expected }, attempt, .. } = failing;
    let route = session.roster.best_route(&board, expected);
    Rejection {
        board: board.to_grid(),
        expected,
        route,
        attempt,
        is_minimal,
        repeats,
        fails_simplest,
        reads_file,
        growth,
        likeness,
    }
}

/// The data file that a program wants, judged by what it does: the source alone may name one in
/// code that a judge never runs.
fn file_in_place_of_input<P: Puzzle>(
    session: &Session<'_, P>,
    case: &Case<P>,
    failed: &Attempt,
) -> Option<String> {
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
