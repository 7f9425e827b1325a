//! Measuring solvers within this process.

use std::hint::black_box;
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::clock::{self, Reading};
use super::describe::{puzzle_entry, solver_entries};
use super::entrant::Entrant;
use super::error::BenchError;
use super::timer::{Batch, Disqualified, Loaded, Qualification, Qualified, Timer};
use super::workload::{TestCase, WorkloadPlan};
use super::worst;
use crate::model::{BoardError, Budget, Info, Puzzle, Work};
use crate::results::{Clock, Counts, PuzzleEntry, Row, Status, WorstCase};
use crate::workbench::case::Case;
use crate::workbench::heap::with_peak_bytes;
use crate::workbench::panics::catch;
use crate::workbench::verify::{check_metered, check_plain};
use crate::workbench::{Contestant, Failure, FailureKind, Roster};

pub(crate) struct SolverTimer<'a, P>(pub(crate) &'a Roster<P>);

impl<P: Puzzle> Timer for SolverTimer<'_, P> {
    fn puzzle(&self) -> &'static str {
        P::SPEC.name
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

    fn cases(&self, workload: &WorkloadPlan, seed: u64) -> Result<Vec<TestCase>, BenchError> {
        Ok(workload.cases(self.0, seed, workload.board_count())?)
    }

    fn load<'a>(
        &'a self,
        cases: Vec<TestCase>,
        _stop: &'a AtomicBool,
    ) -> Result<Rc<dyn Loaded + 'a>, BoardError> {
        Ok(Rc::new(LoadedSolvers { roster: self.0, cases: typed(cases)? }))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        puzzle_entry(self.0, solver_entries(self.0, entrants, rows), rows)
    }

    fn worst_case(&self, entrant: &Entrant, seed: u64, stop: &AtomicBool) -> Option<WorstCase> {
        worst::hunt(self.0, entrant, seed, stop)
    }
}

pub(super) fn typed<P: Puzzle>(cases: Vec<TestCase>) -> Result<Vec<Case<P>>, BoardError> {
    let typed = |TestCase { grid, expected }| Ok(Case { board: P::from_grid(grid)?, expected });
    cases.into_iter().map(typed).collect()
}

struct LoadedSolvers<'a, P> {
    roster: &'a Roster<P>,
    cases: Vec<Case<P>>,
}

impl<P: Puzzle> Loaded for LoadedSolvers<'_, P> {
    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError> {
        let one = |&solver: &usize| {
            qualify(self.roster.contestants[solver].as_ref(), &self.cases, budget_per_cell)
        };
        Ok(solvers.par_iter().with_max_len(1).map(one).collect())
    }

    fn time(&self, solver: usize, batch: Batch) -> Result<Reading, Disqualified> {
        let solver = self.roster.contestants[solver].as_ref();
        let boards = self.cases.len() as u64;
        let first = batch.first % boards;
        let warm_up_from = (first + boards - batch.warm_up % boards) % boards;
        solve(solver, &self.cases, warm_up_from as usize, batch.warm_up)?;
        let (verdict, reading) = clock::time(|| {
            (0..batch.repeats)
                .try_for_each(|_| solve(solver, &self.cases, first as usize, batch.count))
        });
        verdict.map(|()| reading)
    }
}

/// Solves `count` boards with the build that is timed, going round from the one at `index`.
fn solve<P: Puzzle>(
    solver: &dyn Contestant<P>,
    cases: &[Case<P>],
    mut index: usize,
    count: u64,
) -> Result<(), Disqualified> {
    let outcome = catch(|| {
        for _ in 0..count {
            let Case { board, expected } = &cases[index];
            match solver.solve_plain(black_box(board)) {
                Ok(got) if got == *expected => {}
                Ok(got) => return Err(Failure::WrongAnswer(got)),
                Err(_) => return Err(Failure::OverBudget),
            }
            index = if index + 1 == cases.len() { 0 } else { index + 1 };
        }
        Ok(())
    });
    outcome.map_err(Failure::Panic).flatten().map_err(|failure| disqualified(&failure, index))
}

fn qualify<P: Puzzle>(
    solver: &dyn Contestant<P>,
    cases: &[Case<P>],
    budget_per_cell: u64,
) -> Qualification {
    let (mut total, mut peak_bytes, mut elapsed): (Work, Option<u64>, Duration) =
        Default::default();
    for (index, Case { board, expected }) in cases.iter().enumerate() {
        let failed = |failure: Failure| disqualified(&failure, index);
        let budget = Budget::per_cell(budget_per_cell, board.size());
        let work = check_metered(solver, board, *expected, budget).map_err(failed)?.work();
        // Memory is that of the build that is timed, which keeps no trail for the route.
        let started = Instant::now();
        let (verdict, bytes) = with_peak_bytes(|| check_plain(solver, board, *expected));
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

fn disqualified(failure: &Failure, board: usize) -> Disqualified {
    let status = match failure.kind() {
        FailureKind::OverBudget => Status::OverBudget,
        FailureKind::BadRoute => Status::BadRoute,
        FailureKind::Panic => Status::Panic,
        FailureKind::WrongAnswer | FailureKind::ProbeMismatch | FailureKind::Asymmetry => {
            Status::WrongAnswer
        }
    };
    Disqualified { board, status, what: failure.to_string() }
}
