//! A problem's board, and an input of one or more boards. Neither need be legal.

use super::matrix::Matrix;
use super::{Cell, Problem};
use crate::model::{Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) cells: Matrix<Cell>,
    /// One for each of the problem's numbers.
    pub(crate) numbers: Vec<i64>,
    /// One for each of the problem's points.
    pub(crate) points: Vec<Pos>,
}

/// What a program reads in one run: a board for each case, and at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Input(pub(crate) Vec<Board>);

impl Board {
    pub(crate) fn size(&self) -> Size {
        self.cells.size()
    }

    pub(super) fn transposed(&self) -> Self {
        let points = self.points.iter().map(|pos| Pos::new(pos.y, pos.x)).collect();
        Self { cells: self.cells.transposed(), numbers: self.numbers.clone(), points }
    }
}

impl Input {
    /// The size of its largest board.
    pub(crate) fn size(&self) -> Size {
        self.0.iter().map(Board::size).max_by_key(|size| size.cells()).expect("it has a board")
    }

    /// The cells of all its boards.
    pub(crate) fn cells(&self) -> usize {
        self.0.iter().map(|board| board.size().cells()).sum()
    }
}

impl Problem {
    /// An input of this board alone, or of as few copies of it as the problem allows.
    pub(crate) fn input_of(&self, board: Board) -> Input {
        Input(vec![board; *self.case_counts().start()])
    }
}
