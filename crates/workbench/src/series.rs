//! Boards that join many small hard pieces in series, to test hundreds of things in one run.
//!
//! The board is a winding line of rooms with one door between each two. Every route goes through
//! every room, so the answer is the sum of theirs, and a mistake in any room shows in it. Each
//! room is the hardest of several random ones, solved as a small board from door to door.
//!
//! ```text
//! *************
//! *C.*.*..*...*
//! *..........**
//! **...*.*.*..*
//! **********.**
//! *.*..*...*..*
//! *C.....*....*
//! *************
//! ```

use std::ops::Range;

use super::traps::wrong_specimens;
use crate::Puzzle;
use crate::boards::noise;
use slidebench_model::{Answer, Grid, Pos, Rng, Role, Size, Symmetry};

/// A room is the hardest of up to this many that have a way through, out of at most so many tries.
const CANDIDATES: usize = 12;
const TRIES: usize = 2000;

struct Room {
    xs: Range<usize>,
    ys: Range<usize>,
}

impl Room {
    fn any_cell(&self, rng: &mut Rng) -> Pos {
        Pos::new(
            rng.between(self.xs.start, self.xs.end - 1),
            rng.between(self.ys.start, self.ys.end - 1),
        )
    }

    /// A cell of the wall between this room and the next.
    fn door_to(&self, next: &Room, rng: &mut Rng) -> Pos {
        if self.ys == next.ys {
            Pos::new(self.xs.end.min(next.xs.end), self.any_cell(rng).y)
        } else {
            Pos::new(
                rng.between(self.xs.start.max(next.xs.start), self.xs.end.min(next.xs.end) - 1),
                self.ys.end,
            )
        }
    }
}

/// Spans of 3 to 9 cells that fill a side, with a cell for the wall before and after each. Without
/// the outer wall, a slide could never stop in line with a door at the edge.
fn spans(side: usize, rng: &mut Rng) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let (mut start, side) = (1, side - 1);
    while start < side {
        let end = start + rng.between(3, 6);
        let end = if end + 3 >= side { side } else { end };
        spans.push(start..end);
        start = end + 1;
    }
    spans
}

/// A board of this size, or of that size transposed. It is `None` if the puzzle has no obstacle or
/// not two ends, if it has no oracle to try so many rooms, or if some room found no way through.
pub fn draw(puzzle: &Puzzle, size: Size, rng: &mut Rng) -> Option<Grid> {
    if !puzzle.has_oracle() {
        return None;
    }
    let (floor, wall) = (puzzle.spec.plainest(Role::Floor)?, puzzle.spec.plainest(Role::Obstacle)?);
    let markers: [u8; 2] = puzzle.spec.markers().collect::<Vec<u8>>().try_into().ok()?;
    let mut rooms: Vec<Room> = Vec::new();
    for (band, ys) in spans(size.height, rng).into_iter().enumerate() {
        let mut row: Vec<Room> =
            spans(size.width, rng).into_iter().map(|xs| Room { xs, ys: ys.clone() }).collect();
        if band % 2 == 1 {
            row.reverse();
        }
        rooms.extend(row);
    }

    let mut grid = Grid::filled(size, wall);
    let start = rooms.first()?.any_cell(rng);
    let mut way_in = start;
    for (index, room) in rooms.iter().enumerate() {
        let way_out = match rooms.get(index + 1) {
            Some(next) => room.door_to(next, rng),
            None => room.any_cell(rng),
        };
        fill_room(puzzle, &mut grid, room, [(way_in, markers[0]), (way_out, markers[1])], rng)?;
        (grid[way_in], grid[way_out]) = (floor, markers[1]);
        way_in = way_out;
    }
    grid[start] = markers[0];
    Some(grid.turned(Symmetry::numbered(rng.below(8))))
}

/// Fills a room with the hardest terrain that lets a route through between two ends.
fn fill_room(
    puzzle: &Puzzle,
    grid: &mut Grid,
    room: &Room,
    ends: [(Pos, u8); 2],
    rng: &mut Rng,
) -> Option<()> {
    let (corner, far) =
        (Pos::new(room.xs.start - 1, room.ys.start - 1), Pos::new(room.xs.end, room.ys.end));
    let place = |pos: Pos| Pos::new(room.xs.start + pos.x, room.ys.start + pos.y);
    let lay = |grid: &mut Grid, terrain: &Grid| {
        terrain.positions().for_each(|pos| grid[place(pos)] = terrain[pos])
    };
    let candidates = rng.between(1, CANDIDATES);
    let try_one = |_| -> Option<((usize, Answer), Grid)> {
        let terrain = noise(&puzzle.spec, Size::new(room.xs.len(), room.ys.len()), rng);
        lay(grid, &terrain);
        ends.iter().for_each(|&(pos, marker)| grid[pos] = marker);
        let case = puzzle
            .case(grid.cropped(corner, far))
            .filter(|case| case.expected != Answer::Unreachable)?;
        Some(((wrong_specimens(puzzle, &case), case.expected), terrain))
    };
    let (_, hardest) =
        (0..TRIES).filter_map(try_one).take(candidates).max_by_key(|(hardness, _)| *hardness)?;
    lay(grid, &hardest);
    Some(())
}
