//! Measuring solvers that prepare a map and then answer queries on it.

use std::time::Instant;

use rayon::prelude::*;

use super::error::BenchError;
use super::qualification::{Disqualified, Qualification, Qualified};
use super::query_set::{QuerySet, WARM_UP};
use super::solvers::disqualified;
use super::timer::{BoardFacts, Loaded, Round};
use super::worker::protocol::Request;
use slidebench_model::{Budget, Meter, Off, Work};
use slidebench_workbench::clock::Timing;
use slidebench_workbench::heap::{held_bytes, with_peak_bytes};
use slidebench_workbench::queries::{Asked, Movable, Queries};
use slidebench_workbench::timing::{Batch, Failed};
use slidebench_workbench::verify::{MeteredRun, guarded};
use slidebench_workbench::{Failure, Puzzle};

/// To prepare a map may take the work budget of so many queries.
const PREPARING_BUDGETS: usize = 100;

pub(crate) struct SolverQueries<'a>(pub(crate) QuerySet<'a>);

impl<'a> Loaded<'a> for SolverQueries<'a> {
    fn hash(&self) -> String {
        self.0.hash()
    }

    fn facts(&self, board: usize) -> BoardFacts {
        self.0.facts(board)
    }

    fn round(&self, number: u64) -> Round<'a> {
        let set = self.0.round(number);
        let timed = (set.queries.asked.len() - WARM_UP) as u64;
        Round { boards: Box::new(Self(set)), warm_up: WARM_UP as u64, timed }
    }

    fn request(&self) -> Option<Request> {
        let (puzzle, Queries { map, asked }) =
            (self.0.puzzle.spec.name.to_owned(), &self.0.queries);
        Some(Request::LoadQueries { puzzle, map: map.to_grid().to_string(), asked: asked.clone() })
    }

    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError> {
        Ok(qualify_all(self.0.puzzle, solvers, &self.0.queries, budget_per_cell))
    }

    fn check_budget(&self, solver: usize, budget_per_cell: u64) -> Result<(), Disqualified> {
        counted(self.0.puzzle, solver, &self.0.queries, budget_per_cell).map(drop)
    }

    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified> {
        time(self.0.puzzle, solver, &self.0.queries, batch)
    }
}

pub(crate) fn time(
    puzzle: &Puzzle,
    solver: usize,
    queries: &Queries,
    batch: Batch,
) -> Result<Timing, Disqualified> {
    let timing = batch.time_queries(puzzle, puzzle.solver(solver), queries);
    timing.map_err(|Failed { board, failure }| disqualified(puzzle, &failure, board))
}

pub(crate) fn qualify_all(
    puzzle: &Puzzle,
    solvers: &[usize],
    queries: &Queries,
    budget_per_cell: u64,
) -> Vec<Qualification> {
    let one = |&solver: &usize| qualify(puzzle, solver, queries, budget_per_cell);
    solvers.par_iter().with_max_len(1).map(one).collect()
}

/// A solver's work on each query, with its answers and its routes checked.
fn counted(
    puzzle: &Puzzle,
    solver: usize,
    Queries { map, asked }: &Queries,
    budget_per_cell: u64,
) -> Result<Vec<Work>, Disqualified> {
    let (solver, size) = (puzzle.solver(solver), map.size());
    let meter = |queries: usize| {
        Meter::new(Budget::per_cell(budget_per_cell.saturating_mul(queries as u64), size))
    };
    let prepared = guarded(|| solver.prepare_metered(&**map, &mut meter(PREPARING_BUDGETS)));
    let mut answer = prepared.map_err(|failure| disqualified(puzzle, &failure, 0))?;
    let mut copy = Movable::of(puzzle, &**map);
    let one = |(index, &Asked { query, expected }): (usize, &Asked)| -> Result<Work, Disqualified> {
        let (board, mut meter) = (copy.at(query).expect("the map has its queries"), meter(1));
        let outcome = guarded(|| answer(board, &mut meter));
        let outcome = outcome
            .and_then(|got| if got == expected { Ok(got) } else { Err(Failure::WrongAnswer(got)) });
        let run = MeteredRun { outcome, meter }.replayed(solver, board);
        run.outcome
            .map(|_| run.meter.work())
            .map_err(|failure| disqualified(puzzle, &failure, index))
    };
    asked.iter().enumerate().map(one).collect()
}

fn qualify(
    puzzle: &Puzzle,
    index: usize,
    queries: &Queries,
    budget_per_cell: u64,
) -> Qualification {
    let works = counted(puzzle, index, queries, budget_per_cell)?;
    let (solver, mut copy) = (puzzle.solver(index), Movable::of(puzzle, &*queries.map));
    let mut own = Qualified::of_work(solver.info(), &works);
    // Memory is that of the build that is timed, which keeps no trail for the route.
    let (verdict, peak_bytes) = with_peak_bytes(|| -> Result<(), Disqualified> {
        let started = Instant::now();
        let prepared = guarded(|| solver.prepare_plain(&*queries.map));
        let mut answer = prepared.map_err(|failure| disqualified(puzzle, &failure, 0))?;
        (own.preparing, own.index_bytes) = (started.elapsed(), Some(held_bytes()));
        for (index, &Asked { query, expected }) in queries.asked.iter().enumerate() {
            let board = copy.at(query).expect("the map has its queries");
            let failure = match guarded(|| answer(board, &mut Off)) {
                Ok(got) if got == expected => continue,
                Ok(got) => Failure::ProbeMismatch(got),
                Err(failure) => failure,
            };
            return Err(disqualified(puzzle, &failure, index));
        }
        own.pace = (started.elapsed() - own.preparing) / queries.asked.len() as u32;
        Ok(())
    });
    verdict.map(|()| Qualified { peak_bytes, index_bytes: peak_bytes.and(own.index_bytes), ..own })
}
