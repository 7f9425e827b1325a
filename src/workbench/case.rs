//! A board with its right answer.

use super::Roster;
use crate::model::{Answer, Grid, Puzzle};

/// A board with the oracle's answer.
pub(super) struct Case<P> {
    pub(super) board: P,
    pub(super) expected: Answer,
}

impl<P: Puzzle> Case<P> {
    pub(super) fn new(roster: &Roster<P>, board: P) -> Self {
        Self { expected: (roster.oracle)(&board), board }
    }

    /// The case of a grid, if the grid is a board.
    pub(super) fn of(roster: &Roster<P>, grid: Grid) -> Option<Self> {
        P::from_grid(grid).ok().map(|board| Self::new(roster, board))
    }

    /// The case of a grid, if the judge could send it.
    pub(super) fn legal(roster: &Roster<P>, grid: Grid) -> Option<Self> {
        Self::of(roster, grid).filter(Self::is_legal)
    }

    pub(super) fn is_legal(&self) -> bool {
        P::SPEC.judge.check(self.board.size(), self.expected).is_ok()
    }
}
