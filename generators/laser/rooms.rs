//! Open rooms, 5 to 15 cells a side, with one door in each wall between two of them.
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

use super::ends;
use crate::model::{Family, Grid, Pos, Rng, Size};
use crate::puzzles::laser::{FREE, WALL};

/// Wide fronts that squeeze through doors, as in a game map.
pub const ROOMS: Family =
    Family::new("rooms", "Open rooms joined by doors, as in a game map", Size::square(2), draw);

fn draw(size: Size, rng: &mut Rng) -> Grid {
    let mut grid = Grid::filled(size, WALL);
    let (columns, rows) = (split(size.width, rng), split(size.height, rng));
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
    ends::far_apart(grid)
}

/// The spans of the rooms along one side, with a cell for the wall between each two.
fn split(side: usize, rng: &mut Rng) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut start = 0;
    while start < side {
        let end = start + rng.between(5, 14);
        let end = if end + 1 >= side { side } else { end };
        spans.push(start..end);
        start = end + 1;
    }
    spans
}
