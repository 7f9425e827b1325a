//! The search while its front is wide: the board as squares of bits, and lists of those that have
//! something to light.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::axis::{ACROSS, DOWN};
use super::beams::{Handover, relevant_to};
use super::levels::Levels;
use super::square::{Rows, SIDE, Square, has_any, runs, spill};
use crate::laser::{FREE, Laser};
use slidebench_model::{Pos, Probe, Stopped};

/// The cells that are packed at a time.
const CHUNK: usize = 64;

/// One square of the board.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Tile {
    /// For each axis, the free cells whose run along it has not been lit.
    open: [Rows; 2],
    /// For even and odd levels and for each axis, the cells to send a beam from.
    seeds: [[Rows; 2]; 2],
}

/// The tiles that have seeds for one level and axis, each once.
struct Agenda {
    tiles: Vec<u32>,
    len: usize,
    is_listed: Vec<bool>,
}

impl Agenda {
    fn for_tiles(tiles: usize) -> Self {
        Self { tiles: vec![0; 64], len: 0, is_listed: vec![false; tiles] }
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.len + more > self.tiles.len() {
            self.tiles.resize(2 * (self.len + more), 0);
        }
    }

    /// Lists a tile without a branch: it is always written, and counted only if it is wanted.
    #[inline(always)]
    fn add_if(&mut self, tile: usize, has_seeds: bool, probe: &mut impl Probe) {
        let is_new = has_seeds & !self.is_listed[tile];
        self.is_listed[tile] |= has_seeds;
        self.tiles[self.len] = tile as u32;
        self.len += usize::from(is_new);
        if is_new {
            probe.push(self.len);
        }
    }
}

pub(super) struct Tiles<'a, S> {
    simd: S,
    board: &'a Laser,
    /// Row by row, with a ring of empty tiles around the board.
    tiles: Vec<Tile>,
    stride: usize,
    /// For even and odd levels, and for each axis.
    agendas: [[Agenda; 2]; 2],
}

impl<'a, S: Simd> Tiles<'a, S> {
    /// Takes over from the single beams: their marks and their front.
    #[inline(always)]
    pub(super) fn pack(
        simd: S,
        board: &'a Laser,
        handover: &Handover,
        probe: &mut impl Probe,
    ) -> Result<Self, Stopped> {
        let (grid, size) = (board.floor(), board.floor().size());
        probe.scan_all(grid)?;
        let stride = size.width.div_ceil(SIDE) + 1;
        let count = stride * (size.height.div_ceil(SIDE) + 2) + CHUNK / SIDE;
        let agendas = [(); 2].map(|()| [(); 2].map(|()| Agenda::for_tiles(count)));
        let mut packed = Self { simd, board, tiles: vec![Tile::default(); count], stride, agendas };
        for y in 0..size.height {
            for x in (0..size.width).step_by(CHUNK) {
                let first = Pos::new(x, y);
                let cells = u8x64::from_slice(simd, &handover.cells[grid.cell(first)..][..CHUNK]);
                let on_board = u64::MAX >> CHUNK.saturating_sub(size.width - x);
                let tile = packed.tile_of(first);
                for axis in [ACROSS, DOWN] {
                    let open = (cells & relevant_to(axis)).simd_eq(FREE).to_bitmask() & on_board;
                    for (part, tile) in packed.tiles[tile..][..CHUNK / SIDE].iter_mut().enumerate()
                    {
                        tile.open[axis][y % SIDE] |= (open >> (SIDE * part)) as u16;
                    }
                }
            }
        }
        let parity = handover.mirrors as usize % 2;
        for beam in &handover.front {
            let (pos, axis) = (grid.pos(beam.cell as usize), beam.axis as usize);
            let tile = packed.tile_of(pos);
            packed.tiles[tile].seeds[parity][axis][pos.y % SIDE] |= 1 << (pos.x % SIDE);
            packed.agendas[parity][axis].reserve(1);
            packed.agendas[parity][axis].add_if(tile, true, probe);
        }
        Ok(packed)
    }

    #[inline(always)]
    fn tile_of(&self, pos: Pos) -> usize {
        (pos.y / SIDE + 1) * self.stride + pos.x / SIDE
    }

    /// Searches level after level, and returns the mirrors of the one that lights the target.
    #[inline(always)]
    pub(super) fn search_on<M: Probe>(
        mut self,
        mut mirrors: u32,
        levels: &mut Levels<M>,
        probe: &mut M,
    ) -> Result<Option<u32>, Stopped> {
        let target = self.board.target();
        while self.agendas[mirrors as usize % 2].iter().any(|agenda| agenda.len > 0) {
            self.light_runs::<ACROSS, M>(mirrors, levels, probe)?;
            self.light_runs::<DOWN, M>(mirrors, levels, probe)?;
            let [across, down] = &self.tiles[self.tile_of(target)].open;
            if (across[target.y % SIDE] & down[target.y % SIDE]) >> (target.x % SIDE) & 1 == 0 {
                return Ok(Some(mirrors));
            }
            mirrors += 1;
        }
        Ok(None)
    }

    /// One level along one axis. A run that reaches the edge of a tile seeds the next tile on this
    /// level, and every cell that is lit seeds its own tile on the next level, along the other axis.
    #[inline(always)]
    fn light_runs<const AXIS: usize, M: Probe>(
        &mut self,
        mirrors: u32,
        levels: &mut Levels<M>,
        probe: &mut M,
    ) -> Result<(), Stopped> {
        let (simd, now) = (self.simd, mirrors as usize % 2);
        let step = if AXIS == ACROSS { 1 } else { self.stride };
        let [even, odd] = &mut self.agendas;
        let (agenda, coming) = if now == 0 {
            (&mut even[AXIS], &mut odd[1 - AXIS])
        } else {
            (&mut odd[AXIS], &mut even[1 - AXIS])
        };
        let tiles = self.tiles.as_mut_slice();
        let mut taken = 0;
        while taken < agenda.len {
            let end = agenda.len;
            agenda.reserve(2 * (end - taken));
            coming.reserve(end - taken);
            for position in taken..end {
                let index = agenda.tiles[position] as usize;
                agenda.is_listed[index] = false;
                let tile = &mut tiles[index];
                let open = Square::load_array_ref(simd, &tile.open[AXIS]);
                let seeds = Square::load_array(simd, std::mem::take(&mut tile.seeds[now][AXIS]));
                let lit = runs::<S, AXIS>(seeds & open, open);
                tile.open[AXIS] = (open ^ lit).to_array();
                if M::ON {
                    let corner =
                        Pos::new(index % self.stride * SIDE, (index / self.stride - 1) * SIDE);
                    count(self.board, corner, lit.to_array(), mirrors, levels, probe)?;
                }
                coming.add_if(index, tile.seed(lit, 1 - now, 1 - AXIS), probe);
                let onward = tiles[index + step].seed(spill::<S, AXIS, true>(lit), now, AXIS);
                agenda.add_if(index + step, onward, probe);
                let back = tiles[index - step].seed(spill::<S, AXIS, false>(lit), now, AXIS);
                agenda.add_if(index - step, back, probe);
            }
            taken = end;
        }
        agenda.len = 0;
        Ok(())
    }
}

impl Tile {
    /// Adds those of the cells that are open along an axis to its seeds. Returns whether any is.
    #[inline(always)]
    fn seed<S: Simd>(&mut self, cells: Square<S>, parity: usize, axis: usize) -> bool {
        let fresh = cells & Square::load_array_ref(cells.simd, &self.open[axis]);
        let seeds = &mut self.seeds[parity][axis];
        *seeds = (Square::load_array_ref(cells.simd, seeds) | fresh).to_array();
        has_any(fresh)
    }
}

/// Tells the probe of the cells that were just lit in the tile at `corner`.
fn count<M: Probe>(
    board: &Laser,
    corner: Pos,
    lit: Rows,
    mirrors: u32,
    levels: &mut Levels<M>,
    probe: &mut M,
) -> Result<(), Stopped> {
    let mut last = board.floor().cell(corner);
    for (y, mut row) in (corner.y..).zip(lit) {
        while row != 0 {
            last = board.floor().cell(Pos::new(corner.x + row.trailing_zeros() as usize, y));
            probe.scan(last);
            levels.light(last, mirrors);
            row &= row - 1;
        }
    }
    probe.expand(last)
}
