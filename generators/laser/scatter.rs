//! Walls scattered at random, with the ends many mirrors apart.
//!
//! ```text
//! C*....*.....
//! ...*......*.
//! .*....*..*..
//! ....*.....*C
//! ```

use super::ends;
use crate::model::{Family, Grid, Rng, Size};
use crate::puzzles::laser::{FREE, WALL};

/// The everyday board.
pub const RANDOM: Family = Family::new(
    "random",
    "10% walls; the two ends are many mirrors apart",
    Size::square(2),
    |size, rng| draw(size, rng, 10),
);

/// Long runs and few levels.
pub const SPARSE: Family = Family::new(
    "sparse",
    "Like random with 2% walls: long runs and few mirrors",
    Size::square(2),
    |size, rng| draw(size, rng, 2),
);

/// Short runs and many levels.
pub const DENSE: Family = Family::new(
    "dense",
    "Like random with 30% walls: short runs and many mirrors",
    Size::square(2),
    |size, rng| draw(size, rng, 30),
);

fn draw(size: Size, rng: &mut Rng, wall_percent: usize) -> Grid {
    ends::far_apart(Grid::from_fn(size, |_| if rng.chance(wall_percent) { WALL } else { FREE }))
}
