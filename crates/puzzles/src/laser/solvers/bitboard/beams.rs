//! The search while its fronts are narrow: one beam at a time, on a copy of the board's bytes.

use super::levels::Levels;
use super::{ACROSS, DOWN, Meeting};
use crate::laser::{FREE, Laser};
use slidebench_model::{Grid, Probe, Stopped};

/// Of all the symbols in a grid, only that of a free cell has this bit.
pub(super) const IS_FREE: u8 = 0x04;
/// Bits that no symbol has. For each axis, that the cell's run along it is lit.
pub(super) const LIT: [u8; 2] = [0x40, 0x80];
/// For each end, that the cell has light from it.
const FROM: [u8; 2] = [0x01, 0x10];

/// The beams that a front holds without allocating.
const RING: usize = 64;
/// The most beams of a level that can be followed singly. A ring that overflows has more.
pub(super) const MOST: usize = RING / 2 - 1;

/// A lit cell, and the axis along which to send a beam from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Beam {
    pub(super) cell: u32,
    pub(super) axis: u32,
}

/// The beams that wait at one end of the search.
pub(super) struct Front {
    /// They are from `head` to `tail`, and in `overflow`.
    ring: [Beam; RING],
    head: usize,
    tail: usize,
    overflow: Vec<Beam>,
    /// The mirrors that they have passed.
    pub(super) mirrors: u32,
}

impl Front {
    #[inline(always)]
    pub(super) fn at(cell: usize, probe: &mut impl Probe) -> Self {
        (1..=2).for_each(|queued| probe.push(queued));
        let mut ring = [Beam::default(); RING];
        ring[..2].copy_from_slice(
            &[ACROSS, DOWN].map(|axis| Beam { cell: cell as u32, axis: axis as u32 }),
        );
        Self { ring, head: 0, tail: 2, overflow: Vec::new(), mirrors: 0 }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.tail - self.head + self.overflow.len()
    }

    #[inline(always)]
    pub(super) fn beams(&self) -> impl Iterator<Item = Beam> {
        let in_ring = (self.head..self.tail).map(|index| self.ring[index % RING]);
        in_ring.chain(self.overflow.iter().copied())
    }
}

/// The most beams that are worth following singly. The tiles of a large board take longer to set up.
#[inline(always)]
pub(super) fn few_on(grid: &Grid) -> usize {
    MOST.min(6 + grid.size().cells() / 4000)
}

pub(super) enum Ending {
    Met(Meeting),
    DiedOut,
    GrewWide,
}

/// Searches level after level, while one of the fronts has at most `few` beams.
#[inline(always)]
pub(super) fn follow<M: Probe>(
    board: &Laser,
    cells: &mut [u8],
    fronts: &mut [Front; 2],
    few: usize,
    levels: &mut Levels<M>,
    probe: &mut M,
) -> Result<Ending, Stopped> {
    let grid = board.floor();
    cells[grid.cell(board.source())] |= FROM[0];
    cells[grid.cell(board.target())] |= FROM[1];
    loop {
        let end = usize::from(fronts[1].len() < fronts[0].len());
        // A front that has taken many levels to grow is scattered, with hardly two beams in one tile.
        let few = MOST.min(few + fronts[end].mirrors as usize / 3);
        match fronts[end].len() {
            0 => return Ok(Ending::DiedOut),
            beams if beams > few => return Ok(Ending::GrewWide),
            _ => {}
        }
        // In a corridor neither end gains, and staying at one lets the processor guess its way.
        let most = few.min(fronts[end ^ 1].len() + 1);
        let (stride, front) = (grid.stride() as isize, &mut fronts[end]);
        let met = if end == 0 {
            advance::<M, 0>(cells, stride, front, most, levels, probe)?
        } else {
            advance::<M, 1>(cells, stride, front, most, levels, probe)?
        };
        if let Some(cell) = met {
            return Ok(Ending::Met(Meeting {
                cell,
                end,
                mirrors: [fronts[0].mirrors, fronts[1].mirrors],
            }));
        }
    }
}

/// Lights levels from one end while they have at most so many beams, or up to a cell that has light
/// from the other.
#[inline(never)]
fn advance<M: Probe, const END: usize>(
    cells: &mut [u8],
    stride: isize,
    front: &mut Front,
    most: usize,
    levels: &mut Levels<M>,
    probe: &mut M,
) -> Result<Option<usize>, Stopped> {
    let mut beams = Beams { cells, head: front.head, tail: front.tail, front, levels, probe };
    let mut alone_for = 0;
    while (1..=most).contains(&(beams.tail - beams.head)) {
        // Looking for corners is wasted where the way is about to fork again.
        alone_for = if beams.tail - beams.head == 1 { alone_for + 1 } else { 0 };
        if alone_for > 2 {
            beams.take_corners::<END>(stride)?;
        }
        let level_end = beams.tail;
        while beams.head < level_end {
            let Beam { cell, axis } = beams.front.ring[beams.head % RING];
            beams.head += 1;
            let met = if axis as usize == ACROSS {
                beams.light_run::<END, ACROSS>(cell as usize, 1, stride as usize)?
            } else {
                beams.light_run::<END, DOWN>(cell as usize, stride, 1)?
            };
            if met.is_some() {
                return Ok(met);
            }
        }
        beams.front.mirrors += 1;
    }
    (beams.front.head, beams.front.tail) = (beams.head, beams.tail);
    Ok(None)
}

/// One end's search, with the bounds of its ring where the compiler can keep them in registers.
struct Beams<'a, M> {
    cells: &'a mut [u8],
    front: &'a mut Front,
    head: usize,
    tail: usize,
    levels: &'a mut Levels<M>,
    probe: &'a mut M,
}

impl<M: Probe> Beams<'_, M> {
    #[inline(always)]
    fn push(&mut self, beam: Beam) {
        if self.tail - self.head < RING {
            self.front.ring[self.tail % RING] = beam;
            self.tail += 1;
        } else {
            push_rarely(&mut self.front.overflow, beam);
        }
        self.probe.push(self.tail - self.head + self.front.overflow.len());
    }

    /// Takes the only beam round corner after corner, for as long as its run is one step to the next
    /// corner. The beam then stays in registers, and need not go through the ring.
    #[inline(always)]
    fn take_corners<const END: usize>(&mut self, stride: isize) -> Result<(), Stopped> {
        let (cells, beam) = (&mut *self.cells, &mut self.front.ring[self.head % RING]);
        let mut at = beam.cell as usize;
        let (mut lit, mut step, mut turn) = if beam.axis as usize == ACROSS {
            (LIT[ACROSS], 1, stride)
        } else {
            (LIT[DOWN], stride, 1)
        };
        // The run must lead only one way.
        if cells[at.wrapping_add_signed(-step)] & IS_FREE != 0 {
            if cells[at.wrapping_add_signed(step)] & IS_FREE != 0 {
                return Ok(());
            }
            step = -step;
        }
        let mut passed = self.front.mirrors;
        loop {
            let next = at.wrapping_add_signed(step);
            let mut is_wall = |step: isize| {
                self.probe.scan(next.wrapping_add_signed(step));
                cells[next.wrapping_add_signed(step)] & IS_FREE == 0
            };
            if cells[next] != FREE || !is_wall(step) {
                break;
            }
            // A staircase turns the same way as the time before last.
            if !is_wall(-turn) {
                if !is_wall(turn) {
                    break;
                }
                turn = -turn;
            }
            self.probe.expand(at)?;
            self.probe.scan(next);
            cells[next] = FREE | FROM[END] | lit;
            self.levels.light(next, END, passed);
            (at, step, turn, lit, passed) =
                (next, turn, step, lit ^ (LIT[ACROSS] | LIT[DOWN]), passed + 1);
        }
        (*beam, self.front.mirrors) =
            (Beam { cell: at as u32, axis: u32::from(lit == LIT[DOWN]) }, passed);
        Ok(())
    }

    /// Lights the run through a cell. The cell itself needs no mark: its neighbours have theirs.
    #[inline(always)]
    fn light_run<const END: usize, const AXIS: usize>(
        &mut self,
        from: usize,
        step: isize,
        side: usize,
    ) -> Result<Option<usize>, Stopped> {
        if self.cells[from] & LIT[AXIS] != 0 {
            return Ok(None);
        }
        self.probe.expand(from)?;
        let met = self.shine::<END, AXIS>(from, step, side);
        Ok(if met.is_some() { met } else { self.shine::<END, AXIS>(from, -step, side) })
    }

    /// Sends a beam one way. `side` is the step across it.
    #[inline(always)]
    fn shine<const END: usize, const AXIS: usize>(
        &mut self,
        mut at: usize,
        step: isize,
        side: usize,
    ) -> Option<usize> {
        loop {
            at = at.wrapping_add_signed(step);
            self.probe.scan(at);
            let symbol = self.cells[at];
            if symbol == FREE {
                self.cells[at] = FREE | FROM[END] | LIT[AXIS];
                self.levels.light(at, END, self.front.mirrors);
                // Between two walls there is no run to light.
                if (self.cells[at - side] | self.cells[at + side]) & IS_FREE != 0 {
                    self.push(Beam { cell: at as u32, axis: 1 - AXIS as u32 });
                }
            } else if symbol & IS_FREE == 0 {
                return None;
            } else if symbol & FROM[END] == 0 {
                return Some(at);
            } else if symbol & LIT[AXIS] == 0 {
                self.cells[at] = symbol | LIT[AXIS];
            } else {
                return None;
            }
        }
    }
}

/// Out of line, so that the call does not cost the loop its registers.
#[cold]
#[inline(never)]
fn push_rarely(beams: &mut Vec<Beam>, beam: Beam) {
    beams.push(beam);
}
