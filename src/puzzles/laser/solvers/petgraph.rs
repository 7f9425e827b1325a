//! Dijkstra's algorithm through the `petgraph` crate.
//!
//! The crate searches a graph that exists, so one is built first. To keep it small, a node is a
//! cell and an axis, not a heading: neighbours along an axis are joined for free, and a cell's two
//! nodes are joined by a mirror. That is more than our solvers do: the graph could answer other
//! questions afterwards, and the search returns the count of every node that it saw, in a hash
//! map. The search cannot be seen from outside, so only the scans of the building are counted.

use ::petgraph::algo::{astar, dijkstra};
use ::petgraph::graph::{NodeIndex, UnGraph};

use crate::model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};
use crate::puzzles::laser::{FREE, Laser};

/// Builds a `petgraph` graph over (cell, axis), then runs the crate's Dijkstra.
#[derive(Clone, Copy, Debug, Default)]
pub struct Petgraph;

impl Solver<Laser> for Petgraph {
    fn info(&self) -> Info {
        let idea = "A petgraph graph over (cell, axis), then the crate's dijkstra";
        Info::new("petgraph", Kind::Peer, idea, Complexity::Linearithmic).with_scans_only()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let cells = grid.framed();
        let ends = [board.source(), board.target()].map(|pos| grid.cell(pos));
        let node = |cell: usize, axis: usize| NodeIndex::new(2 * cell + axis);
        let mut graph: UnGraph<(), u32> =
            UnGraph::with_capacity(2 * cells.len(), 3 * grid.size().cells());
        for _ in 0..2 * cells.len() {
            graph.add_node(());
        }
        for cell in grid.body() {
            probe.scan(cell);
            if cells[cell] != FREE {
                continue;
            }
            probe.check()?;
            graph.add_edge(node(cell, 0), node(cell, 1), u32::from(!ends.contains(&cell)));
            for (axis, next) in [cell + 1, cell + grid.stride()].into_iter().enumerate() {
                probe.scan(next);
                if cells[next] == FREE {
                    graph.add_edge(node(cell, axis), node(next, axis), 0);
                }
            }
        }

        let [source, target] = ends.map(|cell| node(cell, 0));
        let counts = dijkstra(&graph, source, Some(target), |edge| *edge.weight());
        let Some(&mirrors) = counts.get(&target) else { return Ok(Answer::Unreachable) };
        // The crate's dijkstra gives no route. Its astar does, and is kept off the clock.
        probe.route(|| {
            let found = astar(&graph, source, |node| node == target, |edge| *edge.weight(), |_| 0);
            let nodes = found.into_iter().flat_map(|(_, nodes)| nodes);
            Route::through(nodes.map(|node| grid.pos(node.index() / 2)))
        });
        Ok(mirrors.into())
    }
}
