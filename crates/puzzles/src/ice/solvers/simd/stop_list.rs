//! Unsorted lists of stops, which are filled and split without branches.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

/// The stops that are split at a time.
const LANES: usize = 4;

/// A cell and the time at which it was reached, in one word that sorts by the time.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stop(u64);

impl Stop {
    #[inline(always)]
    pub(super) fn new(time: u32, cell: usize) -> Self {
        Self(u64::from(time) << 32 | cell as u64)
    }

    #[inline(always)]
    pub(super) fn time(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.0 as u32 as usize
    }

    /// The stop that lies `time` later and `offset` cells further on.
    #[inline(always)]
    pub(super) fn moved(self, time: u32, offset: isize) -> Self {
        Self((self.0 + (u64::from(time) << 32)).wrapping_add_signed(offset as i64))
    }
}

/// A list with spare slots, so that a stop can be written first and kept or not afterwards.
#[derive(Default)]
pub(super) struct StopList {
    slots: Vec<Stop>,
    len: usize,
}

impl StopList {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Empties the list, and returns what it held.
    #[inline(always)]
    pub(super) fn take(&mut self) -> &mut [Stop] {
        &mut self.slots[..std::mem::take(&mut self.len)]
    }

    /// Slots past the end, of which [`StopList::keep`] then takes the first few.
    #[inline(always)]
    pub(super) fn spare(&mut self, count: usize) -> &mut [Stop] {
        if self.slots.len() < self.len + count {
            self.grow(count);
        }
        &mut self.slots[self.len..][..count]
    }

    #[inline(always)]
    pub(super) fn stops(&self) -> &[Stop] {
        &self.slots[..self.len]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.slots.resize(2 * (self.len + count).max(32), Stop::default());
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, count: usize) {
        self.len += count;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Stop> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    #[inline(always)]
    pub(super) fn push(&mut self, stop: Stop) {
        if self.len >= self.slots.len() {
            self.grow(1);
        }
        self.slots[self.len] = stop;
        self.len += 1;
    }
}

/// Moves the stops before a horizon from a list to `early`, and the others to `later`.
#[inline(always)]
pub(super) fn split<S: Simd>(
    simd: S,
    list: &mut StopList,
    horizon: u32,
    early: &mut StopList,
    later: &mut StopList,
) {
    let (len, bound) = (list.len, Stop::new(horizon, 0));
    if len == 0 {
        return;
    }
    // The last vector is filled up with stops that are never early, and that nobody keeps.
    let padded = len.next_multiple_of(LANES);
    list.spare(LANES).fill(Stop(u64::MAX));
    list.keep(padded - len);
    let (to_early, to_later) = (early.spare(padded), later.spare(padded));
    let mut kept = 0;
    for (done, chunk) in (0..).step_by(LANES).zip(list.take().as_chunks::<LANES>().0) {
        let stops = u64x4::load_array(simd, chunk.map(|stop| stop.0));
        let is_early = stops.simd_lt(bound.0);
        to_early[kept..kept + LANES]
            .copy_from_slice(&stops.compress(is_early).to_array().map(Stop));
        to_later[done - kept..][..LANES]
            .copy_from_slice(&stops.compress(!is_early).to_array().map(Stop));
        kept += is_early.to_bitmask().count_ones() as usize;
    }
    early.keep(kept);
    later.keep(len - kept);
}
