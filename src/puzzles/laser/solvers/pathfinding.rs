//! The search of `dijkstra`, over (cell, heading), through the `pathfinding` crate.
//!
//! The crate does more than our solvers do: it takes any hashable node, which costs a hash map
//! where they have an array, and it always builds the route. Its queue cannot be seen from
//! outside, so pushes are not counted.

use std::cell::Cell;

use ::pathfinding::directed::dijkstra::dijkstra;

use crate::model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};
use crate::puzzles::laser::{FREE, Laser};

/// `pathfinding`'s Dijkstra over (cell, heading).
#[derive(Clone, Copy, Debug, Default)]
pub struct Pathfinding;

impl Solver<Laser> for Pathfinding {
    fn info(&self) -> Info {
        let idea = "The pathfinding crate's dijkstra over (cell, heading)";
        Info::new("pathfinding", Kind::Peer, idea, Complexity::Linearithmic).without_queue_counts()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, steps) = (grid.framed(), grid.steps());
        let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
        // The only way to end the crate's search early is to call the next node the goal.
        let budget = Cell::new(Ok(()));
        let successors = |&state: &u32| {
            let (cell, heading) = (state as usize / 4, state as usize % 4);
            budget.set(probe.expand(cell));
            // The crate takes one start, so the beam leaves the source in any heading for free.
            let step = |way: usize| -> Option<(u32, u32)> {
                if way == heading ^ 2 && cell != source {
                    return None;
                }
                let next = cell.wrapping_add_signed(steps[way]);
                probe.scan(next);
                let mirrors = u32::from(way != heading && cell != source);
                (cells[next] == FREE).then_some(((4 * next + way) as u32, mirrors))
            };
            [0, 1, 2, 3].map(step).into_iter().flatten()
        };
        let is_goal = |&state: &u32| state as usize / 4 == target || budget.get().is_err();
        let found = dijkstra(&(4 * source as u32), successors, is_goal);
        budget.get()?;
        let Some((states, mirrors)) = found else { return Ok(Answer::Unreachable) };
        probe.route(|| Route::through(states.iter().map(|&state| grid.pos(state as usize / 4))));
        Ok(mirrors.into())
    }
}
