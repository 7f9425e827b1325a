//! Jump point search with every jump looked up in a table, which is known as JPS+.
//!
//! The jump from a cell is that of the next cell and one step more, so one sweep of the map for each
//! direction fills the table. The search is that of `jps`. It gains most on diagonals, where it
//! passes over all the cells from which no straight line leads to a jump point.

use super::frontier::Frontier;
use super::jumping::{self, Jump, Jumps, Spot, is_open, opens};
use super::stepping::offset;
use crate::walk::Walk;
use slidebench_model::{
    Answer, Complexity, Direction, Grid, Info, Kind, Prepared, Probe, Solver, Stopped,
};

/// [`Jps`](super::Jps) with a table of the jumps from every cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct JpsPlus;

impl Solver<Walk> for JpsPlus {
    fn info(&self) -> Info {
        let idea = "Like jps, but each jump is looked up in a table of 16 bytes a cell";
        Info::new("jps-plus", Kind::Classic, idea, Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(
        &self,
        map: &Walk,
        probe: &mut M,
    ) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let table = Table::of(map.floor(), probe)?;
        let mut frontier = Frontier::new(map.floor().framed().len());
        Ok(Box::new(move |board, probe| jumping::search(board, &table, &mut frontier, probe)))
    }
}

/// For each cell and direction, twice the steps of the jump, and one more if it has a stop.
struct Table(Vec<[u16; Direction::ALL.len()]>);

const TO_A_WALL: u16 = 0;
const TO_THE_NEXT: u16 = 3;

impl Table {
    fn of<M: Probe>(grid: &Grid, probe: &mut M) -> Result<Self, Stopped> {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        let mut table = Self(vec![[TO_A_WALL; 8]; grid.framed().len()]);
        let free = || grid.body().filter(|&cell| grid.framed()[cell] == Walk::FREE);
        // A jump needs that of the next cell, and a diagonal one the straight jumps from there too.
        free().for_each(|cell| table.fill(grid, cell, [Up, Left, UpLeft]));
        free().rev().for_each(|cell| table.fill(grid, cell, [Down, Right, DownRight, DownLeft]));
        free().for_each(|cell| table.fill(grid, cell, [UpRight]));
        (0..3).try_for_each(|_| probe.scan_all(grid))?;
        Ok(table)
    }

    #[inline(always)]
    fn fill<const N: usize>(&mut self, grid: &Grid, cell: usize, directions: [Direction; N]) {
        for to in directions {
            let next = cell.wrapping_add_signed(offset(grid, to));
            let has_stop = |turn: isize| self.0[next][to.turned(turn) as usize] % 2 == 1;
            let wall_ends = |turn: isize| opens(grid, next, to, to.turned(turn));
            let (can_step, stops) = match to.is_diagonal() {
                true => (is_open(grid, cell, to), has_stop(-1) | has_stop(1)),
                false => (grid.framed()[next] == Walk::FREE, wall_ends(-2) | wall_ends(2)),
            };
            // A jump that is too long for the table gets a stop that it does not need.
            let longer = self.0[next][to as usize].checked_add(2).filter(|_| !stops);
            self.0[cell][to as usize] =
                if can_step { longer.unwrap_or(TO_THE_NEXT) } else { TO_A_WALL };
        }
    }
}

impl Jumps for Table {
    #[inline(always)]
    fn straight<M: Probe>(
        &self,
        _: &Grid,
        from: Spot,
        to: Direction,
        _: bool,
        probe: &mut M,
    ) -> Jump {
        probe.scan(from.cell);
        let entry = self.0[from.cell][to as usize];
        Jump { steps: (entry / 2) as isize, has_stop: entry % 2 == 1 }
    }

    #[inline(always)]
    fn diagonal<M: Probe>(&self, grid: &Grid, from: Spot, to: Direction, probe: &mut M) -> Jump {
        self.straight(grid, from, to, true, probe)
    }
}
