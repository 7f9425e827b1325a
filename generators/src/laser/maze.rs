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
use crate::GOAL;
use slidebench_model::{Family, Grid, Heading, NoBoard, Parameter, Pos, Rng, Size, Values};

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
    let loops = values.tenths(LOOPS.name);
    for pos in grid.positions().filter(|pos| (pos.x + pos.y) % 2 == 1) {
        if rng.below(1000) < loops {
            grid[pos] = FREE;
        }
    }
    Ok(Area::largest_in(grid).with_ends(values.whole(GOAL.name)))
}
