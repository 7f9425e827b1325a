//! Timing each pass in a fresh copy of this binary.
//!
//! Some things are chosen at random when a process starts, such as the address of its code and the
//! seed of its hash maps. A bad seed makes `petgraph` four times as slow, and one process would
//! show that in every sample. With a process for each pass it is noise between passes, which
//! medians and intervals handle.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use super::process::{Worker, WorkerError};
use super::protocol::{Reply, Request};
use super::serve::CAN_SERVE;
use crate::error::BenchError;
use crate::qualification::{Disqualified, Qualification};
use crate::timer::{Loaded, Timer};
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

/// The worker of the current pass, which all the workloads of a run share.
pub struct FreshWorkers {
    binary: PathBuf,
    pass: Cell<u32>,
    current: RefCell<Option<Serving>>,
    first_failure: OnceCell<WorkerFailure>,
}

/// Why a worker timed no sample.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum WorkerFailure {
    #[error("could not be started")]
    NotStarted,
    #[error("had other solvers")]
    OtherSolvers,
    #[error("ended early")]
    Ended,
    #[error("refused its work")]
    Refused,
}

impl From<WorkerError> for WorkerFailure {
    fn from(error: WorkerError) -> Self {
        match error {
            WorkerError::NotStarted { .. }
            | WorkerError::NoWorker { .. }
            | WorkerError::TooNew { .. } => Self::NotStarted,
            WorkerError::Ended { .. } => Self::Ended,
            WorkerError::Refused { .. } => Self::Refused,
        }
    }
}

struct Serving {
    worker: Worker,
    /// The request that gave it the boards that it has now.
    load: Rc<Request>,
}

impl FreshWorkers {
    /// It is `None` if this binary cannot be a worker.
    pub(crate) fn of_this_binary() -> Option<Rc<Self>> {
        // On Linux this name holds even if the binary is rebuilt during the run.
        let binary = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe().ok()?
        };
        let (pass, current, first_failure) = Default::default();
        let workers = Self { binary, pass, current, first_failure };
        CAN_SERVE.load(Ordering::Relaxed).then(|| Rc::new(workers))
    }

    /// Why some samples were timed in this process after all, if any were.
    pub fn failure(&self) -> Option<WorkerFailure> {
        self.first_failure.get().copied()
    }

    /// The same solvers as `here` has, timed in the workers.
    pub fn timing<'a>(
        self: &Rc<Self>,
        timer: &'a dyn Timer,
        load: Request,
        here: Rc<dyn Loaded + 'a>,
    ) -> Rc<dyn Loaded + 'a> {
        Rc::new(InWorkers {
            workers: Rc::clone(self),
            timer,
            load: RefCell::new(Some(Rc::new(load))),
            here,
        })
    }
}

struct InWorkers<'a> {
    workers: Rc<FreshWorkers>,
    timer: &'a dyn Timer,
    /// It is `None` once a worker has failed, as one does at Ctrl-C. This process then does the rest.
    load: RefCell<Option<Rc<Request>>>,
    here: Rc<dyn Loaded + 'a>,
}

impl InWorkers<'_> {
    fn start(&self) -> Result<Worker, WorkerFailure> {
        let (worker, greeting) = Worker::start(&self.workers.binary)?;
        // A program may choose its solvers by its arguments, which a worker does not get.
        let there = greeting.puzzles.iter().find(|other| other.name == self.timer.name());
        let here = self.timer.solvers();
        let is_alike =
            there.is_some_and(|there| there.solvers.iter().eq(here.iter().map(|at| &at.name)));
        if is_alike { Ok(worker) } else { Err(WorkerFailure::OtherSolvers) }
    }

    fn ask(&self, load: Rc<Request>, request: &Request) -> Result<Reply, WorkerFailure> {
        let (mut worker, has_boards) = match self.workers.current.take() {
            Some(serving) => (serving.worker, Rc::ptr_eq(&serving.load, &load)),
            None => (self.start()?, false),
        };
        if !has_boards {
            worker.ask(&load)?;
        }
        let reply = worker.ask(request)?;
        self.workers.current.replace(Some(Serving { worker, load }));
        Ok(reply)
    }
}

impl Loaded for InWorkers<'_> {
    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError> {
        self.here.qualify(solvers, budget_per_cell)
    }

    fn begin_round(&self, pass: u32) {
        if self.workers.pass.replace(pass) != pass {
            self.workers.current.take();
        }
    }

    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified> {
        let load = self.load.borrow().clone();
        if let Some(load) = load {
            let failure = match self.ask(load, &Request::Time { solver, batch }) {
                Ok(Reply::Timed(outcome)) => return outcome,
                Ok(_) => WorkerFailure::Refused,
                Err(failure) => failure,
            };
            self.workers.first_failure.get_or_init(|| failure);
            self.load.take();
        }
        self.here.time(solver, batch)
    }
}
