//! The search while its fronts are wide: the board as squares of bits, and lists of those that have
//! something to light.

use fearless_simd::prelude::*;

use super::beams::Front;
use super::levels::Levels;
use super::square::{SIDE, Square, has_any, runs, spill};
use super::tile::{SETS, Tile, for_each_cell, set};
use super::{ACROSS, DOWN, Meeting};
use slidebench_model::{Grid, Pos, Probe, Stopped};

/// What is known of a tile besides its cells.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Flags {
    is_listed: [bool; SETS],
    is_packed: bool,
}

/// The tiles that have seeds in one set, each once.
struct Agenda<'a> {
    set: usize,
    /// A ring with a power of two of slots, in which they are from `head` to `tail`.
    ring: &'a mut [u32],
    head: usize,
    tail: usize,
}

impl Agenda<'_> {
    /// Adds to a tile's seeds those of some cells that are open along an axis. The tile is listed
    /// without a branch: it is always written, and counted only if it is wanted.
    #[inline(always)]
    fn seed<S: Simd>(
        &mut self,
        (tiles, flags): (&mut [Tile], &mut [Flags]),
        index: usize,
        cells: Square<S>,
        axis: usize,
        probe: &mut impl Probe,
    ) {
        let tile = &mut tiles[index];
        let fresh = cells & !Square::load_array_ref(cells.simd, &tile.closed[axis]);
        let seeds = &mut tile.seeds[self.set];
        *seeds = (Square::load_array_ref(cells.simd, seeds) | fresh).to_array();
        let has_seeds = has_any(fresh);
        let is_listed = &mut flags[index].is_listed[self.set];
        let is_new = has_seeds & !*is_listed;
        *is_listed |= has_seeds;
        self.ring[self.tail & (self.ring.len() - 1)] = index as u32;
        self.tail += usize::from(is_new);
        if is_new {
            probe.push(self.tail - self.head);
        }
    }
}

pub(super) struct Tiles<'a, S> {
    simd: S,
    grid: &'a Grid,
    /// The board with the marks of the single beams.
    cells: &'a [u8],
    /// Row by row, with a ring of closed tiles around the board.
    tiles: Vec<Tile>,
    flags: Vec<Flags>,
    stride: usize,
    /// The rings of all the agendas, and how many tiles each has from its beginning.
    rings: Vec<u32>,
    listed: [usize; SETS],
    /// For each end, the mirrors of its next level.
    mirrors: [u32; 2],
}

impl<'a, S: Simd> Tiles<'a, S> {
    /// Takes over from the single beams: their marks and their fronts.
    #[inline(always)]
    pub(super) fn of(simd: S, grid: &'a Grid, cells: &'a [u8], fronts: &[Front; 2]) -> Self {
        let (stride, rows) =
            (grid.size().width.div_ceil(SIDE) + 1, grid.size().height.div_ceil(SIDE));
        let count = stride * (rows + 2);
        let mut tiles = vec![Tile::default(); count];
        let beside = (2..=rows).map(|row| row * stride - 1);
        for index in (0..stride).chain(beside).chain((rows + 1) * stride - 1..count) {
            tiles[index].closed = [[u16::MAX; SIDE]; 2];
        }
        let (mut flags, mut listed) = (vec![Flags::default(); count], [0; SETS]);
        let slots = count.next_power_of_two();
        let mut rings = vec![0; SETS * slots];
        for (end, front) in fronts.iter().enumerate() {
            for beam in front.beams() {
                let Pos { x, y } = grid.pos(beam.cell as usize);
                let (index, set) = (
                    (y / SIDE + 1) * stride + x / SIDE,
                    set(end, beam.axis as usize, front.mirrors),
                );
                tiles[index].seeds[set][y % SIDE] |= 1 << (x % SIDE);
                if !std::mem::replace(&mut flags[index].is_listed[set], true) {
                    rings[set * slots + listed[set]] = index as u32;
                    listed[set] += 1;
                }
            }
        }
        let mirrors = [fronts[0].mirrors, fronts[1].mirrors];
        Self { simd, grid, cells, tiles, flags, stride, rings, listed, mirrors }
    }

    /// Searches level after level, each from the end that has fewer tiles to light.
    #[inline(always)]
    pub(super) fn search_on<M: Probe>(
        mut self,
        levels: &mut Levels<M>,
        probe: &mut M,
    ) -> Result<Option<Meeting>, Stopped> {
        loop {
            let waiting = |end: usize| -> usize { self.listed[3 * end..][..3].iter().sum() };
            let end = usize::from(waiting(1) < waiting(0));
            if waiting(end) == 0 {
                return Ok(None);
            }
            let mut met = self.light_runs::<ACROSS, M>(end, levels, probe)?;
            if met.is_none() {
                met = self.light_runs::<DOWN, M>(end, levels, probe)?;
            }
            if let Some(cell) = met {
                return Ok(Some(Meeting { cell, end, mirrors: self.mirrors }));
            }
            self.mirrors[end] += 1;
        }
    }

    /// One level along one axis, up to a cell that has light from the other end. A run that reaches the
    /// edge of a tile seeds the next tile on this level, and every cell that is lit seeds its own tile
    /// on the next level, along the other axis.
    #[inline(always)]
    fn light_runs<const AXIS: usize, M: Probe>(
        &mut self,
        end: usize,
        levels: &mut Levels<M>,
        probe: &mut M,
    ) -> Result<Option<usize>, Stopped> {
        let (simd, mirrors, stride) = (self.simd, self.mirrors[end], self.stride);
        let step = if AXIS == ACROSS { 1 } else { stride };
        let sets = [set(end, AXIS, mirrors), set(end, 1 - AXIS, mirrors + 1)];
        let others = set(end ^ 1, AXIS, self.mirrors[end ^ 1]);
        // These checks spare the loop its own.
        assert!(sets[0] < SETS && sets[1] < SETS && others < SETS);
        let slots = self.rings.len() / SETS;
        let [now, coming] = self
            .rings
            .get_disjoint_mut(sets.map(|set| set * slots..(set + 1) * slots))
            .expect("the sets differ");
        let mut now = Agenda { set: sets[0], ring: now, head: 0, tail: self.listed[sets[0]] };
        let mut coming = Agenda { set: sets[1], ring: coming, head: 0, tail: 0 };
        let tiles = self.tiles.as_mut_slice();
        let flags = &mut self.flags[..tiles.len()];
        while now.head < now.tail {
            let index = now.ring[now.head & (now.ring.len() - 1)] as usize;
            now.head += 1;
            let corner = || Pos::new(index % stride * SIDE, (index / stride - 1) * SIDE);
            flags[index].is_listed[now.set] = false;
            let tile = &mut tiles[index];
            if !flags[index].is_packed {
                flags[index].is_packed = true;
                tile.pack(simd, self.grid, self.cells, corner(), probe);
            }
            let open = !Square::load_array_ref(simd, &tile.closed[AXIS]);
            let seeds = Square::load_array(simd, std::mem::take(&mut tile.seeds[now.set]));
            let lit = runs::<S, AXIS>(seeds & open, open);
            tile.closed[AXIS] = (!open | lit).to_array();
            if M::ON {
                probe.expand(self.grid.cell(corner()))?;
                for_each_cell(self.grid, corner(), lit.to_array(), |cell| {
                    probe.scan(cell);
                    levels.light(cell, end, mirrors);
                });
            }
            // The other end's seeds are the cells that it lit last.
            let met = lit & Square::load_array_ref(simd, &tile.seeds[others]);
            if has_any(met) {
                let mut meeting = None;
                for_each_cell(self.grid, corner(), met.to_array(), |cell| meeting = Some(cell));
                return Ok(meeting);
            }
            coming.seed((tiles, flags), index, lit, 1 - AXIS, probe);
            now.seed((tiles, flags), index + step, spill::<S, AXIS, true>(lit), AXIS, probe);
            now.seed((tiles, flags), index - step, spill::<S, AXIS, false>(lit), AXIS, probe);
        }
        (self.listed[now.set], self.listed[coming.set]) = (0, coming.tail);
        Ok(None)
    }
}
