//! Measuring solvers by calling them, in this process or in a worker.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::describe::{puzzle_entry, solver_entries};
use super::entrant::Entrant;
use super::error::BenchError;
use super::qualification::{Disqualified, Qualification, Qualified};
use super::timer::{Loaded, Prepared, Timer};
use super::worker::protocol::Request;
use super::workload::{BoardFacts, WorkloadPlan};
use super::worst;
use rayon::prelude::*;
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Budget, Info, Meter, Spec, Work};
use slidebench_results::{Clock, Counts, PuzzleEntry, Row, Status, WorstCase};
use slidebench_workbench::Case;
use slidebench_workbench::Contestant;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::heap::with_peak_bytes;
use slidebench_workbench::timing::{Batch, Failed};

use slidebench_workbench::verify::{MeteredRun, check_plain};
use slidebench_workbench::{Failure, FailureKind, Puzzle};

pub struct SolverTimer<'a>(pub &'a Puzzle);

impl<'a> SolverTimer<'a> {
    pub fn load(&self, cases: Vec<Case>) -> Rc<dyn Loaded + 'a> {
        Rc::new(LoadedSolvers { puzzle: self.0, cases })
    }
}

impl Timer for SolverTimer<'_> {
    fn name(&self) -> &str {
        self.0.spec.name
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        Some(self.0)
    }

    fn clock(&self) -> Clock {
        Clock::InProcess
    }

    fn solvers(&self) -> Vec<Entrant> {
        let entrant = |(solver, info): (usize, Info)| Entrant {
            name: info.name.to_owned(),
            kind: info.kind,
            solver,
        };
        self.0.solvers().into_iter().enumerate().map(entrant).collect()
    }

    fn prepare<'a>(
        &'a self,
        workload: &WorkloadPlan,
        seed: u64,
        _: &'a AtomicBool,
    ) -> Result<Prepared<'a>, BenchError> {
        let cases = workload.cases(self.0, seed)?;
        let (facts, request) = (
            BoardFacts::of_cases(&self.0.spec, &cases, seed),
            Request::load_if_small(&self.0.spec, &cases),
        );
        Ok(Prepared { facts, request, loaded: self.load(cases) })
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        puzzle_entry(self.0, solver_entries(self.0, entrants, rows), &Recipe::all(self.0), rows)
    }

    fn worst_case(&self, entrant: &Entrant, seed: u64, stop: &AtomicBool) -> Option<WorstCase> {
        worst::hunt(self.0, entrant, seed, stop)
    }
}

struct LoadedSolvers<'a> {
    puzzle: &'a Puzzle,
    cases: Vec<Case>,
}

impl Loaded for LoadedSolvers<'_> {
    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError> {
        let one = |&solver: &usize| {
            qualify(&self.puzzle.spec, self.puzzle.solver(solver), &self.cases, budget_per_cell)
        };
        Ok(solvers.par_iter().with_max_len(1).map(one).collect::<Vec<_>>())
    }

    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified> {
        let timing = batch.time(self.puzzle.solver(solver), &self.cases);
        timing.map_err(|Failed { board, failure }| disqualified(&self.puzzle.spec, &failure, board))
    }
}

fn qualify(
    spec: &Spec,
    solver: &dyn Contestant,
    cases: &[Case],
    budget_per_cell: u64,
) -> Qualification {
    let (mut total, mut peak_bytes, mut elapsed): (Work, Option<u64>, Duration) =
        Default::default();
    for (index, case) in cases.iter().enumerate() {
        let failed = |failure: Failure| disqualified(spec, &failure, index);
        let budget = Budget::per_cell(budget_per_cell, case.size());
        let run = MeteredRun::checked(solver, case, Meter::new(budget));
        let work = run.outcome.map(|_| run.meter.work()).map_err(failed)?;
        // Memory is that of the build that is timed, which keeps no trail for the route.
        let started = Instant::now();
        let (verdict, bytes) = with_peak_bytes(|| check_plain(solver, case));
        elapsed += started.elapsed();
        verdict.map_err(failed)?;
        peak_bytes = peak_bytes.max(bytes);
        total.scanned += work.scanned;
        total.expanded += work.expanded;
        total.pushed += work.pushed;
        total.largest_queue = total.largest_queue.max(work.largest_queue);
    }
    let info = solver.info();
    Ok(Qualified {
        work_total: Counts {
            scanned: Some(total.scanned),
            expanded: info.counts_expansions.then_some(total.expanded),
            pushed: info.counts_queue.then_some(total.pushed),
        },
        largest_queue: info.counts_queue.then_some(total.largest_queue),
        peak_bytes,
        startup_ns: None,
        pace: elapsed / cases.len() as u32,
    })
}

fn disqualified(spec: &Spec, failure: &Failure, board: usize) -> Disqualified {
    let status = match failure.kind() {
        FailureKind::OverBudget => Status::OverBudget,
        FailureKind::BadRoute => Status::BadRoute,
        FailureKind::Panic => Status::Panic,
        _ => Status::WrongAnswer,
    };
    Disqualified { board, status, what: failure.describe(spec) }
}
