//! A short search back from the exit, which the search from the start then only has to meet.
//!
//! An exit often lies where few slides lead. The last few moves to it then take as long as the way
//! across much of the board, and the search from the start would fill all of that in the meantime.
//! An exit that is shut in shows here at once.
//!
//! It is kept short, since on a large board two whole halves would save nothing. Routes run along
//! rows and columns, so all the cells in the rectangle between the ends are about on a best route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::search::Search;
use super::stop_list::Stop;
use super::times::NEVER;
use crate::ice::{Ice, ROCK, time_of};
use slidebench_model::{Probe, Size, Stopped};

/// After a few stops, the search ends once it has got out into the open, where more stops add little
/// to its radius. That is when its heap has a stop for each cell of a usual slide, on a board whose
/// width and height add up to this much. A larger board earns back more.
const FEW: usize = 16;
const USUAL_SIDES: usize = 350;

/// A stop with its time to the exit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Near {
    stop: Stop,
    /// The position of the next stop on the way to the exit.
    next: u32,
}

/// The stops that are nearest to the exit.
pub(super) struct Approach {
    /// The exit comes first.
    stops: Vec<Near>,
    /// No other stop takes less time to the exit.
    radius: u32,
    /// The position that was sampled last, and the time of the best route that samples have shown.
    sampled: usize,
    shortest: u32,
}

impl Approach {
    /// Finds up to so many stops, or the first that a search from `start` has reached.
    pub(super) fn search<M: Probe>(
        board: &Ice,
        start: usize,
        most: usize,
        search: &mut Search<'_, M>,
    ) -> Result<Self, Stopped> {
        let (grid, probe) = (board.floor(), &mut *search.probe);
        let (cells, steps, exit) = (grid.framed(), grid.steps(), grid.cell(board.exit()));
        let Size { width, height } = grid.size();
        let mut is_done = FixedBitSet::with_capacity(cells.len());
        let (mut stops, mut heap) = (Vec::with_capacity(most), BinaryHeap::with_capacity(most));
        let (mut radius, mut shortest, mut walked) = (NEVER, NEVER, 0);
        heap.push(Reverse(Near { stop: Stop::new(0, exit), next: u32::MAX }));
        while let Some(Reverse(near @ Near { stop, .. })) = heap.pop() {
            if is_done.put(stop.cell()) {
                continue;
            }
            let is_wide = stops.len() > FEW
                && USUAL_SIDES * heap.len() * stops.len() > (width + height) * walked;
            if stops.len() == most || is_wide {
                radius = stop.time();
                break;
            }
            let next = stops.len() as u32;
            stops.push(near);
            let from_start = search.times.of(stop.cell());
            if from_start != NEVER {
                (radius, shortest) = (stop.time(), from_start + stop.time());
                break;
            }
            probe.expand(stop.cell())?;
            // A bit for each heading in which a slide can end here, which is nearly always just one.
            let is_rock = |step: isize| cells[stop.cell().wrapping_add_signed(step)] == ROCK;
            let add = |bits: u32, &step: &isize| 2 * bits + u32::from(is_rock(step) | (next == 0));
            let mut headings = steps.iter().rfold(0, add);
            while headings != 0 {
                let step = steps[headings.trailing_zeros() as usize];
                headings &= headings - 1;
                let side = grid.stride() + 1 - step.unsigned_abs();
                let mut from = stop.cell().wrapping_add_signed(-step);
                let mut time = stop.time() + time_of(cells[stop.cell()]).unwrap_or(0);
                probe.scan(from);
                while let Some(cost) = time_of(cells[from]) {
                    // A best route turns at each stop, so a rock must lie to one side.
                    probe.scan_line(from - side, 2 * side as isize, 2);
                    if (cells[from + side] == ROCK) | (cells[from - side] == ROCK) | (from == start)
                    {
                        heap.push(Reverse(Near { stop: Stop::new(time, from), next }));
                        probe.push(heap.len());
                    }
                    (from, time, walked) =
                        (from.wrapping_add_signed(-step), time + cost, walked + 1);
                    probe.scan(from);
                }
            }
        }
        Ok(Self { stops, radius, sampled: 0, shortest })
    }

    /// A stop that is no earlier than this leads to no better route than those that are known.
    #[inline(always)]
    pub(super) fn limit<M>(&self, search: &Search<'_, M>) -> u32 {
        self.shortest.min(search.exit.time).saturating_sub(self.radius)
    }

    /// Looks whether the search has reached the next few stops. It meets many at about the same time,
    /// so that is nearly as good as looking at all, and the slides need no test for it.
    #[inline(always)]
    pub(super) fn sample<M>(&mut self, count: usize, search: &Search<'_, M>) {
        for _ in 0..count.min(self.stops.len()) {
            self.sampled = self.sampled.checked_sub(1).unwrap_or(self.stops.len() - 1);
            self.shortest = self.shortest.min(self.stops[self.sampled].whole_time(search));
        }
    }

    /// Gives a finished search the best route through these stops, if it has no better. Returns the
    /// stops of that route from the meeting on, if the probe listens.
    pub(super) fn join<M: Probe>(&self, search: &mut Search<'_, M>) -> Vec<usize> {
        let best = self.stops.iter().min_by_key(|near| near.whole_time(search));
        let Some(best) = best.filter(|near| near.whole_time(search) < search.exit.time) else {
            return Vec::new();
        };
        (search.exit.time, search.exit.before) = (best.whole_time(search), best.stop.cell());
        let onward =
            std::iter::successors(M::ON.then_some(best), |near| self.stops.get(near.next as usize));
        onward.map(|near| near.stop.cell()).collect()
    }
}

impl Near {
    /// The time of the best known route through this stop.
    #[inline(always)]
    fn whole_time<M>(&self, search: &Search<'_, M>) -> u32 {
        search.times.of(self.stop.cell()).saturating_add(self.stop.time())
    }
}
