//! Dijkstra's algorithm with each slide looked up in tables. This is the usual contest fix.
//!
//! Two passes over the board note, for each cell, how much ice lies ahead of it in each heading,
//! and the running sums of the times along its row and its column. A slide's time is then the
//! difference of two sums, however long the slide is. As with `reverse-graph`, the price is paid
//! for every cell, though a search stops on few of them. But these passes have no branches.

use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{
    Answer, Complexity, Grid, Heading, Info, Kind, Prepared, Probe, Solver, Stopped,
};

/// [`Dijkstra`](super::Dijkstra) with tables of prefix sums and of the ends of slides.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrefixSums;

impl Solver<Ice> for PrefixSums {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, but each slide is looked up in tables of prefix sums";
        Info::new("prefix-sums", Kind::Classic, idea, Complexity::Linearithmic).variant()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        Tables::of(board.floor(), probe)?.search(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Ice, probe: &mut M) -> Result<Prepared<'_, Ice, M>, Stopped> {
        let tables = Tables::of(map.floor(), probe)?;
        Ok(Box::new(move |board, probe| tables.search(board, probe)))
    }
}

/// Each table is indexed like [`Grid::framed`].
struct Tables {
    /// For each heading, the ice in a line from a cell on, itself included. It is 0 off the ice.
    run: [Vec<u16>; Heading::ALL.len()],
    /// The sum of the times up to a cell, itself included: down its column, and in reading order.
    sums: [Vec<u32>; 2],
}

impl Tables {
    fn search<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, start, exit) =
            (grid.framed(), grid.cell(board.start()), grid.cell(board.exit()));
        let mut best = vec![u32::MAX; cells.len()];
        let mut trail = Trail::<M>::new(cells.len());
        let mut heap = BinaryHeap::default();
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
            for (heading, step) in grid.steps().into_iter().enumerate() {
                let ahead = from.wrapping_add_signed(self.run[heading][from] as isize * step);
                let last = ahead.wrapping_add_signed(-step);
                probe.scan(ahead);
                let stop = match cells[ahead] {
                    ROCK => last,
                    EXIT => ahead,
                    _ => continue,
                };
                let sums = &self.sums[heading % 2];
                let arrival = time
                    + if step > 0 {
                        sums[last] - sums[from]
                    } else {
                        sums[from.wrapping_add_signed(step)] - sums[ahead]
                    };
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

    fn of<M: Probe>(grid: &Grid, probe: &mut M) -> Result<Self, Stopped> {
        let (cells, stride, body) = (grid.framed(), grid.stride(), grid.body());
        let [mut up, mut right, mut down, mut left] = [(); 4].map(|()| vec![0; cells.len()]);
        let [mut column_sums, mut row_sums] = [(); 2].map(|()| vec![0; cells.len()]);
        let longer = |run: u16, symbol: u8| (run + 1) * u16::from(time_of(symbol).is_some());
        let time = |symbol: u8| time_of(symbol).unwrap_or(0);

        // Each row follows from its neighbour, which the compiler does with vectors.
        for row in body.clone().step_by(stride) {
            let symbols = &cells[row..row + stride];
            follow(&mut up[row - stride..], symbols, longer);
            follow(&mut column_sums[row - stride..], symbols, |sum, symbol| sum + time(symbol));
        }
        for row in body.clone().step_by(stride).rev() {
            let (own, below) = down[row..].split_at_mut(stride);
            for ((own, &below), &symbol) in own.iter_mut().zip(&*below).zip(&cells[row..]) {
                *own = longer(below, symbol);
            }
        }
        probe.scan_all(grid)?;

        let (mut sum, mut from_left, mut from_right) = (0, 0, 0);
        let forwards = cells[body.clone()].iter().zip(&mut row_sums[body.clone()]);
        let backwards = cells[body.clone()].iter().zip(&mut right[body.clone()]).rev();
        for (((&symbol, row_sum), left), (&other, right)) in
            forwards.zip(&mut left[body]).zip(backwards)
        {
            sum += time(symbol);
            (from_left, from_right) = (longer(from_left, symbol), longer(from_right, other));
            (*row_sum, *left, *right) = (sum, from_left, from_right);
        }
        probe.scan_all(grid)?;
        Ok(Self { run: [up, right, down, left], sums: [column_sums, row_sums] })
    }
}

/// Works out the second row of a table from the first, and from the symbols of its own cells.
#[inline(always)]
fn follow<T: Copy>(rows: &mut [T], symbols: &[u8], next: impl Fn(T, u8) -> T) {
    let (above, own) = rows.split_at_mut(symbols.len());
    for ((own, &above), &symbol) in own.iter_mut().zip(&*above).zip(symbols) {
        *own = next(above, symbol);
    }
}
