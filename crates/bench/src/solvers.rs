//! Measuring solvers by calling them, in this process or in a worker.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::describe::{puzzle_entry, solver_entries};
use super::entrant::Entrant;
use super::error::BenchError;
use super::qualification::{Disqualified, Qualification, Qualified};
use super::queries::SolverQueries;
use super::query_set::QuerySet;
use super::timer::{BoardFacts, Loaded, Round, Timer};
use super::worker::protocol::Request;
use super::workload::{Boards, WorkloadPlan, hash_of, round_seed};
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Budget, Info, Meter, Work};
use slidebench_results::{Clock, PuzzleEntry, Row, Status};
use slidebench_workbench::clock::Timing;
use slidebench_workbench::heap::with_peak_bytes;
use slidebench_workbench::timing::{Batch, Failed};
use slidebench_workbench::verify::{MeteredRun, check_plain};
use slidebench_workbench::{Case, Failure, FailureKind, Puzzle};

pub struct SolverTimer<'a>(pub &'a Puzzle);

impl Timer for SolverTimer<'_> {
    fn puzzle(&self) -> &Puzzle {
        self.0
    }

    fn clock(&self) -> Clock {
        Clock::InProcess
    }

    fn solvers(&self) -> Vec<Entrant> {
        let entrant = |(solver, info): (usize, Info)| Entrant::new(info.name, info.kind, solver);
        self.0.solvers().into_iter().enumerate().map(entrant).collect()
    }

    fn load<'a>(
        &'a self,
        workload: &'a WorkloadPlan,
        seed: u64,
        _: &'a AtomicBool,
    ) -> Result<Box<dyn Loaded<'a> + 'a>, BenchError> {
        let puzzle = self.0;
        if workload.queries.is_some() {
            return Ok(Box::new(SolverQueries(QuerySet::first(puzzle, workload, seed)?)));
        }
        let numbered = |index: usize| -> Result<(u64, Case), BenchError> {
            let (number, board) = match &workload.boards {
                Boards::Generated(family) => {
                    let seed = seed.wrapping_add(index as u64);
                    (seed, puzzle.generate(family, workload.size, seed)?)
                }
                Boards::Given(board) => (0, Arc::clone(board)),
                _ => unreachable!("only programs get tests, and a scenario has queries"),
            };
            Ok((number, puzzle.answered(board).expect("a puzzle with solvers has an oracle")))
        };
        let all: Vec<Result<(u64, Case), BenchError>> =
            (0..workload.board_count()).into_par_iter().map(numbered).collect();
        let (numbers, cases) = all.into_iter().collect::<Result<_, _>>()?;
        Ok(Box::new(Cases { puzzle, workload, seed, cases, numbers }))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        puzzle_entry(self.0, solver_entries(self.0, entrants, rows), &Recipe::all(self.0), rows)
    }
}

struct Cases<'a> {
    puzzle: &'a Puzzle,
    workload: &'a WorkloadPlan,
    /// That of the run.
    seed: u64,
    cases: Vec<Case>,
    /// For each case of a family, its seed.
    numbers: Vec<u64>,
}

impl<'a> Loaded<'a> for Cases<'a> {
    fn hash(&self) -> String {
        hash_of(self.cases.iter().map(|case| case.to_grid().to_string()))
    }

    fn facts(&self, board: usize) -> BoardFacts {
        let index = board % self.cases.len();
        let name = match &self.workload.boards {
            Boards::Given(_) => "this board".to_owned(),
            _ => format!("the board of seed {}", self.numbers[index]),
        };
        BoardFacts { name, answer: Some(self.puzzle.spec.output(self.cases[index].expected)) }
    }

    fn round(&self, round: u64) -> Round<'a> {
        let (count, size) = (self.workload.boards_a_round(), self.workload.size);
        let own = |index: usize| {
            let index = index % self.cases.len();
            (self.numbers[index], self.cases[index].clone())
        };
        let timed: Vec<(u64, Case)> = if let Boards::Generated(family) = &self.workload.boards {
            let fresh = |index: usize| {
                let seed = round_seed(self.seed, round).wrapping_add(index as u64);
                // Near the limits of its parameters, a family has no board for some seeds.
                let case = self.puzzle.family_case(family, size, seed);
                case.map_or_else(|| own(round as usize + index), |case| (seed, case))
            };
            (0..count).map(fresh).collect()
        } else {
            vec![own(0)]
        };
        let warm_up = count.div_ceil(4).min(self.cases.len());
        let (numbers, cases) = (0..warm_up).map(own).chain(timed.iter().cloned()).unzip();
        let boards = Box::new(Self { cases, numbers, ..*self });
        Round { boards, warm_up: warm_up as u64, timed: timed.len() as u64 }
    }

    fn request(&self) -> Option<Request> {
        Some(Request::load(&self.puzzle.spec, &self.cases))
    }

    fn qualify(
        &self,
        solvers: &[usize],
        budget_per_cell: u64,
    ) -> Result<Vec<Qualification>, BenchError> {
        Ok(qualify_all(self.puzzle, solvers, &self.cases, budget_per_cell))
    }

    fn check_budget(&self, solver: usize, budget_per_cell: u64) -> Result<(), Disqualified> {
        let check = |board| counted(self.puzzle, solver, &self.cases, board, budget_per_cell);
        (0..self.cases.len()).try_for_each(|board| check(board).map(drop))
    }

    fn time(&self, solver: usize, batch: Batch) -> Result<Timing, Disqualified> {
        time(self.puzzle, solver, &self.cases, batch)
    }
}

pub(crate) fn time(
    puzzle: &Puzzle,
    solver: usize,
    cases: &[Case],
    batch: Batch,
) -> Result<Timing, Disqualified> {
    let timing = batch.time(puzzle.solver(solver), cases);
    timing.map_err(|Failed { board, failure }| disqualified(puzzle, &failure, board))
}

pub(crate) fn qualify_all(
    puzzle: &Puzzle,
    solvers: &[usize],
    cases: &[Case],
    budget_per_cell: u64,
) -> Vec<Qualification> {
    let one = |&solver: &usize| qualify(puzzle, solver, cases, budget_per_cell);
    solvers.par_iter().with_max_len(1).map(one).collect()
}

/// A solver's work on one of the cases, with its answer and its route checked.
fn counted(
    puzzle: &Puzzle,
    solver: usize,
    cases: &[Case],
    board: usize,
    budget_per_cell: u64,
) -> Result<Work, Disqualified> {
    let meter = Meter::new(Budget::per_cell(budget_per_cell, cases[board].size()));
    let run = MeteredRun::checked(puzzle.solver(solver), &cases[board], meter);
    run.outcome.map(|_| run.meter.work()).map_err(|failure| disqualified(puzzle, &failure, board))
}

fn qualify(puzzle: &Puzzle, solver: usize, cases: &[Case], budget_per_cell: u64) -> Qualification {
    let (mut works, mut peak_bytes, mut elapsed): (Vec<Work>, Option<u64>, Duration) =
        Default::default();
    for (board, case) in cases.iter().enumerate() {
        works.push(counted(puzzle, solver, cases, board, budget_per_cell)?);
        // Memory is that of the build that is timed, which keeps no trail for the route.
        let started = Instant::now();
        let (verdict, bytes) = with_peak_bytes(|| check_plain(puzzle.solver(solver), case));
        elapsed += started.elapsed();
        verdict.map_err(|failure| disqualified(puzzle, &failure, board))?;
        peak_bytes = peak_bytes.max(bytes);
    }
    let pace = elapsed / cases.len() as u32;
    Ok(Qualified { peak_bytes, pace, ..Qualified::of_work(puzzle.solver(solver).info(), &works) })
}

pub(crate) fn disqualified(puzzle: &Puzzle, failure: &Failure, board: usize) -> Disqualified {
    let status = match failure.kind() {
        FailureKind::OverBudget => Status::OverBudget,
        FailureKind::BadRoute => Status::BadRoute,
        FailureKind::Panic => Status::Panic,
        _ => Status::WrongAnswer,
    };
    Disqualified { board, status, what: failure.describe(&puzzle.spec) }
}
