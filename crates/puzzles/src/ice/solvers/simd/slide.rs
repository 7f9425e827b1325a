//! A slide of any length in constant time.
//!
//! Most slides end within one vector. A longer one goes on to the next checkpoint, of which there is
//! one for each vector of a line, and looks up the rest. That is worked out the first time that anybody
//! asks. So however many stops share a corridor, each pays for one lookahead.

use fearless_simd::Simd;

use super::ACROSS;
use super::columns::{Columns, MISSING};
use super::lookahead::{FORWARD, Lookahead, VECTOR};
use super::stop_list::Stop;
use crate::ice::{EXIT, ROCK, time_of};
use slidebench_model::{Grid, Probe};

/// The cells that [`Slides::walk`] takes one by one.
const SHORT_SLIDE: usize = 4;

/// A stretch of ice.
#[derive(Clone, Copy, Default)]
struct Stretch {
    cells: u32,
    time: u32,
}

/// How a slide ends.
#[derive(Clone, Copy)]
pub(super) enum End {
    NoMove,
    Rock(Stop),
    Exit { time: u32 },
}

impl End {
    /// The end of a slide that has crossed some ice to `last`, and meets something else.
    #[inline(always)]
    fn after_ice(last: Stop, ahead: u8) -> Self {
        if ahead == ROCK { Self::Rock(last) } else { Self::at_once(last, ahead) }
    }

    /// The end of a slide that has no ice to cross.
    #[inline(always)]
    fn at_once(from: Stop, ahead: u8) -> Self {
        if ahead == EXIT { Self::Exit { time: from.time() } } else { Self::NoMove }
    }
}

/// The slides of one board.
pub(super) struct Slides<'a, S> {
    pub(super) simd: S,
    pub(super) grid: &'a Grid,
    pub(super) columns: Columns<'a>,
    /// For each axis, the rest of the slide from each checkpoint in both ways. An entry is
    /// `[cells + 1, time]`, or zeros while it is not known.
    shortcuts: [Vec<[u32; 2]>; 2],
}

impl<'a, S: Simd> Slides<'a, S> {
    #[inline(always)]
    pub(super) fn on(simd: S, grid: &'a Grid) -> Self {
        Self { simd, grid, columns: Columns::of(grid), shortcuts: Default::default() }
    }

    /// The board, laid out so that the cells along an axis are consecutive.
    #[inline(always)]
    pub(super) fn lines<const AXIS: usize>(&self) -> &[u8] {
        if AXIS == ACROSS { self.grid.framed() } else { &self.columns.cells }
    }

    /// What one step along an axis adds to an index in [`Grid::framed`].
    #[inline(always)]
    pub(super) fn step<const AXIS: usize>(&self) -> isize {
        if AXIS == ACROSS { 1 } else { self.grid.stride() as isize }
    }

    /// The same as [`Slides::slide`], but the first few cells are taken one by one. That beats a
    /// vector where the processor can guess the branches. Ice that is crossed only once needs no
    /// `SHORTCUTS`.
    #[inline(always)]
    pub(super) fn walk<const AXIS: usize, const WAY: isize, const SHORTCUTS: bool>(
        &mut self,
        cells: &[u8],
        from: Stop,
        probe: &mut impl Probe,
    ) -> End {
        let step = WAY * self.step::<AXIS>();
        let (mut cell, mut time) = (from.cell().wrapping_add_signed(step), from.time());
        probe.scan(cell);
        let Some(mut cost) = time_of(cells[cell]) else { return End::at_once(from, cells[cell]) };
        for _ in 1..SHORT_SLIDE {
            let next = cell.wrapping_add_signed(step);
            probe.scan(next);
            time += cost;
            match time_of(cells[next]) {
                Some(next_cost) => (cell, cost) = (next, next_cost),
                None => return End::after_ice(Stop::new(time, cell as u32 as usize), cells[next]),
            }
        }
        let so_far = Stop::new(time + cost, cell);
        let (last, ahead) = self.over_ice::<AXIS, WAY, SHORTCUTS>(so_far, probe);
        End::after_ice(last, ahead)
    }

    /// The slide from a stop.
    #[inline(always)]
    pub(super) fn slide<const AXIS: usize, const WAY: isize>(
        &mut self,
        from: Stop,
        probe: &mut impl Probe,
    ) -> End {
        match self.over_ice::<AXIS, WAY, true>(from, probe) {
            (last, ahead) if last == from => End::at_once(from, ahead),
            (last, ahead) => End::after_ice(last, ahead),
        }
    }

    /// The last cell of ice in a slide with its time, and the symbol after it.
    #[inline(always)]
    fn over_ice<const AXIS: usize, const WAY: isize, const SHORTCUTS: bool>(
        &mut self,
        mut from: Stop,
        probe: &mut impl Probe,
    ) -> (Stop, u8) {
        let (mut index, step) = (from.cell(), WAY * self.step::<AXIS>());
        if AXIS != ACROSS {
            self.columns.reserve();
            index = self.columns.layout.index(index);
        }
        let (mut lookahead, mut cells) = self.look::<AXIS, WAY>(index, probe);
        while !SHORTCUTS && cells == VECTOR {
            probe.scan_line(from.cell().wrapping_add_signed(step), step, VECTOR);
            from = from.moved(lookahead.time(VECTOR), VECTOR as isize * step);
            index = index.wrapping_add_signed(VECTOR as isize * WAY);
            (lookahead, cells) = self.look::<AXIS, WAY>(index, probe);
        }
        let mut rest = Stretch::default();
        if cells == VECTOR {
            cells = if WAY == FORWARD { VECTOR - index % VECTOR } else { (index - 1) % VECTOR + 1 };
            let checkpoint = index.wrapping_add_signed(cells as isize * WAY);
            let cell = from.cell().wrapping_add_signed(cells as isize * step);
            rest = match self.known::<AXIS, WAY>(checkpoint) {
                Some(rest) => rest,
                None => apart!(self.simd, self.work_out::<AXIS, WAY>(checkpoint, cell, probe)),
            };
        }
        probe.scan_line(from.cell().wrapping_add_signed(step), step, cells + 1);
        let time = lookahead.time(cells) + rest.time;
        let cells = cells + rest.cells as usize;
        let ahead = self.lines::<AXIS>()[index.wrapping_add_signed((cells + 1) as isize * WAY)];
        (from.moved(time, cells as isize * step), ahead)
    }

    /// The lookahead from an index of the lines, and how many of its cells are ice.
    #[inline(always)]
    fn look<const AXIS: usize, const WAY: isize>(
        &mut self,
        index: usize,
        probe: &mut impl Probe,
    ) -> (Lookahead<S, 1, WAY>, usize) {
        loop {
            let lookahead = Lookahead::from(self.simd, self.lines::<AXIS>(), index);
            let ice = lookahead.ice();
            let ahead = index.wrapping_add_signed((ice + 1) as isize * WAY);
            if AXIS == ACROSS || self.columns.cells[ahead] != MISSING {
                return (lookahead, ice);
            }
            self.columns.copy_tile(self.simd, ahead, probe);
        }
    }

    #[inline(always)]
    fn known<const AXIS: usize, const WAY: isize>(&self, checkpoint: usize) -> Option<Stretch> {
        let [cells_and_one, time] = *self.shortcuts[AXIS].get(entry::<WAY>(checkpoint))?;
        Some(Stretch { cells: cells_and_one.checked_sub(1)?, time })
    }

    /// The ice after a checkpoint, which is at `cell` in the grid. It is noted there, and at every
    /// other one that it passes.
    #[inline(always)]
    fn work_out<const AXIS: usize, const WAY: isize>(
        &mut self,
        first: usize,
        cell: usize,
        probe: &mut impl Probe,
    ) -> Stretch {
        if self.shortcuts[AXIS].is_empty() {
            self.shortcuts[AXIS] = vec![[0; 2]; entry::<FORWARD>(self.lines::<AXIS>().len()) + 1];
        }
        let nth = |passed: usize| first.wrapping_add_signed((passed * VECTOR) as isize * WAY);
        // The first loop stores in each entry the time from `first` to that checkpoint. The second
        // subtracts that from the whole time.
        let (mut whole, mut passed) = (Stretch::default(), 0);
        let rest = loop {
            self.shortcuts[AXIS][entry::<WAY>(nth(passed))][1] = whole.time;
            let (lookahead, ice) = self.look::<AXIS, WAY>(nth(passed), probe);
            (whole.cells, whole.time) =
                (whole.cells + ice as u32, whole.time + lookahead.time(ice));
            passed += 1;
            if ice < VECTOR {
                break Stretch::default();
            } else if let Some(rest) = self.known::<AXIS, WAY>(nth(passed)) {
                break rest;
            }
        };
        let step = WAY * self.step::<AXIS>();
        probe.scan_line(cell.wrapping_add_signed(2 * step), step, whole.cells as usize);
        let whole = Stretch { cells: whole.cells + rest.cells, time: whole.time + rest.time };
        for index in 0..passed {
            let entry = &mut self.shortcuts[AXIS][entry::<WAY>(nth(index))];
            *entry = [whole.cells - (index * VECTOR) as u32 + 1, whole.time - entry[1]];
        }
        whole
    }
}

/// Where a checkpoint's shortcut is in its table.
#[inline(always)]
fn entry<const WAY: isize>(checkpoint: usize) -> usize {
    2 * (checkpoint / VECTOR) + usize::from(WAY == FORWARD)
}
