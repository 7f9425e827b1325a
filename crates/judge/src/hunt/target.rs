//! The solver or program that is hunted, and what one board costs it.

use slidebench_model::{Answer, Budget, Kind, Meter, Size};
use slidebench_workbench::verify::MeteredRun;
use slidebench_workbench::{Puzzle, ValidBoard};

use super::design::Design;
use crate::jury::{Jury, Test};
use crate::program::ProgramError;
use crate::runner::ProgramRunner;

/// Solvers are named by their index in the puzzle.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// By its work, or by its work over another's.
    Solver { index: usize, against: Option<usize> },
    /// By its CPU time.
    Program(ProgramRunner<'a>, &'a Jury<'a>),
}

/// What one board costs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    /// Steps, or for a program nanoseconds of CPU.
    pub work: u64,
    pub against_work: Option<u64>,
    /// Whether it was stopped at its budget, or a program at its time or memory.
    pub is_over_budget: bool,
    /// How it is wrong on the board, as a clause such as "it answered 3".
    pub fault: Option<String>,
}

impl Cost {
    /// The work, or the ratio of the two solvers' work.
    pub fn value(&self) -> f64 {
        self.work as f64 / self.against_work.unwrap_or(1).max(1) as f64
    }

    /// Whether no board can be worse.
    pub fn is_final(&self) -> bool {
        self.is_over_budget || self.fault.is_some()
    }

    /// How slow the board is, whether or not the answer was right.
    pub fn slowness(&self) -> f64 {
        if self.is_over_budget { f64::INFINITY } else { self.value() }
    }

    pub(super) fn score(&self) -> f64 {
        if self.fault.is_some() { f64::INFINITY } else { self.slowness() }
    }
}

/// Finds what boards of one puzzle cost a target.
pub(super) struct Evaluator<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) budget_per_cell: u64,
}

impl Evaluator<'_> {
    /// The cost of a board, if the judge would send such a board but for its size. `record` is the
    /// worst so far.
    pub(super) fn cost_of(
        &self,
        target: Target<'_>,
        design: &Design,
        size: Size,
        record: f64,
    ) -> Result<Option<Cost>, ProgramError> {
        match target {
            Target::Solver { index, against } => {
                let board =
                    design.grid(self.puzzle, size).and_then(|grid| self.puzzle.validate(grid).ok());
                let Some(board) = board else { return Ok(None) };
                let has_route = || self.puzzle.answer(&*board) > Some(Answer::Unreachable);
                if self.puzzle.spec.judge.promises_route && !has_route() {
                    return Ok(None);
                }
                let against_work = against.map(|other| self.count(other, &*board).work);
                Ok(Some(Cost { against_work, ..self.count(index, &*board) }))
            }
            Target::Program(runner, jury) => {
                design.test(jury, size).map(|test| time(runner, jury, &test, record)).transpose()
            }
        }
    }

    fn count(&self, solver: usize, board: &dyn ValidBoard) -> Cost {
        let meter = Meter::new(Budget::per_cell(self.budget_per_cell, board.size()));
        let run = MeteredRun::of(self.puzzle.solver(solver), board, meter);
        Cost {
            work: run.steps(),
            against_work: None,
            is_over_budget: run.was_stopped(),
            fault: None,
        }
    }

    /// What to measure on small boards, which changes with each restart. There a
    /// program's time is all start-up, so solvers and specimens take turns in its place, since it
    /// is likely to be like one of them.
    pub(super) fn stand_in<'q>(&self, target: Target<'q>, restarts: usize) -> Target<'q> {
        let Target::Program(..) = target else { return target };
        let infos = self.puzzle.solvers();
        let (specimens, mut right): (Vec<usize>, Vec<usize>) =
            (0..infos.len()).partition(|&index| infos[index].kind == Kind::Specimen);
        right.sort_by_key(|&index| std::cmp::Reverse(infos[index].complexity));
        let groups: Vec<Vec<usize>> =
            [right, specimens].into_iter().filter(|group| !group.is_empty()).collect();
        let Some(turn) = restarts.checked_rem(groups.len()) else { return target };
        Target::Solver {
            index: groups[turn][restarts / groups.len() % groups[turn].len()],
            against: None,
        }
    }
}

/// A program's cost. A time that would pass `record` is measured twice, since noise only ever adds to it.
fn time(
    runner: ProgramRunner<'_>,
    jury: &Jury<'_>,
    test: &Test,
    record: f64,
) -> Result<Cost, ProgramError> {
    let measure = || -> Result<Cost, ProgramError> {
        let attempt = runner.attempt(jury, test)?;
        let is_over_budget = attempt.verdict.is_exhaustion();
        Ok(Cost {
            work: attempt.run.usage.cpu.as_nanos() as u64,
            against_work: None,
            is_over_budget,
            fault: (!attempt.passed() && !is_over_budget).then(|| attempt.what()),
        })
    };
    let cost = measure()?;
    let again = (cost.score() > record && cost.fault.is_none()).then(measure).transpose()?;
    Ok(again.filter(|again| again.score() < cost.score()).unwrap_or(cost))
}
