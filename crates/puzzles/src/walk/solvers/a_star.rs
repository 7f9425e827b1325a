//! A* with the octile distance, which is what a route would cost with no wall in the way.
//!
//! In the open that bound is exact, and the search walks straight to the goal. Each detour that a
//! wall forces makes it search all the cells from which a route without that detour still seems
//! possible. In a maze the bound says next to nothing, and it searches as much as `dijkstra`.

use super::frontier::Frontier;
use super::stepping;
use crate::walk::Walk;
use slidebench_model::{Answer, Complexity, Info, Kind, Prepared, Probe, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra), led by the octile distance to the goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

impl Solver<Walk> for AStar {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, but led by the distance to the goal as if there were no walls";
        Info::new("a-star", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Walk, _: &mut M) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let mut frontier = Frontier::new(map.floor().framed().len());
        Ok(Box::new(move |board, probe| {
            let goal = board.goal();
            stepping::search(board, &mut frontier, |_, pos| Walk::octile(pos, goal), probe)
        }))
    }
}
