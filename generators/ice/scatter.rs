//! Rocks and holes scattered at random, with the exit on the cell that is reached last.
//!
//! ```text
//! random        cliffs
//! RRRRRRRRRR    52R1H7049R
//! R3T71R405R    0T38R21H66
//! R90R2618ER    H4R17903E2
//! R15840H73R    81H5R4R270
//! RRRRRRRRRR    3R6902H15R
//! ```

use super::{any_ice, depth, reach};
use crate::model::{Family, Grid, Heading, Pos, Rng, Size};
use crate::puzzles::ice::{EXIT, HOLE, ROCK, START};

/// The everyday board.
pub const RANDOM: Family = Family::new(
    "random",
    "Rock border, 10% rocks and a few holes; the exit is the last cell to be reached",
    Size::square(4),
    |size, rng| Scatter { rocks: 100, ..WALLED }.draw(size, rng),
);

/// Few stops and long slides.
pub const SPARSE: Family = Family::new(
    "sparse",
    "Like random with 2% rocks: few stops and long slides",
    Size::square(4),
    |size, rng| Scatter { rocks: 20, holes: 1, ..WALLED }.draw(size, rng),
);

/// Many stops and short slides.
pub const DENSE: Family = Family::new(
    "dense",
    "Like random with 20% rocks: many stops and short slides",
    Size::square(4),
    |size, rng| Scatter { rocks: 200, ..WALLED }.draw(size, rng),
);

/// Ties and cycles that cost nothing.
pub const ZEROS: Family = Family::new(
    "zeros",
    "Like random with 90% free ice: ties, and cycles that cost nothing",
    Size::square(4),
    |size, rng| Scatter { free_percent: 90, ..WALLED }.draw(size, rng),
);

/// Many slides that are no move.
pub const CLIFFS: Family = Family::new(
    "cliffs",
    "No border and 3% holes: many slides are no move",
    Size::square(2),
    |size, rng| Scatter { border: 0, rocks: 130, holes: 30, free_percent: 0 }.draw(size, rng),
);

struct Scatter {
    /// The thickness of the rock border.
    border: usize,
    /// Rocks in a thousand cells.
    rocks: usize,
    /// Holes in a thousand cells.
    holes: usize,
    /// How much of the ice is made free on purpose.
    free_percent: usize,
}

const WALLED: Scatter = Scatter { border: 1, rocks: 100, holes: 3, free_percent: 0 };

impl Scatter {
    fn draw(&self, size: Size, rng: &mut Rng) -> Grid {
        let is_inside = |pos: Pos| depth(pos, size) >= self.border;
        let mut grid =
            Grid::from_fn(size, |pos| if is_inside(pos) { self.cell(rng) } else { ROCK });
        let reach = reach::widest(&grid, rng, |rng| {
            let x = rng.between(self.border, size.width - 1 - self.border);
            Pos::new(x, rng.between(self.border, size.height - 1 - self.border))
        });
        let exit = reach.farthest.or_else(|| {
            let mut neighbours = Heading::ALL.into_iter().map(|way| reach.start.step(way));
            neighbours.find(|&pos| grid.contains(pos) && is_inside(pos))
        });
        grid[reach.start] = START;
        grid[exit.expect("the inside is at least 2x2")] = EXIT;
        grid
    }

    fn cell(&self, rng: &mut Rng) -> u8 {
        match rng.below(1000) {
            roll if roll < self.rocks => ROCK,
            roll if roll < self.rocks + self.holes => HOLE,
            _ if rng.chance(self.free_percent) => b'0',
            _ => any_ice(rng),
        }
    }
}
