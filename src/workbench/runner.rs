//! Giving test cases to an outside program, whether they are a puzzle's or a problem file's.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::case::Case;
use super::edges;
use super::puzzle::Puzzle;
use crate::model::Size;
use crate::program::{Ending, Output, Program, ProgramError, Run, RunRequest, Verdict};

/// Where legal test cases come from, and who says whether a run on one was right.
pub(crate) trait TestSource: Sync {
    type Case: Clone + Send + Sync;

    /// The judge's size.
    fn largest(&self) -> Size;

    /// The case that asks the least of a program.
    fn simplest(&self) -> Option<Self::Case>;

    fn size_of(&self, case: &Self::Case) -> Size;

    /// The case as a program reads it.
    fn text_of<'a>(&self, case: &'a Self::Case) -> Cow<'a, str>;

    /// It is `None` if the right answer is not known.
    fn expected(&self, case: &Self::Case) -> Option<Output>;

    fn verdict(&self, case: &Self::Case, run: &Run, time_limit: Duration) -> Verdict;

    /// Whether its answers can no longer be trusted, which ends any search.
    fn has_failed(&self) -> bool {
        false
    }
}

impl TestSource for Puzzle {
    type Case = Case;

    fn largest(&self) -> Size {
        self.spec.judge.largest
    }

    fn simplest(&self) -> Option<Case> {
        self.legal_case(edges::simplest(&self.spec))
    }

    fn size_of(&self, case: &Case) -> Size {
        case.size()
    }

    fn text_of<'a>(&self, case: &'a Case) -> Cow<'a, str> {
        case.to_board().text(&self.spec).into()
    }

    fn expected(&self, case: &Case) -> Option<Output> {
        Some(case.expected.into())
    }

    fn verdict(&self, case: &Case, run: &Run, time_limit: Duration) -> Verdict {
        assert!(case.is_legal, "an outside program gets legal boards only");
        run.verdict(|output| Output::from(case.expected).matches(output), time_limit)
    }
}

/// One run, and the verdict on it.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) run: Run,
    pub(crate) verdict: Verdict,
}

impl Attempt {
    pub(super) fn passed(&self) -> bool {
        self.verdict == Verdict::Passed
    }

    /// Whether two runs on one board came out the same.
    pub(super) fn is_like(&self, other: &Attempt) -> bool {
        let is_whole = self.run.usage.ending == Ending::Exited(0);
        self.verdict == other.verdict && (!is_whole || self.run.output == other.run.output)
    }

    /// Whether it failed with this verdict. Running out of time or of memory counts as the same.
    pub(super) fn failed_by(&self, verdict: Verdict) -> bool {
        self.verdict == verdict || (self.verdict.is_exhaustion() && verdict.is_exhaustion())
    }

    /// What happened, as a clause.
    pub(super) fn what(&self) -> String {
        format!("it {} and printed {}", self.run.usage.ending, self.run.excerpt())
    }
}

/// A program, and the flag that cancels its runs.
#[derive(Clone, Copy)]
pub(crate) struct ProgramRunner<'a> {
    pub(crate) program: &'a Program,
    pub(crate) stop: &'a AtomicBool,
}

impl ProgramRunner<'_> {
    pub(super) fn attempt<S: TestSource>(
        self,
        source: &S,
        case: &S::Case,
    ) -> Result<Attempt, ProgramError> {
        let run = self.run(&source.text_of(case), self.program.limits.time)?;
        Ok(Attempt { verdict: source.verdict(case, &run, self.program.limits.time), run })
    }

    pub(super) fn run(self, input: &str, timeout: Duration) -> Result<Run, ProgramError> {
        self.program.run(RunRequest {
            input,
            timeout,
            is_cancelled: &|| self.stop.load(Ordering::Relaxed),
        })
    }
}

/// A legal input on which to find out whether a program uses files in place of the standard streams.
pub(crate) struct FileUseCheck {
    input: String,
    expected: Option<Output>,
}

impl FileUseCheck {
    /// Ample for any language on the simplest board. A program that lacks its file may never end.
    const TIME: Duration = Duration::from_secs(1);

    pub(crate) fn of<S: TestSource>(source: &S) -> Option<Self> {
        let case = source.simplest()?;
        Some(Self { input: source.text_of(&case).into_owned(), expected: source.expected(&case) })
    }

    /// Lets a program that uses files have them.
    pub(crate) fn adopt_files(
        &self,
        program: &mut Program,
        stop: &AtomicBool,
    ) -> Result<(), ProgramError> {
        let is_cancelled = &|| stop.load(Ordering::Relaxed);
        let request = RunRequest { input: &self.input, timeout: Self::TIME, is_cancelled };
        program.adopt_files(request, self.expected.as_ref())
    }
}
