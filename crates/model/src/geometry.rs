//! Places, directions, and the ways to turn a board over.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Size;

/// A cell's place, counted from zero at the top left. It is displayed counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pos {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Pos {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The next cell in a heading. Past the top or the left it wraps to a place on no board.
    pub const fn step(self, heading: Heading) -> Self {
        match heading {
            Heading::Up => Self::new(self.x, self.y.wrapping_sub(1)),
            Heading::Right => Self::new(self.x.wrapping_add(1), self.y),
            Heading::Down => Self::new(self.x, self.y.wrapping_add(1)),
            Heading::Left => Self::new(self.x.wrapping_sub(1), self.y),
        }
    }

    /// The heading that leads straight to another cell, if there is one.
    pub fn heading_to(self, other: Pos) -> Option<Heading> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match (other.x.cmp(&self.x), other.y.cmp(&self.y)) {
            (Equal, Less) => Some(Heading::Up),
            (Greater, Equal) => Some(Heading::Right),
            (Equal, Greater) => Some(Heading::Down),
            (Less, Equal) => Some(Heading::Left),
            _ => None,
        }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (self.y.wrapping_add(1), self.x.wrapping_add(1));
        write!(f, "row {row}, column {column}")
    }
}

/// One of the four directions. They are numbered clockwise, so `n ^ 1` and `n ^ 3` are the two
/// turns from heading `n`, and `n ^ 2` is its reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Heading {
    /// Towards the first row.
    Up,
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
}

impl Heading {
    /// All four, in the order of their numbers.
    pub const ALL: [Heading; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The opposite heading.
    pub const fn reverse(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The two headings at a right angle to this one.
    pub const fn turns(self) -> [Self; 2] {
        [Self::ALL[self as usize ^ 1], Self::ALL[self as usize ^ 3]]
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "right", "down", "left"][*self as usize])
    }
}

/// One of the eight directions of a walk. They are numbered clockwise, so the odd ones are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
    Left,
    UpLeft,
}

impl Direction {
    /// All eight, in the order of their numbers.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
    ];

    /// What one step adds to the column and to the row.
    #[inline]
    pub const fn delta(self) -> [isize; 2] {
        [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]][self as usize]
    }

    /// Whether a step changes both the column and the row.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The direction so many eighths of a circle further clockwise.
    #[inline]
    pub const fn turned(self, eighths: isize) -> Self {
        Self::ALL[(self as usize).wrapping_add_signed(eighths) % 8]
    }

    /// The next cell. Past the top or the left it wraps to a place on no board.
    #[inline]
    pub const fn step(self, from: Pos) -> Pos {
        let [across, down] = self.delta();
        Pos::new(from.x.wrapping_add_signed(across), from.y.wrapping_add_signed(down))
    }

    /// The direction that leads from one cell to another, if there is one.
    pub fn between(from: Pos, to: Pos) -> Option<Self> {
        let [across, down] = [from.x.abs_diff(to.x), from.y.abs_diff(to.y)];
        let delta = [to.x.cmp(&from.x) as isize, to.y.cmp(&from.y) as isize];
        let is_in_line = across == down || across.min(down) == 0;
        Self::ALL.into_iter().find(|direction| is_in_line && direction.delta() == delta)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];
        f.pad(names[*self as usize])
    }
}

/// One of the eight ways to lay a board down: flips first, then the transposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Left and right change places.
    pub flip_x: bool,
    /// Top and bottom change places.
    pub flip_y: bool,
    /// Rows become columns.
    pub transpose: bool,
}

impl Symmetry {
    /// How many there are.
    pub const COUNT: usize = 8;
    /// The board as it is.
    pub const IDENTITY: Self = Self::numbered(0);
    /// Rows become columns, and the top left corner stays where it is.
    pub const TRANSPOSE: Self = Self::numbered(4);
    /// Rows become columns, and the top left and bottom right corners change places.
    pub const ANTI_TRANSPOSE: Self = Self::numbered(7);

    /// The symmetry with this number. 0 changes nothing, 1 to 3 flip, and 4 to 7 also transpose.
    pub const fn numbered(number: usize) -> Self {
        Self { flip_x: number & 1 != 0, flip_y: number & 2 != 0, transpose: number & 4 != 0 }
    }

    /// Where a cell of a board of this size ends up.
    pub const fn apply(self, pos: Pos, size: Size) -> Pos {
        let x = if self.flip_x { size.width - 1 - pos.x } else { pos.x };
        let y = if self.flip_y { size.height - 1 - pos.y } else { pos.y };
        if self.transpose { Pos::new(y, x) } else { Pos::new(x, y) }
    }
}
