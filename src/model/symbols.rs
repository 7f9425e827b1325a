//! Finding the few unusual cells of a grid, 64 cells at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use super::{BoardError, Grid, Pos};

const CHUNK: usize = 64;

type Visit<'a> = &'a mut dyn FnMut(Pos) -> Result<(), BoardError>;

/// A set of ASCII symbols: for each low half of a byte, a bit for each high half. A vector can
/// look up a table of 16 bytes in one instruction.
pub(super) struct SymbolSet([u8; 16]);

impl SymbolSet {
    pub(super) fn of(symbols: impl Iterator<Item = u8>) -> Self {
        let mut table = [0; 16];
        for symbol in symbols.filter(u8::is_ascii) {
            table[usize::from(symbol & 15)] |= 1 << (symbol >> 4);
        }
        Self(table)
    }

    /// Visits each cell whose symbol is not in the set, in reading order, until a visit fails.
    pub(super) fn for_each_other(&self, grid: &Grid, visit: Visit<'_>) -> Result<(), BoardError> {
        dispatch!(Level::new(), simd => self.search(simd, grid, visit))
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, grid: &Grid, visit: Visit<'_>) -> Result<(), BoardError> {
        let table = |bytes: [u8; 16]| u8x64::block_splat(u8x16::load_array(simd, bytes));
        let (by_low, by_high) =
            (table(self.0), table([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]));
        let size = grid.size();
        for y in 0..size.height {
            // The last chunk reaches past the row, which the grid's margin allows.
            let chunks = grid.framed()[grid.cell(Pos::new(0, y))..].as_chunks::<CHUNK>().0;
            for (chunk, left) in chunks.iter().zip((0..size.width).step_by(CHUNK)) {
                let symbols = u8x64::load_array_ref(simd, chunk);
                let matches = by_low.swizzle_dyn_within_blocks(symbols & 15)
                    & by_high.swizzle_dyn_within_blocks(symbols >> 4);
                let in_row = u64::MAX >> CHUNK.saturating_sub(size.width - left);
                let mut others = matches.simd_eq(0).to_bitmask() & in_row;
                while others != 0 {
                    visit(Pos::new(left + others.trailing_zeros() as usize, y))?;
                    others &= others - 1;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Size, every_level};

    #[test]
    fn every_back_end_finds_exactly_the_other_bytes() {
        let set = SymbolSet::of(b"09R.*".iter().copied());
        for (level, width) in
            every_level().into_iter().flat_map(|level| (1..=130).map(move |width| (level, width)))
        {
            let grid = Grid::from_fn(Size::new(width, 256), |pos| (pos.x * 7 + pos.y) as u8);
            let mut found = Vec::new();
            let mut visit = |pos| {
                found.push(pos);
                Ok(())
            };
            dispatch!(level, simd => set.search(simd, &grid, &mut visit)).unwrap();
            let others = grid.positions().filter(|&pos| !b"09R.*".contains(&grid[pos]));
            assert!(others.eq(found), "{level:?} {width}");
        }
    }
}
