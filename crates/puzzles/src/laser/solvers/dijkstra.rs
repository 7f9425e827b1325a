//! Dijkstra's algorithm over (cell, heading).
//!
//! What a beam can do next depends on where it is and which way it points, so that pair is the
//! state. Going straight on is free and turning costs a mirror. This is the textbook answer; it
//! pays a heap operation for every step, though the heap only ever holds two different counts.

use std::marker::PhantomData;

use crate::laser::{FREE, Laser};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// A binary heap over (cell, heading).
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

impl Solver<Laser> for Dijkstra {
    fn info(&self) -> Info {
        let idea = "Binary heap over (cell, heading)";
        Info::new("dijkstra", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        search::<BinaryHeap, M>(board, probe)
    }
}

impl Dijkstra {
    /// The same search with another queue, as a solver of its own.
    pub const fn with_queue<Q: Queue>(name: &'static str, idea: &'static str) -> DijkstraWith<Q> {
        DijkstraWith {
            info: Info::new(name, Kind::Classic, idea, Complexity::Linearithmic).variant(),
            queue: PhantomData,
        }
    }
}

/// [`Dijkstra`] with another queue. [`Dijkstra::with_queue`] makes one.
#[derive(Debug)]
pub struct DijkstraWith<Q> {
    info: Info,
    queue: PhantomData<fn() -> Q>,
}

impl<Q> DijkstraWith<Q> {
    /// The same solver, for a queue whose operations take constant time.
    pub(crate) const fn linear(mut self) -> Self {
        self.info.complexity = Complexity::Linear;
        self
    }
}

impl<Q: Queue> Solver<Laser> for DijkstraWith<Q> {
    fn info(&self) -> Info {
        self.info
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        search::<Q, M>(board, probe)
    }
}

fn search<Q: Queue, M: Probe>(board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
    let grid = board.floor();
    let (cells, steps) = (grid.framed(), grid.steps());
    let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
    let mut fewest = vec![u32::MAX; 4 * cells.len()];
    let mut trail = Trail::<M>::new(fewest.len());
    let mut queue = Q::with_span(1);
    for heading in 0..4 {
        fewest[4 * source + heading] = 0;
        queue.push(0, 4 * source + heading);
        probe.push(queue.len());
    }

    while let Some(Entry { cost: mirrors, state }) = queue.pop() {
        probe.pop(queue.len());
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
                queue.push(count, 4 * next + way);
                probe.push(queue.len());
            }
        }
    }
    Ok(Answer::Unreachable)
}
