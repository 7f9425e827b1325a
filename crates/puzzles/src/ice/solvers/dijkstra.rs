//! Dijkstra's algorithm over the stops, with each slide worked out when it is needed.
//!
//! Only the stops that the search reaches are ever slid from, and on most boards those are a
//! small share of the cells. The weakness is that nothing is remembered of a slide: when many
//! stops lie in one long corridor, each of them walks its whole length again.

use std::marker::PhantomData;

use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// A binary heap of stops; slides cell by cell on the fly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

impl Solver<Ice> for Dijkstra {
    fn info(&self) -> Info {
        let idea = "Binary heap of stops; slides cell by cell on the fly";
        Info::new("dijkstra", Kind::Classic, idea, Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        search::<BinaryHeap, M>(board, probe)
    }
}

impl Dijkstra {
    /// The same search with another queue, as a solver of its own.
    pub const fn with_queue<Q: Queue>(name: &'static str, idea: &'static str) -> DijkstraWith<Q> {
        DijkstraWith {
            info: Info::new(name, Kind::Classic, idea, Complexity::CellsTimesSide).variant(),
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

impl<Q: Queue> Solver<Ice> for DijkstraWith<Q> {
    fn info(&self) -> Info {
        self.info
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        search::<Q, M>(board, probe)
    }
}

fn search<Q: Queue, M: Probe>(board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
    let grid = board.floor();
    let (cells, start, exit) = (grid.framed(), grid.cell(board.start()), grid.cell(board.exit()));
    let mut best = vec![u32::MAX; cells.len()];
    let mut trail = Trail::<M>::new(cells.len());
    let mut queue = Q::with_span(board.costliest_slide());
    best[start] = 0;
    queue.push(0, start);
    probe.push(queue.len());

    while let Some(Entry { cost: time, state: from }) = queue.pop() {
        probe.pop(queue.len());
        if from == exit {
            probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
            return Ok(time.into());
        }
        if time > best[from] {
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
                queue.push(arrival, stop);
                probe.push(queue.len());
            }
        }
    }
    Ok(Answer::Unreachable)
}
