//! A map with a start and a goal, as solvers get it.

use std::time::Duration;

use slidebench_model::{
    BoardError, BoardType, Constraints, Grid, Pos, Query, Role, Route, RouteError, Size, Spec,
    Tile, find_markers,
};

const WALL: u8 = b'#';
const START: u8 = b'S';
const GOAL: u8 = b'G';

/// A valid map with its two ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    floor: Grid,
    start: Pos,
    goal: Pos,
}

impl Walk {
    /// The symbol of a cell that can be entered.
    pub const FREE: u8 = b'.';

    /// The cost of a straight step. An answer is a sum of these and of [`Walk::DIAGONAL`].
    pub const STRAIGHT: u64 = 543_339_720;

    /// The cost of a diagonal step.
    ///
    /// No fraction with a smaller denominator lies between `DIAGONAL / STRAIGHT` and the square root
    /// of 2. So sums of fewer than `STRAIGHT` steps compare exactly as the true lengths do, and no
    /// board has that many cells.
    pub const DIAGONAL: u64 = 768_398_401;

    /// The cells. The start and the goal are free cells here.
    pub fn floor(&self) -> &Grid {
        &self.floor
    }

    /// Where `S` is.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where `G` is. In a query it may be the start.
    pub fn goal(&self) -> Pos {
        self.goal
    }

    /// The cost between two cells if no wall is in the way, which is called the octile distance.
    #[inline(always)]
    pub fn octile(from: Pos, to: Pos) -> u64 {
        let [across, down] = [from.x.abs_diff(to.x) as u64, from.y.abs_diff(to.y) as u64];
        across.max(down) * Self::STRAIGHT + across.min(down) * (Self::DIAGONAL - Self::STRAIGHT)
    }
}

// The solutions of Pell's equation are such fractions.
const _: () = assert!(Walk::DIAGONAL.pow(2) - 2 * Walk::STRAIGHT.pow(2) == 1);
const _: () = assert!(Walk::STRAIGHT > 4 * Size::MAX_CELLS as u64);

const TILES: &[Tile] = &[
    Tile::new(Walk::FREE, "free", Role::Floor, [250, 252, 255]),
    Tile::new(WALL, "wall", Role::Obstacle, [70, 74, 82]),
    Tile::new(START, "start", Role::Marker(1), [0, 158, 115]),
    Tile::new(GOAL, "goal", Role::Marker(1), [240, 228, 66]),
];

impl BoardType for Walk {
    const SPEC: Spec = Spec::new(
        "walk",
        "Walking",
        "length",
        TILES,
        Constraints::new(Size::square(1), Size::square(200)).allowing(Duration::from_secs(1), 1024),
    )
    .described_as(
        "Find the shortest route from the start to the goal. A step goes to one of eight \
         neighbours. It costs 1 if it is straight and the square root of 2 if it is diagonal, and \
         it may not cut the corner of a wall.",
    )
    .counting_in_parts(Self::STRAIGHT)
    .reading_maps()
    .with_listed_lengths();

    fn from_grid(mut floor: Grid) -> Result<Self, BoardError> {
        let markers = find_markers(&floor, TILES)?;
        let (start, goal) = (markers[0], markers[1]);
        floor[start] = Self::FREE;
        floor[goal] = Self::FREE;
        Ok(Self { floor, start, goal })
    }

    fn to_grid(&self) -> Grid {
        let mut grid = self.floor.clone();
        grid[self.start] = START;
        grid[self.goal] = GOAL;
        grid
    }

    fn size(&self) -> Size {
        self.floor.size()
    }

    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError> {
        super::rules::replay(self, route)
    }

    fn set_query(&mut self, Query { from, to }: Query) -> bool {
        let is_query = [from, to].iter().all(|&end| self.floor.get(end) == Some(Self::FREE));
        if is_query {
            (self.start, self.goal) = (from, to);
        }
        is_query
    }
}
