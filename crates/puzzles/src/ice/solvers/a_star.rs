//! A* search: Dijkstra's algorithm, with each stop ranked by its time plus a bound on the rest.
//!
//! A route to the exit must enter every column on the way by a step sideways, and every row on the
//! way by a step up or down. No step is both. So the rest takes at least the cheapest ice of each
//! of those columns and rows together. That is never less than the usual bound, the distance times
//! the cheapest ice of the board, and one free cell does not bring it down to nothing.
//!
//! A step lowers the bound by no more than it costs. So the bound is consistent, and a stop is
//! final when it leaves the heap. The weakness is that the bound knows nothing of detours, and is 0
//! if every row and column has free ice. The search is then `dijkstra`, after a pass over the board.

use crate::ice::{EXIT, Ice, MOST_TIME, ROCK, time_of};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Grid, Info, Kind, Pos, Probe, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra), drawn to the exit by the cheapest ice of each row and column.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

impl Solver<Ice> for AStar {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, plus a bound from the cheapest ice of each row and column";
        Info::new("a-star", Kind::Classic, idea, Complexity::CellsTimesSide).variant()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, start, exit) =
            (grid.framed(), grid.cell(board.start()), grid.cell(board.exit()));
        let bound = Bound::to(board.exit(), grid);
        probe.scan_all(grid)?;
        let mut best = vec![u32::MAX; cells.len()];
        let mut trail = Trail::<M>::new(cells.len());
        let mut heap = BinaryHeap::default();
        best[start] = 0;
        heap.push(bound.at(board.start()), start);
        probe.push(heap.len());

        while let Some(Entry { cost: estimate, state: from }) = heap.pop() {
            probe.pop(heap.len());
            let time = best[from];
            if from == exit {
                probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
                return Ok(time.into());
            }
            if estimate > time + bound.at(grid.pos(from)) {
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
                    heap.push(arrival + bound.at(grid.pos(stop)), stop);
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}

/// The least time from each column to that of the exit, and the same for the rows.
struct Bound {
    columns: Vec<u32>,
    rows: Vec<u32>,
}

impl Bound {
    fn to(exit: Pos, grid: &Grid) -> Self {
        // Every other symbol comes after the digits, so the least symbol is the cheapest ice.
        let mut columns = vec![u8::MAX; grid.size().width];
        let cheapest_of_row = |y: usize| -> u8 {
            let mut least = u8::MAX;
            for (column, &symbol) in columns.iter_mut().zip(grid.row(y)) {
                (*column, least) = (symbol.min(*column), symbol.min(least));
            }
            least
        };
        let rows: Vec<u8> = (0..grid.size().height).map(cheapest_of_row).collect();
        Self { columns: times_to(exit.x, &columns), rows: times_to(exit.y, &rows) }
    }

    #[inline]
    fn at(&self, pos: Pos) -> u32 {
        self.columns[pos.x] + self.rows[pos.y]
    }
}

/// For each line, the cheapest ice of all the lines between it and the exit's. That one is free.
fn times_to(exit: usize, cheapest: &[u8]) -> Vec<u32> {
    let time = |line: usize| time_of(cheapest[line]).unwrap_or(MOST_TIME);
    let mut times = vec![0; cheapest.len()];
    for line in (1..exit).rev() {
        times[line - 1] = times[line] + time(line);
    }
    for line in exit + 1..cheapest.len() - 1 {
        times[line + 1] = times[line] + time(line);
    }
    times
}
