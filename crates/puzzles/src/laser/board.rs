//! A laser board as solvers get it.

use std::time::Duration;

use slidebench_model::{
    BoardError, BoardType, Constraints, Grid, Pos, Query, Role, Route, RouteError, Size, Spec,
    Tile, find_markers,
};

pub(crate) const FREE: u8 = b'.';
pub(crate) const WALL: u8 = b'*';
pub(crate) const END: u8 = b'C';

/// A valid laser board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Laser {
    floor: Grid,
    source: Pos,
    target: Pos,
}

impl Laser {
    /// The cells. Both `C` are free cells here, `.`, which is all that they are to a beam.
    pub fn floor(&self) -> &Grid {
        &self.floor
    }

    /// The first `C` in reading order. Routes start here.
    pub fn source(&self) -> Pos {
        self.source
    }

    /// The other `C`.
    pub fn target(&self) -> Pos {
        self.target
    }
}

const TILES: &[Tile] = &[
    Tile::new(FREE, "free", Role::Floor, [250, 252, 255]),
    Tile::new(WALL, "wall", Role::Obstacle, [70, 74, 82]),
    Tile::new(END, "end", Role::Marker(2), [0, 158, 115]),
];

impl BoardType for Laser {
    const SPEC: Spec = Spec::new(
        "laser",
        "Laser mirrors",
        "mirrors",
        TILES,
        Constraints::new(Size::square(1), Size::square(100))
            .promising_a_route()
            .allowing(Duration::from_secs(1), 128)
            .with_language_allowances(),
    )
    .described_as(
        "Join the two ends by a beam of light with the fewest mirrors: the beam runs straight, walls \
         block it, and each mirror turns it by a right angle.",
    )
    .paying_for_turns()
    .reading_maps();

    fn from_grid(mut floor: Grid) -> Result<Self, BoardError> {
        let markers = find_markers(&floor, TILES)?;
        let (source, target) = (markers[0], markers[1]);
        floor[source] = FREE;
        floor[target] = FREE;
        Ok(Self { floor, source, target })
    }

    fn to_grid(&self) -> Grid {
        let mut grid = self.floor.clone();
        grid[self.source] = END;
        grid[self.target] = END;
        grid
    }

    fn size(&self) -> Size {
        self.floor.size()
    }

    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError> {
        super::rules::replay(self, route)
    }

    fn set_query(&mut self, Query { from, to }: Query) -> bool {
        let mut ends = [from, to];
        let is_query = from != to && ends.iter().all(|&end| self.floor.get(end) == Some(FREE));
        if is_query {
            ends.sort_by_key(|end| (end.y, end.x));
            [self.source, self.target] = ends;
        }
        is_query
    }
}
