//! The search while its front is narrow: one beam at a time, on a copy of the board's bytes.

use super::axis::{ACROSS, DOWN};
use super::levels::Levels;
use crate::laser::{FREE, Laser};
use slidebench_model::{Probe, Stopped};

/// For each axis, a bit that no symbol has, set in a cell when its run along that axis is lit.
const LIT: [u8; 2] = [0x40, 0x80];

/// The most beams on a level that are followed singly. The ring holds more than twice as many, so
/// when it overflows, the next level is sure to be too wide.
pub(super) const FEW: usize = 24;
const RING: usize = 64;

/// The bits of a cell that equal [`FREE`] if a beam along an axis may still enter it.
pub(super) const fn relevant_to(axis: usize) -> u8 {
    !LIT[1 - axis]
}

/// A cell, and the axis along which to send a beam from it.
#[derive(Clone, Copy, Default)]
pub(super) struct Beam {
    pub(super) cell: u32,
    pub(super) axis: u32,
}

pub(super) enum Ending {
    /// The target was lit with this many mirrors.
    Arrived(u32),
    DiedOut,
    GrewWide(Handover),
}

/// A search between two levels.
pub(super) struct Handover {
    /// The board, with the marks of [`LIT`].
    pub(super) cells: Vec<u8>,
    /// The beams of the coming level, and its mirrors.
    pub(super) front: Vec<Beam>,
    pub(super) mirrors: u32,
}

/// Searches level after level from the source, while a level has at most `few` beams.
pub(super) fn follow<M: Probe>(
    board: &Laser,
    few: usize,
    levels: &mut Levels<M>,
    probe: &mut M,
) -> Result<Ending, Stopped> {
    let grid = board.floor();
    let (source, target) = (grid.cell(board.source()) as u32, grid.cell(board.target()));
    let (mut cells, mut ring, mut overflow) =
        (grid.framed().to_vec(), [Beam::default(); RING], Vec::new());
    let mut beams = Beams {
        cells: &mut cells,
        ring: &mut ring,
        head: 0,
        tail: 0,
        overflow: &mut overflow,
        mirrors: 0,
        levels,
        probe,
    };
    for axis in [ACROSS, DOWN] {
        beams.push(Beam { cell: source, axis: axis as u32 });
    }
    let (stride, few) = (grid.stride() as isize, few.min(FEW));
    while (1..=few).contains(&(beams.tail - beams.head)) {
        if beams.tail - beams.head == 1 {
            beams.take_corners(target, stride)?;
        }
        let level_end = beams.tail;
        while beams.head < level_end {
            let Beam { cell, axis } = beams.ring[beams.head % RING];
            beams.head += 1;
            if axis as usize == ACROSS {
                beams.light_run::<ACROSS>(cell as usize, 1)?;
            } else {
                beams.light_run::<DOWN>(cell as usize, stride)?;
            }
        }
        if beams.cells[target] != FREE {
            return Ok(Ending::Arrived(beams.mirrors));
        }
        beams.mirrors += 1;
    }
    let Beams { head, tail, mirrors, .. } = beams;
    overflow.extend((head..tail).map(|index| ring[index % RING]));
    Ok(if head == tail {
        Ending::DiedOut
    } else {
        Ending::GrewWide(Handover { cells, front: overflow, mirrors })
    })
}

struct Beams<'a, M> {
    cells: &'a mut [u8],
    /// The beams that wait, from `head` to `tail`.
    ring: &'a mut [Beam; RING],
    head: usize,
    tail: usize,
    overflow: &'a mut Vec<Beam>,
    mirrors: u32,
    levels: &'a mut Levels<M>,
    probe: &'a mut M,
}

impl<M: Probe> Beams<'_, M> {
    #[inline(always)]
    fn push(&mut self, beam: Beam) {
        if self.tail - self.head < RING {
            self.ring[self.tail % RING] = beam;
            self.tail += 1;
        } else {
            push_rarely(self.overflow, beam);
        }
        self.probe.push(self.tail - self.head + self.overflow.len());
    }

    /// Takes the only beam round corner after corner, for as long as its run is one step to the
    /// next corner. The beam then stays in registers, and need not go through the ring.
    #[inline(always)]
    fn take_corners(&mut self, target: usize, stride: isize) -> Result<(), Stopped> {
        let Beam { cell, axis } = self.ring[self.head % RING];
        let (mut at, mut axis, mut mirrors) = (cell as usize, axis as usize, self.mirrors);
        let (mut step, mut other_step) = if axis == ACROSS { (1, stride) } else { (stride, 1) };
        loop {
            let mut is_wall = |step: isize| {
                self.probe.scan(at.wrapping_add_signed(step));
                self.cells[at.wrapping_add_signed(step)] & !(LIT[ACROSS] | LIT[DOWN]) != FREE
            };
            let way = if is_wall(-step) {
                step
            } else if is_wall(step) {
                -step
            } else {
                break;
            };
            let next = at.wrapping_add_signed(way);
            if self.cells[next] != FREE || next == target || !is_wall(2 * way) {
                break;
            }
            self.probe.expand(at)?;
            self.probe.scan(next);
            self.cells[next] = FREE | LIT[axis];
            self.levels.light(next, mirrors);
            (at, axis, mirrors) = (next, axis ^ 1, mirrors + 1);
            (step, other_step) = (other_step, step);
        }
        self.ring[self.head % RING] = Beam { cell: at as u32, axis: axis as u32 };
        self.mirrors = mirrors;
        Ok(())
    }

    /// Lights the run through a cell. The cell itself needs no mark: its neighbours have theirs.
    #[inline(always)]
    fn light_run<const AXIS: usize>(&mut self, from: usize, step: isize) -> Result<(), Stopped> {
        if self.cells[from] & LIT[AXIS] == 0 {
            self.probe.expand(from)?;
            self.shine::<AXIS>(from, step);
            self.shine::<AXIS>(from, -step);
        }
        Ok(())
    }

    #[inline(always)]
    fn shine<const AXIS: usize>(&mut self, mut at: usize, step: isize) {
        loop {
            at = at.wrapping_add_signed(step);
            self.probe.scan(at);
            if self.cells[at] == FREE {
                self.cells[at] = FREE | LIT[AXIS];
                self.levels.light(at, self.mirrors);
                self.push(Beam { cell: at as u32, axis: 1 - AXIS as u32 });
            } else if self.cells[at] == FREE | LIT[1 - AXIS] {
                self.cells[at] |= LIT[AXIS];
            } else {
                return;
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
