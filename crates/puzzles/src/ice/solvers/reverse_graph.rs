//! Builds the whole graph backwards from where slides end, then searches it.
//!
//! Every slide ends at a rock or at the exit. Walking away from each of those with a running sum
//! gives the slide of every cell passed, so each cell is visited once for each heading and the
//! graph takes linear time. The price is paid on every board: the graph covers all cells, though
//! a search stops on few of them.

use super::slide_graph::SlideGraph;
use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::{Answer, Complexity, Info, Kind, Prepared, Probe, Solver, Stopped};

/// Walks backwards from each rock and the exit to build the graph, then runs Dijkstra's algorithm.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReverseGraph;

impl Solver<Ice> for ReverseGraph {
    fn info(&self) -> Info {
        let idea = "Builds the graph backwards from each rock and the exit, then Dijkstra";
        Info::new("reverse-graph", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Ice, probe: &mut M) -> Result<Prepared<'_, Ice, M>, Stopped> {
        let grid = map.floor();
        let cells = grid.framed();
        let mut graph = SlideGraph::without_slides(map);
        for end in grid.body() {
            probe.scan(end);
            if cells[end] != ROCK && cells[end] != EXIT {
                continue;
            }
            probe.check()?;
            for (heading, step) in grid.steps().into_iter().enumerate() {
                let (mut from, mut time) = (end.wrapping_add_signed(-step), 0);
                let stop = if cells[end] == EXIT { end } else { from };
                probe.scan(from);
                while let Some(cost) = time_of(cells[from]) {
                    graph.add(from, heading, stop, time);
                    time += cost;
                    from = from.wrapping_add_signed(-step);
                    probe.scan(from);
                }
            }
        }
        Ok(Box::new(move |board, probe| graph.search(board, probe)))
    }
}
