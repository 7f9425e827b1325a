//! Who is hunted, and what one board costs them.

use super::HuntError;
use crate::model::{Answer, Budget, Grid, Kind, Meter, Puzzle};
use crate::program::Verdict;
use crate::workbench::case::Case;
use crate::workbench::{Failure, Lane, Roster};

/// Solvers are named by their index in the roster.
#[derive(Clone, Copy)]
pub(crate) enum Quarry<'a> {
    /// By its work, or by its work over another's.
    Solver { index: usize, against: Option<usize> },
    /// By its CPU time.
    Program(Lane<'a>),
}

/// What one board costs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Toll {
    /// Steps, or for a program nanoseconds of CPU.
    pub(crate) work: u64,
    pub(crate) against_work: Option<u64>,
    /// Whether it was stopped at its budget, or a program at its time or memory.
    pub(crate) is_over_budget: bool,
    /// How it is wrong on the board, as a clause such as "it answered 3".
    pub(crate) fault: Option<String>,
}

impl Toll {
    /// The work, or the ratio of the two solvers' work.
    pub(crate) fn value(&self) -> f64 {
        self.work as f64 / self.against_work.unwrap_or(1).max(1) as f64
    }

    /// Whether no board can be worse.
    pub(super) fn is_final(&self) -> bool {
        self.is_over_budget || self.fault.is_some()
    }

    /// How slow the board is, whether or not the answer was right.
    pub(crate) fn weight(&self) -> f64 {
        if self.is_over_budget { f64::INFINITY } else { self.value() }
    }

    pub(super) fn score(&self) -> f64 {
        if self.fault.is_some() { f64::INFINITY } else { self.weight() }
    }
}

/// Weighs boards of one puzzle.
pub(super) struct Scales<'a, P> {
    pub(super) roster: &'a Roster<P>,
    pub(super) budget_per_cell: u64,
}

impl<P: Puzzle> Scales<'_, P> {
    /// The toll of a grid, if the judge would send such a board but for its size. A program's time
    /// that would pass `record` is measured twice, since noise only ever adds to it.
    pub(super) fn weigh(
        &self,
        quarry: Quarry<'_>,
        grid: Grid,
        record: f64,
    ) -> Result<Option<Toll>, HuntError> {
        let Ok(board) = P::from_grid(grid) else { return Ok(None) };
        match quarry {
            Quarry::Solver { index, against } => {
                if P::SPEC.judge.promises_route
                    && (self.roster.oracle)(&board) == Answer::Unreachable
                {
                    return Ok(None);
                }
                let against_work = against.map(|other| self.count(other, &board).work);
                Ok(Some(Toll { against_work, ..self.count(index, &board) }))
            }
            Quarry::Program(lane) => {
                let case = Case::new(self.roster, board);
                if !case.is_legal() {
                    return Ok(None);
                }
                let mut toll = time(lane, &case)?;
                if toll.score() > record && toll.fault.is_none() {
                    let again = time(lane, &case)?;
                    toll = if again.score() < toll.score() { again } else { toll };
                }
                Ok(Some(toll))
            }
        }
    }

    pub(super) fn meter(&self, board: &P) -> Meter {
        Meter::new(Budget::per_cell(self.budget_per_cell, board.size()))
    }

    fn count(&self, solver: usize, board: &P) -> Toll {
        let mut meter = self.meter(board);
        let outcome = self.roster.contestants[solver].attempt(board, Some(&mut meter));
        let is_over_budget = outcome == Err(Failure::OverBudget);
        Toll { work: meter.work().steps(), against_work: None, is_over_budget, fault: None }
    }

    /// Whom to hunt on small boards, in one round after another. There a program's time is all
    /// start-up, so specimens and solvers stand in for it: it is likely to be like one of them.
    pub(super) fn stand_in<'q>(&self, quarry: Quarry<'q>, round: usize) -> Quarry<'q> {
        let Quarry::Program(_) = quarry else { return quarry };
        let infos = self.roster.solvers();
        let (specimens, mut right): (Vec<usize>, Vec<usize>) =
            (0..infos.len()).partition(|&index| infos[index].kind == Kind::Specimen);
        right.sort_by_key(|&index| std::cmp::Reverse(infos[index].complexity));
        let groups: Vec<Vec<usize>> =
            [right, specimens].into_iter().filter(|group| !group.is_empty()).collect();
        let Some(turn) = round.checked_rem(groups.len()) else { return quarry };
        Quarry::Solver {
            index: groups[turn][round / groups.len() % groups[turn].len()],
            against: None,
        }
    }
}

fn time<P: Puzzle>(lane: Lane<'_>, case: &Case<P>) -> Result<Toll, HuntError> {
    let run = lane.run(case)?;
    let verdict = run.verdict(case.expected, lane.limits.time);
    let is_wrong = verdict != Verdict::Passed && !verdict.is_exhaustion();
    Ok(Toll {
        work: run.usage.cpu.as_nanos() as u64,
        against_work: None,
        is_over_budget: verdict.is_exhaustion(),
        fault: is_wrong.then(|| format!("it {} and printed {}", run.usage.ending, run.excerpt())),
    })
}
