//! Open rooms, by default 5 to 15 cells a side, with one door in each wall between two of them.
//!
//! ```text
//! C.....*.......
//! ..............
//! ......*.......
//! **.********.**
//! ......*.......
//! .............C
//! ```

use std::ops::Range;

use super::ends::Area;
use super::{FREE, WALL};
use crate::GOAL;
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// Wide fronts that squeeze through doors, as in a game map.
pub const ROOMS: Family = Family::with_parameters(
    "rooms",
    "Open rooms joined by doors, as in a game map",
    Size::square(2),
    &[ROOM, GOAL],
    draw,
);

const ROOM: Parameter = Parameter::new(
    "room",
    "The least side of a room, in cells; the greatest is three times that",
    5,
    [1, 1000],
);

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let mut grid = Grid::filled(size, WALL);
    let least = values.whole(ROOM.name);
    let (columns, rows) = (split(size.width, least, rng), split(size.height, least, rng));
    for ys in &rows {
        for xs in &columns {
            for y in ys.clone() {
                xs.clone().for_each(|x| grid[Pos::new(x, y)] = FREE);
            }
            let right_door = Pos::new(xs.end, rng.between(ys.start, ys.end - 1));
            let lower_door = Pos::new(rng.between(xs.start, xs.end - 1), ys.end);
            for door in [right_door, lower_door] {
                if grid.contains(door) {
                    grid[door] = FREE;
                }
            }
        }
    }
    Ok(Area::largest_in(grid).with_ends(values.whole(GOAL.name)))
}

/// The spans of the rooms along one side, with a cell for the wall between each two.
fn split(side: usize, least: usize, rng: &mut Rng) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    while start < side {
        let end = start + rng.between(least, 3 * least - 1);
        let end = if end + 1 >= side { side } else { end };
        spans.push(start..end);
        start = end + 1;
    }
    spans
}
