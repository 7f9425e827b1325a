//! The graph of all slides, and the search on it. The two graph solvers differ only in how they
//! fill it, so they share the rest.

use crate::ice::Ice;
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Probe, Stopped};

/// For each cell and heading, the stop in the high half of a word and the time in the low half.
/// Zero is "no move", so that a new graph is untouched memory.
pub(super) struct SlideGraph(Vec<[u64; 4]>);

impl SlideGraph {
    pub(super) fn without_slides(board: &Ice) -> Self {
        Self(vec![[0; 4]; board.floor().framed().len()])
    }

    #[inline]
    pub(super) fn add(&mut self, from: usize, heading: usize, stop: usize, time: u32) {
        self.0[from][heading] = (stop as u64) << 32 | u64::from(time);
    }

    /// Dijkstra's algorithm from the start to the exit.
    pub(super) fn search<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (start, exit) = (grid.cell(board.start()), grid.cell(board.exit()));
        let mut best = vec![u32::MAX; self.0.len()];
        let mut trail = Trail::<M>::new(self.0.len());
        let mut heap = BinaryHeap::default();
        // "No move" leads to cell 0, in the frame. Nothing improves on it, so it needs no test.
        best[0] = 0;
        best[start] = 0;
        heap.push(0, start);
        probe.push(heap.len());

        while let Some(Entry { cost: time, state: from }) = heap.pop() {
            probe.pop(heap.len());
            if from == exit {
                probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
                return Ok(time.into());
            }
            if time > best[from] {
                continue;
            }
            probe.expand(from)?;
            for slide in self.0[from] {
                let (stop, arrival) = ((slide >> 32) as usize, time + slide as u32);
                if arrival < best[stop] {
                    best[stop] = arrival;
                    trail.link(stop, from);
                    heap.push(arrival, stop);
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}
