//! What solvers, outside programs and another build have in common when they are measured.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::clock::Timing;
use super::entrant::Entrant;
use super::error::BenchError;
use super::worker::protocol::Request;
use super::workload::{BoardFacts, WorkloadPlan};
use crate::results::{Clock, Counts, PuzzleEntry, Row, Status, WorstCase};
use crate::workbench::puzzle::Puzzle;

/// Measures the solvers of one puzzle, all on one clock.
pub(crate) trait Timer {
    /// The name of the puzzle or problem.
    fn name(&self) -> &str;

    /// The puzzle, if it is its solvers that are measured, and not outside programs.
    fn puzzle(&self) -> Option<&Puzzle> {
        None
    }

    fn clock(&self) -> Clock;

    /// Every solver or program that it can measure. The other methods name a solver by its index here.
    fn solvers(&self) -> Vec<Entrant>;

    fn prepare<'a>(
        &'a self,
        workload: &WorkloadPlan,
        seed: u64,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, BenchError>;

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry;

    /// Hunts an entrant, if its work can be counted.
    fn worst_case(&self, _entrant: &Entrant, _seed: u64, _stop: &AtomicBool) -> Option<WorstCase> {
        None
    }
}

/// A workload whose boards have been drawn and answered.
pub(crate) struct Prepared<'a> {
    pub(super) facts: BoardFacts,
    pub(super) loaded: Rc<dyn Loaded + 'a>,
    /// What would give a worker these boards, if one can time them.
    pub(super) request: Option<Request>,
}

/// The solvers of a [`Timer`], with the boards of one workload at hand.
pub(crate) trait Loaded {
    /// Runs each of the solvers on every board, off the clock.
    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError>;

    /// Called before each round, with the number of the pass.
    fn begin_round(&self, _pass: u32) {}

    /// Times one batch, and checks every answer.
    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified>;
}

/// The solves of one sample. Indices go round the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Batch {
    /// How many of the boards before `first` are solved before the clock starts.
    pub(super) warm_up: u64,
    pub(super) first: u64,
    pub(super) count: u64,
    /// How often those `count` boards are solved.
    pub(super) repeats: u64,
}

impl Batch {
    pub(super) fn solves(self) -> u64 {
        self.count * self.repeats
    }
}

pub(crate) type Qualification = Result<Qualified, Disqualified>;

/// What a solver that passed did on all the boards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Qualified {
    pub(super) work_total: Counts,
    pub(super) largest_queue: Option<u64>,
    pub(super) peak_bytes: Option<u64>,
    pub(super) startup_ns: Option<u64>,
    /// A rough time for one board, by which a sampler can size its samples.
    pub(super) pace: Duration,
}

/// Why a row has no time, and the index of the board that showed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Disqualified {
    pub(super) board: usize,
    pub(super) status: Status,
    /// A clause such as "it answered 3".
    pub(super) what: String,
}
