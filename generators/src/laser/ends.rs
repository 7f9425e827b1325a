//! Placing the two `C` so that a board needs a search.
//!
//! Ends that are dropped anywhere are often cut off from each other, or a mirror or two apart.

use super::{END, FREE};
use slidebench_model::{Grid, Pos};

/// The largest open area of a grid, in which the ends will lie.
pub(super) struct Area {
    grid: Grid,
    pub(super) cells: usize,
    /// A cell at its rim.
    rim: usize,
}

impl Area {
    pub(super) fn largest_in(grid: Grid) -> Self {
        let mut is_lit = vec![false; grid.framed().len()];
        let (mut cells, mut rim) = (0, 0);
        for cell in grid.body() {
            if grid.framed()[cell] == FREE && !is_lit[cell] {
                let found = light_from(&grid, cell, &mut is_lit);
                if found.area > cells {
                    (cells, rim) = (found.area, found.last_lit.last().copied().unwrap_or(cell));
                }
            }
        }
        Self { grid, cells, rim }
    }

    /// The grid with its ends. At 100 per cent they are as many mirrors apart as two searches can find.
    pub(super) fn with_ends(self, percent: usize) -> Grid {
        let Self { mut grid, cells, rim } = self;
        let ends = if cells < 2 {
            [Pos::new(0, 0), Pos::new(1, 0)]
        } else {
            let last_lit = light_from(&grid, rim, &mut vec![false; grid.framed().len()]).last_lit;
            let mirrors = (percent * (last_lit.len() - 1) + 50) / 100;
            [rim, last_lit[mirrors]].map(|cell| grid.pos(cell))
        };
        for end in ends {
            grid[end] = END;
        }
        grid
    }
}

struct Lit {
    /// How many cells were lit.
    area: usize,
    /// For each number of mirrors, the last cell that needs so many.
    last_lit: Vec<usize>,
}

/// Lights all that can be lit from a cell, in order of mirrors.
fn light_from(grid: &Grid, from: usize, is_lit: &mut [bool]) -> Lit {
    let cells = grid.framed();
    let mut found = Lit { area: 1, last_lit: Vec::new() };
    let mut level = vec![from];
    is_lit[from] = true;
    while !level.is_empty() {
        // A beam ends at a cell of an earlier level, which sends its own beams on from there.
        let mut newly_lit: Vec<usize> = Vec::new();
        for &origin in &level {
            for step in grid.steps() {
                let mut at = origin.wrapping_add_signed(step);
                while cells[at] == FREE && !is_lit[at] {
                    newly_lit.push(at);
                    at = at.wrapping_add_signed(step);
                }
            }
        }
        newly_lit.retain(|&cell| !std::mem::replace(&mut is_lit[cell], true));
        found.area += newly_lit.len();
        found.last_lit.extend(newly_lit.last());
        level = newly_lit;
    }
    found
}
