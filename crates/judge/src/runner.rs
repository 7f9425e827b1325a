//! Giving tests to an outside program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use slidebench_model::{Output, Size};

use crate::jury::{Jury, Test};
use crate::program::{Ending, Program, ProgramError, Run, RunRequest, Verdict};
use crate::recipe::Recipe;

/// On how many small boards it is found out whether a program uses files.
const FILE_TESTS: usize = 6;
/// Ample for any language on those. A program that lacks its file may never end.
const FILE_TIME: Duration = Duration::from_secs(1);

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
        format!("it {} and printed {}", self.run.usage.ending, self.run.output.quoted_start())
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
            input: input.as_bytes(),
            timeout,
            is_cancelled: &|| self.stop.load(Ordering::Relaxed),
        })
    }
}

impl Jury<'_> {
    /// Lets a program that uses files in place of the standard streams have them. Several boards are
    /// tried, since a program that has read nothing may print the answer to one.
    pub fn adopt_files(&self, program: &mut Program) -> Result<(), ProgramError> {
        if !program.may_use_files() {
            return Ok(());
        }
        let families = Recipe::all(self.puzzle);
        let small =
            (0..8 * FILE_TESTS as u64).zip(families.iter().cycle()).filter_map(|(seed, family)| {
                let size = self.within_reach(family.at_least(Size::new(6, 5)));
                self.drawn(&family.reseeded(self.puzzle, seed), size)
            });
        let is_cancelled = &|| self.stop().load(Ordering::Relaxed);
        for test in std::iter::once(self.simplest().clone()).chain(small).take(FILE_TESTS) {
            let request =
                RunRequest { input: test.text.as_bytes(), timeout: FILE_TIME, is_cancelled };
            let is_right = |output: &Output| {
                test.expected()
                    .is_some_and(|answer| self.objection(&test, answer, output).is_none())
            };
            program.adopt_files(request, &is_right)?;
            if program.files.input.is_some() {
                break;
            }
        }
        Ok(())
    }
}
