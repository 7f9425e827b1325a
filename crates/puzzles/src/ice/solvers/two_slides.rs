//! Dijkstra's algorithm in which a stop slides only along the other axis.
//!
//! A stop that was reached along a row has a rock on one side. Sliding to the other side ends where
//! the stop before it could have gone at once, and for less. So only the two slides along its
//! column are of use, and the reverse. That halves the slides, and is the only change from
//! `dijkstra`. Stops that share a long corridor still walk it again and again.
//!
//! One time for each cell is enough. If a stop is also reached along its column, but later, then
//! the slides along its row are still those that the earlier way made useless.

use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra) with two slides from a stop, not four.
#[derive(Clone, Copy, Debug, Default)]
pub struct TwoSlides;

impl Solver<Ice> for TwoSlides {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, but a stop slides only along the other axis";
        Info::new("two-slides", Kind::Classic, idea, Complexity::CellsTimesSide).variant()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, start, exit) =
            (grid.framed(), grid.cell(board.start()), grid.cell(board.exit()));
        let axis_steps = [1, grid.stride() as isize];
        let mut best = vec![u32::MAX; cells.len()];
        let mut trail = Trail::<M>::new(cells.len());
        // A state is a stop and, in the lowest bit, the axis along which it will slide.
        let mut heap = BinaryHeap::default();
        best[start] = 0;
        for axis in 0..2 {
            heap.push(0, 2 * start + axis);
            probe.push(heap.len());
        }

        while let Some(Entry { cost: time, state }) = heap.pop() {
            probe.pop(heap.len());
            let (from, axis) = (state / 2, state % 2);
            if from == exit {
                probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
                return Ok(time.into());
            }
            if time > best[from] {
                continue;
            }
            probe.expand(from)?;
            for step in [axis_steps[axis], -axis_steps[axis]] {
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
                    heap.push(arrival, 2 * stop + (axis ^ 1));
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}
