//! A perfect maze, dug depth first, with a few walls knocked out so that there are choices.
//!
//! ```text
//! C*.....*...
//! .*.***.*.*.
//! ...*...*.*.
//! ****.***.*.
//! .........*C
//! ```

use super::ends;
use crate::model::{Family, Grid, Heading, Pos, Rng, Size};
use crate::puzzles::laser::{FREE, WALL};

/// A thin front that runs for a long time.
pub const MAZE: Family = Family::new(
    "maze",
    "A perfect maze with 2% of its walls knocked out: narrow passages and many mirrors",
    Size::square(3),
    draw,
);

fn draw(size: Size, rng: &mut Rng) -> Grid {
    // Junctions have two even coordinates; the cells between two of them are doors or walls.
    let mut grid = Grid::filled(size, WALL);
    let mut at = Pos::new(0, 0);
    let mut way_here: Vec<Heading> = Vec::new();
    let mut undug: Vec<Heading> = Vec::new();
    loop {
        grid[at] = FREE;
        undug.clear();
        undug.extend(
            Heading::ALL.iter().filter(|&&way| grid.get(at.step(way).step(way)) == Some(WALL)),
        );
        let heading = if !undug.is_empty() {
            let heading = *rng.pick(&undug);
            way_here.push(heading);
            heading
        } else if let Some(heading) = way_here.pop() {
            heading.reverse()
        } else {
            break;
        };
        grid[at.step(heading)] = FREE;
        at = at.step(heading).step(heading);
    }
    for pos in grid.positions().filter(|pos| (pos.x + pos.y) % 2 == 1) {
        if rng.chance(2) {
            grid[pos] = FREE;
        }
    }
    ends::far_apart(grid)
}
