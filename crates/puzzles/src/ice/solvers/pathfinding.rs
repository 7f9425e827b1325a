//! The search of `two-slides`, through the `pathfinding` crate.
//!
//! The crate does more than our solvers do: it takes any hashable node, which costs a hash map
//! where they have an array, and it always builds the route. Its queue cannot be seen from
//! outside, so pushes are not counted.

use ::pathfinding::directed::dijkstra::dijkstra;

use super::stop_graph::{Node, StopGraph, places};
use crate::ice::Ice;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};

/// `pathfinding`'s Dijkstra over the stops.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pathfinding;

impl Solver<Ice> for Pathfinding {
    fn info(&self) -> Info {
        let idea = "The pathfinding crate's dijkstra, with two slides from a stop";
        Info::new("pathfinding", Kind::Peer, idea, Complexity::CellsTimesSide)
            .without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let graph = StopGraph::of(board, probe);
        let successors = |&node: &Node| {
            graph.slides_from(node).into_iter().flatten().map(|slide| (slide.to, slide.time))
        };
        let found = dijkstra(&StopGraph::<M>::ORIGIN, successors, |&node| node == graph.exit);
        let probe = graph.finish()?;
        let Some((path, time)) = found else { return Ok(Answer::Unreachable) };
        probe.route(|| Route::through(places(board.floor(), &path)));
        Ok(time.into())
    }
}
