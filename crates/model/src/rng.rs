//! Random numbers that are the same for ever, on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use super::{Pos, Size};

/// The generator behind every seeded board.
///
/// It draws nothing but 64-bit words from ChaCha8 and derives the rest itself, because the
/// samplers of `rand` may change their values between versions.
///
/// ```
/// use slidebench::model::Rng;
///
/// let roll = || Rng::keyed(["my", "dice"], [0, 7]).between(1, 6);
/// assert_eq!(roll(), roll());
/// ```
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The stream that two names and two numbers select. The 32-byte key is four little-endian
    /// words: the 64-bit FNV-1a hash of each name, then each number.
    pub fn keyed(names: [&str; 2], numbers: [u64; 2]) -> Self {
        let [first, second] = names.map(|name| stable_hash(name.as_bytes()));
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip([first, second, numbers[0], numbers[1]]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number below `bound`: the high word of one draw times `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from `low` to `high`, both included.
    #[inline]
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// True in `percent` of 100 draws.
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    #[inline]
    pub fn pos_in(&mut self, size: Size) -> Pos {
        Pos::new(self.below(size.width), self.below(size.height))
    }

    /// One of the items.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// The 64-bit FNV-1a hash, which unlike the standard library's is the same in every release.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3)
    })
}
