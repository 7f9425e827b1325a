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

use super::{EXIT, ROCK, START};
use crate::flipped;
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// The largest answers, and no choices.
pub const SNAKE: Family = Family::with_parameters(
    "snake",
    "One long corridor of nines: the answer passes 1,000,000 at 500x500",
    Size::new(4, 3),
    &[COST, GAP],
    draw,
);

const COST: Parameter = Parameter::new("cost", "The time of all the ice", 9, [0, 9]);
const GAP: Parameter = Parameter::new("gap", "Rows of rock between two laps", 1, [1, 100]);

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let (ice, gap) = (b'0' + values.whole(COST.name) as u8, values.whole(GAP.name));
    let mut grid = Grid::filled(size, ROCK);
    let start = Pos::new(1, 1);
    let mut end = start;
    for (lap, y) in (1..size.height - 1).step_by(gap + 1).enumerate() {
        let inset = rng.between(0, size.width / 32);
        let bend = if lap % 2 == 0 { size.width - 2 - inset } else { 1 + inset };
        for between in end.y + 1..y {
            grid[Pos::new(end.x, between)] = ice;
        }
        for x in bend.min(end.x)..=bend.max(end.x) {
            grid[Pos::new(x, y)] = ice;
        }
        end = Pos::new(bend, y);
    }
    grid[start] = START;
    grid[end] = EXIT;
    Ok(flipped(&grid, rng))
}
