//! A transposed copy of the board, so that a slide up or down also reads consecutive bytes.
//!
//! It is filled in tile by tile. A cell that is not there yet ends a slide as a rock does, so a
//! slide needs no test for it, and a search copies only the tiles that it enters.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use slidebench_model::{Grid, Pos, Probe};

/// Stands for a cell that has not been copied.
pub(super) const MISSING: u8 = 0;

/// The side of the squares that are transposed in registers.
const SQUARE: usize = 16;
/// A tile is one square wide, and this many cells high.
const TILE: usize = 64;
/// The room that the longest lookahead needs at each end.
const MARGIN: usize = 144;

pub(super) struct Columns<'a> {
    grid: &'a Grid,
    /// Column after column, each with at least one cell of the frame at its end. It is empty
    /// until [`Columns::reserve`].
    pub(super) cells: Vec<u8>,
    pub(super) layout: Layout,
}

/// Where the cells of the grid are among the columns.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    first_cell: usize,
    row_stride: usize,
    /// 2^64 over the stride of the rows, so that a multiplication can stand in for a division.
    reciprocal: u64,
    column_stride: usize,
}

impl Layout {
    /// The index among the columns of an index in [`Grid::framed`].
    #[inline(always)]
    pub(super) fn index(self, cell: usize) -> usize {
        let offset = cell - self.first_cell;
        let y = ((offset as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        MARGIN + (offset - y * self.row_stride) * self.column_stride + y
    }
}

impl<'a> Columns<'a> {
    #[inline(always)]
    pub(super) fn of(grid: &'a Grid) -> Self {
        let layout = Layout {
            first_cell: grid.body().start,
            row_stride: grid.stride(),
            reciprocal: u64::MAX / grid.stride() as u64 + 1,
            column_stride: (grid.size().height + 1).next_multiple_of(SQUARE),
        };
        Self { grid, cells: Vec::new(), layout }
    }

    /// Makes room for the copy, unless there is some.
    #[inline(always)]
    pub(super) fn reserve(&mut self) {
        if self.cells.is_empty() {
            let columns = self.grid.size().width.next_multiple_of(SQUARE);
            self.cells = vec![MISSING; columns * self.layout.column_stride + 2 * MARGIN];
            self.cells[..MARGIN].fill(Grid::EDGE);
        }
    }

    /// Copies the tile that an index lies in.
    #[inline(always)]
    pub(super) fn copy_tile<S: Simd>(&mut self, simd: S, index: usize, probe: &mut impl Probe) {
        let (offset, stride) = (index - MARGIN, self.layout.column_stride);
        let (left, top) = (offset / stride / SQUARE * SQUARE, offset % stride / TILE * TILE);
        apart!(simd, self.copy(simd, left, top..stride.min(top + TILE), probe));
    }

    /// Copies every tile, which spares a long search the slides that run into a missing one.
    #[inline(always)]
    pub(super) fn copy_all<S: Simd>(&mut self, simd: S, probe: &mut impl Probe) {
        self.reserve();
        let stride = self.layout.column_stride;
        for top in (0..stride).step_by(TILE) {
            for left in (0..self.grid.size().width).step_by(SQUARE) {
                self.copy_tile(simd, MARGIN + left * stride + top, probe);
            }
        }
    }

    /// Copies some rows of the strip that begins at the column `left`.
    #[inline(always)]
    fn copy<S: Simd>(&mut self, simd: S, left: usize, rows: Range<usize>, probe: &mut impl Probe) {
        let (grid, Layout { row_stride, column_stride, .. }) = (self.grid, self.layout);
        let strip = &mut self.cells[MARGIN + left * column_stride..][..SQUARE * column_stride];
        // The grid ends in cells of the frame, which stand in for all the rows below it.
        let (cells, last) =
            (grid.framed(), grid.framed().len().checked_sub(SQUARE).expect("a grid has a margin"));
        for top in rows.step_by(SQUARE) {
            let (mut first, mut square) =
                (grid.cell(Pos::new(left, top)), [u8x16::splat(simd, 0); SQUARE]);
            for row in &mut square {
                *row = u8x16::from_slice(simd, &cells[first.min(last)..][..SQUARE]);
                if first < grid.body().end {
                    probe.scan_line(first, 1, SQUARE.min(grid.size().width - left));
                }
                first += row_stride;
            }
            let mut first = top;
            for column in &transposed(square) {
                strip[first..first + SQUARE].copy_from_slice(&column.to_array());
                first += column_stride;
            }
        }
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
