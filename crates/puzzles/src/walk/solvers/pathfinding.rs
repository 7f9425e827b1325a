//! A* through the `pathfinding` crate, with the same steps and the same bound as `a-star`.
//!
//! It does more than our solvers do: it takes any hashable node, which costs a hash map where they
//! have an array, and it always builds the route. Its queue cannot be seen from outside, so pushes
//! are not counted.

use ::pathfinding::directed::astar::astar;

use super::stepping::for_each_step;
use crate::walk::Walk;
use slidebench_model::search::SharedProbe;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};

/// `pathfinding`'s A*, with a node for each cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pathfinding;

impl Solver<Walk> for Pathfinding {
    fn info(&self) -> Info {
        let idea = "The pathfinding crate's astar, with a node for each cell";
        Info::new("pathfinding", Kind::Peer, idea, Complexity::Linearithmic).without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        let (grid, probe) = (board.floor(), SharedProbe::new(probe));
        let [start, goal] = [board.start(), board.goal()].map(|end| grid.cell(end) as u32);
        // Once the budget is spent there are no steps, which ends the search.
        let steps = |&from: &u32| {
            let (mut steps, mut count) = ([(0, 0); 8], 0);
            if probe.expand(from as usize) {
                for_each_step(grid, from as usize, |_, next, cost| {
                    probe.scan(next);
                    steps[count] = (next as u32, cost);
                    count += 1;
                });
            }
            steps.into_iter().take(count)
        };
        let bound = |&cell: &u32| Walk::octile(grid.pos(cell as usize), board.goal());
        let found = astar(&start, steps, bound, |&cell| cell == goal);
        let probe = probe.finish()?;
        let Some((cells, cost)) = found else { return Ok(Answer::Unreachable) };
        probe.route(|| Route::through(cells.into_iter().map(|cell| grid.pos(cell as usize))));
        Ok(Answer::Cost(cost))
    }
}
