//! One slide in constant time.
//!
//! A lookahead loads the next 64 cells as a vector, finds the first that is not ice from a bit mask,
//! and adds up the ones before it. Most slides end within one lookahead. A longer one goes on to the
//! next checkpoint and looks up the rest, which is worked out the first time that anybody asks. So
//! however many stops share a corridor, each pays for two lookaheads at most.

use std::num::NonZero;
use std::ops::Add;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i8x64, u8x32, u8x64};

use super::lines::{Lines, VECTOR};
use slidebench_model::{Probe, Size};

/// The two ways along a line, as steps.
pub(super) const FORWARD: isize = 1;
pub(super) const BACKWARD: isize = -1;

/// The cells of one lookahead, and between two checkpoints.
pub(super) const LOOKAHEAD: usize = VECTOR;

/// This holds 64 zero bytes, 64 bytes of all ones, and 64 zero bytes. A slice of it is a mask that
/// picks the first or last few cells.
static MASKS: [u8; 3 * LOOKAHEAD] = {
    let mut masks = [0; _];
    let mut index = LOOKAHEAD;
    while index < 2 * LOOKAHEAD {
        masks[index] = u8::MAX;
        index += 1;
    }
    masks
};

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
pub(super) struct Lookahead<S: Simd, const WAY: isize>(pub(super) u8x64<S>);

impl<S: Simd, const WAY: isize> Lookahead<S, WAY> {
    /// Where the cells next to an index begin.
    #[inline(always)]
    pub(super) fn first(index: usize) -> usize {
        if WAY == FORWARD { index + 1 } else { index - LOOKAHEAD }
    }

    #[inline(always)]
    fn from(simd: S, lines: Lines<'_>, index: usize) -> Self {
        let first = Self::first(index);
        Self(u8x64::from_slice(simd, &lines.cells[first..first + LOOKAHEAD]))
    }

    /// How many cells are ice before the first that is not.
    #[inline(always)]
    pub(super) fn ice(&self) -> usize {
        let blockers = self.0.bitcast::<i8x64<S>>().simd_lt(0).to_bitmask();
        (if WAY == FORWARD { blockers.trailing_zeros() } else { blockers.leading_zeros() }) as usize
    }

    /// The slide over the nearest `cells` cells.
    #[inline(always)]
    pub(super) fn over(&self, cells: usize) -> Slide {
        let mask = u8x64::from_slice(self.0.simd, nearest::<WAY>(cells, LOOKAHEAD));
        let (low, high) = (self.0 & mask).split();
        Slide { cells: cells as u32, time: sum(low + high) }
    }
}

/// The slide from an index of the lines, if it ends within half a lookahead. That is half the work.
#[inline(always)]
pub(super) fn short_slide<S: Simd, M: Probe, const WAY: isize>(
    simd: S,
    lines: Lines<'_>,
    from: usize,
    probe: &mut M,
) -> Option<Slide> {
    const HALF: usize = LOOKAHEAD / 2;
    let first = if WAY == FORWARD { from + 1 } else { from - HALF };
    let ahead = u8x32::from_slice(simd, &lines.cells[first..first + HALF]);
    let blockers = NonZero::new(ahead.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask() as u32)?;
    let cells = if WAY == FORWARD { blockers.trailing_zeros() } else { blockers.leading_zeros() };
    count::<M, WAY>(lines, from, cells as usize + 1, probe);
    Some(Slide {
        cells,
        time: sum(ahead & u8x32::from_slice(simd, nearest::<WAY>(cells as usize, HALF))),
    })
}

/// A mask of this length that picks the nearest cells.
#[inline(always)]
fn nearest<const WAY: isize>(cells: usize, len: usize) -> &'static [u8] {
    &MASKS[if WAY == FORWARD { 2 * LOOKAHEAD - cells } else { LOOKAHEAD - len + cells }..][..len]
}

/// Adds up the bytes. A lane holds the sum of at most four cells, which is at most 36, so it cannot
/// overflow. The compiler turns the final sum into one instruction.
#[inline(always)]
fn sum<S: Simd>(times: u8x32<S>) -> u32 {
    let (low, high) = times.split();
    (low + high).to_array().iter().map(|&sum| u32::from(sum)).sum()
}

/// The rest of the slide from each checkpoint, in both ways. An entry is `[cells + 1, time]`, or
/// zeros while it is not known, so that a new table is untouched memory.
pub(super) struct Shortcuts(Vec<[u32; 2]>);

impl Shortcuts {
    pub(super) fn for_lines(lines: Lines<'_>) -> Self {
        let checkpoints = if lines.size.fits_in(Size::square(LOOKAHEAD)) {
            0
        } else {
            lines.cells.len() / LOOKAHEAD + 1
        };
        Self(vec![[0; 2]; 2 * checkpoints])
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
        // The first loop stores in each entry the time from `first` to that checkpoint. The second
        // subtracts that from the whole slide's time.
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
        passed.for_each(|index| lines.scan(index, probe));
    }
}
