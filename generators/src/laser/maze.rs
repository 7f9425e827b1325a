//! A perfect maze, dug depth first, with a few walls knocked out so that there are choices.
//!
//! ```text
//! C*.....*...
//! .*.***.*.*.
//! ...*...*.*.
//! ****.***.*.
//! .........*C
//! ```

use super::ends::Area;
use super::{FREE, WALL};
use crate::{GOAL, perfect_maze};
use slidebench_model::{Family, Grid, NoBoard, Parameter, Rng, Size, Values};

/// A thin front that runs for a long time.
pub const MAZE: Family = Family::with_parameters(
    "maze",
    "A perfect maze with 2% of its walls knocked out: narrow passages and many mirrors",
    Size::square(3),
    &[LOOPS, GOAL],
    draw,
);

const LOOPS: Parameter =
    Parameter::new("loops", "Per cent of the walls that are knocked out", 2, [0, 100])
        .with_tenths();

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let mut grid = perfect_maze(size, [FREE, WALL], rng);
    let loops = values.tenths(LOOPS.name);
    for pos in grid.positions().filter(|pos| (pos.x + pos.y) % 2 == 1) {
        if rng.below(1000) < loops {
            grid[pos] = FREE;
        }
    }
    Ok(Area::largest_in(grid).with_ends(values.whole(GOAL.name)))
}
