//! A perfect maze with wide corridors and thin walls.

use super::ends::with_ends;
use super::{FREE, WALL};
use crate::{GOAL, perfect_maze};
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// The way to the goal has little to do with where the goal lies.
pub const MAZE: Family = Family::with_parameters(
    "maze",
    "A maze without loops, whose corridors are 4 cells wide",
    Size::square(2),
    &[CORRIDOR, GOAL],
    draw,
);

const CORRIDOR: Parameter =
    Parameter::new("corridor", "The width of a corridor, in cells", 4, [1, Size::MAX_SIDE as u32]);

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    // A maze with corridors of one cell is drawn first, and every second line is then widened.
    let width = values.whole(CORRIDOR.name);
    let narrow = |at: usize| 2 * (at / (width + 1)) + usize::from(at % (width + 1) == width);
    let plan_size = Size::new(narrow(size.width - 1) + 1, narrow(size.height - 1) + 1);
    let plan = perfect_maze(plan_size, [FREE, WALL], rng);
    let terrain = Grid::from_fn(size, |pos| plan[Pos::new(narrow(pos.x), narrow(pos.y))]);
    Ok(with_ends(&terrain, values, rng))
}
