//! 0-1 breadth-first search over (cell, heading).
//!
//! Every edge costs no mirror or one, so the waiting states have at most two different counts. A
//! double-ended queue keeps them in order for nothing: a free step goes in at the front and a
//! turn at the back. The states and the steps are those of `dijkstra`; only the heap is gone.

use std::collections::VecDeque;

use crate::laser::{FREE, Laser};
use slidebench_model::search::Trail;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// A deque over (cell, heading).
#[derive(Clone, Copy, Debug, Default)]
pub struct ZeroOneBfs;

#[derive(Clone, Copy)]
struct Waiting {
    state: u32,
    mirrors: u32,
}

impl Solver<Laser> for ZeroOneBfs {
    fn info(&self) -> Info {
        let idea = "Deque over (cell, heading): straight on at the front, turns at the back";
        Info::new("zero-one-bfs", Kind::Classic, idea, Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, steps) = (grid.framed(), grid.steps());
        let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
        let mut fewest = vec![u32::MAX; 4 * cells.len()];
        let mut trail = Trail::<M>::new(fewest.len());
        let mut deque: VecDeque<Waiting> = VecDeque::new();
        for heading in 0..4 {
            fewest[4 * source + heading] = 0;
            deque.push_back(Waiting { state: (4 * source + heading) as u32, mirrors: 0 });
            probe.push(deque.len());
        }

        while let Some(Waiting { state, mirrors }) = deque.pop_front() {
            probe.pop(deque.len());
            let state = state as usize;
            if mirrors > fewest[state] {
                continue;
            }
            let (cell, heading) = (state / 4, state % 4);
            if cell == target {
                probe.route(|| trail.route_to(state, |state| grid.pos(state / 4)));
                return Ok(mirrors.into());
            }
            probe.expand(cell)?;
            for (way, is_turn) in [(heading, false), (heading ^ 1, true), (heading ^ 3, true)] {
                let next = cell.wrapping_add_signed(steps[way]);
                let (onward, mirrors) = (4 * next + way, mirrors + u32::from(is_turn));
                probe.scan(next);
                if cells[next] == FREE && mirrors < fewest[onward] {
                    fewest[onward] = mirrors;
                    trail.link(onward, state);
                    let waiting = Waiting { state: onward as u32, mirrors };
                    if is_turn {
                        deque.push_back(waiting);
                    } else {
                        deque.push_front(waiting);
                    }
                    probe.push(deque.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}
