//! The way from the start, for as long as there is no choice.
//!
//! That needs no table of times and no copy of the board. So a board that is one corridor, or whose
//! start is shut in, never pays for them.

use fearless_simd::Simd;

use super::walk::Walk;
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, Ice};
use slidebench_model::{Pos, Probe, Stopped};

/// The slides that every best route begins with.
pub(super) struct Corridor {
    /// Where they end. It may be the start, or the exit.
    pub(super) end: Pos,
    pub(super) time: u32,
    /// The stops before the end, if the probe listens.
    pub(super) stops: Vec<Pos>,
}

/// Follows the corridor. It is `None` if that ends where no slide leads on.
#[inline(always)]
pub(super) fn follow<S: Simd, M: Probe>(
    simd: S,
    board: &Ice,
    probe: &mut M,
) -> Result<Option<Corridor>, Stopped> {
    let grid = board.floor();
    let mut walk = Walk { simd, grid, walked: 0, probe };
    let (mut from, mut time, mut stops, mut axis) = (grid.cell(board.start()), 0, Vec::new(), None);
    // A corridor may be a ring, so it is left to the search once it is longer than the board.
    while grid.framed()[from] != EXIT && walk.walked <= grid.size().cells() {
        walk.probe.expand(from)?;
        let across = if axis == Some(DOWN) { [None; 2] } else { walk.both_ways(from, ACROSS) };
        let is_known = axis == Some(ACROSS) || across.iter().all(Option::is_some);
        let down = if is_known { [None; 2] } else { walk.both_ways(from, DOWN) };
        let (only, turned) = match (across, down) {
            ([None, None], [None, None]) => return Ok(None),
            ([Some(only), None] | [None, Some(only)], [None, None]) => (only, DOWN),
            ([None, None], [Some(only), None] | [None, Some(only)]) => (only, ACROSS),
            _ => break,
        };
        if M::ON {
            stops.push(grid.pos(from));
        }
        (from, time, axis) = (only.stop, time + only.time, Some(turned));
    }
    Ok(Some(Corridor { end: grid.pos(from), time, stops }))
}
