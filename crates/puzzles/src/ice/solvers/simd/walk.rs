//! Slides on the original grid, for the part of a search that runs before the board is copied.

use fearless_simd::Simd;

use super::lines::stored;
use super::slide::{BACKWARD, FORWARD, LOOKAHEAD, Lookahead};
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, ROCK, time_of};
use slidebench_model::{Grid, Probe};

/// A slide that ends at a rock or in the exit. The stop is an index in [`Grid::framed`].
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) stop: usize,
    pub(super) time: u32,
}

pub(super) struct Walk<'a, S, M> {
    pub(super) simd: S,
    pub(super) grid: &'a Grid,
    /// The cells that all slides so far have looked at.
    pub(super) walked: usize,
    pub(super) probe: &'a mut M,
}

impl<S: Simd, M: Probe> Walk<'_, S, M> {
    /// The two slides from a cell along an axis, where they are moves.
    #[inline(always)]
    pub(super) fn both_ways(&mut self, from: usize, axis: usize) -> [Option<Move>; 2] {
        assert!(axis == ACROSS || axis == DOWN);
        let stride = self.grid.stride() as isize;
        if axis == ACROSS {
            [self.along_row::<FORWARD>(from), self.along_row::<BACKWARD>(from)]
        } else {
            [self.along_column(from, stride), self.along_column(from, -stride)]
        }
    }

    #[inline(always)]
    fn along_row<const WAY: isize>(&mut self, from: usize) -> Option<Move> {
        let (mut at, mut time) = (from, 0);
        while time_of(self.grid.framed()[at.wrapping_add_signed(WAY)]).is_some() {
            let first = Lookahead::<S, WAY>::first(at);
            let lookahead = Lookahead::<S, WAY>(stored(self.simd, self.grid, first));
            let ice = lookahead.ice();
            time += lookahead.over(ice).time;
            at = at.wrapping_add_signed(WAY * ice as isize);
            if ice < LOOKAHEAD {
                break;
            }
        }
        self.end(from, Move { stop: at, time }, WAY, at.abs_diff(from))
    }

    #[inline(always)]
    fn along_column(&mut self, from: usize, step: isize) -> Option<Move> {
        let (mut at, mut time, mut cells) = (from, 0, 0);
        while let Some(cost) = time_of(self.grid.framed()[at.wrapping_add_signed(step)]) {
            (at, time, cells) = (at.wrapping_add_signed(step), time + cost, cells + 1);
        }
        self.end(from, Move { stop: at, time }, step, cells)
    }

    /// Ends a slide over so many cells of ice.
    #[inline(always)]
    fn end(&mut self, from: usize, over_ice: Move, step: isize, cells: usize) -> Option<Move> {
        if M::ON {
            let passed =
                (1..=cells as isize + 1).map(|ahead| from.wrapping_add_signed(ahead * step));
            passed.for_each(|cell| self.probe.scan(cell));
        }
        self.walked += cells + 1;
        let ahead = over_ice.stop.wrapping_add_signed(step);
        match self.grid.framed()[ahead] {
            ROCK if cells > 0 => Some(over_ice),
            EXIT => Some(Move { stop: ahead, ..over_ice }),
            _ => None,
        }
    }
}
