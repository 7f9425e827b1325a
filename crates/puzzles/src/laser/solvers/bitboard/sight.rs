//! What can be seen from the two ends, before anything is allocated.

use crate::laser::{FREE, Laser};
use slidebench_model::{Pos, Probe};

const MANY: usize = 14;

/// The corner of a route with at most one mirror. For a straight one it is one of the ends.
#[inline(always)]
pub(super) fn corner(board: &Laser, probe: &mut impl Probe) -> Option<Pos> {
    let (grid, source, target) = (board.floor(), board.source(), board.target());
    let mut is_clear = |from: Pos, to: Pos| -> bool {
        let (mut at, last) = (grid.cell(from), grid.cell(to));
        let step = if from.y == to.y { 1 } else { grid.stride() as isize };
        let step = if last < at { -step } else { step };
        while at != last && grid.framed()[at] == FREE {
            at = at.wrapping_add_signed(step);
            probe.scan(at);
        }
        grid.framed()[at] == FREE
    };
    let corners = [Pos::new(target.x, source.y), Pos::new(source.x, target.y)];
    corners.into_iter().find(|&corner| is_clear(source, corner) && is_clear(target, corner))
}

/// Whether an end sees so many cells that its front is wide from the first level on.
#[inline(always)]
pub(super) fn is_in_the_open(board: &Laser, probe: &mut impl Probe) -> bool {
    let grid = board.floor();
    [board.source(), board.target()].into_iter().any(|end| {
        let mut seen = 0;
        for step in grid.steps() {
            let mut at = grid.cell(end).wrapping_add_signed(step);
            while seen <= MANY && grid.framed()[at] == FREE {
                probe.scan(at);
                (at, seen) = (at.wrapping_add_signed(step), seen + 1);
            }
        }
        seen > MANY
    })
}
