//! One slide in constant time.
//!
//! A lookahead loads the next 64 cells as a vector, finds the first that is not ice from a bit mask,
//! and adds up the ones before it. Most slides end within one lookahead. A longer one goes on to the
//! next checkpoint and looks up the rest, which is worked out the first time that anybody asks. So
//! however many stops share a corridor, each pays for two lookaheads at most.

use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, mask8x64, u8x64};

use super::lines::Lines;
use crate::model::Probe;

/// The two ways along a line, as steps.
pub(super) const FORWARD: isize = 1;
pub(super) const BACKWARD: isize = -1;

/// The cells of one lookahead, and between two checkpoints.
const LOOKAHEAD: usize = 64;

/// A slide over ice, up to whatever ends it.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    pub(super) cells: u32,
    pub(super) time: u32,
}

impl Add for Slide {
    type Output = Self;

    #[inline(always)]
    fn add(self, more: Self) -> Self {
        Self { cells: self.cells + more.cells, time: self.time + more.time }
    }
}

/// The cells next to an index, in one way.
struct Lookahead<S: Simd, const WAY: isize>(u8x64<S>);

impl<S: Simd, const WAY: isize> Lookahead<S, WAY> {
    #[inline(always)]
    fn from(simd: S, lines: Lines<'_>, index: usize) -> Self {
        let first = if WAY == FORWARD { index + 1 } else { index - LOOKAHEAD };
        Self(u8x64::from_slice(simd, &lines.cells[first..first + LOOKAHEAD]))
    }

    /// How many cells are ice before the first that is not.
    #[inline(always)]
    fn ice(&self) -> usize {
        let blockers = self.0.bitcast::<i8x64<S>>().simd_lt(0).to_bitmask();
        (if WAY == FORWARD { blockers.trailing_zeros() } else { blockers.leading_zeros() }) as usize
    }

    /// The slide over the nearest `cells` cells.
    #[inline(always)]
    fn over(&self, cells: usize) -> Slide {
        let (simd, cells) = (self.0.simd, cells as u32);
        let beyond = if WAY == FORWARD {
            u64::MAX.unbounded_shl(cells)
        } else {
            u64::MAX.unbounded_shr(cells)
        };
        let passed = mask8x64::from_bitmask(simd, !beyond).select(self.0, u8x64::splat(simd, 0));
        // Four nines still fit in a byte. The compiler knows the last sum as one instruction.
        let (low, high) = passed.split();
        let (low, high) = (low + high).split();
        Slide { cells, time: (low + high).to_array().iter().map(|&sum| u32::from(sum)).sum() }
    }
}

/// The rest of the slide from each checkpoint, in both ways. An entry is `[cells + 1, time]`, or
/// zeros while it is not known, so that a new table is untouched memory.
pub(super) struct Shortcuts(Vec<[u32; 2]>);

impl Shortcuts {
    pub(super) fn for_lines(lines: Lines<'_>) -> Self {
        Self(vec![[0; 2]; 2 * (lines.cells.len() / LOOKAHEAD + 1)])
    }

    #[inline(always)]
    fn entry<const WAY: isize>(&mut self, checkpoint: usize) -> &mut [u32; 2] {
        &mut self.0[2 * (checkpoint / LOOKAHEAD) + usize::from(WAY == FORWARD)]
    }

    #[inline(always)]
    fn known<const WAY: isize>(&mut self, checkpoint: usize) -> Option<Slide> {
        let [cells_and_one, time] = *self.entry::<WAY>(checkpoint);
        Some(Slide { cells: cells_and_one.checked_sub(1)?, time })
    }

    /// The slide from an index of the lines.
    #[inline(always)]
    pub(super) fn slide<S: Simd, M: Probe, const WAY: isize>(
        &mut self,
        simd: S,
        lines: Lines<'_>,
        from: usize,
        probe: &mut M,
    ) -> Slide {
        let lookahead = Lookahead::<S, WAY>::from(simd, lines, from);
        let ice = lookahead.ice();
        if ice < LOOKAHEAD {
            count::<M, WAY>(lines, from, ice + 1, probe);
            return lookahead.over(ice);
        }
        let cells =
            if WAY == FORWARD { LOOKAHEAD - from % LOOKAHEAD } else { (from - 1) % LOOKAHEAD + 1 };
        count::<M, WAY>(lines, from, cells, probe);
        let checkpoint = from.wrapping_add_signed(cells as isize * WAY);
        let rest = match self.known::<WAY>(checkpoint) {
            Some(rest) => rest,
            None => self.work_out::<S, M, WAY>(simd, lines, checkpoint, probe),
        };
        lookahead.over(cells) + rest
    }

    /// The slide from a checkpoint. It is noted there, and at every other one that it passes.
    #[inline(always)]
    fn work_out<S: Simd, M: Probe, const WAY: isize>(
        &mut self,
        simd: S,
        lines: Lines<'_>,
        first: usize,
        probe: &mut M,
    ) -> Slide {
        let nth = |passed: usize| first.wrapping_add_signed((passed * LOOKAHEAD) as isize * WAY);
        // On the way out, each entry holds the time up to it. The way back subtracts that.
        let (mut whole, mut passed) = (Slide::default(), 0);
        loop {
            self.entry::<WAY>(nth(passed))[1] = whole.time;
            let lookahead = Lookahead::<S, WAY>::from(simd, lines, nth(passed));
            let ice = lookahead.ice();
            count::<M, WAY>(lines, nth(passed), LOOKAHEAD.min(ice + 1), probe);
            (whole, passed) = (whole + lookahead.over(ice), passed + 1);
            if ice < LOOKAHEAD {
                break;
            } else if let Some(rest) = self.known::<WAY>(nth(passed)) {
                whole = whole + rest;
                break;
            }
        }
        for index in 0..passed {
            let entry = self.entry::<WAY>(nth(index));
            *entry = [whole.cells - (index * LOOKAHEAD) as u32 + 1, whole.time - entry[1]];
        }
        whole
    }
}

/// Tells the probe of the cells next to an index that a lookahead used.
#[inline(always)]
fn count<M: Probe, const WAY: isize>(lines: Lines<'_>, from: usize, cells: usize, probe: &mut M) {
    if M::ON {
        let passed = (1..=cells as isize).map(|ahead| from.wrapping_add_signed(ahead * WAY));
        passed.for_each(|index| probe.scan(lines.cell_at(index)));
    }
}
