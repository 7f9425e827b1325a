//! What fuzzing has covered and found so far.

use std::collections::BTreeMap;

use super::Origin;
use crate::model::{Answer, Grid, Route, Size};
use crate::workbench::{Failure, FailureKind};

/// Shrinking can get stuck, so it starts from several boards.
const WITNESSES_KEPT: usize = 6;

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
}

/// Whose fault a failure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Culprit {
    Oracle,
    /// The solver at this index of the roster.
    Solver(usize),
}

/// One way in which one culprit fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Charge {
    pub(super) culprit: Culprit,
    pub(super) kind: FailureKind,
}

/// A board that shows a failure.
#[derive(Clone, Debug)]
pub(super) struct Witness {
    pub(super) grid: Grid,
    pub(super) failure: Failure,
    pub(super) is_legal: bool,
    pub(super) case: u64,
}

impl Witness {
    /// Legal before illegal, then small before large, then early before late.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (!self.is_legal, self.grid.size().cells(), self.case)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    pub(super) hits: u64,
    /// The best few, best first.
    pub(super) witnesses: Vec<Witness>,
}

/// The part of a run that one thread has seen. Merging gives the same in any order.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub(super) solvable: u64,
    pub(super) largest: Option<Size>,
    pub(super) origins: BTreeMap<Origin, u64>,
    pub(super) charges: BTreeMap<Charge, Evidence>,
}

impl Tally {
    pub(super) fn count(&mut self, origin: Origin, size: Size, expected: Answer) {
        *self.origins.entry(origin).or_default() += 1;
        self.solvable += u64::from(expected != Answer::Unreachable);
        self.note_size(Some(size));
    }

    pub(super) fn charge(&mut self, culprit: Culprit, witness: Witness) {
        let charge = Charge { culprit, kind: witness.failure.kind() };
        self.add(charge, Evidence { hits: 1, witnesses: vec![witness] });
    }

    pub(super) fn merged(mut self, other: Tally) -> Tally {
        // The counts may come from a file.
        self.solvable = self.solvable.saturating_add(other.solvable);
        self.note_size(other.largest);
        for (origin, boards) in other.origins {
            let sum = self.origins.entry(origin).or_default();
            *sum = sum.saturating_add(boards);
        }
        for (charge, evidence) in other.charges {
            self.add(charge, evidence);
        }
        self
    }

    fn note_size(&mut self, size: Option<Size>) {
        self.largest =
            self.largest.into_iter().chain(size).max_by_key(|size| (size.cells(), *size));
    }

    fn add(&mut self, charge: Charge, more: Evidence) {
        let evidence = self.charges.entry(charge).or_default();
        evidence.hits = evidence.hits.saturating_add(more.hits);
        evidence.witnesses.extend(more.witnesses);
        evidence.witnesses.sort_by_key(Witness::rank);
        evidence.witnesses.truncate(WITNESSES_KEPT);
    }
}
