//! A heap of beams, with one mirror count for each cell.
//!
//! One count for a cell is not enough on its own: of two beams that arrive with equal counts,
//! each can go straight on for free only in its own heading. So a beam passes every cell that
//! has no lower count. But only the first beam to reach a cell turns there, since a later one
//! would start the same two beams at no lower price. Without that rule the beams double wherever
//! two equally good ways meet.

use crate::laser::{FREE, Laser};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// A heap of beams; one count for each cell; turns only at cells not yet visited.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellHeap;

const UNVISITED: u32 = u32::MAX;

impl Solver<Laser> for CellHeap {
    fn info(&self) -> Info {
        let idea = "Heap of beams, one count per cell; turns only at cells not yet visited";
        Info::new("cell-heap", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, steps) = (grid.framed(), grid.steps());
        let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
        let mut fewest = vec![UNVISITED; cells.len()];
        let mut trail = Trail::<M>::new(4 * cells.len());
        let mut heap = BinaryHeap::default();
        fewest[source] = 0;
        for heading in 0..4 {
            heap.push(0, 4 * source + heading);
            probe.push(heap.len());
        }

        while let Some(Entry { cost: mirrors, state: beam }) = heap.pop() {
            probe.pop(heap.len());
            let (cell, heading) = (beam / 4, beam % 4);
            probe.expand(cell)?;
            let next = cell.wrapping_add_signed(steps[heading]);
            probe.scan(next);
            if cells[next] != FREE || fewest[next] < mirrors {
                continue;
            }
            let onward = 4 * next + heading;
            trail.link(onward, beam);
            if next == target {
                probe.route(|| trail.route_to(onward, |beam| grid.pos(beam / 4)));
                return Ok(mirrors.into());
            }
            heap.push(mirrors, onward);
            probe.push(heap.len());
            if fewest[next] == UNVISITED {
                fewest[next] = mirrors;
                for turned in [onward ^ 1, onward ^ 3] {
                    trail.link(turned, beam);
                    heap.push(mirrors + 1, turned);
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}
