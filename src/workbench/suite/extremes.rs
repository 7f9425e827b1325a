//! The extremes of a puzzle that a suite should reach.

use super::select::can_be_made_slow;
use crate::model::{Answer, Budget, Meter, Size};
use crate::workbench::Puzzle;
use crate::workbench::bench::Plan;
use crate::workbench::case::Case;
use crate::workbench::verify::MeteredRun;

#[derive(Clone, Copy, Debug)]
pub(super) enum Extreme {
    Narrowest(usize),
    Lowest(usize),
    Largest(Size),
    Wide,
    Tall,
    Zero,
    NoRoute,
    /// Half of the largest answer of any family at the judge's size.
    AnswerFrom(u64),
    Tile(u8),
    /// Half of the most steps that any family costs the solver with this index.
    Work {
        solver: usize,
        steps: u64,
    },
}

/// A solver's steps on a case. A run that is stopped at its budget counts too, since it has done at
/// least that many.
fn steps_of(puzzle: &Puzzle, solver: usize, case: &Case, budget: Budget) -> u64 {
    MeteredRun::of(puzzle.solver(solver), case.board.as_ref(), Meter::new(budget)).steps()
}

impl Extreme {
    pub(super) fn all(puzzle: &Puzzle) -> Vec<Self> {
        let judge = puzzle.spec.judge;
        let (smallest, largest) = (judge.smallest, judge.largest);
        let mut all = vec![
            Self::Narrowest(smallest.width),
            Self::Lowest(smallest.height),
            Self::Largest(largest),
            Self::Wide,
            Self::Tall,
            Self::Zero,
        ];
        all.extend((!judge.promises_route).then_some(Self::NoRoute));
        let cases: Vec<Case> = puzzle
            .families
            .iter()
            .filter_map(|family| puzzle.family_case(family, largest, 0))
            .collect();
        if let Some(Answer::Cost(most)) = cases.iter().map(|case| case.expected).max() {
            all.push(Self::AnswerFrom(most / 2));
        }
        all.extend(
            puzzle
                .spec
                .tiles
                .iter()
                .filter(|tile| !tile.is_marker())
                .map(|tile| Self::Tile(tile.symbol)),
        );
        for (solver, _) in
            puzzle.solvers().iter().enumerate().filter(|(_, info)| can_be_made_slow(info))
        {
            let budget = Budget::per_cell(Plan::BUDGET_PER_CELL, largest);
            let most = cases.iter().map(|case| steps_of(puzzle, solver, case, budget)).max();
            all.extend(most.map(|most| Self::Work { solver, steps: most / 2 }));
        }
        all
    }

    pub(super) fn is_reached_by(self, puzzle: &Puzzle, case: &Case) -> bool {
        let (size, expected) = (case.size(), case.expected);
        match self {
            Self::Narrowest(width) => size.width == width,
            Self::Lowest(height) => size.height == height,
            Self::Largest(largest) => size == largest,
            Self::Wide => size.width > size.height,
            Self::Tall => size.width < size.height,
            Self::Zero => expected == Answer::Cost(0),
            Self::NoRoute => expected == Answer::Unreachable,
            Self::AnswerFrom(least) => expected >= Answer::Cost(least),
            Self::Tile(symbol) => case.to_board().grid.framed().contains(&symbol),
            Self::Work { solver, steps } => {
                steps_of(puzzle, solver, case, Budget::steps(steps)) >= steps
            }
        }
    }

    /// What no test has, if the extreme is not reached.
    pub(super) fn describe(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Narrowest(width) => format!("the least width, {width}"),
            Self::Lowest(height) => format!("the least height, {height}"),
            Self::Largest(size) => format!("the largest size, {size}"),
            Self::Wide => "more columns than rows".to_owned(),
            Self::Tall => "more rows than columns".to_owned(),
            Self::Zero => "the answer 0".to_owned(),
            Self::NoRoute => "the answer -1".to_owned(),
            Self::AnswerFrom(least) => {
                format!("an answer of {least} or more, half of the largest known")
            }
            Self::Tile(symbol) => format!("a cell {}", char::from(symbol)),
            Self::Work { solver, steps } => format!(
                "a slow case for {}: {steps} steps or more, half of its hardest family",
                puzzle.contestants[solver].info().name
            ),
        }
    }
}
