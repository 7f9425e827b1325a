//! Dijkstra's algorithm through the `petgraph` crate.
//!
//! The crate searches a graph that exists, so one is built first, of only the stops that the start
//! can reach. That is more than our solvers do: the graph could answer other questions afterwards,
//! and the search returns the time of every stop that it saw, in a hash map. The search cannot be
//! seen from outside, so only the scans of the building are counted.

use ::petgraph::algo::{astar, dijkstra};
use ::petgraph::graph::{DiGraph, NodeIndex};

use super::peer_slide::slides_from;
use crate::model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};
use crate::puzzles::ice::Ice;

/// Builds a `petgraph` graph of the reachable stops, then runs the crate's Dijkstra.
#[derive(Clone, Copy, Debug, Default)]
pub struct Petgraph;

impl Solver<Ice> for Petgraph {
    fn info(&self) -> Info {
        let idea = "A petgraph graph of the reachable stops, then the crate's dijkstra";
        Info::new("petgraph", Kind::Peer, idea, Complexity::CellsTimesSide).with_scans_only()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        // A node holds its cell, and an edge its time.
        let mut graph: DiGraph<u32, u32> = DiGraph::new();
        let mut nodes: Vec<NodeIndex> = vec![NodeIndex::end(); grid.framed().len()];
        let [exit, start] = [board.exit(), board.start()].map(|pos| {
            nodes[grid.cell(pos)] = graph.add_node(grid.cell(pos) as u32);
            nodes[grid.cell(pos)]
        });
        let mut from = start;
        while let Some(&cell) = graph.node_weight(from) {
            probe.check()?;
            for (stop, time) in slides_from(grid, cell, probe).into_iter().flatten() {
                let node = &mut nodes[stop as usize];
                if *node == NodeIndex::end() {
                    *node = graph.add_node(stop);
                }
                graph.add_edge(from, *node, time);
            }
            from = NodeIndex::new(from.index() + 1);
        }

        let times = dijkstra(&graph, start, Some(exit), |edge| *edge.weight());
        let Some(&time) = times.get(&exit) else { return Ok(Answer::Unreachable) };
        // The crate's dijkstra gives no route. Its astar does, and is kept off the clock.
        probe.route(|| {
            let found = astar(&graph, start, |node| node == exit, |edge| *edge.weight(), |_| 0);
            let stops = found.into_iter().flat_map(|(_, nodes)| nodes);
            Route::through(stops.map(|node| grid.pos(graph[node] as usize)))
        });
        Ok(time.into())
    }
}
