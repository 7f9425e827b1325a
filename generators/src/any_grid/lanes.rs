//! Shapes of long lanes. A route through one is as long as the board is large.
//!
//! ```text
//! snake      spiral     stairs     diamonds
//! .......    .......    .....#.    ...#...#.
//! ######.    ######.    .#..#..    .#...#...
//! .......    .....#.    #..#..#    ...#...#.
//! .######    .#####.    ..#..#.    ########.
//! .......    .......    ...#...    .........
//! ```

use super::{Matrix, Shape, ShapeCell, wall_if};
use slidebench_model::{Heading, Pos, Rng, Size};

/// Whether a place is in a wall between two lanes, of which one starts every `period` rows. The walls
/// are open at the right and at the left by turns, and the last row is never one.
fn is_between_lanes(Pos { x, y }: Pos, size: Size, period: usize) -> bool {
    let gap = if (y / period).is_multiple_of(2) { size.width - 1 } else { 0 };
    y % period == period - 1 && x != gap && y + 1 < size.height
}

pub(super) fn snake(size: Size, _: usize, _: &mut Rng) -> Shape {
    Matrix::from_fn(size, |pos| wall_if(is_between_lanes(pos, size, 2)))
}

pub(super) fn diamonds(size: Size, _: usize, _: &mut Rng) -> Shape {
    Matrix::from_fn(size, |pos| {
        let is_in_whole_lane = pos.y % 4 < 3 && pos.y - pos.y % 4 + 3 <= size.height;
        let is_obstacle = pos.x % 4 == if pos.y % 4 == 1 { 1 } else { 3 };
        let is_in_chain = is_in_whole_lane && pos.x + 1 < size.width;
        wall_if(is_between_lanes(pos, size, 4) || (is_in_chain && is_obstacle))
    })
}

pub(super) fn corridors(size: Size, _: usize, rng: &mut Rng) -> Shape {
    let gaps = rng.between(1, 3);
    let mut shape = Matrix::from_fn(size, |pos| wall_if(pos.y % 2 == 1 && pos.y + 1 < size.height));
    for y in (1..size.height).step_by(2) {
        (0..gaps).for_each(|_| shape[Pos::new(rng.below(size.width), y)] = ShapeCell::Floor);
    }
    shape
}

/// Rings of floor and wall by turns. Each has one cell of the other kind, just below its corner.
pub(super) fn spiral(size: Size, _: usize, _: &mut Rng) -> Shape {
    Matrix::from_fn(size, |Pos { x, y }| {
        let ring = x.min(y).min(size.width - 1 - x).min(size.height - 1 - y);
        let has_inside = size.width.min(size.height) > 2 * ring + 2;
        wall_if((ring % 2 == 1) != (has_inside && (x, y) == (ring, ring + 1)))
    })
}

/// Every third diagonal is a wall, which is open at one end and the other by turns.
pub(super) fn stairs(size: Size, _: usize, _: &mut Rng) -> Shape {
    Matrix::from_fn(size, |Pos { x, y }| {
        let is_gap = match (x + y) / 3 % 2 {
            0 => y == 0 || x + 1 == size.width,
            _ => x == 0 || y + 1 == size.height,
        };
        wall_if((x + y) % 3 == 2 && !is_gap)
    })
}

pub(super) fn arrows(size: Size, _: usize, _: &mut Rng) -> Shape {
    Matrix::from_fn(size, |Pos { x, y }| {
        let (heading, last) =
            if y % 2 == 0 { (Heading::Right, size.width - 1) } else { (Heading::Left, 0) };
        match (x == last, y + 1 == size.height) {
            (false, _) => ShapeCell::Arrow(heading),
            (true, false) => ShapeCell::Arrow(Heading::Down),
            (true, true) => ShapeCell::End,
        }
    })
}
