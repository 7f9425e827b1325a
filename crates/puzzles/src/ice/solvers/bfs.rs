//! Breadth-first search that corrects itself. Contestants call it SPFA, the "shortest path faster
//! algorithm", and textbooks the Bellman-Ford algorithm with a queue.
//!
//! A plain queue hands out the stops by number of moves, not by time, so a stop may be reached
//! again more cheaply after it was slid from. It is then queued again, and so is everything that
//! it improves. A queue is cheaper than a heap, but nothing bounds how often a stop comes back
//! except the number of stops.
//!
//! Two usual savings apply: a stop waits in the queue only once, and a stop that is no earlier
//! than the best arrival at the exit is dropped.

use std::collections::VecDeque;

use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::search::Trail;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// A FIFO queue of stops; queues a stop again whenever its time improves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bfs;

impl Solver<Ice> for Bfs {
    fn info(&self) -> Info {
        let idea = "FIFO queue; queues a stop again whenever its time improves. Also named spfa";
        Info::new("bfs", Kind::Classic, idea, Complexity::QuadraticTimesSide).also_named("spfa")
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, start, exit) =
            (grid.framed(), grid.cell(board.start()), grid.cell(board.exit()));
        let mut best = vec![u32::MAX; cells.len()];
        let mut is_queued = vec![false; cells.len()];
        let mut trail = Trail::<M>::new(cells.len());
        let mut queue = VecDeque::from([start as u32]);
        best[start] = 0;
        probe.push(queue.len());

        while let Some(from) = queue.pop_front() {
            probe.pop(queue.len());
            let from = from as usize;
            is_queued[from] = false;
            let time = best[from];
            if time >= best[exit] {
                continue;
            }
            probe.expand(from)?;
            for step in grid.steps() {
                let (mut ahead, mut arrival) = (from.wrapping_add_signed(step), time);
                probe.scan(ahead);
                while let Some(cost) = time_of(cells[ahead]) {
                    arrival += cost;
                    ahead = ahead.wrapping_add_signed(step);
                    probe.scan(ahead);
                }
                let stop = match cells[ahead] {
                    ROCK => ahead.wrapping_add_signed(-step),
                    EXIT => ahead,
                    _ => continue,
                };
                if arrival < best[stop] {
                    best[stop] = arrival;
                    trail.link(stop, from);
                    if !is_queued[stop] {
                        is_queued[stop] = true;
                        queue.push_back(stop as u32);
                        probe.push(queue.len());
                    }
                }
            }
        }
        if best[exit] == u32::MAX {
            return Ok(Answer::Unreachable);
        }
        probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
        Ok(best[exit].into())
    }
}
