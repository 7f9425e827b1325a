//! The search that goes one step at a time. `dijkstra`, `a-star` and `landmarks` differ only in
//! their lower bound on the rest of the way.

use super::frontier::{Arrival, Frontier};
use crate::walk::Walk;
use slidebench_model::{Answer, Direction, Grid, Pos, Probe, Route, Stopped};

/// What to add to a cell's index for one step.
#[inline(always)]
pub(super) fn offset(grid: &Grid, direction: Direction) -> isize {
    let [across, down] = direction.delta();
    across + down * grid.stride() as isize
}

/// Calls `visit` with the direction, the cell and the cost of each step that may be taken.
#[inline(always)]
pub(super) fn for_each_step(
    grid: &Grid,
    from: usize,
    mut visit: impl FnMut(Direction, usize, u64),
) {
    let next = |direction: Direction| from.wrapping_add_signed(offset(grid, direction));
    let is_free = |direction: Direction| grid.framed()[next(direction)] == Walk::FREE;
    let straight = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    let is_open = straight.map(is_free);
    for (side, direction) in straight.into_iter().enumerate() {
        if is_open[side] {
            visit(direction, next(direction), Walk::STRAIGHT);
        }
    }
    for (side, direction) in straight.map(|before| before.turned(1)).into_iter().enumerate() {
        if is_open[side] && is_open[(side + 1) % 4] && is_free(direction) {
            visit(direction, next(direction), Walk::DIAGONAL);
        }
    }
}

/// The route from the start of a search on the grid to one of its cells.
pub(super) fn route_to<M: Probe>(grid: &Grid, frontier: &Frontier<M>, cell: usize) -> Route {
    Route::through(frontier.way_back(cell).into_iter().rev().map(|cell| grid.pos(cell)))
}

/// `bound` gets a cell, as its index and as its place.
#[inline(always)]
pub(super) fn search<M: Probe>(
    board: &Walk,
    frontier: &mut Frontier<M>,
    bound: impl Fn(usize, Pos) -> u64,
    probe: &mut M,
) -> Result<Answer, Stopped> {
    let grid = board.floor();
    let goal = grid.cell(board.goal());
    frontier.restart(grid.cell(board.start()), probe);
    while let Some(Arrival { node: from, cost, .. }) = frontier.take(probe) {
        if from == goal {
            probe.route(|| route_to(grid, frontier, goal));
            return Ok(Answer::Cost(cost));
        }
        probe.expand(from)?;
        let pos = grid.pos(from);
        for_each_step(
            grid,
            from,
            #[inline(always)]
            |direction, next, step| {
                probe.scan(next);
                let rest = || bound(next, direction.step(pos));
                frontier.offer(Arrival::at(next, cost + step), from, rest, probe);
            },
        );
    }
    Ok(Answer::Unreachable)
}
