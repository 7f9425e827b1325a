//! Shapes with many choices.
//!
//! ```text
//! maze       loops      rooms
//! .#.....    .#.....    ...#...
//! .#.###.    ...##..    .......
//! ...#...    ...#...    #.###.#
//! ####.#.    ##.#.#.    ...#...
//! .....#.    .......    .......
//! ```

use super::{Matrix, Shape, ShapeCell, wall_if};
use slidebench_model::{Heading, Pos, Rng, Size};

/// A depth-first walk over the cells at even places. A side of even length gets its last line twice,
/// so that every corner is floor.
pub(super) fn maze(size: Size, _: usize, rng: &mut Rng) -> Shape {
    let odd = Size::new((size.width - 1) | 1, (size.height - 1) | 1);
    let mut maze = Matrix::from_fn(odd, |_| ShapeCell::Wall);
    let mut trail = vec![Pos::new(0, 0)];
    while let Some(&pos) = trail.last() {
        maze[pos] = ShapeCell::Floor;
        let beyond = |heading: Heading| pos.step(heading).step(heading);
        let is_new =
            |&at: &Heading| maze.contains(beyond(at)) && maze[beyond(at)] == ShapeCell::Wall;
        let ways: Vec<Heading> = Heading::ALL.into_iter().filter(is_new).collect();
        if ways.is_empty() {
            trail.pop();
        } else {
            let heading = *rng.pick(&ways);
            maze[pos.step(heading)] = ShapeCell::Floor;
            trail.push(beyond(heading));
        }
    }
    Matrix::from_fn(size, |pos| maze[Pos::new(pos.x.min(odd.width - 1), pos.y.min(odd.height - 1))])
}

pub(super) fn loops(size: Size, density: usize, rng: &mut Rng) -> Shape {
    let kept = rng.between(70, 95);
    let maze = maze(size, density, rng);
    // A pillar between four walls stays, or it could become floor that nothing reaches.
    Matrix::from_fn(size, |pos| {
        wall_if(maze[pos] == ShapeCell::Wall && (pos.x % 2 + pos.y % 2 == 2 || rng.chance(kept)))
    })
}

pub(super) fn rooms(size: Size, _: usize, rng: &mut Rng) -> Shape {
    let period = 3 + rng.between(30, 100) * size.width.min(size.height).isqrt() / 100;
    let is_wall = |at: usize, len: usize| at % period == period - 1 && at + 1 < len;
    let mut shape = Matrix::from_fn(size, |pos| {
        wall_if(is_wall(pos.x, size.width) || is_wall(pos.y, size.height))
    });
    for top in (0..size.height).step_by(period) {
        for left in (0..size.width).step_by(period) {
            let mut along =
                |first: usize, len: usize| first + rng.below((period - 1).min(len - first));
            let east = Pos::new(left + period - 1, along(top, size.height));
            for door in [east, Pos::new(along(left, size.width), top + period - 1)] {
                if shape.contains(door) {
                    shape[door] = ShapeCell::Floor;
                }
            }
        }
    }
    shape
}
