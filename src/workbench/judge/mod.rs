//! Judging an outside program: finding a legal board on which it fails, and explaining why.
//!
//! A run of a program costs as much as a thousand boards solved in this process. So boards are
//! chosen here, where that is cheap, and those that are likeliest to show a failure go first.

mod clues;
mod diagnosis;
mod growth;
mod mistake;
mod problem;
mod puzzle;
mod reduce;
mod schedule;
mod search;
mod session;
mod suspects;
mod voting;

pub(crate) use clues::{Repeated, Repetition};
use diagnosis::Evidence;
pub(crate) use diagnosis::{Diagnosis, Resource};
pub(crate) use growth::{Growth, Trend};
pub(crate) use mistake::MistakeMatch;
pub(crate) use problem::judge_problem;
pub(crate) use puzzle::judge;
pub(crate) use search::Covered;
use search::REPEATS;
use session::{Failing, Session};
pub(crate) use session::{Options, Progress};
pub(crate) use voting::judge_voters;

use super::TestSource;
use super::boards::Origin;
use super::runner::Attempt;
use crate::model::{Grid, Route, Size};
use crate::program::{Output, Program, Sanitized};
use crate::results::Legend;

pub(crate) struct Judgement {
    pub(crate) covered: Covered,
    pub(crate) rejection: Option<Rejection>,
}

/// A failure, on the smallest board that was found for it.
pub(crate) struct Rejection {
    pub(crate) size: Size,
    /// The board as the program read it.
    pub(crate) input: String,
    /// It is `None` if the right answer is not known.
    pub(crate) expected: Option<Output>,
    /// If the programs tied, a different output that another of them printed.
    pub(crate) rival: Option<Output>,
    pub(crate) solved: Option<BoardWithRoute>,
    pub(crate) attempt: Attempt,
    pub(crate) evidence: Evidence,
    pub(crate) diagnoses: Vec<Diagnosis>,
}

/// A board with a best route.
pub(crate) struct BoardWithRoute {
    pub(crate) legend: Legend,
    pub(crate) grid: Grid,
    pub(crate) route: Route,
}

impl Rejection {
    fn of<S: TestSource>(
        session: &Session<'_, S>,
        failing: Failing<S::Case>,
        evidence: Evidence,
    ) -> Self {
        let (Failing { case, attempt, .. }, source) = (failing, session.source);
        let (size, expected) = (source.size_of(&case), source.expected(&case));
        Self {
            size,
            input: source.text_of(&case).into_owned(),
            diagnoses: evidence.diagnoses(&attempt, size, expected.as_ref()),
            expected,
            rival: None,
            solved: None,
            attempt,
            evidence,
        }
    }
}

/// Gathers the evidence that puzzles and problem files have in common, and replaces `failing` by
/// the smallest case that is found.
///
/// `others` are a few small cases, and the program was right on `passed`. `narrow` shrinks the case
/// or measures the growth, given the run on the simplest case.
fn examine<S: TestSource>(
    session: &Session<'_, S>,
    failing: &mut Failing<S::Case>,
    others: &[S::Case],
    passed: Option<&S::Case>,
    narrow: impl FnOnce(&mut Failing<S::Case>, &mut Evidence, &Attempt),
) -> Evidence {
    let (source, mut evidence) = (session.source, Evidence::default());
    if let Some(found) = clues::after_another(session, failing, others, passed) {
        (*failing, evidence.depends_on_earlier_runs) = (found, true);
        return evidence;
    }
    let is_cancelled = &|| session.is_over();
    let is_tiny = source.size_of(&failing.case).cells() <= growth::TINY_CELLS;
    let wants_sanitizers =
        session.program.can_be_sanitized() && (!failing.attempt.verdict.is_exhaustion() || is_tiny);
    // Shrinking leaves a core free for the compiler.
    let sanitized = std::thread::scope(|scope| {
        let building =
            wants_sanitizers.then(|| scope.spawn(|| session.program.sanitized(is_cancelled)));
        if let Some(baseline) = try_simplest(session, failing, &mut evidence) {
            narrow(failing, &mut evidence, &baseline);
        }
        building.map(|thread| thread.join().expect("building does not panic"))
    });
    let input = source.text_of(&failing.case);
    let inspect = |builds: Option<Sanitized>| builds?.inspect(&input, is_cancelled).ok();
    evidence.inspection = sanitized.map(|builds| inspect(builds).unwrap_or_default());
    // Running out of time or memory was confirmed, alone, before it counted.
    evidence.repeats = failing.attempt.verdict.is_exhaustion()
        || (0..REPEATS)
            .filter_map(|_| session.attempt(&failing.case, session.timeout()))
            .all(|again| again.is_like(&failing.attempt));
    evidence
}

/// The run on the simplest case, if it passed. If it failed, that case becomes the failing one.
fn try_simplest<S: TestSource>(
    session: &Session<'_, S>,
    failing: &mut Failing<S::Case>,
    evidence: &mut Evidence,
) -> Option<Attempt> {
    let simplest = session.source.simplest()?;
    let is_known = session.source.text_of(&simplest) == session.source.text_of(&failing.case);
    let baseline = if is_known {
        failing.attempt.clone()
    } else {
        session.attempt(&simplest, session.timeout())?
    };
    session.set_startup(baseline.run.usage.wall);
    if baseline.passed() {
        return Some(baseline);
    }
    evidence.missing_file = missing_file(session.program, &baseline);
    (evidence.fails_simplest, evidence.is_minimal) = (true, true);
    *failing = Failing { origin: Origin::Edge, case: simplest, attempt: baseline };
    None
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
