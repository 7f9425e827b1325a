//! One of the two builds, with a workload's boards. Its worker process is replaced for each pass.

use std::cell::RefCell;
use std::path::Path;

use crate::error::BenchError;
use crate::qualification::{Disqualified, Qualification};
use crate::timer::Loaded;
use crate::worker::process::{Core, Worker, WorkerError};
use crate::worker::protocol::{Reply, Request};
use slidebench_results::Status;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

pub(super) struct Build<'a> {
    binary: &'a Path,
    /// The request that gives a fresh process the boards.
    load: &'a Request,
    worker: RefCell<Worker>,
}

impl<'a> Build<'a> {
    pub(super) fn start(binary: &'a Path, load: &'a Request) -> Result<Self, WorkerError> {
        Ok(Self { binary, load, worker: RefCell::new(loaded_worker(binary, load)?) })
    }

    /// Replaces its process. Where a process's memory happens to lie changes its speed by a few per
    /// cent for all its life, so one process cannot stand for a build.
    pub(super) fn restart_on(&self, core: Core) -> Result<(), WorkerError> {
        let worker = loaded_worker(self.binary, self.load)?;
        worker.pin_to(core);
        self.worker.replace(worker);
        Ok(())
    }

    fn ask(&self, request: &Request) -> Result<Reply, WorkerError> {
        self.worker.borrow_mut().ask(request)
    }
}

fn loaded_worker(binary: &Path, load: &Request) -> Result<Worker, WorkerError> {
    let (mut worker, _) = Worker::start(binary)?;
    worker.ask(load)?;
    Ok(worker)
}

impl Loaded for Build<'_> {
    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError> {
        match self.ask(&Request::Qualify { solvers: solvers.to_vec(), budget_per_cell })? {
            Reply::Qualified(qualifications) => Ok(qualifications),
            _ => Err(self.worker.borrow().ended().into()),
        }
    }

    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified> {
        if let Ok(Reply::Timed(outcome)) = self.ask(&Request::Time { solver, batch }) {
            return outcome;
        }
        // The worker is restarted so that the next solvers can still run. If the restart fails, the
        // one before the next pass fails too and reports the error.
        let _ = self.restart_on(Core::current());
        let what = "its process ended".to_owned();
        Err(Disqualified { board: batch.first as usize, status: Status::Crash, what })
    }
}

impl From<WorkerError> for BenchError {
    fn from(error: WorkerError) -> Self {
        Self::Program(error.into())
    }
}
