//! A problem's board, and an input of one or more boards. Neither need be legal.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::matrix::Matrix;
use super::{Cell, Problem};
use crate::{Pos, Size};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub cells: Matrix<Cell>,
    /// One for each of the problem's numbers.
    pub numbers: Vec<i64>,
    /// One for each of the problem's points.
    pub points: Vec<Pos>,
}

/// What a program reads in one run: a board for each case, and at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input(pub Vec<Board>);

impl Board {
    /// A board with no numbers and no points.
    pub fn of_cells(cells: Matrix<Cell>) -> Self {
        Self { cells, numbers: Vec::new(), points: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn transposed(&self) -> Self {
        let points = self.points.iter().map(|pos| Pos::new(pos.y, pos.x)).collect();
        Self { cells: self.cells.transposed(), numbers: self.numbers.clone(), points }
    }
}

impl Input {
    /// Stands for it in a cache, which could not hold the large ones themselves.
    pub fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self)
    }

    /// The size of its largest board.
    pub fn size(&self) -> Size {
        self.0.iter().map(Board::size).max_by_key(|size| size.cells()).expect("it has a board")
    }

    /// The cells of all its boards.
    pub fn cells(&self) -> usize {
        self.0.iter().map(|board| board.size().cells()).sum()
    }
}

impl Problem {
    /// An input of this board alone, or of as few copies of it as the problem allows.
    pub fn input_of(&self, board: Board) -> Input {
        Input(vec![board; *self.case_counts().start()])
    }
}
