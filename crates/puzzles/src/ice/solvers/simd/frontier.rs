//! The stops that wait, in unsorted lists: those before a horizon, and the later ones.
//!
//! When the early ones are done, the horizon moves on by a window, and one pass without branches
//! brings over the stops that it has passed. A wide window gives large batches but more stops that
//! are expanded too soon, so it adapts to the board. Times are whole numbers, so within one window
//! a stop can improve at most [`WIDEST_WINDOW`] times. On nearly free ice one window can hold the
//! whole board, so the horizon also comes back when a window turns out to be crowded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::Simd;

use super::stop_list::{Stop, StopList, split};

const WIDEST_WINDOW: u32 = 512;
/// A window should have about this many stops or more, to be worth its pass.
const SMALLEST_BATCH: usize = 128;
/// A window is crowded once it has had this many times the stops that were wanted.
const CROWDED: usize = 8;

/// The stops that wait to slide along one axis.
#[derive(Default)]
pub(super) struct Waiting {
    /// Those before the horizon.
    pub(super) early: StopList,
    pub(super) later: StopList,
    /// Later stops move to this heap when they far outnumber the stops that a window handles, so
    /// that they are not scanned for every window. Without it, a board with many costly slides and
    /// one long cheap corridor would take quadratic time.
    distant: BinaryHeap<Reverse<Stop>>,
}

impl Waiting {
    fn earliest_later(&self) -> Option<Stop> {
        let later = self.later.stops().iter().copied();
        later.chain(self.distant.peek().map(|stop| stop.0)).min()
    }

    /// Puts off the early stops that a nearer horizon leaves out.
    fn put_off(&mut self, horizon: u32) {
        let early = self.early.take();
        let mut kept = 0;
        for index in 0..early.len() {
            let stop = early[index];
            if stop.time() < horizon {
                early[kept] = stop;
                kept += 1;
            } else {
                self.later.push(stop);
            }
        }
        self.early.keep(kept);
    }

    #[inline(always)]
    fn bring_over<S: Simd>(&mut self, simd: S, horizon: u32, spare: &mut StopList) {
        std::mem::swap(&mut self.later, spare);
        split(simd, spare, horizon, &mut self.early, &mut self.later);
        while let Some(&Reverse(stop)) = self.distant.peek().filter(|stop| stop.0.time() < horizon)
        {
            self.early.push(stop);
            self.distant.pop();
        }
    }
}

pub(super) struct Frontier {
    /// By the axis along which they will slide.
    pub(super) waiting: [Waiting; 2],
    pub(super) horizon: u32,
    window: u32,
    /// How many stops were taken since the horizon last moved.
    pub(super) done: usize,
    /// The value of `done` at which the window counts as crowded.
    crowded_at: usize,
    /// An empty list, for stops that are about to be split.
    pub(super) spare: StopList,
}

impl Frontier {
    /// A frontier with no stops yet, none of which will be earlier than this time.
    pub(super) fn from(time: u32) -> Self {
        Self {
            waiting: Default::default(),
            horizon: time,
            window: 16,
            done: 0,
            spare: StopList::default(),
            crowded_at: CROWDED * SMALLEST_BATCH,
        }
    }

    #[inline(always)]
    pub(super) fn has_early(&self) -> bool {
        self.waiting[0].early.len() + self.waiting[1].early.len() > 0
    }

    #[inline(always)]
    pub(super) fn narrow_if_crowded(&mut self) {
        if self.done >= self.crowded_at {
            self.narrow();
        }
    }

    #[cold]
    fn narrow(&mut self) {
        self.crowded_at = self.done + CROWDED * SMALLEST_BATCH;
        let early = self.waiting.iter().flat_map(|axis| axis.early.stops());
        let Some(earliest) = early.min().map(|stop| stop.time()) else { return };
        self.window = (self.horizon - earliest).div_ceil(4);
        self.horizon = earliest + self.window;
        self.waiting.iter_mut().for_each(|axis| axis.put_off(self.horizon));
    }

    /// Moves the horizon past some stop. Returns false if none is left.
    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S) -> bool {
        self.adapt_window();
        let mut from = Some(self.horizon);
        while let Some(time) = from {
            self.horizon = time + self.window;
            for axis in &mut self.waiting {
                axis.bring_over(simd, self.horizon, &mut self.spare);
            }
            if self.has_early() {
                return true;
            }
            from = self.waiting.iter().filter_map(Waiting::earliest_later).min().map(Stop::time);
        }
        false
    }

    #[inline]
    fn adapt_window(&mut self) {
        let later: usize = self.waiting.iter().map(|axis| axis.later.len()).sum();
        let done = std::mem::take(&mut self.done);
        let wanted = SMALLEST_BATCH.max(later / 3);
        self.crowded_at = CROWDED * wanted;
        if done < wanted / 2 {
            self.window = WIDEST_WINDOW.min(2 * self.window);
        } else if done > 2 * wanted {
            self.window = self.window.div_ceil(2);
        }
        if later > SMALLEST_BATCH + 16 * done {
            for axis in &mut self.waiting {
                axis.distant.extend(axis.later.take().iter().copied().map(Reverse));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_that_wait_long_are_set_aside_and_still_come_in_their_window() {
        let mut frontier = Frontier::from(0);
        let times: Vec<u32> = (1..=1000).map(|stop| (WIDEST_WINDOW + 44) * stop).collect();
        for (cell, &time) in times.iter().enumerate().rev() {
            frontier.waiting[cell % 2].later.push(Stop::new(time, cell));
        }
        let (mut came, mut passed_over) = (Vec::new(), 0);
        loop {
            frontier.waiting.iter_mut().for_each(|axis| _ = axis.early.take());
            if !fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => frontier.advance(simd))
            {
                break;
            }
            for axis in &mut frontier.waiting {
                passed_over += axis.later.len();
                came.extend(axis.early.take().iter().map(|stop| stop.time()));
            }
            assert!(came.last() < Some(&frontier.horizon));
        }
        assert_eq!((came, passed_over), (times, 0));
    }
}
