//! An area of the board twice in one buffer, row by row and then column by column, so that a slide
//! in any direction reads consecutive bytes.
//!
//! Ice is stored as its time, so that bytes can be summed as they are. Everything else has its top
//! bit set, since that is the bit that a vector's bit mask is made from.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::ACROSS;
use super::area::Area;
use crate::ice::MOST_TIME;
use slidebench_model::{Grid, Pos, Probe, Size, Stopped};

/// The side of the squares that are transposed in registers.
const SQUARE: usize = 16;
/// The cells of one vector, and so the room that a load needs at each end of the buffer.
pub(super) const VECTOR: usize = 64;

/// How a cell that ends a slide is stored.
pub(super) const fn blocker(symbol: u8) -> u8 {
    symbol | 0x80
}

/// The symbols from an index of [`Grid::framed`] on, as they are stored here.
#[inline(always)]
pub(super) fn stored<S: Simd>(simd: S, grid: &Grid, first: usize) -> u8x64<S> {
    let symbols = u8x64::from_slice(simd, &grid.framed()[first..first + VECTOR]);
    let digits = symbols - b'0';
    digits.simd_le(MOST_TIME as u8).select(digits, symbols | blocker(0))
}

/// A view of the buffer, small enough to live in registers.
///
/// A *cell* is here an index among the rows, which have a frame like those of a [`Grid`].
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub(super) cells: &'a [u8],
    pub(super) size: Size,
    first_row: usize,
    row_stride: usize,
    /// 2^64 over the stride of the rows, so that a multiplication can stand in for a division.
    reciprocal: u64,
    first_column: usize,
    column_stride: usize,
    grid: &'a Grid,
    corner: Pos,
}

impl<'a> Lines<'a> {
    /// Fills an empty buffer with the lines of an area.
    #[inline(always)]
    pub(super) fn of<S: Simd, M: Probe>(
        simd: S,
        grid: &'a Grid,
        Area { corner, size: Size { width, height } }: Area,
        buffer: &'a mut Vec<u8>,
        probe: &mut M,
    ) -> Result<Self, Stopped> {
        let row_stride = width + 1;
        let first_row = VECTOR + row_stride;
        // Each column ends in at least one cell of the frame.
        let (strips, squares) = (width.div_ceil(SQUARE), (height + 1).div_ceil(SQUARE));
        let column_stride = squares * SQUARE;
        let first_column = first_row + column_stride * row_stride + VECTOR;
        *buffer =
            vec![blocker(Grid::EDGE); first_column + strips * SQUARE * column_stride + VECTOR];
        let (rows, columns) = buffer.split_at_mut(first_column);
        for y in 0..height {
            let source = grid.cell(Pos::new(corner.x, corner.y + y));
            let row = &mut rows[first_row + y * row_stride..];
            for x in (0..width).step_by(VECTOR) {
                row[x..x + VECTOR].copy_from_slice(&stored(simd, grid, source + x).to_array());
            }
            row[width..width + VECTOR].fill(blocker(Grid::EDGE));
            if M::ON {
                (source..source + width).for_each(|cell| probe.scan(cell));
            }
        }
        probe.check()?;

        // Strip by strip, so that each column is written from top to bottom.
        let strips_of_columns = columns.chunks_exact_mut(SQUARE * column_stride).take(strips);
        for (strip, columns) in strips_of_columns.enumerate() {
            let (columns, top) = (columns.as_chunks_mut::<SQUARE>().0, first_row + strip * SQUARE);
            for square in 0..squares {
                let rows = &rows[top + square * SQUARE * row_stride..]
                    [..(SQUARE - 1) * row_stride + SQUARE];
                let mut cells = [u8x16::splat(simd, 0); SQUARE];
                for (y, cells) in cells.iter_mut().enumerate() {
                    *cells = u8x16::from_slice(simd, &rows[y * row_stride..][..SQUARE]);
                }
                for (x, column) in transposed(cells).iter().enumerate() {
                    columns[x * squares + square] = column.to_array();
                }
            }
        }
        let reciprocal = u64::MAX / row_stride as u64 + 1;
        Ok(Self {
            cells: buffer,
            size: Size::new(width, height),
            first_row,
            row_stride,
            reciprocal,
            first_column,
            column_stride,
            grid,
            corner,
        })
    }

    /// Whether nine slides in ten end within 32 cells, to judge by a sample of the rows. That holds
    /// if more than one cell in 14 ends a slide.
    #[inline(always)]
    pub(super) fn are_slides_short(self) -> bool {
        let middle = self.first_row + self.size.height * self.row_stride / 2;
        let sample = &self.cells[middle.saturating_sub(512)..self.first_column.min(middle + 512)];
        let blockers: u16 = sample.iter().map(|&cell| u16::from(cell >> 7)).sum();
        usize::from(blockers) * 14 > sample.len()
    }

    /// Every cell is below this.
    pub(super) fn cell_bound(self) -> usize {
        self.first_column
    }

    /// The cell at a place of the board, which must be in the area.
    pub(super) fn cell(self, pos: Pos) -> usize {
        self.first_row + (pos.y - self.corner.y) * self.row_stride + pos.x - self.corner.x
    }

    /// What one step along an axis adds to a cell.
    #[inline(always)]
    pub(super) fn step<const AXIS: usize>(self) -> isize {
        if AXIS == ACROSS { 1 } else { self.row_stride as isize }
    }

    /// The index of a cell in its line along an axis.
    #[inline(always)]
    pub(super) fn index<const AXIS: usize>(self, cell: usize) -> usize {
        if AXIS == ACROSS {
            return cell;
        }
        let offset = cell - self.first_row;
        let y = ((offset as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        self.first_column + (offset - y * self.row_stride) * self.column_stride + y
    }

    /// Tells the probe of a look at an index of either copy.
    #[inline(always)]
    pub(super) fn scan<M: Probe>(self, index: usize, probe: &mut M) {
        if M::ON {
            probe.scan(self.in_grid(index));
        }
    }

    /// Tells the probe that a cell is expanded.
    #[inline(always)]
    pub(super) fn expand<M: Probe>(self, cell: usize, probe: &mut M) -> Result<(), Stopped> {
        if M::ON { probe.expand(self.in_grid(cell)) } else { Ok(()) }
    }

    /// Converts an index of either copy to one in [`Grid::framed`]. Every cell of the frame gives
    /// 0.
    #[inline]
    fn in_grid(self, index: usize) -> usize {
        let (x, y) = match index.checked_sub(self.first_column) {
            _ if self.cells[index] == blocker(Grid::EDGE) => return 0,
            Some(offset) => (offset / self.column_stride, offset % self.column_stride),
            None => (
                (index - self.first_row) % self.row_stride,
                (index - self.first_row) / self.row_stride,
            ),
        };
        self.grid.cell(Pos::new(self.corner.x + x, self.corner.y + y))
    }

    /// The place on the board of a cell.
    pub(super) fn pos(self, cell: usize) -> Pos {
        self.grid.pos(self.in_grid(cell))
    }
}

/// Interleaving the upper half of the lines with the lower half moves one bit of each cell's row
/// number into its column number. Doing it four times exchanges the two numbers.
#[inline(always)]
fn transposed<S: Simd>(mut square: [u8x16<S>; SQUARE]) -> [u8x16<S>; SQUARE] {
    for _ in 0..SQUARE.ilog2() {
        let before = square;
        for line in 0..SQUARE / 2 {
            (square[2 * line], square[2 * line + 1]) =
                before[line].interleave(before[line + SQUARE / 2]);
        }
    }
    square
}
