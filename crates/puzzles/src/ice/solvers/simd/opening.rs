//! The first stops of a search: plain Dijkstra, with a short sorted list in place of the heap.
//!
//! On a small board, or with the exit nearby, the search ends here, before anything is set up that
//! it would not earn back. Otherwise the rounds go on with its times and its list.

use super::plan::distance;
use super::search::Search;
use super::stop_list::Stop;
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::{Grid, Probe, Stopped};

/// The room in the list. A longer one would cost more to keep sorted than a round does.
const ROOM: usize = 64;
/// On a board of up to so many cells, the rounds would cost more than they save.
const SMALL_BOARD: usize = 700;
/// A stop takes about as long as sliding over this many cells.
const CELLS_PER_STOP: usize = 16;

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

/// When the opening hands over to the rounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// It ends after so much work, counted in cells, if enough stops wait to make batches.
    work: usize,
    waiting: usize,
    /// It ends after this much in any case, since it has no shortcuts for long slides.
    most_work: usize,
}

impl Limits {
    /// The opening takes about as long as setting up the rounds will. With a near exit it takes
    /// longer, since the rounds may have little left to earn that back.
    #[inline(always)]
    pub(super) fn on(board: &Ice) -> Self {
        let size = board.floor().size();
        let work = match 1500 + size.cells() / 32 {
            _ if size.cells() <= SMALL_BOARD => usize::MAX,
            work if 3 * distance(board) < size.width + size.height => 2 * work,
            work => work,
        };
        Self { work, waiting: 16, most_work: 20_000 }
    }

    pub(super) fn of_stops(stops: usize) -> Self {
        Self { work: CELLS_PER_STOP * stops, waiting: 0, most_work: usize::MAX }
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
    let (cells, slots, mut len) = (grid.framed(), &mut waiting.slots, waiting.len);
    let mut work = 0;
    loop {
        let (from, axis) = unpacked(slots[len % ROOM]);
        if from.time() >= search.at_exit {
            return Ok(true);
        } else if (work >= limits.work && len >= limits.waiting)
            || work >= limits.most_work
            || len + 2 >= ROOM
        {
            waiting.len = len;
            return Ok(false);
        }
        (len, work) = (len - 1, work + CELLS_PER_STOP);
        search.count(from)?;
        let step = if axis == ACROSS { 1 } else { grid.stride() as isize };
        for step in [step, -step] {
            let (mut next, mut time) = (from.cell().wrapping_add_signed(step), from.time());
            search.probe.scan(next);
            while let Some(cost) = time_of(cells[next]) {
                (next, time, work) = (next.wrapping_add_signed(step), time + cost, work + 1);
                search.probe.scan(next);
            }
            let cell = next.wrapping_add_signed(-step);
            if cells[next] == EXIT {
                search.arrive(from, time);
            } else if cells[next] == ROCK && cell != from.cell() && search.improve(from, cell, time)
            {
                let (new, mut slot) = (Stop::new(time, 2 * cell + (axis ^ 1)), len);
                while slots[slot % ROOM] < new {
                    slots[(slot + 1) % ROOM] = slots[slot % ROOM];
                    slot -= 1;
                }
                (slots[(slot + 1) % ROOM], len) = (new, len + 1);
            }
        }
    }
}
