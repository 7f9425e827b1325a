//! Unsorted lists of stops, which are filled and split without branches.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x4};

/// The stops that are split at a time.
const LANES: usize = 4;

/// A cell and the time at which it was reached, in one word that sorts by the time.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stop(u64);

impl Stop {
    /// Later than any stop, and on no cell.
    pub(super) const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) const fn new(time: u32, cell: usize) -> Self {
        Self((time as u64) << 32 | cell as u64)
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
        Self(self.0.wrapping_add(u64::from(time) << 32).wrapping_add_signed(offset as i64))
    }

    /// The stop with all the bits of another's time and cell set as well.
    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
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

    /// The stops in whole vectors. The last is filled up with stops that are never early.
    #[inline(always)]
    fn padded(&mut self) -> &mut [Stop] {
        self.spare(LANES).fill(Stop::LAST);
        &mut self.slots[..self.len.next_multiple_of(LANES)]
    }

    /// The time of the earliest stop, or `u32::MAX`.
    #[inline(always)]
    pub(super) fn earliest<S: Simd>(&mut self, simd: S) -> u32 {
        let mut least = u32x8::splat(simd, u32::MAX);
        for chunk in self.padded().as_chunks::<LANES>().0 {
            let stops = u64x4::load_array(simd, chunk.map(|stop| stop.0));
            least = least.min((stops | u64::from(u32::MAX)).bitcast::<u32x8<S>>());
        }
        least.reduce_min()
    }

    /// Moves the stops before a horizon to another list.
    #[inline(always)]
    pub(super) fn split<S: Simd>(&mut self, simd: S, horizon: u32, early: &mut Self) {
        let (stops, bound) = (self.padded(), Stop::new(horizon, 0));
        // Sums of 32-bit counts cannot overflow, which halves the checks of bounds.
        let (to_early, mut moved, mut kept) = (early.spare(stops.len()), 0_u32, 0_u32);
        let stops = Cell::from_mut(stops).as_slice_of_cells();
        for chunk in stops.as_chunks::<LANES>().0 {
            let chunk = u64x4::load_array(simd, [0, 1, 2, 3].map(|lane| chunk[lane].get().0));
            let is_early = chunk.simd_lt(bound.0);
            to_early[moved as usize..moved as usize + LANES]
                .copy_from_slice(&chunk.compress(is_early).to_array().map(Stop));
            let later = chunk.compress(!is_early).to_array();
            for (slot, stop) in stops[kept as usize..kept as usize + LANES].iter().zip(later) {
                slot.set(Stop(stop));
            }
            let count = is_early.to_bitmask().count_ones();
            (moved, kept) = (moved + count, kept + LANES as u32 - count);
        }
        let moved = moved as usize;
        early.keep(moved);
        self.len -= moved;
    }
}
