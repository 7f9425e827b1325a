//! Two mazes woven through each other, with the start in one and the exit in the other.
//!
//! Rocks stand only where one coordinate is even and the other odd. So a slide from a cell with
//! two even coordinates stops on another such cell, and never touches one with two odd ones,
//! where the exit is. A wall around the exit would do as well against a search from the start,
//! but a search from the exit would see through it at once.
//!
//! ```text
//! RRRRRRRRRRR
//! R4R1R7R0R2R
//! RRT5309R6RR
//! R8R2E1R473R
//! RR61R0259RR
//! ```

use super::{Costs, MAX_COST, MIN_COST, depth, reach};
use super::{EXIT, ROCK, START};
use slidebench_model::{Family, Grid, NoBoard, Pos, Rng, Size, Values};

/// No route, and no short way to know it.
pub const SEALED: Family = Family::with_parameters(
    "sealed",
    "The exit cannot be reached, and most of the board must be searched to know it",
    Size::square(5),
    &[MIN_COST, MAX_COST],
    draw,
);

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let costs = Costs::of(values)?;
    let mut grid = Grid::from_fn(size, |pos| {
        let may_be_rock = (pos.x + pos.y) % 2 == 1;
        match depth(pos, size) {
            0 => ROCK,
            // The border would stop a slide on this cell, which belongs to neither maze.
            1 if may_be_rock => ROCK,
            _ if may_be_rock && rng.chance(20) => ROCK,
            _ => costs.any_ice(rng),
        }
    });
    let even_cell = |rng: &mut Rng| -> Pos {
        let x = 2 * rng.between(1, (size.width - 3) / 2);
        Pos::new(x, 2 * rng.between(1, (size.height - 3) / 2))
    };
    let start = reach::widest(&grid, rng, even_cell).start;
    let beside_exit = even_cell(rng);
    grid[start] = START;
    grid[Pos::new(beside_exit.x + 1, beside_exit.y + 1)] = EXIT;
    Ok(grid)
}
