//! Walls scattered at random, with the ends many mirrors apart.
//!
//! ```text
//! C*....*.....
//! ...*......*.
//! .*....*..*..
//! ....*.....*C
//! ```

use super::ends::Area;
use super::{FREE, WALL};
use crate::{GOAL, with_a_real_search};
use slidebench_model::{Family, Grid, NoBoard, Parameter, Rng, Size, Values};

/// The everyday board.
pub const RANDOM: Family = Family::with_parameters(
    "random",
    "10% walls; the two ends are many mirrors apart",
    Size::square(2),
    &[walls(10), GOAL],
    draw,
);

/// Long runs and few levels.
pub const SPARSE: Family = Family::with_parameters(
    "sparse",
    "Like random with 2% walls: long runs and few mirrors",
    Size::square(2),
    &[walls(2), GOAL],
    draw,
);

/// Short runs and many levels.
pub const DENSE: Family = Family::with_parameters(
    "dense",
    "Like random with 30% walls: short runs and many mirrors",
    Size::square(2),
    &[walls(30), GOAL],
    draw,
);

const WALLS: &str = "walls";

const fn walls(default: u32) -> Parameter {
    Parameter::new(WALLS, "Walls, in per cent of the cells", default, [0, 60]).with_tenths()
}

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let walls = values.tenths(WALLS);
    let mut terrain = || -> (Area, usize) {
        let cell = |_| if rng.below(1000) < walls { WALL } else { FREE };
        let area = Area::largest_in(Grid::from_fn(size, cell));
        let reached = area.cells;
        (area, reached)
    };
    // The default has a board at every size, however thin.
    let area = if values.is_default(WALLS) {
        terrain().0
    } else {
        with_a_real_search(size, terrain).ok_or(NoBoard::NoSearch("fewer walls"))?
    };
    Ok(area.with_ends(values.whole(GOAL.name)))
}
