//! Finding the few unusual cells of a grid, 64 cells at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x64};

use super::{Grid, Pos};

const CHUNK: usize = 64;
/// The cells between two branches.
const BLOCK: usize = 16 * CHUNK;

type Visit<'a, E> = &'a mut dyn FnMut(Pos) -> Result<(), E>;

/// A set of ASCII symbols: for each low half of a byte, a bit for each high half. A vector can
/// look up a table of 16 bytes in one instruction.
pub struct SymbolSet([u8; 16]);

impl SymbolSet {
    pub fn of(symbols: impl Iterator<Item = u8>) -> Self {
        let mut table = [0; 16];
        for symbol in symbols.filter(|&symbol| symbol.is_ascii() && symbol != Grid::EDGE) {
            table[usize::from(symbol & 15)] |= 1 << (symbol >> 4);
        }
        Self(table)
    }

    /// Visits each cell whose symbol is not in the set, in reading order, until a visit fails.
    pub(crate) fn for_each_other<E>(&self, grid: &Grid, visit: Visit<'_, E>) -> Result<(), E> {
        dispatch!(Level::new(), simd => self.search(simd, grid, visit))
    }

    #[inline(always)]
    fn search<S: Simd, E>(&self, simd: S, grid: &Grid, visit: Visit<'_, E>) -> Result<(), E> {
        let table = |bytes: [u8; 16]| u8x64::block_splat(u8x16::load_array(simd, bytes));
        let (by_low, by_high) =
            (table(self.0), table([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]));
        let body = grid.body();
        let symbols = &grid.framed()[body.start..];
        // The usual block has nothing unusual but the ends of rows, and counting those is enough.
        let mut next_row_end = grid.size().width;
        for first in (0..body.len()).step_by(BLOCK) {
            let mut row_ends = 0;
            while next_row_end < first + BLOCK {
                (row_ends, next_row_end) = (row_ends + 1, next_row_end + grid.stride());
            }
            if let Some(block) = symbols[..body.len()].get(first..first + BLOCK) {
                let mut others = 0;
                for chunk in block.as_chunks().0 {
                    others += others_in(simd, chunk, by_low, by_high).count_ones();
                }
                if others == row_ends {
                    continue;
                }
            }
            let chunks = symbols[first..].as_chunks().0.iter().take(BLOCK / CHUNK);
            for (chunk, first) in chunks.zip((body.start + first..).step_by(CHUNK)) {
                let mut others = others_in(simd, chunk, by_low, by_high);
                while others != 0 {
                    let pos = grid.pos(first + others.trailing_zeros() as usize);
                    if grid.contains(pos) {
                        visit(pos)?;
                    }
                    others &= others - 1;
                }
            }
        }
        Ok(())
    }
}

/// A bit for each cell that is not in the set. As a closure it might not be inlined, and would then
/// be compiled without the vector instructions.
#[inline(always)]
fn others_in<S: Simd>(simd: S, chunk: &[u8; CHUNK], by_low: u8x64<S>, by_high: u8x64<S>) -> u64 {
    let symbols = u8x64::load_array_ref(simd, chunk);
    let by_halves = by_low.swizzle_dyn_within_blocks(symbols & 15)
        & by_high.swizzle_dyn_within_blocks(symbols >> 4);
    by_halves.simd_eq(0).to_bitmask()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Size, every_level};

    #[test]
    fn every_back_end_finds_exactly_the_other_bytes() {
        let set = SymbolSet::of(b"09R.*".iter().copied());
        for (level, width) in
            every_level().into_iter().flat_map(|level| (1..=130).map(move |width| (level, width)))
        {
            let grid = Grid::from_fn(Size::new(width, 356), |pos| {
                if pos.y > 99 || pos.x + 1 == pos.y { (pos.x * 7 + pos.y) as u8 } else { b'R' }
            });
            let mut found = Vec::new();
            let mut visit = |pos| {
                found.push(pos);
                Ok(())
            };
            dispatch!(level, simd => set.search::<_, ()>(simd, &grid, &mut visit)).unwrap();
            let others = grid.positions().filter(|&pos| !b"09R.*".contains(&grid[pos]));
            assert!(others.eq(found), "{level:?} {width}");
        }
    }
}
