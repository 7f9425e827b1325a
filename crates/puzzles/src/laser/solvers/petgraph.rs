//! Breadth-first search over the straight runs, through the `petgraph` crate.
//!
//! The crate's `Bfs` walks any type that has its graph traits, and marks nodes in a bit set. So
//! there is no graph to build and no hash map, both of which its `dijkstra` on a `Graph` would
//! need. It does not tell how deep a node lies, but its queue is in the open: when one level is
//! done, the queue holds exactly the next.

use ::petgraph::visit::{Bfs, GraphBase, IntoNeighbors, VisitMap};
use fixedbitset::FixedBitSet;

use super::run_graph::{Crossings, Run, RunGraph, route_along};
use crate::laser::Laser;
use slidebench_model::search::Trail;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// `petgraph`'s breadth-first search, with a node for each straight run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Petgraph;

impl Solver<Laser> for Petgraph {
    fn info(&self) -> Info {
        let idea = "The petgraph crate's Bfs, with a node for each straight run";
        Info::new("petgraph", Kind::Peer, idea, Complexity::Linear).without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let graph = RunGraph::of(board.floor(), probe)?;
        let [first, last] = [board.source(), board.target()].map(|end| graph.runs_through(end));
        let mut trail = Trail::<M>::new(graph.node_bound());
        let mut bfs =
            Bfs { stack: first.into(), discovered: FixedBitSet::with_capacity(graph.node_bound()) };
        first.into_iter().for_each(|run| _ = bfs.discovered.visit(run));

        // The level of the nodes at the back of the queue, and how many lie before them.
        let (mut mirrors, mut earlier): (u32, usize) = (0, 0);
        let arrival = loop {
            let arrival = last.into_iter().find(|run| bfs.discovered.is_visited(run));
            let waiting = bfs.stack.len();
            if arrival.is_some() {
                break arrival;
            } else if earlier == 0 {
                (mirrors, earlier) = (mirrors + 1, waiting);
            }
            let Some(run) = bfs.next(&graph) else { break None };
            earlier -= 1;
            if M::ON {
                let found = bfs.stack.range(waiting - 1..);
                found.for_each(|&crossing| trail.link(crossing as usize, run as usize));
            }
        };

        let probe = graph.finish()?;
        let Some(arrival) = arrival else { return Ok(Answer::Unreachable) };
        probe.route(|| {
            let runs = trail.states_to(arrival as usize).into_iter().map(|run| run as Run);
            route_along(board, &runs.collect::<Vec<Run>>())
        });
        Ok(mirrors.into())
    }
}

impl<M> GraphBase for RunGraph<'_, M> {
    type NodeId = Run;
    type EdgeId = ();
}

impl<'g, 'a, M: Probe> IntoNeighbors for &'g RunGraph<'a, M> {
    type Neighbors = Crossings<'g, 'a, M>;

    fn neighbors(self, run: Run) -> Self::Neighbors {
        self.crossings(run)
    }
}
