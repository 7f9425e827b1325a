//! What solvers and outside programs have in common when they are measured.

use std::sync::atomic::AtomicBool;

use super::entrant::Entrant;
use super::error::BenchError;
use super::profile::{Counted, ProfileError, Valgrind};
use super::qualification::{Disqualified, Qualification};
use super::worker::protocol::Request;
use super::workload::WorkloadPlan;
use slidebench_model::Output;
use slidebench_results::{Clock, PuzzleEntry, Row};
use slidebench_workbench::Puzzle;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

/// Measures the solvers of one puzzle, or some programs for it, all on one clock.
pub trait Timer {
    fn puzzle(&self) -> &Puzzle;

    fn clock(&self) -> Clock;

    /// Every solver or program that it can measure. The other methods name one by its index here.
    fn solvers(&self) -> Vec<Entrant>;

    /// The boards on which work and memory are counted.
    fn load<'a>(
        &'a self,
        workload: &'a WorkloadPlan,
        seed: u64,
        stop: &'a AtomicBool,
    ) -> Result<Box<dyn Loaded<'a> + 'a>, BenchError>;

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry;
}

/// Some boards of one workload with their answers, and the solvers of a [`Timer`] to run on them.
pub trait Loaded<'a>: Send + Sync {
    /// A hash of the boards' text.
    fn hash(&self) -> String;

    /// What a note says of the board at an index.
    fn facts(&self, board: usize) -> BoardFacts;

    /// The boards of a round. They depend only on its number and on the run's seed.
    fn round(&self, number: u64) -> Round<'a>;

    /// What gives a worker these boards, if one can time them.
    fn request(&self) -> Option<Request>;

    /// Runs each of the solvers on every board, off the clock.
    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError>;

    /// Checks that a solver ends on every board, if it could not be stopped while it is timed.
    fn check_budget(&self, solver: usize, budget_per_cell: u64) -> Result<(), Disqualified>;

    /// Times one batch from this process, and checks every answer.
    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified>;

    /// Counts a solver that no worker can run, if it is a process of machine code.
    fn count_process(&self, _solver: usize, _: &Valgrind) -> Result<Option<Counted>, ProfileError> {
        Ok(None)
    }
}

/// The boards of one round: `warm_up` of them that are off the clock, and then `timed` more.
pub struct Round<'a> {
    pub boards: Box<dyn Loaded<'a> + 'a>,
    pub warm_up: u64,
    pub timed: u64,
}

pub struct BoardFacts {
    /// Such as "the board of seed 3".
    pub name: String,
    pub answer: Option<Output>,
}
