//! What a hunt changes and selects: something that gives a board at any size.
//!
//! A pattern changes cell by cell, and so needs many cheap trials, which only a solver's count of
//! steps can give. A program's time shows only on large boards, so it is also hunted in few, large
//! steps, on the boards of a recipe.

use slidebench_model::problem::{Board, Cell, Input};
use slidebench_model::{Grid, Rng, Size};
use slidebench_workbench::Puzzle;
use slidebench_workbench::pattern::Pattern;

use crate::jury::{Jury, Test};
use crate::recipe::Recipe;

const MOST_STAMPS: usize = 12;

#[derive(Clone)]
pub(super) enum Design {
    Pattern(Pattern),
    Stamped(Recipe, Vec<Stamp>),
}

/// One cell that is set all over a board, at regular distances.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    period: Size,
    offset: Size,
    cell: Cell,
}

fn any_recipe(puzzle: &Puzzle, rng: &mut Rng) -> Recipe {
    rng.pick(&Recipe::all(puzzle)).reseeded(puzzle, 1 + rng.below(1 << 30) as u64)
}

impl Design {
    pub(super) fn random(puzzle: &Puzzle, size: Size, rng: &mut Rng) -> Self {
        if puzzle.contestants.is_empty() {
            return Self::Stamped(any_recipe(puzzle, rng), Vec::new());
        }
        Self::Pattern(Pattern::random(&puzzle.spec, size, rng))
    }

    /// The board for a solver, which need not be valid.
    pub(super) fn grid(&self, puzzle: &Puzzle, size: Size) -> Option<Grid> {
        match self {
            Self::Pattern(pattern) => Some(pattern.draw(&puzzle.spec, size)),
            Self::Stamped(..) => Some(puzzle.grid_of(&self.input(puzzle, size)?.0[0])),
        }
    }

    /// The test for a program, if it is legal.
    pub(super) fn test(&self, jury: &Jury<'_>, size: Size) -> Option<Test> {
        match self {
            Self::Stamped(recipe, stamps) if stamps.is_empty() => jury.drawn(recipe, size),
            _ => jury.test(self.input(jury.puzzle, size)?),
        }
    }

    fn input(&self, puzzle: &Puzzle, size: Size) -> Option<Input> {
        let Self::Stamped(recipe, stamps) = self else {
            return Some(puzzle.input_of(&self.grid(puzzle, size)?));
        };
        let stamped = |mut board: Board| -> Option<Board> {
            for (index, cell) in board.cells.items_mut().iter_mut().enumerate() {
                let (x, y) = (index % size.width, index / size.width);
                let is_here = |stamp: &&Stamp| {
                    Size::new(x % stamp.period.width, y % stamp.period.height) == stamp.offset
                };
                if let Some(stamp) = stamps.iter().rfind(is_here)
                    && !puzzle.problem.is_marker(*cell)
                {
                    *cell = stamp.cell;
                }
            }
            puzzle.problem.mended(board)
        };
        let input = recipe.input(puzzle, size)?;
        if stamps.is_empty() {
            Some(input)
        } else {
            input.0.into_iter().map(stamped).collect::<Option<_>>().map(Input)
        }
    }

    /// Makes one change. `size` is that of the board that it will be tried at.
    pub(super) fn mutate(&mut self, puzzle: &Puzzle, size: Size, rng: &mut Rng) {
        let (recipe, stamps) = match self {
            Self::Pattern(pattern) => return pattern.mutate(&puzzle.spec, size, rng),
            Self::Stamped(recipe, stamps) => (recipe, stamps),
        };
        match (rng.below(12), recipe, any_recipe(puzzle, rng)) {
            (0, recipe, other) => *recipe = recipe.with_seed(other.seed()),
            (change @ 1..9, Recipe::Shape(own), Recipe::Shape(other)) => match change {
                1 => own.family = other.family,
                2 => (own.floor, own.wall) = (other.floor, other.wall),
                3 => (own.mark, own.is_walled) = (other.mark, other.is_walled),
                4 => own.density = other.density,
                5 => own.mix = other.mix,
                7 | 8 if !own.numbers.is_empty() => {
                    let index = rng.below(own.numbers.len());
                    own.numbers[index] = other.numbers[index];
                }
                _ => own.ends = other.ends,
            },
            (9, ..) if !stamps.is_empty() => drop(stamps.remove(rng.below(stamps.len()))),
            _ => {
                let period = Size::new(rng.between(1, 8), rng.between(1, 8));
                let offset = Size::new(rng.below(period.width), rng.below(period.height));
                stamps.truncate(MOST_STAMPS - 1);
                stamps.push(Stamp { period, offset, cell: *rng.pick(&puzzle.problem.terrain) });
            }
        }
    }
}
