//! The next cells of a line as vectors, which show without a branch where the ice ends and what it
//! costs.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

/// The two ways along a line, as steps.
pub(super) const FORWARD: isize = 1;
pub(super) const BACKWARD: isize = -1;

/// The cells of one vector.
pub(super) const VECTOR: usize = 32;
/// The most cells of a lookahead.
const LONGEST: usize = u128::BITS as usize;

/// Of all symbols, only the digits have this bit.
const ICE_BIT: u8 = 0x20;

/// What to subtract from the symbols, so that some become their times and the others 0. The zeros
/// are in the middle third, and a slice that has one end of them picks the nearest cells.
static ZEROS: [u8; 3 * LONGEST] = {
    let mut zeros = [u8::MAX; _];
    let mut index = LONGEST;
    while index < 2 * LONGEST {
        zeros[index] = b'0';
        index += 1;
    }
    zeros
};

/// The cells next to an index, in one way, as `N` vectors.
pub(super) struct Lookahead<S: Simd, const N: usize, const WAY: isize>([u8x32<S>; N]);

impl<S: Simd, const N: usize, const WAY: isize> Lookahead<S, N, WAY> {
    const CELLS: usize = N * VECTOR;

    #[inline(always)]
    pub(super) fn from(simd: S, line: &[u8], index: usize) -> Self {
        let first = if WAY == FORWARD { index + 1 } else { index - Self::CELLS };
        let (cells, mut vectors) = (&line[first..first + Self::CELLS], [u8x32::splat(simd, 0); N]);
        for (vector, cells) in vectors.iter_mut().zip(cells.as_chunks().0) {
            *vector = u8x32::load_array_ref(simd, cells);
        }
        Self(vectors)
    }

    /// How many cells are ice before the first that is not.
    #[inline(always)]
    pub(super) fn ice(&self) -> usize {
        let mut others: u128 = 0;
        for (position, &vector) in self.0.iter().enumerate() {
            others |= u128::from((vector & ICE_BIT).simd_eq(0).to_bitmask()) << (position * VECTOR);
        }
        let cells = match (N, WAY) {
            (1, FORWARD) => (others as u32).trailing_zeros(),
            (1, _) => (others as u32).leading_zeros(),
            (_, FORWARD) => others.trailing_zeros(),
            (_, _) => others.leading_zeros(),
        };
        cells as usize
    }

    /// The time of the nearest cells, which must be ice.
    #[inline(always)]
    pub(super) fn time(&self, cells: usize) -> u32 {
        let simd = self.0[0].simd;
        let first =
            if WAY == FORWARD { 2 * LONGEST - cells } else { LONGEST - Self::CELLS + cells };
        let mut times = u8x32::splat(simd, 0);
        for (vector, zeros) in self.0.iter().zip(ZEROS[first..][..Self::CELLS].as_chunks().0) {
            times += vector.saturating_sub(u8x32::load_array_ref(simd, zeros));
        }
        // A lane holds at most eight cells, so it cannot overflow.
        let (low, high) = times.split();
        sum(low + high)
    }
}

#[inline(always)]
fn sum<S: Simd>(bytes: u8x16<S>) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = bytes.simd.level().as_sse2() {
        return sum_on_x86(sse2, bytes.to_array());
    }
    bytes.to_array().iter().map(|&byte| u32::from(byte)).sum()
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The compiler finds this instruction for one sum, but not for two side by side.
    #[inline(always)]
    fn sum_on_x86(sse2: Sse2, bytes: [u8; 16]) -> u32 {
        use std::arch::x86_64::{
            _mm_add_epi32, _mm_cvtsi128_si32, _mm_sad_epu8, _mm_setzero_si128, _mm_shuffle_epi32,
        };
        let halves = _mm_sad_epu8(u8x16::load_array(sse2, bytes).into(), _mm_setzero_si128());
        _mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_shuffle_epi32::<0b10>(halves))) as u32
    }
);
