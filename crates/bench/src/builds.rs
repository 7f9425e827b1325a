//! Where a solver is timed: in a fresh copy of this binary or of the baseline, or in this process.
//!
//! Some things are chosen at random when a process starts, such as the address of its code and the
//! seed of its hash maps. A bad seed makes `petgraph` four times as slow, and one process would
//! show that in every sample. With a process for each round it is noise that the interval sees.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::entrant::Entrant;
use super::error::BenchError;
use super::qualification::{Disqualified, Qualification};
use super::timer::Loaded;
use super::worker::process::{Core, Worker, WorkerError};
use super::worker::protocol::{Reply, Request};
use super::worker::this_binary;
use slidebench_results::Status;
use slidebench_workbench::Puzzle;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

/// The build that is timed cannot be stopped from within, and fresh boards have not been tried
/// under the budget. So a worker is ended after this long, plus so many times the usual time.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_FACTOR: f64 = 50.0;

pub(crate) struct Builds<'a> {
    /// It is `None` if this binary cannot be a worker.
    own: Option<Build>,
    baseline: Option<Build>,
    /// All the workers of a pass share a core, since cores differ in speed from moment to moment.
    core: Core,
    /// What gives a worker the boards of the current round.
    load: Option<Request>,
    budget_per_cell: u64,
    stop: &'a AtomicBool,
    /// Why some samples were timed in this process after all, if any were.
    pub(crate) failure: Option<WorkerError>,
}

/// A binary, and its worker in the current pass.
struct Build {
    binary: PathBuf,
    worker: Option<Worker>,
    has_boards: bool,
}

/// One timing that is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Job<'j> {
    pub(crate) puzzle: &'j Puzzle,
    pub(crate) entrant: &'j Entrant,
    pub(crate) batch: Batch,
    /// The solver's usual time for a board.
    pub(crate) pace: Duration,
    /// Its usual time to prepare a map.
    pub(crate) preparing: Duration,
}

impl Build {
    fn time(
        &mut self,
        load: &Request,
        core: Core,
        Job { puzzle, entrant, batch, pace, preparing }: Job<'_>,
    ) -> Result<Result<Timing, Disqualified>, WorkerError> {
        // A worker that fails is not put back, and so is ended.
        let mut worker = match self.worker.take() {
            Some(worker) if self.has_boards => worker,
            running => {
                let mut worker = running.map_or_else(|| Worker::start(&self.binary), Ok)?;
                worker.pin_to(core);
                worker.ask(load, Duration::MAX)?;
                worker
            }
        };
        let solver = worker.index_of(puzzle, entrant.solver)?;
        let usual = preparing + pace.mul_f64((batch.warm_up + batch.solves()) as f64);
        let patience = PATIENCE + usual.mul_f64(PATIENCE_FACTOR);
        let request = Request::Time { solver, batch, on_new_thread: false };
        let Reply::Timed(outcome) = worker.ask(&request, patience)? else {
            return Err(worker.ended());
        };
        (self.worker, self.has_boards) = (Some(worker), true);
        Ok(outcome)
    }
}

impl<'a> Builds<'a> {
    pub(crate) fn new(baseline: Option<&Path>, budget_per_cell: u64, stop: &'a AtomicBool) -> Self {
        let build = |binary: PathBuf| Build { binary, worker: None, has_boards: false };
        let (own, baseline) = (this_binary().map(build), baseline.map(Path::to_owned).map(build));
        Self {
            own,
            baseline,
            core: Core::current(),
            load: None,
            budget_per_cell,
            stop,
            failure: None,
        }
    }

    /// Ends the workers, so that the next rounds get fresh ones.
    pub(crate) fn begin_pass(&mut self) {
        self.own.iter_mut().chain(&mut self.baseline).for_each(|build| build.worker = None);
        self.core = Core::current();
    }

    pub(crate) fn begin_round(&mut self, boards: &dyn Loaded<'_>) {
        self.own.iter_mut().chain(&mut self.baseline).for_each(|build| build.has_boards = false);
        self.load = boards.request();
    }

    /// Has each entrant qualify in its own build, and returns the outcomes in the entrants' order.
    pub(crate) fn qualify(
        &self,
        puzzle: &Puzzle,
        entrants: &[&Entrant],
        boards: &dyn Loaded<'_>,
    ) -> Result<Vec<Qualification>, BenchError> {
        let solvers = |in_baseline: bool| {
            entrants.iter().filter(move |one| one.in_baseline == in_baseline).map(|one| one.solver)
        };
        let budget_per_cell = self.budget_per_cell;
        let mut own = boards.qualify(&Vec::from_iter(solvers(false)), budget_per_cell)?.into_iter();
        let mut theirs = Vec::new().into_iter();
        if let Some(build) = &self.baseline
            && let Some(load) = boards.request()
        {
            let mut worker = Worker::start(&build.binary)?;
            worker.ask(&load, Duration::MAX)?;
            let solvers = solvers(true).map(|solver| worker.index_of(puzzle, solver));
            let request =
                Request::Qualify { solvers: solvers.collect::<Result<_, _>>()?, budget_per_cell };
            let Reply::Qualified(outcomes) = worker.ask(&request, Duration::MAX)? else {
                return Err(worker.ended().into());
            };
            theirs = outcomes.into_iter();
        }
        let next = |one: &&Entrant| if one.in_baseline { theirs.next() } else { own.next() };
        Ok(entrants.iter().map_while(next).collect())
    }

    /// Times a batch of the current round's boards, and checks every answer.
    pub(crate) fn time(
        &mut self,
        boards: &dyn Loaded<'_>,
        job: Job<'_>,
    ) -> Result<Timing, Disqualified> {
        let Job { entrant, batch, .. } = job;
        let build = if entrant.in_baseline { &mut self.baseline } else { &mut self.own };
        let asked = build.as_mut().zip(self.load.as_ref());
        let failure = match asked.map(|(build, load)| build.time(load, self.core, job)) {
            Some(Ok(outcome)) => return outcome,
            Some(Err(_)) if entrant.in_baseline || self.stop.load(Ordering::Relaxed) => {
                let what = "its process ended or hung".to_owned();
                return Err(Disqualified {
                    board: batch.first as usize,
                    status: Status::Crash,
                    what,
                });
            }
            Some(Err(failure)) => Some(failure),
            None => None,
        };
        boards.check_budget(entrant.solver, self.budget_per_cell)?;
        // The solver is not to blame. Another worker can do better only if this one was cut short.
        self.own.take_if(|_| !matches!(failure, None | Some(WorkerError::Ended { .. })));
        self.failure = self.failure.take().or(failure);
        boards.time(entrant.solver, batch)
    }
}
