//! The board twice in one buffer, row by row and then column by column, so that a slide in any
//! direction reads consecutive bytes.
//!
//! Ice is stored as its time, so that bytes can be summed as they are. Everything else has its top
//! bit set, which is the bit that a vector hands over as a mask.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::ACROSS;
use crate::model::{Grid, Pos};

/// The side of the squares that are transposed in registers.
const SQUARE: usize = 16;
/// Room for a vector load past the last column.
const MARGIN: usize = 64;

/// How a cell that ends a slide is stored.
pub(super) const fn blocker(symbol: u8) -> u8 {
    symbol | 0x80
}

/// A view of the buffer, small enough to live in registers.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    /// The rows have the layout of [`Grid::framed`], so an index among them is a cell's.
    pub(super) cells: &'a [u8],
    first_row: usize,
    row_stride: usize,
    /// 2^64 over the stride of the rows, so that a multiplication can stand in for a division.
    reciprocal: u64,
    first_column: usize,
    column_stride: usize,
}

impl<'a> Lines<'a> {
    /// Fills an empty buffer with the lines of a grid.
    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, grid: &Grid, buffer: &'a mut Vec<u8>) -> Self {
        let (size, first_column) = (grid.size(), grid.framed().len());
        // Each column ends in at least one cell of the frame.
        let (strips, squares) = (size.width.div_ceil(SQUARE), (size.height + 1).div_ceil(SQUARE));
        let column_stride = squares * SQUARE;
        *buffer = vec![0; first_column + strips * SQUARE * column_stride + MARGIN];
        let (rows, columns) = buffer.split_at_mut(first_column);
        for (cell, &symbol) in rows.iter_mut().zip(grid.framed()) {
            let digit = symbol.wrapping_sub(b'0');
            *cell = if digit <= 9 { digit } else { blocker(symbol) };
        }
        let columns = columns.as_chunks_mut::<SQUARE>().0;
        for square in 0..squares {
            // Past the last row, the frame below it stands in.
            let lines: [&[[u8; SQUARE]]; SQUARE] = std::array::from_fn(|line| {
                let y = (square * SQUARE + line).min(size.height);
                &rows[grid.cell(Pos::new(0, y))..].as_chunks().0[..strips]
            });
            for strip in 0..strips {
                let mut cells = [u8x16::splat(simd, 0); SQUARE];
                for (cells, line) in cells.iter_mut().zip(lines) {
                    *cells = u8x16::load_array_ref(simd, &line[strip]);
                }
                for (x, column) in transposed(cells).iter().enumerate() {
                    columns[(strip * SQUARE + x) * squares + square] = column.to_array();
                }
            }
        }
        let (first_row, row_stride) = (grid.body().start, grid.stride());
        let reciprocal = u64::MAX / row_stride as u64 + 1;
        Self { cells: buffer, first_row, row_stride, reciprocal, first_column, column_stride }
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

    /// The cell at an index of either copy.
    pub(super) fn cell_at(self, index: usize) -> usize {
        let Some(offset) = index.checked_sub(self.first_column) else { return index };
        self.first_row + offset % self.column_stride * self.row_stride + offset / self.column_stride
    }
}

/// Shuffling the upper half of the lines into the lower, as with a pack of cards, moves one bit of
/// each cell's row number into its column number. Four shuffles exchange them all.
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
