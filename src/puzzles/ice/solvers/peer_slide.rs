//! The slides that both library peers are fed. What differs between them is the library.

use crate::model::{Grid, Probe};
use crate::puzzles::ice::{EXIT, ROCK, time_of};

/// For each heading, the stop and the time of the slide from a cell, if it is a move.
#[inline]
pub(super) fn slides_from<M: Probe>(
    grid: &Grid,
    from: u32,
    probe: &mut M,
) -> [Option<(u32, u32)>; 4] {
    let cells = grid.framed();
    grid.steps().map(|step| {
        let (mut ahead, mut time) = ((from as usize).wrapping_add_signed(step), 0);
        probe.scan(ahead);
        while let Some(cost) = time_of(cells[ahead]) {
            time += cost;
            ahead = ahead.wrapping_add_signed(step);
            probe.scan(ahead);
        }
        let stop = match cells[ahead] {
            ROCK => ahead.wrapping_add_signed(-step),
            EXIT => ahead,
            _ => return None,
        };
        (stop != from as usize).then_some((stop as u32, time))
    })
}
