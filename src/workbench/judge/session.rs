//! Running one program on boards.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::model::Board;
use crate::program::{Limits, Program, ProgramError, Run, RunRequest, Verdict};
use crate::workbench::Puzzle;
use crate::workbench::boards::Origin;
use crate::workbench::case::Case;

/// How to judge.
pub(crate) struct Options<'a> {
    pub(crate) limits: Limits,
    /// How long to look for a failure. Explaining one comes on top.
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) jobs: usize,
    /// Boards to try before any others. Those that are not legal are passed over.
    pub(crate) first: &'a [Board],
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

/// One run, and the verdict on it.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) run: Run,
    pub(crate) verdict: Verdict,
}

impl Attempt {
    /// Whether two runs on one board came out the same.
    pub(super) fn is_like(&self, other: &Attempt) -> bool {
        let is_whole = self.run.usage.ending == crate::program::Ending::Exited(0);
        self.verdict == other.verdict && (!is_whole || self.run.output == other.run.output)
    }
}

/// A board on which the program fails.
pub(super) struct Failing {
    pub(super) origin: Origin,
    pub(super) case: Case,
    pub(super) attempt: Attempt,
}

pub(super) struct Session<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) program: &'a Program,
    pub(super) options: &'a Options<'a>,
    /// The time of a run on the simplest board.
    startup: OnceLock<Duration>,
    /// The first run that could not be made. It ends the session, as Ctrl-C does.
    trouble: OnceLock<ProgramError>,
}

impl<'a> Session<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, program: &'a Program, options: &'a Options<'a>) -> Self {
        Self { puzzle, program, options, startup: OnceLock::new(), trouble: OnceLock::new() }
    }

    pub(super) fn finish(self) -> Result<(), ProgramError> {
        self.trouble.into_inner().map_or(Ok(()), Err)
    }

    pub(super) fn is_over(&self) -> bool {
        self.options.stop.load(Ordering::Relaxed) || self.trouble.get().is_some()
    }

    /// How long a run may go on: past the limit, to tell a near miss from a clear failure.
    pub(super) fn timeout(&self) -> Duration {
        self.options.limits.time.mul_f64(1.5)
    }

    pub(super) fn set_startup(&self, startup: Duration) {
        self.startup.get_or_init(|| startup);
    }

    /// How long a run on a small board may go on, where many runs are needed.
    pub(super) fn short_timeout(&self) -> Duration {
        let ample = self.startup.get().map(|&startup| 4 * startup + Duration::from_millis(60));
        ample.map_or(self.timeout(), |ample| ample.min(self.timeout()))
    }

    /// Runs the program. It is `None` once the session is over.
    pub(super) fn attempt(&self, case: &Case, timeout: Duration) -> Option<Attempt> {
        self.run(case, timeout, None, &|| false)
    }

    /// The same, but `None` as soon as the result is no longer wanted.
    pub(super) fn attempt_unless(
        &self,
        case: &Case,
        is_unwanted: &(dyn Fn() -> bool + Sync),
    ) -> Option<Attempt> {
        self.run(case, self.timeout(), None, is_unwanted)
    }

    /// The same, with the board in a file of this name too.
    pub(super) fn attempt_with_file(&self, case: &Case, name: &str) -> Option<Attempt> {
        self.run(case, self.timeout(), Some(name), &|| false)
    }

    fn run(
        &self,
        case: &Case,
        timeout: Duration,
        also_as: Option<&str>,
        is_unwanted: &(dyn Fn() -> bool + Sync),
    ) -> Option<Attempt> {
        assert!(case.is_legal, "an outside program gets legal boards only");
        if self.is_over() {
            return None;
        }
        let (limits, input) = (self.options.limits, &case.to_board().text(&self.puzzle.spec));
        let is_cancelled = &|| self.is_over() || is_unwanted();
        match self.program.run(RunRequest {
            input,
            also_as,
            memory_bytes: limits.memory_bytes,
            timeout,
            is_cancelled,
        }) {
            Ok(run) => Some(Attempt { verdict: run.verdict(case.expected, limits.time), run }),
            Err(ProgramError::Cancelled) => None,
            Err(trouble) => {
                self.trouble.get_or_init(|| trouble);
                None
            }
        }
    }
}
