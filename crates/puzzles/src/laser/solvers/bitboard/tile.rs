//! One square of the board, with what the search knows of it.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::beams::{IS_FREE, LIT};
use super::square::{Rows, SIDE};
use super::{ACROSS, DOWN};
use slidebench_model::{Grid, Pos, Probe};

/// The sets of seeds in a tile: three for each end.
pub(super) const SETS: usize = 6;

/// The set that has one end's seeds for an axis and a level. A level lights the rows first, which
/// seeds the next level's columns while its own still wait. So the columns have two sets in turn.
#[inline(always)]
pub(super) fn set(end: usize, axis: usize, mirrors: u32) -> usize {
    3 * end + if axis == ACROSS { 0 } else { 1 + mirrors as usize % 2 }
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Tile {
    /// For each axis, the walls and the cells whose run along it is lit. It has none until it is packed.
    pub(super) closed: [Rows; 2],
    /// The cells to send a beam from.
    pub(super) seeds: [Rows; SETS],
}

impl Tile {
    /// Sets the closed cells from the bytes of a board, with any marks that single beams have left.
    #[inline(never)]
    pub(super) fn pack<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        cells: &[u8],
        corner: Pos,
        probe: &mut impl Probe,
    ) {
        let (first, stride) = (grid.cell(corner), grid.stride());
        let width = SIDE.min(grid.size().width - corner.x);
        // The grid ends in cells of the frame, which stand in for all the rows below it.
        let last = cells.len().checked_sub(SIDE).expect("a grid has a margin");
        let off_the_board = (u32::MAX << width) as u16;
        simd.vectorize(
            #[inline(always)]
            || {
                for y in (0..SIDE).step_by(2) {
                    let upper =
                        u8x16::from_slice(simd, &cells[last.min(first + y * stride)..][..SIDE]);
                    let lower = u8x16::from_slice(
                        simd,
                        &cells[last.min(first + (y + 1) * stride)..][..SIDE],
                    );
                    for axis in [ACROSS, DOWN] {
                        let is_open =
                            (upper.combine(lower) & (IS_FREE | LIT[axis])).simd_eq(IS_FREE);
                        let closed = !is_open.to_bitmask();
                        self.closed[axis][y] = closed as u16 | off_the_board;
                        self.closed[axis][y + 1] = (closed >> SIDE) as u16 | off_the_board;
                    }
                }
            },
        );
        for y in 0..SIDE.min(grid.size().height - corner.y) {
            probe.scan_line(first + y * stride, 1, width);
        }
    }
}

/// Visits some cells of the tile at `corner`, by their indices in [`Grid::framed`].
#[inline(always)]
pub(super) fn for_each_cell(grid: &Grid, corner: Pos, cells: Rows, mut visit: impl FnMut(usize)) {
    for (y, mut row) in (corner.y..).zip(cells) {
        while row != 0 {
            visit(grid.cell(Pos::new(corner.x + row.trailing_zeros() as usize, y)));
            row &= row - 1;
        }
    }
}
