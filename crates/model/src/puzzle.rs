//! What the workbench needs to know of a puzzle.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BoardError, Grid, Output, Pos, Role, Route, RouteError, Size, Tile, find_markers};

/// The type of a puzzle's boards. A value of the type is one valid board.
///
/// ```
/// use slidebench::model::*;
///
/// /// The fewest straight moves from A to B on an open field.
/// struct Field(Grid, Vec<Pos>);
///
/// const TILES: &[Tile] = &[
///     Tile::new(b'.', "grass", Role::Floor, [200, 240, 200]),
///     Tile::new(b'A', "start", Role::Marker(1), [255, 200, 0]),
///     Tile::new(b'B', "goal", Role::Marker(1), [0, 200, 255]),
/// ];
///
/// impl BoardType for Field {
///     const SPEC: Spec =
///         Spec::new("field", "Field", "moves", TILES, Constraints::new(Size::square(1), Size::square(9)));
///
///     fn from_grid(grid: Grid) -> Result<Self, BoardError> {
///         find_markers(&grid, TILES).map(|ends| Self(grid, ends))
///     }
///     fn to_grid(&self) -> Grid {
///         self.0.clone()
///     }
///     fn size(&self) -> Size {
///         self.0.size()
///     }
///     fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError> {
///         Ok(vec![1; route.moves_between(self.1[0], self.1[1])?.len()])
///     }
/// }
///
/// let board: Field = read_board(b"a . b", Strictness::Lenient)?;
/// assert_eq!(board.size(), Size::new(3, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait BoardType: Sized + Send + Sync + 'static {
    /// Its names, its cells and its judge's limits.
    const SPEC: Spec;

    /// Checks a grid and makes it a board. [`find_markers`](super::find_markers) does the checking.
    fn from_grid(grid: Grid) -> Result<Self, BoardError>;

    /// The grid that [`BoardType::from_grid`] was given.
    fn to_grid(&self) -> Grid;

    /// The board's width and height.
    fn size(&self) -> Size;

    /// Follows a route by the rules, and returns what each of its moves costs.
    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError>;

    /// Moves the two ends, and leaves the map as it is. If the map has no such query, it changes
    /// nothing and returns `false`.
    ///
    /// The default takes any two cells of floor, and copies the grid. A type that keeps its ends
    /// apart from its cells should do without the copy, since a benchmark of many queries has
    /// this call on the clock.
    fn set_query(&mut self, query: Query) -> bool {
        let moved =
            query.on(self.to_grid(), &Self::SPEC).and_then(|grid| Self::from_grid(grid).ok());
        moved.map(|board| *self = board).is_some()
    }
}

/// One question on a map: the two ends of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// The start.
    pub from: Pos,
    /// The goal.
    pub to: Pos,
}

impl Query {
    /// The grid with its two markers on these ends, and the plainest floor where they were.
    fn on(self, mut grid: Grid, spec: &Spec) -> Option<Grid> {
        let old: [Pos; 2] = find_markers(&grid, spec.tiles).ok()?.try_into().ok()?;
        for pos in old {
            grid[pos] = spec.plainest(Role::Floor)?;
        }
        for (pos, marker) in [self.from, self.to].into_iter().zip(spec.markers()) {
            if spec.tile(grid.get(pos)?)?.role != Role::Floor {
                return None;
            }
            grid[pos] = marker;
        }
        Some(grid)
    }
}

/// The fixed facts about a puzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spec {
    /// The name on the command line.
    pub name: &'static str,
    /// The name in headings.
    pub title: &'static str,
    /// What an answer counts, such as "mirrors".
    pub unit: &'static str,
    /// The kinds of cell, simplest first: shrinking moves cells towards the front of this list.
    pub tiles: &'static [Tile],
    /// The boards that the puzzle's statement allows.
    pub judge: Constraints,
    /// Whether a route pays for its turns, not for its moves. Pictures put a mirror on each turn.
    pub pays_for_turns: bool,
    /// Whether a Moving AI map can be read as a board, with its first floor and first obstacle.
    pub reads_maps: bool,
    /// Whether flipping or transposing a board never changes its answer.
    pub is_symmetric: bool,
    /// Its rules in a sentence or two, for the report. It may be empty.
    pub about: &'static str,
    /// How many parts of a cost make one unit. It is 1 where answers are whole numbers.
    pub parts: u64,
    /// Whether its rules are those of Moving AI's scenarios and of the GPPC, so that the lengths
    /// which a scenario lists are its answers.
    #[doc(hidden)]
    pub has_listed_lengths: bool,
}

impl Spec {
    /// The facts about a puzzle.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        unit: &'static str,
        tiles: &'static [Tile],
        judge: Constraints,
    ) -> Self {
        Self {
            name,
            title,
            unit,
            tiles,
            judge,
            pays_for_turns: false,
            reads_maps: false,
            is_symmetric: true,
            about: "",
            parts: 1,
            has_listed_lengths: false,
        }
    }

    /// The same puzzle, with its rules in a sentence or two. A report opens with them.
    pub const fn described_as(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// The same puzzle, in which a flipped or transposed board may have another answer.
    pub const fn without_symmetry(self) -> Self {
        Self { is_symmetric: false, ..self }
    }

    /// The same puzzle, in which a route pays for its turns.
    pub const fn paying_for_turns(self) -> Self {
        Self { pays_for_turns: true, ..self }
    }

    /// The same puzzle, for which a map and two ends make a board.
    pub const fn reading_maps(self) -> Self {
        Self { reads_maps: true, ..self }
    }

    /// The same puzzle, whose answers need not be whole. Solvers still add and compare whole
    /// numbers, so nothing is rounded until a cost is printed: as its share of `parts`, with six
    /// decimals. For a move that costs 1.5, count in halves.
    ///
    /// # Panics
    /// If `parts` is 0.
    pub const fn counting_in_parts(self, parts: u64) -> Self {
        assert!(parts > 0, "a unit has at least one part");
        Self { parts, ..self }
    }

    #[doc(hidden)]
    pub const fn with_listed_lengths(self) -> Self {
        Self { has_listed_lengths: true, ..self }
    }

    /// An answer in units, or -1.
    #[doc(hidden)]
    pub fn in_units(&self, answer: Answer) -> f64 {
        match answer {
            Answer::Unreachable => -1.0,
            Answer::Cost(cost) => cost as f64 / self.parts as f64,
        }
    }

    /// An answer as it is printed.
    #[doc(hidden)]
    pub fn output(&self, answer: Answer) -> Output {
        match answer {
            Answer::Cost(_) if self.parts > 1 => {
                Output::new(format!("{:.6}\n", self.in_units(answer))).as_real()
            }
            _ => Output::new(format!("{answer}\n")),
        }
    }

    /// An answer for a title. Its unit is left out, since "time 12" would read as a timing.
    #[doc(hidden)]
    pub fn in_words(&self, answer: Answer) -> String {
        match answer {
            Answer::Unreachable => "no route".to_owned(),
            cost => format!("the answer is {}", self.output(cost)),
        }
    }

    /// By how much a program's answer may be off, absolute or relative, if answers are not whole.
    #[doc(hidden)]
    pub fn tolerance(&self) -> Option<f64> {
        (self.parts > 1).then_some(1e-6)
    }

    /// The kind of cell that has this symbol.
    pub fn tile(&self, symbol: u8) -> Option<&'static Tile> {
        self.tiles.iter().find(|tile| tile.symbol == symbol)
    }

    /// The symbols of the tiles that have a role, plainest first.
    pub fn symbols(&self, role: Role) -> Vec<u8> {
        self.tiles.iter().filter(|tile| tile.role == role).map(|tile| tile.symbol).collect()
    }

    pub fn plainest(&self, role: Role) -> Option<u8> {
        self.tiles.iter().find(|tile| tile.role == role).map(|tile| tile.symbol)
    }

    /// The symbol of each marker that a board has, in the order of the tiles.
    pub fn markers(&self) -> impl Iterator<Item = u8> + use<> {
        let count = |tile: &Tile| if let Role::Marker(count) = tile.role { count } else { 0 };
        self.tiles.iter().flat_map(move |tile| std::iter::repeat_n(tile.symbol, count(tile)))
    }

    /// Whether this symbol is an end of the route.
    pub fn is_marker(&self, symbol: u8) -> bool {
        self.tile(symbol).is_some_and(Tile::is_marker)
    }
}

/// The boards that a puzzle's statement allows. Those are *legal*; solvers take all valid ones.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Constraints {
    /// The least width and height.
    pub smallest: Size,
    /// The greatest width and height: "the judge's size".
    pub largest: Size,
    /// Whether every board has a route.
    pub promises_route: bool,
    /// The time that a program has for one board.
    pub time_limit: Duration,
    /// The memory that it has, in MiB.
    pub memory_limit_mib: u64,
    /// Whether slower languages get more of both.
    pub has_language_allowances: bool,
}

/// Why a judge would never send a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// It is too small or too large.
    #[error("the board is {size}, and the judge's boards are from {smallest} to {largest}")]
    Size {
        /// The board's size.
        size: Size,
        /// The judge's least size.
        smallest: Size,
        /// The judge's greatest size.
        largest: Size,
    },
    /// It has no route, and the statement promises one.
    #[error("the board has no route, and the judge promises one")]
    NoRoute,
}

impl Constraints {
    /// Any board between two sizes, with one second and 256 MiB.
    pub const fn new(smallest: Size, largest: Size) -> Self {
        Self {
            smallest,
            largest,
            promises_route: false,
            time_limit: Duration::from_secs(1),
            memory_limit_mib: 256,
            has_language_allowances: false,
        }
    }

    /// The same constraints, with other limits for programs.
    pub const fn allowing(self, time_limit: Duration, memory_limit_mib: u64) -> Self {
        Self { time_limit, memory_limit_mib, ..self }
    }

    /// The same constraints, with more time and memory for Java, Python and JavaScript.
    pub const fn with_language_allowances(self) -> Self {
        Self { has_language_allowances: true, ..self }
    }

    /// The same constraints, allowing only boards that have a route.
    pub const fn promising_a_route(self) -> Self {
        Self { promises_route: true, ..self }
    }

    /// Checks that the judge could send a board of this size with this answer.
    pub fn check(&self, size: Size, answer: Answer) -> Result<(), Illegal> {
        let Self { smallest, largest, .. } = *self;
        if !smallest.fits_in(size) || !size.fits_in(largest) {
            Err(Illegal::Size { size, smallest, largest })
        } else if self.promises_route && answer == Answer::Unreachable {
            Err(Illegal::NoRoute)
        } else {
            Ok(())
        }
    }
}

/// The answer to a board. As text and in JSON it is a number, with `-1` for no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Answer {
    /// There is no route.
    Unreachable,
    /// The cost of the best route, in the puzzle's [parts](Spec::counting_in_parts) if it has any.
    Cost(u64),
}

impl From<u32> for Answer {
    fn from(cost: u32) -> Self {
        Self::Cost(cost.into())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable => f.pad("-1"),
            Self::Cost(cost) => cost.fmt(f),
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Unreachable => serializer.serialize_i64(-1),
            Self::Cost(cost) => serializer.serialize_u64(cost),
        }
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(u64::try_from(i128::deserialize(deserializer)?).map_or(Self::Unreachable, Self::Cost))
    }
}
