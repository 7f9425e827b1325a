//! Breadth-first search over the straight runs, through the `pathfinding` crate.
//!
//! The crate can search from both ends for no more code, and that is faster than its plain `bfs`.
//! It does more than our solvers do: it takes any hashable node, which costs a hash map
//! where they have an array, and it always builds the route. Its queue cannot be seen from
//! outside, so pushes are not counted.

use ::pathfinding::NodeRefs;
use ::pathfinding::directed::bfs::bfs_bidirectional;

use super::run_graph::{Run, RunGraph, route_along};
use crate::laser::Laser;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// `pathfinding`'s breadth-first search, with a node for each straight run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pathfinding;

impl Solver<Laser> for Pathfinding {
    fn info(&self) -> Info {
        let idea = "The pathfinding crate's bfs_bidirectional, with a node for each straight run";
        Info::new("pathfinding", Kind::Peer, idea, Complexity::Linear).without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let graph = RunGraph::of(board.floor(), probe)?;
        let [first, last] = [board.source(), board.target()].map(|end| graph.runs_through(end));
        let crossings = |&run: &Run| graph.crossings(run);
        let [from, to] = [&first, &last].map(NodeRefs::from_iter);
        let found = bfs_bidirectional(from, to, crossings, crossings);
        let probe = graph.finish()?;
        let Some(runs) = found else { return Ok(Answer::Unreachable) };
        probe.route(|| route_along(board, &runs));
        Ok(Answer::Cost(runs.len() as u64 - 1))
    }
}
