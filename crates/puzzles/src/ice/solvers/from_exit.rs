//! One search back from the exit, after which the time from any start is a look-up.
//!
//! The slides that end on a cell come from all the ice in a line behind it, if a rock lies ahead.
//! Walking that line with a running sum gives each of them. A line is walked only from its two
//! ends, so the search is linear but for its heap. It finds the time from every cell, though a single
//! query needs only one.

use crate::ice::{Ice, ROCK, time_of};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Prepared, Probe, Route, Solver, Stopped};

/// Dijkstra's algorithm backwards over the whole board, kept as a table of times.
#[derive(Clone, Copy, Debug, Default)]
pub struct FromExit;

impl Solver<Ice> for FromExit {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, but back from the exit to every cell; a query is a look-up";
        Info::new("from-exit", Kind::Classic, idea, Complexity::Linearithmic).variant()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Ice, probe: &mut M) -> Result<Prepared<'_, Ice, M>, Stopped> {
        let grid = map.floor();
        let (cells, exit) = (grid.framed(), grid.cell(map.exit()));
        let mut best = vec![u32::MAX; cells.len()];
        let mut trail = Trail::<M>::new(cells.len());
        let mut heap = BinaryHeap::default();
        best[exit] = 0;
        heap.push(0, exit);
        probe.push(heap.len());
        while let Some(Entry { cost: time, state: stop }) = heap.pop() {
            probe.pop(heap.len());
            if time > best[stop] {
                continue;
            }
            probe.expand(stop)?;
            let ends_here =
                |cell: usize, step: isize| cells[cell.wrapping_add_signed(step)] == ROCK;
            for step in
                grid.steps().into_iter().filter(|&step| stop == exit || ends_here(stop, step))
            {
                let mut from = stop.wrapping_add_signed(-step);
                let mut total = time + time_of(cells[stop]).unwrap_or(0);
                probe.scan(from);
                while let Some(cost) = time_of(cells[from]) {
                    if total < best[from] {
                        best[from] = total;
                        trail.link(from, stop);
                        // No slide ends on a cell without a rock beside it.
                        if grid.steps().into_iter().any(|step| ends_here(from, step)) {
                            heap.push(total, from);
                            probe.push(heap.len());
                        }
                    }
                    total += cost;
                    from = from.wrapping_add_signed(-step);
                    probe.scan(from);
                }
            }
        }
        Ok(Box::new(move |board, probe| {
            let grid = board.floor();
            let start = grid.cell(board.start());
            probe.scan(start);
            if best[start] == u32::MAX {
                return Ok(Answer::Unreachable);
            }
            probe.route(|| {
                Route::through(trail.states_to(start).iter().rev().map(|&at| grid.pos(at)))
            });
            Ok(best[start].into())
        }))
    }
}
