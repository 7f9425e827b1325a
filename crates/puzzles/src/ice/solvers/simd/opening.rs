//! The first stops of a search: plain Dijkstra, with a short sorted list in place of the heap.
//!
//! On a small board, or with the exit nearby, the search ends here, before anything is set up that
//! it would not earn back. Otherwise the rounds go on with its times and its list.

use super::plan::distance;
use super::search::{Arrival, Log, Search};
use super::stop_list::Stop;
use super::times::{self, Times};
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::{Grid, Probe, Stopped};

/// The room in the list. A longer one would cost more to keep sorted than a round does.
const ROOM: usize = 64;
/// On a board of up to so many cells, the rounds would cost more than they save.
const SMALL_BOARD: usize = 700;
/// A stop takes about as long as sliding over this many cells.
const CELLS_PER_STOP: isize = 16;
/// No limit is higher than this. The opening has no shortcuts for long slides, so it also ends this
/// far past its limit, however few stops wait.
const MOST_WORK: isize = 16_000;

/// The stops that wait. In place of its cell, each has twice that plus its axis.
pub(super) struct SortedStops {
    /// [`Stop::LAST`], and then the stops with the earliest last.
    slots: [Stop; ROOM],
    len: usize,
}

impl SortedStops {
    #[inline(always)]
    pub(super) fn at(cell: usize) -> Self {
        let mut slots = [Stop::LAST; ROOM];
        slots[1..3].copy_from_slice(&[DOWN, ACROSS].map(|axis| Stop::new(0, 2 * cell + axis)));
        Self { slots, len: 2 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The stops with their axes, the earliest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Stop, usize)> {
        self.slots[1..=self.len].iter().rev().map(|&entry| unpacked(entry))
    }
}

#[inline(always)]
fn unpacked(entry: Stop) -> (Stop, usize) {
    (Stop::new(entry.time(), entry.cell() / 2), entry.cell() % 2)
}

/// When the opening hands over to the rounds. Work is counted in cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// It ends after so much work if enough stops wait to make batches.
    work: isize,
    waiting: usize,
}

impl Limits {
    /// The opening takes about as long as setting up the rounds will. With a near exit it takes
    /// longer, since the rounds may have little left to earn that back.
    #[inline(always)]
    pub(super) fn on(board: &Ice) -> Self {
        let size = board.floor().size();
        let work = match 1500 + size.cells() as isize / 32 {
            _ if size.cells() <= SMALL_BOARD => MOST_WORK,
            work if 3 * distance(board) < size.width + size.height => 2 * work,
            work => work,
        };
        Self { work: work.min(MOST_WORK), waiting: 16 }
    }

    pub(super) fn of_stops(stops: isize) -> Self {
        Self { work: CELLS_PER_STOP * stops, waiting: 0 }
    }
}

/// Searches up to the limits, and returns whether the search is over.
#[inline(always)]
pub(super) fn expand<M: Probe>(
    search: &mut Search<'_, M>,
    grid: &Grid,
    waiting: &mut SortedStops,
    limits: Limits,
) -> Result<bool, Stopped> {
    let Search { times, exit, log, probe } = search;
    // A loop of its own for the table is a twentieth faster, which is half the lead on a small board.
    if let Times::Table(table) = times {
        let table = table.as_mut_slice();
        let lower = move |cell: usize, time: u32| times::lower(&mut table[cell], time).is_some();
        run(lower, exit, log, *probe, grid, waiting, limits)
    } else {
        run(
            |cell, time| times.lower(cell, time).is_some(),
            exit,
            log,
            *probe,
            grid,
            waiting,
            limits,
        )
    }
}

/// `lower` enters a cell's time, and returns whether it is an improvement.
#[inline(never)]
fn run<M: Probe>(
    mut lower: impl FnMut(usize, u32) -> bool,
    exit: &mut Arrival,
    log: &mut Log<M>,
    probe: &mut M,
    grid: &Grid,
    waiting: &mut SortedStops,
    limits: Limits,
) -> Result<bool, Stopped> {
    let (cells, stride) = (grid.framed(), grid.stride() as isize);
    let (slots, mut len, mut left) = (&mut waiting.slots, waiting.len, limits.work);
    loop {
        let (from, axis) = unpacked(slots[len % ROOM]);
        if from.time() >= exit.time {
            return Ok(true);
        } else if len + 2 >= ROOM || (left <= 0 && (len >= limits.waiting || left <= -MOST_WORK)) {
            waiting.len = len;
            return Ok(false);
        }
        (len, left) = (len - 1, left - CELLS_PER_STOP);
        log.expanded(from, probe)?;
        let step = if axis == ACROSS { 1 } else { stride };
        for step in [step, -step] {
            let (mut next, mut time) = (from.cell().wrapping_add_signed(step), from.time());
            probe.scan(next);
            while let Some(cost) = time_of(cells[next]) {
                (next, time, left) = (next.wrapping_add_signed(step), time + cost, left - 1);
                probe.scan(next);
            }
            let cell = next.wrapping_add_signed(-step);
            if cells[next] == ROCK && lower(cell, time) {
                log.improved(from, cell, probe);
                let (new, mut slot) = (Stop::new(time, 2 * cell + (axis ^ 1)), len);
                while slots[slot % ROOM] < new {
                    slots[(slot + 1) % ROOM] = slots[slot % ROOM];
                    slot -= 1;
                }
                (slots[(slot + 1) % ROOM], len) = (new, len + 1);
            } else if cells[next] == EXIT {
                exit.improve(from, time);
            }
        }
    }
}
