//! The extremes of a puzzle that a suite should reach.

use super::select::can_be_made_slow;
use crate::model::{Answer, Budget, Meter, Puzzle, Size};
use crate::workbench::Roster;
use crate::workbench::bench::Plan;
use crate::workbench::case::Case;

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

fn steps_of<P: Puzzle>(roster: &Roster<P>, solver: usize, board: &P, budget: Budget) -> u64 {
    let mut meter = Meter::new(budget);
    // A solver that is stopped has done enough.
    let _ = roster.contestants[solver].attempt(board, Some(&mut meter));
    meter.work().steps()
}

impl Extreme {
    pub(super) fn all<P: Puzzle>(roster: &Roster<P>) -> Vec<Self> {
        let judge = P::SPEC.judge;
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
        let boards: Vec<P> =
            roster.families.iter().filter_map(|family| family.generate(largest, 0).ok()).collect();
        if let Some(Answer::Cost(most)) = boards.iter().map(roster.oracle).max() {
            all.push(Self::AnswerFrom(most / 2));
        }
        all.extend(
            P::SPEC
                .tiles
                .iter()
                .filter(|tile| !tile.is_marker())
                .map(|tile| Self::Tile(tile.symbol)),
        );
        for (solver, _) in
            roster.solvers().iter().enumerate().filter(|(_, info)| can_be_made_slow(info))
        {
            let budget = Budget::per_cell(Plan::BUDGET_PER_CELL, largest);
            let most = boards.iter().map(|board| steps_of(roster, solver, board, budget)).max();
            all.extend(most.map(|most| Self::Work { solver, steps: most / 2 }));
        }
        all
    }

    pub(super) fn is_reached_by<P: Puzzle>(self, roster: &Roster<P>, case: &Case<P>) -> bool {
        let (size, expected) = (case.board.size(), case.expected);
        match self {
            Self::Narrowest(width) => size.width == width,
            Self::Lowest(height) => size.height == height,
            Self::Largest(largest) => size == largest,
            Self::Wide => size.width > size.height,
            Self::Tall => size.width < size.height,
            Self::Zero => expected == Answer::Cost(0),
            Self::NoRoute => expected == Answer::Unreachable,
            Self::AnswerFrom(least) => expected >= Answer::Cost(least),
            Self::Tile(symbol) => case.board.to_grid().framed().contains(&symbol),
            Self::Work { solver, steps } => {
                steps_of(roster, solver, &case.board, Budget::steps(steps)) >= steps
            }
        }
    }

    /// What no test has, if the extreme is not reached.
    pub(super) fn describe<P: Puzzle>(self, roster: &Roster<P>) -> String {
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
                roster.contestants[solver].info().name
            ),
        }
    }
}
