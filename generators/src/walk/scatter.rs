//! Obstacles at random places: single cells, or rounded ones of many sizes.

use super::ends::with_ends;
use super::{FREE, WALL};
use crate::{GOAL, with_a_real_search};
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// Long lines of sight, as on the map of a strategy game.
pub const OPEN: Family = Family::with_parameters(
    "open",
    "Open terrain with rounded obstacles of many sizes, as in a strategy game",
    Size::square(2),
    &[COVER, GOAL],
    open,
);

/// A corner every few cells, which leaves nothing to jump over.
pub const RANDOM: Family = Family::with_parameters(
    "random",
    "10% walls, each a single cell",
    Size::square(2),
    &[WALLS, GOAL],
    random,
);

const COVER: Parameter =
    Parameter::new("cover", "Obstacles, in per cent of the cells", 20, [0, 50]);
const WALLS: Parameter =
    Parameter::new("walls", "Walls, in per cent of the cells", 10, [0, 60]).with_tenths();

fn open(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let mut terrain = Grid::filled(size, FREE);
    let largest_radius = (size.width.min(size.height) / 8).clamp(1, 40);
    let mut wanted = size.cells() * values.whole(COVER.name) / 100;
    while wanted > 0 {
        let (centre, most) = (rng.pos_in(size), rng.between(1, largest_radius));
        let [across, down] = [(); 2].map(|()| rng.between(most.div_ceil(3), most));
        for y in centre.y.saturating_sub(down)..size.height.min(centre.y + down + 1) {
            for x in centre.x.saturating_sub(across)..size.width.min(centre.x + across + 1) {
                let [a, b] = [x.abs_diff(centre.x) * down, y.abs_diff(centre.y) * across];
                if a * a + b * b < (across * down).pow(2) && terrain[Pos::new(x, y)] == FREE {
                    terrain[Pos::new(x, y)] = WALL;
                    wanted = wanted.saturating_sub(1);
                }
            }
        }
    }
    Ok(with_ends(&terrain, values, rng))
}

fn random(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let walls = values.tenths(WALLS.name);
    let mut draw = || -> (Grid, usize) {
        let terrain = Grid::from_fn(size, |_| if rng.below(1000) < walls { WALL } else { FREE });
        let grid = with_ends(&terrain, values, rng);
        let reached = grid.positions().filter(|&pos| grid[pos] != WALL).count();
        (grid, reached)
    };
    // The default has a board at every size, however thin.
    if values.is_default(WALLS.name) {
        return Ok(draw().0);
    }
    with_a_real_search(size, draw).ok_or(NoBoard::NoSearch("fewer walls"))
}
