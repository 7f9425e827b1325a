//! Edge cases: boards without obstacles, of the extreme sizes that a judge may send.

use crate::model::{Board, Grid, Pos, Role, Size, Spec};

/// Where the second end of the route lies. The first is at the top left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    TopRight,
    BottomRight,
}

/// The plainest floor all over, with the two ends in corners.
pub(super) fn open(spec: &Spec, size: Size, goal: Goal) -> Board {
    filled(spec, size, goal, None)
}

/// The same with another symbol all over, if one is given.
pub(super) fn filled(spec: &Spec, size: Size, goal: Goal, symbol: Option<u8>) -> Board {
    let mut grid = Grid::filled(size, symbol.or(spec.plainest(Role::Floor)).unwrap_or(b'.'));
    let last =
        Pos::new(size.width - 1, if goal == Goal::BottomRight { size.height - 1 } else { 0 });
    for (pos, marker) in [Pos::new(0, 0), last].into_iter().zip(spec.markers()) {
        grid[pos] = marker;
    }
    Board::around(grid, spec)
}

/// The smallest legal board, with the ends side by side.
pub(super) fn least(spec: &Spec) -> Board {
    let Size { width, height } = spec.judge.smallest;
    open(spec, Size::new(width.max(2), height), Goal::TopRight)
}

/// The greatest width at the least height.
pub(super) fn widest(spec: &Spec, symbol: Option<u8>) -> Board {
    filled(
        spec,
        Size::new(spec.judge.largest.width, spec.judge.smallest.height),
        Goal::TopRight,
        symbol,
    )
}

/// A legal board with no difficulty of any kind: a small open square, with the ends in opposite
/// corners where the judge promises a route anyway, and in one row otherwise.
pub(super) fn simplest(spec: &Spec) -> Board {
    let Size { width, height } = spec.judge.smallest;
    let goal = if spec.judge.promises_route { Goal::BottomRight } else { Goal::TopRight };
    open(spec, Size::square(width.max(height).max(2)), goal)
}
