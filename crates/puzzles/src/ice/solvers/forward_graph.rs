//! Builds the whole graph by sliding from every cell, then searches it.
//!
//! This is the obvious way to turn the board into a graph. Neighbouring cells slide over the same
//! ice to the same stop and each adds it up afresh, so a run of k cells costs k² steps, whether
//! or not the search ever comes near it.

use super::slide_graph::SlideGraph;
use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::{Answer, Complexity, Info, Kind, Prepared, Probe, Solver, Stopped};

/// Slides from every cell to build the graph, then runs Dijkstra's algorithm.
#[derive(Clone, Copy, Debug, Default)]
pub struct ForwardGraph;

impl Solver<Ice> for ForwardGraph {
    fn info(&self) -> Info {
        let idea = "Slides from every cell to build the graph first, then Dijkstra";
        Info::new("forward-graph", Kind::Classic, idea, Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Ice, probe: &mut M) -> Result<Prepared<'_, Ice, M>, Stopped> {
        let grid = map.floor();
        let cells = grid.framed();
        let mut graph = SlideGraph::without_slides(map);
        for from in grid.body() {
            probe.scan(from);
            if time_of(cells[from]).is_none() {
                continue;
            }
            probe.check()?;
            for (heading, step) in grid.steps().into_iter().enumerate() {
                let (mut ahead, mut time) = (from.wrapping_add_signed(step), 0);
                probe.scan(ahead);
                while let Some(cost) = time_of(cells[ahead]) {
                    time += cost;
                    ahead = ahead.wrapping_add_signed(step);
                    probe.scan(ahead);
                }
                match cells[ahead] {
                    ROCK => graph.add(from, heading, ahead.wrapping_add_signed(-step), time),
                    EXIT => graph.add(from, heading, ahead, time),
                    _ => {}
                }
            }
        }
        Ok(Box::new(move |board, probe| graph.search(board, probe)))
    }
}
