//! The search of `dijkstra`, through the `pathfinding` crate.
//!
//! The crate asks only for the successors of a node, so the slides are still worked out on the
//! fly. It does more than our solvers do: it takes any hashable node, which costs a hash map
//! where they have an array, and it always builds the route. Its queue cannot be seen from
//! outside, so pushes are not counted.

use std::cell::Cell;

use ::pathfinding::directed::dijkstra::dijkstra;

use super::peer_slide::slides_from;
use crate::model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};
use crate::puzzles::ice::Ice;

/// `pathfinding`'s Dijkstra over the stops.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pathfinding;

impl Solver<Ice> for Pathfinding {
    fn info(&self) -> Info {
        let idea = "The pathfinding crate's dijkstra, sliding on the fly";
        Info::new("pathfinding", Kind::Peer, idea, Complexity::CellsTimesSide)
            .without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (start, exit) = (grid.cell(board.start()) as u32, grid.cell(board.exit()) as u32);
        // The only way to end the crate's search early is to call the next node the goal.
        let budget = Cell::new(Ok(()));
        let successors = |&from: &u32| {
            budget.set(probe.expand(from as usize));
            slides_from(grid, from, probe).into_iter().flatten()
        };
        let found = dijkstra(&start, successors, |&stop| stop == exit || budget.get().is_err());
        budget.get()?;
        let Some((stops, time)) = found else { return Ok(Answer::Unreachable) };
        probe.route(|| Route::through(stops.iter().map(|&stop| grid.pos(stop as usize))));
        Ok(time.into())
    }
}
