//! What fuzzing has covered and found so far.

use std::collections::BTreeMap;

use crate::boards::Origin;
use crate::case::Case;
use crate::verify::{Failure, FailureKind};
use slidebench_model::{Answer, Grid, Route, Size};

/// Shrinking can get stuck, so it starts from several boards.
const COUNTEREXAMPLES_KEPT: usize = 6;

/// The boards of one puzzle that a run tried.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The solvers that were checked.
    pub solvers: Vec<&'static str>,
    /// How many boards.
    pub boards: u64,
    /// How many of them had a route.
    pub solvable: u64,
    /// The size with the most cells.
    pub largest: Option<Size>,
    /// How many came from where.
    pub origins: BTreeMap<Origin, u64>,
}

/// One way in which one solver fails, with the smallest board that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The solver's name, or "oracle".
    pub solver: &'static str,
    /// What it does on `board`.
    pub failure: Failure,
    /// The shrunk board.
    pub board: Grid,

    /// The oracle's answer to it.
    pub expected: Answer,
    /// A best route, if there is one.
    pub route: Option<Route>,
    /// Whether the judge could send the board. It is legal if any failing board was.
    pub is_legal: bool,
    /// Whether no row or column can go and no cell be made simpler. If not, shrinking a large
    /// board ran out of effort.
    pub is_minimal: bool,
    /// On how many of the boards the solver failed in this way.
    pub hits: u64,
    /// Whether it failed again when the board was tried once more.
    pub repeats: bool,
}

/// Whose answer is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnderTest {
    Oracle,
    /// The solver at this index of the puzzle.
    Solver(usize),
}

/// What sets one finding apart from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FindingKey {
    pub subject: UnderTest,
    pub kind: FailureKind,
}

/// A board that shows a failure.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub case: Case,
    pub failure: Failure,
    /// The number of the case in the run.
    pub number: u64,
}

impl Counterexample {
    /// Legal before illegal, then small before large, then early before late.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.case.is_legal, self.case.size().cells(), self.number)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Failures {
    pub hits: u64,
    /// The best few, best first.
    pub best: Vec<Counterexample>,
}

/// The part of a run that one thread has seen. Merging gives the same in any order.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub solvable: u64,
    pub largest: Option<Size>,
    pub origins: BTreeMap<Origin, u64>,
    pub failures: BTreeMap<FindingKey, Failures>,
}

impl Tally {
    pub fn count(&mut self, origin: Origin, size: Size, expected: Answer) {
        *self.origins.entry(origin).or_default() += 1;
        self.solvable += u64::from(expected != Answer::Unreachable);
        self.note_size(Some(size));
    }

    pub(crate) fn add_failure(&mut self, subject: UnderTest, found: Counterexample) {
        let key = FindingKey { subject, kind: found.failure.kind() };
        self.add(key, Failures { hits: 1, best: vec![found] });
    }

    pub fn merged(mut self, other: Tally) -> Tally {
        // The counts may come from a shard's file and be of any size, so the sums saturate.
        self.solvable = self.solvable.saturating_add(other.solvable);
        self.note_size(other.largest);
        for (origin, boards) in other.origins {
            let sum = self.origins.entry(origin).or_default();
            *sum = sum.saturating_add(boards);
        }
        for (key, failures) in other.failures {
            self.add(key, failures);
        }
        self
    }

    fn note_size(&mut self, size: Option<Size>) {
        self.largest =
            self.largest.into_iter().chain(size).max_by_key(|size| (size.cells(), *size));
    }

    fn add(&mut self, key: FindingKey, more: Failures) {
        let failures = self.failures.entry(key).or_default();
        failures.hits = failures.hits.saturating_add(more.hits);
        failures.best.extend(more.best);
        failures.best.sort_by_key(Counterexample::rank);
        failures.best.truncate(COUNTEREXAMPLES_KEPT);
    }
}
