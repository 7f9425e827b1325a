//! Running one program on boards.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use slidebench_workbench::Case;
use slidebench_workbench::boards::Origin;

use crate::jury::{Jury, Test};
use crate::program::{Program, ProgramError, RunRequest, Verdict};
use crate::runner::Attempt;
use crate::schedule::FixedList;

/// How long a run may go on past its limit, to tell a near miss from a clear failure.
const MOST_OVERTIME: Duration = Duration::from_millis(500);
/// A run that takes longer is waited for only when a verdict depends on it.
pub(super) const LONG_RUN: Duration = Duration::from_millis(1500);
/// The time for finding a failure and explaining it. It leaves room for the build before it.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(18);

/// Which tests to try after the given ones. The fixed list is always finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    OnlyGiven,
    /// The fixed list, and fresh tests until this time is up.
    Time(Duration),
    /// The fixed list, and so many fresh tests.
    Cases(u64),
}

/// How to judge.
pub struct Options<'a> {
    pub extent: Extent,
    pub seed: u64,
    pub stop: &'a AtomicBool,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// With the number of boards so far.
    Searching(u64),
    Explaining(Verdict),
}

/// A board on which the program fails.
#[derive(Clone)]
pub(super) struct Failing {
    pub(super) origin: Origin,
    pub(super) test: Test,
    pub(super) attempt: Attempt,
}

pub(super) struct Session<'a> {
    pub(super) list: &'a FixedList<'a>,
    pub(super) jury: &'a Jury<'a>,
    pub(super) program: &'a Program,
    pub(super) options: &'a Options<'a>,
    started: Instant,
    /// The time of a run on the simplest board.
    startup: OnceLock<Duration>,
    /// The first run that could not be made. It ends the session, as Ctrl-C does.
    trouble: OnceLock<ProgramError>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        list: &'a FixedList<'a>,
        program: &'a Program,
        options: &'a Options<'a>,
    ) -> Self {
        Self {
            list,
            jury: list.jury,
            program,
            options,
            started: Instant::now(),
            startup: OnceLock::new(),
            trouble: OnceLock::new(),
        }
    }

    pub(super) fn finish(self) -> Result<(), ProgramError> {
        self.trouble.into_inner().map_or(Ok(()), Err)
    }

    pub(super) fn is_over(&self) -> bool {
        self.options.stop.load(Ordering::Relaxed)
            || self.trouble.get().is_some()
            || self.jury.has_failed()
    }

    pub(super) fn time_limit(&self) -> Duration {
        self.program.limits.time
    }

    /// How long a run may go on.
    pub(super) fn timeout(&self) -> Duration {
        self.time_limit() + MOST_OVERTIME.min(self.time_limit() / 2)
    }

    /// What is left of the time for finding a failure and explaining it.
    pub(super) fn time_left(&self) -> Duration {
        TIME_TO_EXPLAIN.saturating_sub(self.started.elapsed())
    }

    pub(super) fn set_startup(&self, startup: Duration) {
        self.startup.get_or_init(|| startup);
    }

    /// How long a run on a small board may go on, where many runs are needed.
    pub(super) fn short_timeout(&self) -> Duration {
        let ample = self.startup.get().map(|&startup| 4 * startup + Duration::from_millis(60));
        ample.map_or(self.timeout(), |ample| ample.min(self.timeout()))
    }

    /// The same for boards like one on which the program has failed, with room for what that took.
    pub(super) fn short_timeout_after(&self, failed: &Attempt) -> Duration {
        let usual = if failed.verdict.is_exhaustion() {
            Duration::ZERO
        } else {
            3 * failed.run.usage.charged()
        };
        self.short_timeout() + usual
    }

    /// Runs the program. It is `None` once the session is over.
    pub(super) fn attempt(&self, test: &Test, timeout: Duration) -> Option<Attempt> {
        self.attempt_unless(test, timeout, &|| false)
    }

    /// The same on a board that was picked in this process.
    pub(super) fn attempt_case(&self, case: &Case, timeout: Duration) -> Option<Attempt> {
        assert!(case.is_legal, "an outside program gets legal boards only");
        self.attempt(&Test::of_case(self.jury.puzzle, case), timeout)
    }

    /// The same as [`Session::attempt`], but `None` as soon as the result is no longer wanted.
    pub(super) fn attempt_unless(
        &self,
        test: &Test,
        timeout: Duration,
        is_unwanted: &(dyn Fn() -> bool + Sync),
    ) -> Option<Attempt> {
        if self.is_over() {
            return None;
        }
        let input = test.text.as_bytes();
        let is_cancelled = &|| self.is_over() || is_unwanted();
        match self.program.run(RunRequest { input, timeout, is_cancelled }) {
            Ok(run) => {
                Some(Attempt { verdict: self.jury.verdict(test, &run, self.time_limit()), run })
            }
            Err(ProgramError::Cancelled) => None,
            Err(trouble) => {
                self.trouble.get_or_init(|| trouble);
                None
            }
        }
    }
}
