//! Dijkstra's algorithm over the cells.
//!
//! It knows nothing of where the goal is, and so searches a disc around the start that grows until
//! it touches the goal. The work grows with the square of the route's length, up to the whole map.

use super::frontier::Frontier;
use super::stepping;
use crate::walk::Walk;
use slidebench_model::{Answer, Complexity, Info, Kind, Prepared, Probe, Solver, Stopped};

/// A binary heap of cells, nearest first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

impl Solver<Walk> for Dijkstra {
    fn info(&self) -> Info {
        let idea = "Binary heap of cells, nearest to the start first";
        Info::new("dijkstra", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Walk, _: &mut M) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let mut frontier = Frontier::new(map.floor().framed().len());
        Ok(Box::new(move |board, probe| stepping::search(board, &mut frontier, |_, _| 0, probe)))
    }
}
