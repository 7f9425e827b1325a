//! A grid problem that a file describes: which inputs are legal, and how to make and change them.
//!
//! Nothing here knows what a cell means, or what the answer is. That is up to the programs that the
//! file names, which the workbench runs.

mod alphabet;
mod board;
mod draft;
mod draw;
#[path = "../../generators/any_grid/mod.rs"]
mod families;
mod file;
mod fit;
mod guess;
mod layout;
mod matrix;
mod mutate;
mod read;
mod rearrange;
mod recipe;
mod rules;
mod sizes;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use alphabet::{Alphabet, Cell, CellSet};
pub(crate) use board::{Board, Input};
pub(crate) use draft::Draft;
pub(crate) use families::{FAMILIES, Family};
pub(crate) use file::FileError;
pub(crate) use guess::GuessError;
use layout::Layout;
pub(crate) use read::{InputError, text_of};
pub(crate) use rearrange::MoveTo;
pub(crate) use recipe::{Parameter, Placement, Recipe, RecipeError};
pub(crate) use rules::Violation;
pub(crate) use sizes::{NoSuchBoard, Sizes};

use crate::model::{Pos, Rng, Size};

/// All that a problem file says.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) name: String,
    layout: Layout,
    pub(crate) sizes: Sizes,
    /// The size with the fewest cells that has room for all that a board must have.
    pub(crate) least: Size,
    pub(crate) alphabet: Alphabet,
    separator: String,
    counts: Vec<Count>,
    border: Option<Cell>,
    fixed: Vec<Fixed>,
    pub(crate) numbers: Vec<Number>,
    pub(crate) points: Vec<Point>,
    points_may_meet: bool,
    /// The number of the first row and column, in a point's coordinates.
    origin: i64,
    pub(crate) cases: Option<Cases>,
    /// What a reference prints for an input that is not legal.
    pub(crate) never: Option<String>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) reference: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit_mib: u64,
    pub(crate) has_language_allowances: bool,
}

/// How often a cell occurs on a board.
#[derive(Clone, Debug)]
struct Count {
    cell: Cell,
    times: RangeInclusive<usize>,
}

/// A cell at a known place. Rows and columns are counted from 1, or from -1 at the far side.
#[derive(Clone, Copy, Debug)]
struct Fixed {
    row: i64,
    column: i64,
    cell: Cell,
}

/// A whole number that every board has beside its cells.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub(crate) name: String,
    pub(crate) least: i64,
    pub(crate) most: i64,
}

/// A place that every board gives by its coordinates.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub(crate) name: String,
    /// The cells that it may lie on.
    cells: CellSet,
}

/// How an input holds several boards.
#[derive(Clone, Debug)]
pub(crate) struct Cases {
    count: RangeInclusive<usize>,
    /// The line after the last board. Without one, their number comes first.
    end: Option<String>,
    /// The most cells of all the boards together.
    max_cells: Option<usize>,
}

impl Fixed {
    /// It is `None` if a board of this size has no such place.
    fn pos(self, size: Size) -> Option<Pos> {
        let index = |number: i64, len: usize| {
            let index = if number > 0 { number - 1 } else { len as i64 + number };
            usize::try_from(index).ok().filter(|&index| index < len)
        };
        Some(Pos::new(index(self.column, size.width)?, index(self.row, size.height)?))
    }
}

impl Number {
    /// Mostly an end of the range or a value near the least, since a large one rarely matters on a
    /// small board.
    fn random(&self, rng: &mut Rng) -> i64 {
        let span = self.most.abs_diff(self.least).min(u64::MAX - 1) as usize;
        let above = match rng.below(8) {
            0 => 0,
            1 => span,
            2..6 => rng.between(0, span.min(4)),
            _ => {
                let bits = rng.between(0, span.max(1).ilog2() as usize);
                rng.between(0, span >> bits)
            }
        };
        self.least.wrapping_add_unsigned(above as u64)
    }
}

impl Problem {
    /// Many cases of the largest size are rarely what a statement means. Unless the file says
    /// otherwise, the inputs that we make have this many cells in all, or one largest board.
    const USUAL_CELLS_IN_ALL: usize = 250_000;

    /// How many boards an input may have.
    pub(crate) fn case_counts(&self) -> RangeInclusive<usize> {
        self.cases.as_ref().map_or(1..=1, |cases| cases.count.clone())
    }

    /// The most boards of this size that we put into one input.
    pub(crate) fn most_cases(&self, size: Size) -> usize {
        let stated = self.cases.as_ref().and_then(|cases| cases.max_cells);
        let cells = stated.unwrap_or(self.sizes.fullest().cells().max(Self::USUAL_CELLS_IN_ALL));
        let counts = self.case_counts();
        (cells / size.cells()).clamp(*counts.start(), *counts.end())
    }

    pub(crate) fn check_size(&self, size: Size) -> Result<(), NoSuchBoard> {
        if !self.sizes.allows(size) {
            Err(NoSuchBoard::NoSuchSize { size, sizes: self.sizes })
        } else if !self.has_room(size) {
            Err(NoSuchBoard::NoRoom { size, least: self.least })
        } else {
            Ok(())
        }
    }

    /// A size near this one at which there can be a board.
    pub(crate) fn near(&self, size: Size) -> Size {
        let allowed = self.sizes.clamp(size);
        if self.has_room(allowed) {
            return allowed;
        }
        let Size { width, height } = self.least;
        self.sizes.clamp(Size::new(allowed.width.max(width), allowed.height.max(height)))
    }

    /// Whether a recipe may put walls all around. It may not if the file has a border, or a fixed
    /// cell, which is likely to be a corner that the walls would shut in.
    pub(crate) fn may_be_walled(&self) -> bool {
        self.border.is_none() && self.fixed.is_empty()
    }

    fn times_of(&self, cell: Cell) -> RangeInclusive<usize> {
        let count = self.counts.iter().find(|count| count.cell == cell);
        count.map_or(0..=usize::MAX, |count| count.times.clone())
    }

    /// Whether a board has so few of a cell that it cannot be its floor or its walls.
    pub(crate) fn is_marker(&self, cell: Cell) -> bool {
        *self.times_of(cell).end() <= self.sizes.largest.cells().min(self.sizes.max_cells) / 2
    }

    /// The cells that are tried as floor and as wall, plainest first. Of a run of weights these are
    /// only the two ends, so that the few cells with a meaning of their own get their turn.
    pub(crate) fn terrain(&self) -> Vec<Cell> {
        let all = self.alphabet.notable();
        let is_terrain =
            |cell: &Cell| !self.is_marker(*cell) && !self.alphabet.is_middle_weight(*cell);
        let terrain: Vec<Cell> = all.iter().copied().filter(is_terrain).collect();
        if terrain.is_empty() { all } else { terrain }
    }
}

#[cfg(test)]
mod tests;
