//! The first stops of a search, one by one on the board as it is.
//!
//! On a small board, or with the exit nearby, the search ends here, and copying the board would
//! have cost more than the search. Otherwise the batches go on from where this ends.

use fearless_simd::Simd;
use fixedbitset::FixedBitSet;

use super::stop_list::Stop;
use super::walk::Walk;
use super::{ACROSS, DOWN};
use crate::ice::EXIT;
use slidebench_model::{Grid, Pos, Probe, Stopped};

/// A stop takes about as long as looking at this many cells.
const CELLS_PER_STOP: usize = 16;
/// On a board of up to this many cells, copying it costs more than it saves.
const SMALL_BOARD: usize = 700;
/// On a larger board, copying this many cells takes about as long as scanning one cell here.
const PREPARED_PER_CELL: usize = 6;
/// The initial search ends after the work of this many cells, since its list of waiting stops then gets
/// too long to keep sorted.
pub(super) const MOST_CELLS: usize = 8000;

/// A stop that a slide has reached.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    /// Its cell is an index in [`Grid::framed`].
    pub(super) stop: Stop,
    /// The axis along which it slides next.
    pub(super) axis: u32,
    /// The index of the stop before it among those that are done.
    before: u32,
}

pub(super) struct InitialSearch {
    /// In the order of their times, which are final.
    pub(super) done: Vec<Reached>,
    /// The earliest is last. There are so few that keeping them in order beats a heap.
    pub(super) waiting: Vec<Reached>,
}

pub(super) enum Ending {
    Arrived(Reached),
    Unreachable,
    Unfinished,
}

impl InitialSearch {
    #[inline(always)]
    pub(super) fn starting_at(cell: usize) -> Self {
        let mut waiting = Vec::with_capacity(64);
        let first =
            |axis: usize| Reached { stop: Stop::new(0, cell), axis: axis as u32, before: u32::MAX };
        waiting.extend([first(ACROSS), first(DOWN)]);
        Self { done: Vec::with_capacity(64), waiting }
    }

    /// Searches for about as long as preparing the board would take.
    #[inline(always)]
    pub(super) fn search<S: Simd, M: Probe>(
        &mut self,
        simd: S,
        grid: &Grid,
        most_cells: usize,
        probe: &mut M,
    ) -> Result<Ending, Stopped> {
        let allowed = match grid.size().cells() {
            ..=SMALL_BOARD => most_cells,
            cells => most_cells.min(cells / PREPARED_PER_CELL),
        };
        let mut walk = Walk { simd, grid, walked: 0, probe };
        let mut is_done = FixedBitSet::with_capacity(grid.framed().len());
        (1..=self.waiting.len()).for_each(|queued| walk.probe.push(queued));
        while walk.walked + CELLS_PER_STOP * self.done.len() < allowed {
            let Some(from) = self.waiting.pop() else { return Ok(Ending::Unreachable) };
            let (cell, before) = (from.stop.cell(), self.done.len() as u32);
            if grid.framed()[cell] == EXIT {
                return Ok(Ending::Arrived(from));
            }
            // A cell is expanded only once, except for the start, which is queued once for each
            // axis.
            if is_done.put(cell) && from.before != u32::MAX {
                continue;
            }
            self.done.push(from);
            walk.probe.expand(cell)?;
            for end in walk.both_ways(cell, from.axis as usize).into_iter().flatten() {
                if !is_done.contains(end.stop) {
                    let stop = Stop::new(from.stop.time() + end.time, end.stop);
                    self.add(Reached { stop, axis: from.axis ^ 1, before });
                    walk.probe.push(self.waiting.len());
                }
            }
        }
        Ok(Ending::Unfinished)
    }

    #[inline(always)]
    fn add(&mut self, new: Reached) {
        let mut at = self.waiting.len();
        self.waiting.push(new);
        while at > 0 && self.waiting[at - 1].stop < new.stop {
            self.waiting[at] = self.waiting[at - 1];
            at -= 1;
        }
        self.waiting[at] = new;
    }

    /// The same as [`InitialSearch::stops_before`], for the earliest stop that waits at a place.
    pub(super) fn stops_before_waiting(&self, pos: Pos, grid: &Grid) -> Vec<Pos> {
        let there = self.waiting.iter().filter(|reached| reached.stop.cell() == grid.cell(pos));
        let earliest = there.min_by_key(|reached| reached.stop);
        earliest.map(|&last| self.stops_before(last, grid)).unwrap_or_default()
    }

    /// The stops from the start up to the one before this.
    pub(super) fn stops_before(&self, last: Reached, grid: &Grid) -> Vec<Pos> {
        let before = |reached: &Reached| self.done.get(reached.before as usize).copied();
        let back = std::iter::successors(before(&last), before);
        let mut stops: Vec<Pos> = back.map(|reached| grid.pos(reached.stop.cell())).collect();
        stops.reverse();
        stops
    }
}
