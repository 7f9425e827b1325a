//! Giving tests to an outside program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::jury::{Jury, Test};
use crate::program::{Ending, Program, ProgramError, Run, RunRequest, Verdict};

/// One run, and the verdict on it.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub run: Run,
    pub verdict: Verdict,
}

impl Attempt {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Passed
    }

    /// Whether two runs on one board came out the same.
    pub(crate) fn is_like(&self, other: &Attempt) -> bool {
        let is_whole = self.run.usage.ending == Ending::Exited(0);
        self.verdict == other.verdict && (!is_whole || self.run.output == other.run.output)
    }

    /// Whether it failed with this verdict. Running out of time or of memory counts as the same.
    pub(crate) fn failed_by(&self, verdict: Verdict) -> bool {
        self.verdict == verdict || (self.verdict.is_exhaustion() && verdict.is_exhaustion())
    }

    /// What happened, as a clause.
    pub fn what(&self) -> String {
        format!("it {} and printed {}", self.run.usage.ending, self.run.excerpt())
    }
}

/// A program, and the flag that cancels its runs.
#[derive(Clone, Copy)]
pub struct ProgramRunner<'a> {
    pub program: &'a Program,
    pub stop: &'a AtomicBool,
}

impl ProgramRunner<'_> {
    pub fn attempt(self, jury: &Jury<'_>, test: &Test) -> Result<Attempt, ProgramError> {
        let run = self.run(&test.text, self.program.limits.time)?;
        Ok(Attempt { verdict: jury.verdict(test, &run, self.program.limits.time), run })
    }

    pub fn run(self, input: &str, timeout: Duration) -> Result<Run, ProgramError> {
        self.program.run(RunRequest {
            input,
            timeout,
            is_cancelled: &|| self.stop.load(Ordering::Relaxed),
        })
    }
}

/// A legal input on which to find out whether a program uses files in place of the standard streams.
pub struct FileUseCheck(Test);

impl FileUseCheck {
    /// Ample for any language on the simplest board. A program that lacks its file may never end.
    const TIME: Duration = Duration::from_secs(1);

    pub fn of(jury: &Jury<'_>) -> Self {
        Self(jury.simplest().clone())
    }

    /// Lets a program that uses files have them.
    pub fn adopt_files(
        &self,
        program: &mut Program,
        stop: &AtomicBool,
    ) -> Result<(), ProgramError> {
        let is_cancelled = &|| stop.load(Ordering::Relaxed);
        let request = RunRequest { input: &self.0.text, timeout: Self::TIME, is_cancelled };
        program.adopt_files(request, self.0.expected())
    }
}
