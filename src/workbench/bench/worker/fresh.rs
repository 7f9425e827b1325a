//! Timing each pass in a fresh copy of this binary.
//!
//! Some things are chosen at random when a process starts, such as the address of its code and the
//! seed of its hash maps. A bad seed makes `petgraph` four times as slow, and one process would
//! show that in every sample. With a process for each pass it is noise between passes, which
//! medians and intervals handle.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use super::process::Worker;
use super::protocol::{Reply, Request};
use super::serve::CAN_SERVE;
use crate::workbench::bench::batch::Batch;
use crate::workbench::bench::clock::Timing;
use crate::workbench::bench::error::BenchError;
use crate::workbench::bench::qualification::{Disqualified, Qualification};
use crate::workbench::bench::timer::{Loaded, Timer};

/// The worker of the current pass, which all the workloads of a run share.
pub(crate) struct FreshWorkers {
    binary: PathBuf,
    pass: Cell<u32>,
    current: RefCell<Option<Serving>>,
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
        let workers = Self { binary, pass: Cell::new(0), current: RefCell::new(None) };
        CAN_SERVE.load(Ordering::Relaxed).then(|| Rc::new(workers))
    }

    /// The same solvers as `here` has, timed in the workers.
    pub(crate) fn timing<'a>(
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
    fn start(&self) -> Option<Worker> {
        let (worker, greeting) = Worker::start(&self.workers.binary).ok()?;
        // A program may choose its solvers by its arguments, which a worker does not get.
        let there = greeting.puzzles.iter().find(|other| other.name == self.timer.name())?;
        there
            .solvers
            .iter()
            .eq(self.timer.solvers().iter().map(|solver| &solver.name))
            .then_some(worker)
    }

    fn ask(&self, request: &Request) -> Option<Reply> {
        let load = self.load.borrow().clone()?;
        let (mut worker, has_boards) = match self.workers.current.take() {
            Some(serving) => (serving.worker, Rc::ptr_eq(&serving.load, &load)),
            None => (self.start()?, false),
        };
        if !has_boards {
            worker.ask(&load).ok()?;
        }
        let reply = worker.ask(request).ok()?;
        self.workers.current.replace(Some(Serving { worker, load }));
        Some(reply)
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
        if let Some(Reply::Timed(outcome)) = self.ask(&Request::Time { solver, batch }) {
            return outcome;
        }
        self.load.take();
        self.here.time(solver, batch)
    }
}
