//! A rectangle of cells inside a frame of sentinels.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use super::{Heading, Pos, Size, Symmetry};

/// A rectangle of cells, each the ASCII symbol that a board file has for it.
///
/// The cells are stored as a file stores them, with a line feed after each row, and there are
/// more line feeds above and below. So every cell has four neighbours in [`Grid::framed`], and a
/// walk needs no test of its coordinates: it ends on [`Grid::EDGE`].
///
/// It is displayed as a board file.
///
/// ```
/// use slidebench::model::{Grid, Heading, Pos, Size, Symmetry};
///
/// let mut grid = Grid::filled(Size::new(3, 2), b'.');
/// grid[Pos::new(2, 0)] = b'*';
/// assert_eq!(grid.turned(Symmetry::numbered(1)).to_string(), "3 2\n*..\n...\n");
///
/// let (corner, steps) = (grid.cell(Pos::new(2, 0)), grid.steps());
/// let next = |way: Heading| grid.framed()[corner.wrapping_add_signed(steps[way as usize])];
/// assert_eq!([next(Heading::Left), next(Heading::Right)], [b'.', Grid::EDGE]);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    framed: Vec<u8>,
}

/// Stores a grid as the list of its rows.
pub mod as_rows {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Grid, Size};

    pub fn serialize<S: Serializer>(grid: &Grid, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq((0..grid.size.height).map(|y| String::from_utf8_lossy(grid.row(y))))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Grid, D::Error> {
        let rows: Vec<String> = Vec::deserialize(from)?;
        let size = Size::new(rows.first().map_or(0, String::len), rows.len());
        let size = size.checked().map_err(Error::custom)?;
        if rows.iter().any(|row| row.len() != size.width) {
            return Err(Error::custom("the rows of a board are not equally long"));
        }
        Ok(Grid::from_fn(size, |pos| rows[pos.y].as_bytes()[pos.x]))
    }
}

impl Grid {
    /// The byte that surrounds the cells in [`Grid::framed`].
    pub const EDGE: u8 = b'\n';
    /// Spare bytes before and after the frame, so that a vector load at any cell stays in bounds.
    const MARGIN: usize = 64;

    /// A grid with the same symbol in every cell.
    ///
    /// # Panics
    /// If the size fails [`Size::checked`].
    pub fn filled(size: Size, symbol: u8) -> Self {
        let mut row = vec![symbol; size.checked().expect("a size within the limits").width];
        row.push(Self::EDGE);
        Self::framing(size, |framed| (0..size.height).for_each(|_| framed.extend(&row)))
    }

    /// A grid whose cells come from a function, which is called in reading order.
    ///
    /// # Panics
    /// If the size fails [`Size::checked`].
    pub fn from_fn(size: Size, mut symbol_at: impl FnMut(Pos) -> u8) -> Self {
        Self::framing(size.checked().expect("a size within the limits"), |framed| {
            for y in 0..size.height {
                framed.extend((0..size.width).map(|x| symbol_at(Pos::new(x, y))));
                framed.push(Self::EDGE);
            }
        })
    }

    /// Builds the frame around the rows that `append_rows` adds, each with its line feed.
    pub(crate) fn framing(size: Size, append_rows: impl FnOnce(&mut Vec<u8>)) -> Self {
        let stride = size.width + 1;
        let border = stride + Self::MARGIN;
        let len = stride * size.height + 2 * border;
        let mut framed = Vec::with_capacity(len);
        framed.resize(border, Self::EDGE);
        append_rows(&mut framed);
        debug_assert_eq!(framed.len(), len - border);
        framed.resize(len, Self::EDGE);
        Self { size, framed }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The symbol in a cell, or `None` off the board.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u8> {
        self.contains(pos).then(|| self.framed[self.cell(pos)])
    }

    /// Whether a place is on the board.
    pub fn contains(&self, pos: Pos) -> bool {
        pos.x < self.size.width && pos.y < self.size.height
    }

    /// The symbols of one row.
    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.framed[self.cell(Pos::new(0, y))..][..self.size.width]
    }

    /// Every place, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    /// The cells with their frame. Solvers and probes name a cell by its index in this slice.
    #[inline]
    pub fn framed(&self) -> &[u8] {
        &self.framed
    }

    /// The indices of all rows in [`Grid::framed`], with the sentinel after each.
    #[inline]
    pub fn body(&self) -> Range<usize> {
        self.cell(Pos::new(0, 0))..self.cell(Pos::new(0, self.size.height))
    }

    /// The distance in [`Grid::framed`] from a cell to the one below it.
    #[inline]
    pub fn stride(&self) -> usize {
        self.size.width + 1
    }

    /// What to add to a cell's index for one step in each of [`Heading::ALL`].
    #[inline]
    pub fn steps(&self) -> [isize; Heading::ALL.len()] {
        let stride = self.stride() as isize;
        [-stride, 1, stride, -1]
    }

    /// The index of a place in [`Grid::framed`].
    #[inline]
    pub fn cell(&self, pos: Pos) -> usize {
        Self::MARGIN + (pos.y + 1) * self.stride() + pos.x
    }

    /// The place of an index in [`Grid::framed`].
    #[inline]
    pub fn pos(&self, cell: usize) -> Pos {
        let offset = cell.wrapping_sub(Self::MARGIN + self.stride());
        Pos::new(offset % self.stride(), offset / self.stride())
    }

    /// The cells from one corner to another, both included.
    pub fn cropped(&self, corner: Pos, far: Pos) -> Grid {
        let size = Size::new(far.x + 1 - corner.x, far.y + 1 - corner.y);
        Grid::from_fn(size, |pos| self[Pos::new(corner.x + pos.x, corner.y + pos.y)])
    }

    /// This grid flipped or transposed.
    pub fn turned(&self, symmetry: Symmetry) -> Grid {
        let Size { width, height } = self.size;
        let size = if symmetry.transpose { Size::new(height, width) } else { self.size };
        let mut turned = Grid::filled(size, 0);
        for pos in self.positions() {
            turned[symmetry.apply(pos, self.size)] = self[pos];
        }
        turned
    }
}

impl Index<Pos> for Grid {
    type Output = u8;

    #[inline]
    fn index(&self, pos: Pos) -> &u8 {
        assert!(self.contains(pos), "{pos} is off the board");
        &self.framed[self.cell(pos)]
    }
}

impl IndexMut<Pos> for Grid {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut u8 {
        assert!(self.contains(pos), "{pos} is off the board");
        let cell = self.cell(pos);
        &mut self.framed[cell]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.size.width, self.size.height)?;
        f.write_str(&String::from_utf8_lossy(&self.framed[self.body()]))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters() -> Grid {
        Grid::from_fn(Size::new(3, 2), |pos| b'a' + (pos.y * 3 + pos.x) as u8)
    }

    #[test]
    fn a_step_by_index_is_a_step_by_place() {
        let grid = letters();
        for pos in grid.positions() {
            assert_eq!(grid.pos(grid.cell(pos)), pos);
            for (heading, step) in Heading::ALL.into_iter().zip(grid.steps()) {
                let neighbour = grid.framed()[grid.cell(pos).wrapping_add_signed(step)];
                assert_eq!(neighbour, grid.get(pos.step(heading)).unwrap_or(Grid::EDGE));
            }
        }
    }

    #[test]
    fn flips_and_transposes() {
        let turned = |number| letters().turned(Symmetry::numbered(number)).to_string();
        assert_eq!(turned(0), "3 2\nabc\ndef\n");
        assert_eq!(turned(1), "3 2\ncba\nfed\n");
        assert_eq!(turned(2), "3 2\ndef\nabc\n");
        assert_eq!(turned(4), "2 3\nad\nbe\ncf\n");
    }
}
