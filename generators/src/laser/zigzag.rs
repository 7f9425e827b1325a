//! One corridor that turns at nearly every cell.
//!
//! Diagonal walls, by default three apart, leave staircases between them. A door near alternate ends of the
//! walls joins the staircases, and whatever is not on the way through is filled in.
//!
//! ```text
//! C.**....*
//! *.*..**.*
//! ...*..*..
//! .*..*..*.
//! ...**....C
//! ```

use std::collections::VecDeque;

use super::{END, FREE, WALL};
use crate::flipped;
use slidebench_model::{Family, Grid, Heading, NoBoard, Parameter, Pos, Rng, Size, Values};

/// The largest answers, and no choices.
pub const ZIGZAG: Family = Family::with_parameters(
    "zigzag",
    "One corridor with as many turns as fit: answers in the thousands at 100x100",
    Size::square(2),
    &[SPACING],
    draw,
);

const SPACING: Parameter = Parameter::new(
    "spacing",
    "Cells from one diagonal wall to the next; more give longer runs",
    3,
    [3, 1000],
);

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let (first, last) = (Pos::new(0, 0), Pos::new(size.width - 1, size.height - 1));
    let mut stripes = Grid::filled(size, FREE);
    let mut door_at_top = rng.chance(50);
    for diagonal in (rng.between(1, 2)..last.x + last.y).step_by(values.whole(SPACING.name)) {
        let (top, bottom) = (diagonal.saturating_sub(last.x), diagonal.min(last.y));
        let inset = rng.between(0, (bottom - top) / 24);
        let door = if door_at_top { top + inset } else { bottom - inset };
        for y in (top..=bottom).filter(|&y| y != door) {
            stripes[Pos::new(diagonal - y, y)] = WALL;
        }
        door_at_top = !door_at_top;
    }
    let mut grid = only_the_way(&stripes, first, last);
    grid[first] = END;
    grid[last] = END;
    Ok(flipped(&grid, rng))
}

/// A grid of walls with one shortest way between two cells of `open` left free.
fn only_the_way(open: &Grid, first: Pos, last: Pos) -> Grid {
    let mut entered_by: Vec<Option<Heading>> = vec![None; open.framed().len()];
    let mut queue = VecDeque::from([first]);
    while let Some(at) = queue.pop_front() {
        for heading in Heading::ALL {
            let next = at.step(heading);
            if open.get(next) == Some(FREE) && entered_by[open.cell(next)].is_none() {
                entered_by[open.cell(next)] = Some(heading);
                queue.push_back(next);
            }
        }
    }
    let mut grid = Grid::filled(open.size(), WALL);
    let mut at = last;
    while at != first {
        grid[at] = FREE;
        at = at.step(entered_by[open.cell(at)].expect("every wall has a door").reverse());
    }
    grid
}
