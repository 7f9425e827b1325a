//! A chain of diamonds, each with two equally good sides, winding across the board.
//!
//! A search that queues ties again doubles its beams at every diamond. The idea is that of a test
//! by Baekjoon user djm03178. The seed stretches some of the diamonds.
//!
//! ```text
//! ...*....*....
//! C*...**...**.
//! ...*....*....
//! ************.
//! ....*...*....
//! C**...*...**.
//! ....*...*....
//! ```

use super::{END, FREE, WALL};
use crate::flipped;
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// Exponentially many best routes.
pub const CHAIN: Family = Family::with_parameters(
    "chain",
    "A chain of diamonds with two equally good sides: queueing ties again explodes",
    Size::square(NARROWEST),
    &[DIAMOND],
    draw,
)
.slow_case();

const NARROWEST: usize = 3;
const DIAMOND: Parameter = Parameter::new(
    "diamond",
    "The least length of a diamond, in cells",
    NARROWEST as u32,
    [NARROWEST as u32, 1000],
);
/// Three rows of diamonds and one of wall.
const BAND: usize = 4;

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let length = values.whole(DIAMOND.name);
    let mut grid = Grid::filled(size, WALL);
    let last_column = size.width - 1;
    let mut end = Pos::new(0, 1);
    for (band, middle) in (1..size.height - 1).step_by(BAND).enumerate() {
        if band > 0 {
            grid[Pos::new(end.x, middle - 2)] = FREE;
        }
        let mut left = 0;
        while left < size.width {
            let mut right = left + length - 1 + usize::from(rng.chance(20));
            if right + 1 + length > last_column {
                right = last_column;
            }
            for x in left..=right {
                grid[Pos::new(x, middle - 1)] = FREE;
                grid[Pos::new(x, middle + 1)] = FREE;
            }
            for x in [left, right, last_column.min(right + 1)] {
                grid[Pos::new(x, middle)] = FREE;
            }
            left = right + 2;
        }
        end = Pos::new(if band % 2 == 0 { last_column } else { 0 }, middle);
    }
    grid[Pos::new(0, 1)] = END;
    grid[end] = END;
    Ok(flipped(&grid, rng))
}
