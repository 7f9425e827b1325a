//! A square of 16 by 16 cells as one vector: a lane for each row, and in it a bit for each column.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::ACROSS;

pub(super) const SIDE: usize = 16;

/// A square as it is stored.
pub(super) type Rows = [u16; SIDE];

pub(super) type Square<S> = u16x16<S>;

/// The cells moved by `BY` along an axis, towards its end or its start. Those that leave are lost.
#[inline(always)]
fn moved<S: Simd, const AXIS: usize, const ONWARD: bool, const BY: usize>(
    cells: Square<S>,
) -> Square<S> {
    match (AXIS, ONWARD) {
        (ACROSS, true) => cells << BY as u32,
        (ACROSS, false) => cells >> BY as u32,
        (_, true) => cells.shift_elements_right::<BY>(0),
        (_, false) => cells.shift_elements_left::<BY>(0),
    }
}

/// The lit cells spread in one direction, as far as the open cells go. Each step doubles the
/// reach: `open` turns into "the last 2, 4, 8 cells up to here are all open".
#[inline(always)]
fn spread<S: Simd, const AXIS: usize, const ONWARD: bool>(
    mut lit: Square<S>,
    mut open: Square<S>,
) -> Square<S> {
    if AXIS == ACROSS && ONWARD {
        // Towards the high bits, the carry of an addition does all of it.
        return lit | (open & !(open + lit));
    }
    lit |= open & moved::<S, AXIS, ONWARD, 1>(lit);
    open &= moved::<S, AXIS, ONWARD, 1>(open);
    lit |= open & moved::<S, AXIS, ONWARD, 2>(lit);
    open &= moved::<S, AXIS, ONWARD, 2>(open);
    lit |= open & moved::<S, AXIS, ONWARD, 4>(lit);
    open &= moved::<S, AXIS, ONWARD, 4>(open);
    lit | (open & moved::<S, AXIS, ONWARD, 8>(lit))
}

/// Every run of open cells along an axis that has a seed in it. The seeds must be open.
#[inline(always)]
pub(super) fn runs<S: Simd, const AXIS: usize>(seeds: Square<S>, open: Square<S>) -> Square<S> {
    spread::<S, AXIS, true>(seeds, open) | spread::<S, AXIS, false>(seeds, open)
}

/// Where the lit cells on one edge enter the square beyond it.
#[inline(always)]
pub(super) fn spill<S: Simd, const AXIS: usize, const ONWARD: bool>(lit: Square<S>) -> Square<S> {
    if ONWARD {
        moved::<S, AXIS, false, { SIDE - 1 }>(lit)
    } else {
        moved::<S, AXIS, true, { SIDE - 1 }>(lit)
    }
}

#[inline(always)]
pub(super) fn has_any<S: Simd>(cells: Square<S>) -> bool {
    cells.simd_eq(0).any_false()
}
