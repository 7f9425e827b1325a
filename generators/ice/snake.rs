//! One corridor of nines that winds across the whole board. The seed moves its bends a little.
//!
//! ```text
//! RRRRRRRRRR
//! RT9999999R
//! RRRRRRRR9R
//! R99999999R
//! R9RRRRRRRR
//! R9999999ER
//! RRRRRRRRRR
//! ```

use crate::generators::flipped;
use crate::model::{Family, Grid, Pos, Rng, Size};
use crate::puzzles::ice::{EXIT, ROCK, START};

/// The largest answers, and no choices.
pub const SNAKE: Family = Family::new(
    "snake",
    "One long corridor of nines: the answer passes 1,000,000 at 500x500",
    Size::new(4, 3),
    draw,
);

fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut grid = Grid::filled(size, ROCK);
    let start = Pos::new(1, 1);
    let mut end = start;
    for (lap, y) in (1..size.height - 1).step_by(2).enumerate() {
        let inset = rng.between(0, size.width / 32);
        let bend = if lap % 2 == 0 { size.width - 2 - inset } else { 1 + inset };
        if lap > 0 {
            grid[Pos::new(end.x, y - 1)] = b'9';
        }
        for x in bend.min(end.x)..=bend.max(end.x) {
            grid[Pos::new(x, y)] = b'9';
        }
        end = Pos::new(bend, y);
    }
    grid[start] = START;
    grid[end] = EXIT;
    flipped(&grid, rng)
}
