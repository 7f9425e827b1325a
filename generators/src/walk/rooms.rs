//! Square rooms, with a door of one cell in four of five walls.

use super::ends::with_ends;
use super::{FREE, WALL};
use crate::GOAL;
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// Every route zigzags through doors, so the octile distance is always somewhat too short.
pub const ROOMS: Family = Family::with_parameters(
    "rooms",
    "Rooms of 7x7 cells, most of whose walls have a door",
    Size::square(2),
    &[ROOM, GOAL],
    draw,
);

const ROOM: Parameter = Parameter::new("room", "The side of a room, in cells", 7, [1, 1000]);
const DOOR_PERCENT: usize = 80;

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let side = values.whole(ROOM.name);
    let is_wall = |at: usize| at % (side + 1) == side;
    let mut terrain =
        Grid::from_fn(size, |pos| if is_wall(pos.x) || is_wall(pos.y) { WALL } else { FREE });
    for top in (0..size.height).step_by(side + 1) {
        for left in (0..size.width).step_by(side + 1) {
            let inside = Size::new(side.min(size.width - left), side.min(size.height - top));
            let Pos { x, y } = rng.pos_in(inside);
            for door in [Pos::new(left + side, top + y), Pos::new(left + x, top + side)] {
                if rng.chance(DOOR_PERCENT) && terrain.contains(door) {
                    terrain[door] = FREE;
                }
            }
        }
    }
    Ok(with_ends(&terrain, values, rng))
}
