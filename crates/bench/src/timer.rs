//! What solvers, outside programs and another build have in common when they are measured.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use super::entrant::Entrant;
use super::error::BenchError;
use super::qualification::{Disqualified, Qualification};
use super::worker::protocol::Request;
use super::workload::{BoardFacts, WorkloadPlan};
use slidebench_results::{Clock, PuzzleEntry, Row, WorstCase};
use slidebench_workbench::Puzzle;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

/// Measures the solvers of one puzzle, all on one clock.
pub trait Timer {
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
pub struct Prepared<'a> {
    pub facts: BoardFacts,
    pub loaded: Rc<dyn Loaded + 'a>,
    /// What would give a worker these boards, if one can time them.
    pub request: Option<Request>,
}

/// The solvers of a [`Timer`], with the boards of one workload at hand.
pub trait Loaded {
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
