//! An ice maze as solvers get it.

use std::time::Duration;

use slidebench_model::{
    BoardError, BoardType, Constraints, Grid, Pos, Query, Role, Route, RouteError, Size, Spec,
    Tile, find_markers,
};

pub(crate) const START: u8 = b'T';
pub(crate) const EXIT: u8 = b'E';
pub(crate) const ROCK: u8 = b'R';
pub(crate) const HOLE: u8 = b'H';
/// The time of the slowest ice.
pub(crate) const MOST_TIME: u32 = 9;

/// The time to slide onto a cell, or `None` if the cell is not ice and so ends a slide.
#[inline(always)]
pub(crate) fn time_of(symbol: u8) -> Option<u32> {
    let digit = u32::from(symbol).wrapping_sub(u32::from(b'0'));
    (digit <= MOST_TIME).then_some(digit)
}

/// A valid ice maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ice {
    floor: Grid,
    start: Pos,
    exit: Pos,
    /// What the map has in the start's cell.
    under_start: u8,
}

impl Ice {
    /// The cells. The start is plain ice here, a `0`, which is all that it is to a slide.
    pub fn floor(&self) -> &Grid {
        &self.floor
    }

    /// Where `T` is.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where `E` is.
    pub fn exit(&self) -> Pos {
        self.exit
    }

    /// No slide on a board of this size takes longer.
    pub(crate) fn costliest_slide(&self) -> u32 {
        let Size { width, height } = self.floor.size();
        MOST_TIME * (width.max(height) as u32 - 1)
    }
}

/// Slower ice is a deeper blue.
const fn ice(time: u8) -> Tile {
    Tile::new(b'0' + time, "ice", Role::Floor, [250 - 9 * time, 252 - 5 * time, 255 - 2 * time])
}

const TILES: &[Tile] = &[
    ice(0),
    ice(1),
    ice(2),
    ice(3),
    ice(4),
    ice(5),
    ice(6),
    ice(7),
    ice(8),
    ice(9),
    Tile::new(ROCK, "rock", Role::Obstacle, [70, 74, 82]),
    Tile::new(HOLE, "hole", Role::Obstacle, [204, 121, 167]),
    Tile::new(START, "start", Role::Marker(1), [0, 158, 115]),
    Tile::new(EXIT, "exit", Role::Marker(1), [240, 228, 66]),
];

impl BoardType for Ice {
    const SPEC: Spec = Spec::new(
        "ice",
        "Ice maze",
        "time",
        TILES,
        Constraints::new(Size::square(2), Size::square(500)).allowing(Duration::from_secs(1), 1024),
    )
    .described_as(
        "Reach the exit in the least time. You slide straight on until a rock stops you, each cell \
         of ice takes the time written on it, and holes are deadly. A cell where you come to rest \
         is a stop.",
    );

    fn from_grid(mut floor: Grid) -> Result<Self, BoardError> {
        let markers = find_markers(&floor, TILES)?;
        let (start, exit) = (markers[0], markers[1]);
        floor[start] = b'0';
        Ok(Self { floor, start, exit, under_start: b'0' })
    }

    fn to_grid(&self) -> Grid {
        let mut grid = self.floor.clone();
        grid[self.start] = START;
        grid
    }

    fn size(&self) -> Size {
        self.floor.size()
    }

    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError> {
        super::rules::replay(self, route)
    }

    /// The exit ends slides, so it is part of the map, and a query is a new start on any ice. No best
    /// route comes back to its start, so tables that have that cell's own time stay right.
    fn set_query(&mut self, Query { from, to }: Query) -> bool {
        let is_query = to == self.exit && self.floor.get(from).and_then(time_of).is_some();
        if is_query {
            self.floor[self.start] = self.under_start;
            (self.start, self.under_start) = (from, std::mem::replace(&mut self.floor[from], b'0'));
        }
        is_query
    }
}
