//! A problem: which inputs are legal, how they are written, and how to change one and keep it legal.
//!
//! Every puzzle has one. A problem file states it, and a built-in puzzle's follows from its [`Spec`].
//! Nothing here knows what a cell means, or what the answer is.

mod alphabet;
mod board;
mod bounds;
mod fit;
mod layout;
mod least;
mod matrix;
mod mutate;
mod rearrange;
mod rules;
mod sizes;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

pub use alphabet::{Alphabet, Cell, CellError, CellKind, CellSet, whole_number};
pub use board::{Board, Input};
pub use bounds::{Bounds, Expression, ExpressionError, Span, Values};
pub use fit::PreferredPlace;
pub use layout::{Field, Layout, LayoutError, Piece, Template};
pub use matrix::{Matrix, positions};
pub use rearrange::MoveTo;
pub use rules::Violation;
pub use sizes::{NoSuchBoard, Sizes};

use crate::{Pos, Rng, Role, Size, Spec};

/// All that a statement says of its inputs and limits.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: &'static str,
    /// The problem file, if it is from one.
    pub file: Option<PathBuf>,
    pub layout: Layout,
    pub sizes: Sizes,
    /// The size with the fewest cells that has room for all that a board must have.
    pub least: Size,
    pub alphabet: Alphabet,
    /// The cells that are tried as floor and as wall, plainest first. Of a run of weights these are
    /// only the two ends, so that the few cells with a meaning of their own get their turn.
    pub terrain: Vec<Cell>,
    pub separator: String,
    pub counts: Vec<Count>,
    pub border: Option<Cell>,
    pub fixed: Vec<Fixed>,
    pub numbers: Vec<Number>,
    pub points: Vec<Point>,
    pub points_may_meet: bool,
    /// The number of the first row and column, in a point's coordinates.
    pub origin: i64,
    pub cases: Option<Cases>,
    /// What a reference prints for an input that is not legal.
    pub never: Option<String>,
    pub validator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    /// By how much a number in an output may be off, absolute or relative.
    pub tolerance: Option<f64>,
    pub time_limit: Duration,
    pub memory_limit_mib: u64,
    pub has_language_allowances: bool,
    /// Whether the memory limit is for a program's own data, so that a runtime gets more.
    pub is_memory_for_data: bool,
    pub output_limit_mib: u64,
}

/// How often a cell occurs on a board.
#[derive(Clone, Debug)]
pub struct Count {
    pub cell: Cell,
    /// On any board.
    pub times: RangeInclusive<usize>,
    /// They are there if the range depends on the board.
    pub bounds: Option<Bounds>,
}

/// A cell at a known place. Rows and columns are counted from 1, or from -1 at the far side.
#[derive(Clone, Copy, Debug)]
pub struct Fixed {
    pub row: i64,
    pub column: i64,
    pub cell: Cell,
}

/// A whole number that every board has beside its cells.
#[derive(Clone, Debug)]
pub struct Number {
    pub name: &'static str,
    /// On any board.
    pub least: i64,
    pub most: i64,
    /// They are there if the range depends on the board.
    pub bounds: Option<Bounds>,
}

/// A place that every board gives by its coordinates.
#[derive(Clone, Debug)]
pub struct Point {
    pub name: String,
    /// The cells that it may lie on.
    pub cells: CellSet,
}

/// How an input holds several boards.
#[derive(Clone, Debug)]
pub struct Cases {
    pub count: RangeInclusive<usize>,
    /// The line after the last board. Without one, their number comes first.
    pub end: Option<String>,
    /// The most cells of all the boards together.
    pub max_cells: Option<usize>,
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

impl Count {
    pub fn times_with(&self, values: &Values) -> RangeInclusive<usize> {
        let Some(bounds) = &self.bounds else { return self.times.clone() };
        match bounds.span(values) {
            Span { least, most: most @ 0.. } => least.max(0) as usize..=most as usize,
            _ => RangeInclusive::new(1, 0),
        }
    }
}

impl Number {
    pub fn span_with(&self, values: &Values) -> Span {
        let usual = Span { least: self.least, most: self.most };
        self.bounds.as_ref().map_or(usual, |bounds| bounds.span(values))
    }

    /// Mostly an end of the range or a value near the least, since a large one rarely matters on a
    /// small board.
    pub fn random(&self, rng: &mut Rng) -> i64 {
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
    /// The problem of a built-in puzzle. Its cells are the tiles, in their order.
    pub fn of_spec(spec: &Spec) -> Self {
        let (judge, mut alphabet, mut counts) = (spec.judge, Alphabet::default(), Vec::new());
        for (cell, tile) in (0..).map(Cell).zip(spec.tiles) {
            let word = CellKind::Word(char::from(tile.symbol).into());
            alphabet.add(word).expect("each tile has a symbol of its own");
            if let Role::Marker(count) = tile.role {
                counts.push(Count { cell, times: count..=count, bounds: None });
            }
        }
        let mut problem = Self {
            name: spec.name,
            layout: Layout::parse("{width} {height}\n{grid}", false, &[], &[])
                .expect("it is a layout"),
            sizes: Sizes::between(judge.smallest, judge.largest),
            least: judge.smallest,
            alphabet,
            counts,
            tolerance: spec.tolerance(),
            time_limit: judge.time_limit,
            memory_limit_mib: judge.memory_limit_mib,
            has_language_allowances: judge.has_language_allowances,
            // The answer is one number.
            output_limit_mib: 1,
            ..Self::default()
        };
        problem.complete();
        problem
    }

    /// Works out [`Problem::terrain`] and [`Problem::least`] from the rest, and returns whether any
    /// board is possible.
    pub fn complete(&mut self) -> bool {
        let all = self.alphabet.notable();
        let is_terrain =
            |cell: &Cell| !self.is_marker(*cell) && !self.alphabet.is_middle_weight(*cell);
        let terrain: Vec<Cell> = all.iter().copied().filter(is_terrain).collect();
        self.terrain = if terrain.is_empty() { all } else { terrain };
        self.least_size().map(|least| self.least = least).is_some()
    }

    /// Whether an input is one grid and its size, within the sides that a board file may have.
    pub(crate) fn is_only_a_grid(&self) -> bool {
        let orders = [[Field::Width, Field::Height], [Field::Height, Field::Width]];
        orders.into_iter().any(|fields| self.layout.is_only(fields))
            && self.cases.is_none()
            && self.sizes.largest.fits_in(Size::square(Size::MAX_SIDE))
    }

    /// How many boards an input may have.
    pub fn case_counts(&self) -> RangeInclusive<usize> {
        self.cases.as_ref().map_or(1..=1, |cases| cases.count.clone())
    }

    /// The most cells of one input that the file allows.
    pub fn cells_in_all(&self) -> usize {
        let stated = self.cases.as_ref().and_then(|cases| cases.max_cells).unwrap_or(usize::MAX);
        stated.min(self.case_counts().end().saturating_mul(self.sizes.fullest().cells()))
    }

    /// The most boards of this size in one input of up to so many cells.
    pub fn most_cases(&self, size: Size, cells: usize) -> usize {
        let counts = self.case_counts();
        (cells.min(self.cells_in_all()) / size.cells()).clamp(*counts.start(), *counts.end())
    }

    pub fn check_size(&self, size: Size) -> Result<(), NoSuchBoard> {
        if !self.sizes.allows(size) {
            Err(NoSuchBoard::NoSuchSize { size, sizes: self.sizes })
        } else if !self.has_room(size) {
            Err(NoSuchBoard::NoRoom { size, least: self.least })
        } else {
            Ok(())
        }
    }

    /// A size near this one at which there can be a board.
    pub fn near(&self, size: Size) -> Size {
        let allowed = self.sizes.clamp(size);
        if self.has_room(allowed) {
            return allowed;
        }
        let Size { width, height } = self.least;
        self.sizes.clamp(Size::new(allowed.width.max(width), allowed.height.max(height)))
    }

    /// Whether a recipe may put walls all around. It may not if the file has a border, or a fixed
    /// cell, which is likely to be a corner that the walls would shut in.
    pub fn may_be_walled(&self) -> bool {
        self.border.is_none() && self.fixed.is_empty()
    }

    pub fn times_of(&self, cell: Cell) -> RangeInclusive<usize> {
        let count = self.counts.iter().find(|count| count.cell == cell);
        count.map_or(0..=usize::MAX, |count| count.times.clone())
    }

    /// Whether a board has so few of a cell that it cannot be its floor or its walls.
    pub fn is_marker(&self, cell: Cell) -> bool {
        *self.times_of(cell).end() <= self.sizes.largest.cells().min(self.sizes.max_cells) / 2
    }
}
