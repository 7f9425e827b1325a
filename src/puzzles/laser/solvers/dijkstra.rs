//! Dijkstra's algorithm over (cell, heading).
//!
//! What a beam can do next depends on where it is and which way it points, so that pair is the
//! state. Going straight on is free and turning costs a mirror. This is the textbook answer; it
//! pays a heap operation for every step, though the heap only ever holds two different counts.

use crate::model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};
use crate::puzzles::laser::{FREE, Laser};
use crate::search::{MinHeap, Trail};

/// A binary heap over (cell, heading).
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

impl Solver<Laser> for Dijkstra {
    fn info(&self) -> Info {
        let idea = "Binary heap over (cell, heading)";
        Info::new("dijkstra", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, steps) = (grid.framed(), grid.steps());
        let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
        let mut fewest = vec![u32::MAX; 4 * cells.len()];
        let mut trail = Trail::<M>::new(fewest.len());
        let mut heap = MinHeap::default();
        for heading in 0..4 {
            fewest[4 * source + heading] = 0;
            heap.push(0, 4 * source + heading);
            probe.push(heap.len());
        }

        while let Some((mirrors, state)) = heap.pop() {
            if mirrors > fewest[state] {
                continue;
            }
            let (cell, heading) = (state / 4, state % 4);
            if cell == target {
                probe.route(|| trail.route_to(state, |state| grid.pos(state / 4)));
                return Ok(mirrors.into());
            }
            probe.expand(cell)?;
            for (way, count) in
                [(heading, mirrors), (heading ^ 1, mirrors + 1), (heading ^ 3, mirrors + 1)]
            {
                let next = cell.wrapping_add_signed(steps[way]);
                probe.scan(next);
                if cells[next] == FREE && count < fewest[4 * next + way] {
                    fewest[4 * next + way] = count;
                    trail.link(4 * next + way, state);
                    heap.push(count, 4 * next + way);
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}
