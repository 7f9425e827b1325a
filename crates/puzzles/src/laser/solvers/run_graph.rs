//! The graph that both library peers search. What differs between them is the library.
//!
//! A node is a straight run of free cells, and an edge is a cell at which two runs cross. Every
//! edge is one mirror, so a plain breadth-first search will do. There are far fewer runs than
//! there are pairs of a cell and a heading, and a library pays for every node that it is given.
//!
//! The graph is never built. Two tables say where in its runs each cell lies, and a run's
//! crossings are read from them when the library asks.

use crate::laser::{FREE, Laser};
use slidebench_model::search::SharedProbe;
use slidebench_model::{Grid, Pos, Probe, Route, Stopped};

/// The first cell of a run, and in the lowest bit its axis: 0 along a row, 1 along a column.
pub(super) type Run = u32;

pub(super) struct RunGraph<'a, M> {
    grid: &'a Grid,
    /// For each axis, the number of each cell within its run, from 1. A wall has 0.
    numbers: [Vec<u16>; 2],
    probe: SharedProbe<'a, M>,
}

impl<'a, M: Probe> RunGraph<'a, M> {
    pub(super) fn of(grid: &'a Grid, probe: &'a mut M) -> Result<Self, Stopped> {
        let (cells, stride) = (grid.framed(), grid.stride());
        let [mut across, mut down] = [(); 2].map(|()| vec![0; cells.len()]);
        let next = |before: u16, symbol: u8| if symbol == FREE { before + 1 } else { 0 };
        for row in grid.body().step_by(stride) {
            let (above, own) = down[row - stride..].split_at_mut(stride);
            for ((own, &above), &symbol) in own.iter_mut().zip(&*above).zip(&cells[row..]) {
                *own = next(above, symbol);
            }
            let mut number = 0;
            for (own, &symbol) in across[row..row + stride].iter_mut().zip(&cells[row..]) {
                number = (number + 1) & u16::from(symbol == FREE).wrapping_neg();
                *own = number;
            }
        }
        probe.scan_all(grid)?;
        Ok(Self { grid, numbers: [across, down], probe: SharedProbe::new(probe) })
    }

    /// Every node is below this.
    pub(super) fn node_bound(&self) -> usize {
        2 * self.grid.framed().len()
    }

    /// The two runs that a free cell lies in.
    pub(super) fn runs_through(&self, pos: Pos) -> [Run; 2] {
        let (cell, steps) = (self.grid.cell(pos), [1, self.grid.stride()]);
        [0, 1].map(|axis| run_of(cell, self.numbers[axis][cell], axis, steps[axis]))
    }

    /// The runs that cross a run. Once the budget is spent there are none, which ends the search.
    #[inline]
    pub(super) fn crossings(&self, run: Run) -> Crossings<'_, 'a, M> {
        let (first, axis, steps) = (run as usize / 2, run as usize % 2, [1, self.grid.stride()]);
        Crossings {
            numbers: &self.numbers[axis ^ 1],
            axis: axis ^ 1,
            along: steps[axis],
            across: steps[axis ^ 1],
            // Cell 0 is in the frame.
            cell: if self.probe.expand(first) { first } else { 0 },
            probe: &self.probe,
        }
    }

    /// Gives the probe back, unless the search was cut short.
    pub(super) fn finish(self) -> Result<&'a mut M, Stopped> {
        self.probe.finish()
    }
}

#[inline(always)]
fn run_of(cell: usize, number: u16, axis: usize, step: usize) -> Run {
    (2 * (cell - usize::from(number - 1) * step) + axis) as Run
}

/// Walks along a run. A crossing run of one cell leads nowhere, and is left out.
pub(super) struct Crossings<'g, 'a, M> {
    /// The table and the axis of the runs that cross.
    numbers: &'g [u16],
    axis: usize,
    along: usize,
    across: usize,
    cell: usize,
    probe: &'g SharedProbe<'a, M>,
}

impl<M: Probe> Iterator for Crossings<'_, '_, M> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        loop {
            let (cell, number) = (self.cell, self.numbers[self.cell]);
            self.probe.scan(cell);
            if number == 0 {
                return None;
            }
            self.cell += self.along;
            if number + self.numbers[cell + self.across].min(1) > 1 {
                return Some(run_of(cell, number, self.axis, self.across));
            }
        }
    }
}

/// The route along some runs, of which each crosses the next.
pub(super) fn route_along(board: &Laser, runs: &[Run]) -> Route {
    let mirror = |pair: &[Run]| -> Pos {
        let [one, other] = [pair[0], pair[1]].map(|run| board.floor().pos(run as usize / 2));
        if pair[0].is_multiple_of(2) { Pos::new(other.x, one.y) } else { Pos::new(one.x, other.y) }
    };
    let mirrors = runs.windows(2).map(mirror);
    Route::through([board.source()].into_iter().chain(mirrors).chain([board.target()]))
}
