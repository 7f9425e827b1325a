//! The way on from a stop, for as long as there is no choice.
//!
//! That needs no times, no queue and no shortcuts, so a board that is one corridor never pays for them.

use fearless_simd::Simd;

use super::lookahead::{BACKWARD, FORWARD};
use super::slide::End::{self, NoMove, Rock};
use super::slide::Slides;
use super::stop_list::Stop;
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, time_of};
use slidebench_model::{Grid, Probe, Stopped};

/// The axis of the only way out of a cell, if it has just one.
#[inline(always)]
pub(super) fn only_axis(grid: &Grid, cell: usize) -> Option<usize> {
    let is_open = |step: isize| {
        let symbol = grid.framed()[cell.wrapping_add_signed(step)];
        u8::from(time_of(symbol).is_some() | (symbol == EXIT))
    };
    let [up, right, down, left] = grid.steps().map(is_open);
    (up + right + down + left == 1).then_some(if up + down == 0 { ACROSS } else { DOWN })
}

/// Where the corridor ends: at the first stop with a choice, in the exit, or nowhere. The stops before
/// that are added to `passed`, if the probe listens.
#[inline(always)]
pub(super) fn follow<S: Simd, M: Probe>(
    mut slides: Slides<'_, S>,
    start: usize,
    mut axis: usize,
    passed: &mut Vec<usize>,
    probe: &mut M,
) -> Result<End, Stopped> {
    let cells = slides.grid.framed();
    // A ring comes back to a stop that was marked, if the marks are ever further apart.
    let (mut from, mut marked, mut moves) = (Stop::new(0, start), start, 0_usize);
    loop {
        probe.expand(from.cell())?;
        let ends = if axis == ACROSS {
            [
                slides.walk::<ACROSS, FORWARD, false>(cells, from, probe),
                slides.walk::<ACROSS, BACKWARD, false>(cells, from, probe),
            ]
        } else {
            [
                slides.walk::<DOWN, FORWARD, false>(cells, from, probe),
                slides.walk::<DOWN, BACKWARD, false>(cells, from, probe),
            ]
        };
        let only = match ends {
            [only, NoMove] | [NoMove, only] => only,
            _ => return Ok(Rock(from)),
        };
        if M::ON {
            passed.push(from.cell());
        }
        let Rock(only) = only else { return Ok(only) };
        if only.cell() == marked {
            return Ok(NoMove);
        }
        (from, axis, moves) = (only, axis ^ 1, moves + 1);
        if moves.is_power_of_two() {
            marked = from.cell();
        }
    }
}
