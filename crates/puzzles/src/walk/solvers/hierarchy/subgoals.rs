//! The subgoal graph (Uras, Koenig and Hernández, 2013).
//!
//! A shortest route bends only at the outer corners of walls. The cells at those corners are the
//! subgoals. Two are joined if the octile distance can be walked between them, and no such walk
//! passes a third.

use super::super::jumping::{bend, is_open};
use super::super::stepping::offset;
use crate::walk::Walk;
use slidebench_model::{Direction, Grid, Pos, Probe, Stopped};

const NO_SUBGOAL: u32 = u32::MAX;
const DIAGONALS: [Direction; 4] =
    [Direction::UpRight, Direction::DownRight, Direction::DownLeft, Direction::UpLeft];

/// All that a scan needs to know of one cell, in one cache line.
#[derive(Clone, Copy)]
struct Site {
    /// For each straight direction, the steps to the next subgoal, or else to the last free cell.
    clearance: [u16; 4],
    subgoal: u32,
    /// A bit for each straight direction that ends on a subgoal, and for each open diagonal.
    leads: u8,
}

impl Site {
    #[inline(always)]
    fn leads(self, to: Direction) -> bool {
        self.leads >> to as usize & 1 == 1
    }

    #[inline(always)]
    fn clearance(self, to: Direction) -> usize {
        self.clearance[to as usize / 2].into()
    }
}

pub(super) struct Subgoals {
    sites: Vec<Site>,
    /// The cell of each subgoal.
    pub(super) cells: Vec<u32>,
}

impl Subgoals {
    pub(super) fn of<M: Probe>(grid: &Grid, probe: &mut M) -> Result<Self, Stopped> {
        use Direction::{Down, Left, Right, Up};
        let blank = Site { clearance: [0; 4], subgoal: NO_SUBGOAL, leads: 0 };
        let mut own = Self { sites: vec![blank; grid.framed().len()], cells: Vec::new() };
        let free = || grid.body().filter(|&cell| grid.framed()[cell] == Walk::FREE);
        for cell in free() {
            let is_free = |to: Direction| {
                grid.framed()[cell.wrapping_add_signed(offset(grid, to))] == Walk::FREE
            };
            let is_corner =
                |to: Direction| is_free(to.turned(-1)) & is_free(to.turned(1)) & !is_free(to);
            if DIAGONALS.into_iter().any(is_corner) {
                own.sites[cell].subgoal = own.cells.len() as u32;
                own.cells.push(cell as u32);
            }
            for to in DIAGONALS {
                own.sites[cell].leads |= u8::from(is_open(grid, cell, to)) << to as usize;
            }
            own.measure(grid, cell, [Up, Left]);
        }
        free().rev().for_each(|cell| own.measure(grid, cell, [Down, Right]));
        (0..2).try_for_each(|_| probe.scan_all(grid))?;
        Ok(own)
    }

    /// Works out a cell's clearances from those of its neighbours.
    #[inline(always)]
    fn measure(&mut self, grid: &Grid, cell: usize, directions: [Direction; 2]) {
        for to in directions {
            let next = cell.wrapping_add_signed(offset(grid, to));
            if grid.framed()[next] == Walk::FREE {
                let (ahead, site) = (self.sites[next], &mut self.sites[cell]);
                let is_subgoal = ahead.subgoal != NO_SUBGOAL;
                site.clearance[to as usize / 2] =
                    1 + if is_subgoal { 0 } else { ahead.clearance(to) as u16 };
                site.leads |= u8::from(is_subgoal || ahead.leads(to)) << to as usize;
            }
        }
    }

    /// Gives the subgoals new numbers. `order` has the old ones.
    pub(super) fn renumber(&mut self, order: &[u32]) {
        self.cells = order.iter().map(|&old| self.cells[old as usize]).collect();
        (0..).zip(&self.cells).for_each(|(new, &cell)| self.sites[cell as usize].subgoal = new);
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: usize) -> Option<usize> {
        Some(self.sites[cell].subgoal).filter(|&own| own != NO_SUBGOAL).map(|own| own as usize)
    }

    /// Calls `visit` with each subgoal that a cell is joined to, and the cost of getting there.
    ///
    /// It walks each diagonal, and looks from every cell along the two straight lines beside that.
    /// Whatever ends one line hides all that lies farther out on the later ones. It leaves a diagonal
    /// past the cost `horizon`, and returns whether it had to.
    #[inline(always)]
    pub(super) fn for_each_neighbour<M: Probe>(
        &self,
        grid: &Grid,
        from: usize,
        horizon: u64,
        probe: &mut M,
        mut visit: impl FnMut(usize, u64, &mut M),
    ) -> bool {
        let mut is_cut_short = false;
        let (sites, origin) = (&self.sites[..], self.sites[from]);
        let end_of = |cell: usize, to: Direction, steps: usize| -> usize {
            sites[cell.wrapping_add_signed(steps as isize * offset(grid, to))].subgoal as usize
        };
        for diagonal in DIAGONALS {
            let lines = [diagonal.turned(-1), diagonal.turned(1)];
            if origin.leads(lines[0]) {
                let steps = origin.clearance(lines[0]);
                visit(end_of(from, lines[0], steps), steps as u64 * Walk::STRAIGHT, probe);
            }
            let mut reach = lines.map(|to| origin.clearance(to) - usize::from(origin.leads(to)));
            let (mut cell, mut site, mut cost) = (from, origin, 0);
            while site.leads(diagonal) {
                if cost > horizon {
                    is_cut_short = true;
                    break;
                }
                cell = cell.wrapping_add_signed(offset(grid, diagonal));
                (site, cost) = (sites[cell], cost + Walk::DIAGONAL);
                probe.scan(cell);
                if site.subgoal != NO_SUBGOAL {
                    visit(site.subgoal as usize, cost, probe);
                    break;
                }
                for (to, reach) in lines.into_iter().zip(&mut reach) {
                    let mut steps = site.clearance(to);
                    if site.leads(to) & (steps <= *reach) {
                        visit(end_of(cell, to, steps), cost + steps as u64 * Walk::STRAIGHT, probe);
                        steps -= 1;
                    }
                    *reach = steps.min(*reach);
                }
            }
        }
        is_cut_short
    }

    /// Whether the way from one cell to another that takes its diagonal steps first is open.
    pub(super) fn is_clear<M: Probe>(
        &self,
        grid: &Grid,
        from: Pos,
        to: Pos,
        probe: &mut M,
    ) -> bool {
        let turn = bend(from, to);
        let mut cell = grid.cell(from);
        if let Some(diagonal) = Direction::between(from, turn) {
            while cell != grid.cell(turn) {
                probe.scan(cell);
                if !self.sites[cell].leads(diagonal) {
                    return false;
                }
                cell = cell.wrapping_add_signed(offset(grid, diagonal));
            }
        }
        let Some(line) = Direction::between(turn, to) else { return true };
        let mut left = turn.x.abs_diff(to.x) + turn.y.abs_diff(to.y);
        loop {
            probe.scan(cell);
            let (site, steps) = (self.sites[cell], self.sites[cell].clearance(line));
            if steps >= left || !site.leads(line) {
                return steps >= left;
            }
            (cell, left) =
                (cell.wrapping_add_signed(steps as isize * offset(grid, line)), left - steps);
        }
    }
}
