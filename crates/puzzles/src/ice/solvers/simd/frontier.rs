//! The stops that wait, in unsorted lists, and the horizon up to which a round takes them.
//!
//! The horizon lies a window after the earliest stop. A wide window gives large batches, but more
//! stops that are expanded too soon and must be repeated. So it follows the share of those. Times are
//! whole numbers, so a stop is repeated at most [`WIDEST_WINDOW`] times, whatever the board.

use fearless_simd::Simd;

use super::opening::SortedStops;
use super::stop_list::{Stop, StopList};
use super::times::NEVER;
use super::{ACROSS, DOWN};
use slidebench_model::search::{BinaryHeap, Entry, Queue};

const WIDEST_WINDOW: f32 = 512.0;
/// The window stays as it is while one stop in so many is a repeat.
const STOPS_PER_REPEAT: f32 = 20.0;
/// The share by which it grows without any repeat. It must be small, since repeats show late.
const GROWTH: f32 = 0.1;
/// What it costs to expand a stop, and to put one through the heap, in looks at a stop that waits.
const LOOKS_PER_STOP: usize = 32;
const LOOKS_PER_HEAP_ENTRY: usize = 50;

/// One round, and what it has done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Round {
    pub(super) horizon: u32,
    pub(super) expanded: usize,
    /// How often a stop improved that was before the horizon already.
    pub(super) repeated: usize,
    pub(super) had_batch: bool,
}

pub(super) struct Frontier {
    /// By the axis along which they will slide.
    pub(super) waiting: [StopList; 2],
    /// Stops move to this heap once they have been looked at for long by rounds that did little else.
    /// Without it, a board with many costly slides and one long cheap corridor would take quadratic time.
    distant: BinaryHeap,
    idle_looks: usize,
    window: f32,
}

impl Frontier {
    /// The first window holds half of the stops, which gives it the scale of the board's times.
    #[inline(always)]
    pub(super) fn of(stops: &SortedStops) -> Self {
        let mut waiting: [StopList; 2] = Default::default();
        stops.iter().for_each(|(stop, axis)| waiting[axis].push(stop));
        let time = |rank: usize| stops.iter().nth(rank).map_or(0, |(stop, _)| stop.time());
        let window = ((time(stops.len() / 2) - time(0)) as f32).clamp(1.0, WIDEST_WINDOW);
        Self { waiting, distant: BinaryHeap::default(), idle_looks: 0, window }
    }

    /// It is `None` if no stop is earlier than `limit`.
    #[inline(always)]
    pub(super) fn begin_round<S: Simd>(&mut self, simd: S, limit: u32) -> Option<Round> {
        let earliest = self.waiting[ACROSS].earliest(simd).min(self.waiting[DOWN].earliest(simd));
        let earliest = earliest.min(self.distant.least_cost().unwrap_or(NEVER));
        if earliest >= limit {
            return None;
        }
        let horizon = limit.min(earliest + self.window as u32);
        while self.distant.least_cost().is_some_and(|time| time < horizon)
            && let Some(Entry { cost, state }) = self.distant.pop()
        {
            self.waiting[state % 2].push(Stop::new(cost, state / 2));
        }
        Some(Round { horizon, ..Round::default() })
    }

    #[inline(always)]
    pub(super) fn end_round(&mut self, round: Round) {
        let factor = if round.repeated == 0 && !round.had_batch {
            2.0
        } else {
            let share = round.repeated as f32 / round.expanded as f32;
            (1.0 + GROWTH * (1.0 - STOPS_PER_REPEAT * share)).max(0.5)
        };
        self.window = (self.window * factor).clamp(1.0, WIDEST_WINDOW);

        let looks = self.waiting[ACROSS].len() + self.waiting[DOWN].len();
        self.idle_looks = (self.idle_looks + looks).saturating_sub(LOOKS_PER_STOP * round.expanded);
        if self.idle_looks > LOOKS_PER_HEAP_ENTRY * looks {
            self.idle_looks = 0;
            for (axis, stops) in self.waiting.iter_mut().enumerate() {
                for stop in stops.take() {
                    self.distant.push(stop.time(), 2 * stop.cell() + axis);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn stops_that_wait_long_are_set_aside_and_still_come_in_their_round() {
        let mut frontier = Frontier::of(&SortedStops::at(0));
        frontier.waiting.iter_mut().for_each(|stops| _ = stops.take());
        let times: Vec<u32> = (1..=5000).map(|stop| (WIDEST_WINDOW as u32 + 44) * stop).collect();
        for (cell, &time) in times.iter().enumerate().rev() {
            frontier.waiting[cell % 2].push(Stop::new(time, cell));
        }
        let (mut came, mut looks, mut early) = (Vec::new(), 0, StopList::default());
        dispatch!(Level::baseline(), simd => {
            while let Some(round) = frontier.begin_round(simd, NEVER) {
                for (axis, stops) in frontier.waiting.iter_mut().enumerate() {
                    looks += stops.len();
                    stops.split(simd, round.horizon, &mut early);
                    for stop in early.take() {
                        assert_eq!(stop.cell() % 2, axis);
                        came.push(stop.time());
                    }
                }
                frontier.end_round(Round { expanded: 1, ..round });
            }
        });
        assert_eq!(came, times);
        assert!(looks < (LOOKS_PER_HEAP_ENTRY + 5) * times.len(), "{looks}");
    }
}
