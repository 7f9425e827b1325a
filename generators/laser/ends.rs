//! Placing the two `C` so that a board needs a search.
//!
//! Ends that are dropped anywhere are often cut off from each other, or a mirror or two apart.

use crate::model::{Grid, Pos};
use crate::puzzles::laser::{END, FREE};

/// Puts the ends in the largest open area, as many mirrors apart as two sweeps can find.
pub(super) fn far_apart(mut grid: Grid) -> Grid {
    let mut is_lit = vec![false; grid.framed().len()];
    let mut largest = Sweep { area: 0, last: 0 };
    for cell in grid.body() {
        if grid.framed()[cell] == FREE && !is_lit[cell] {
            let area = sweep(&grid, cell, &mut is_lit);
            if area.area > largest.area {
                largest = area;
            }
        }
    }
    let ends = if largest.area < 2 {
        [Pos::new(0, 0), Pos::new(1, 0)]
    } else {
        is_lit.fill(false);
        [largest.last, sweep(&grid, largest.last, &mut is_lit).last].map(|cell| grid.pos(cell))
    };
    for end in ends {
        grid[end] = END;
    }
    grid
}

struct Sweep {
    /// How many cells were lit.
    area: usize,
    /// The last of them, which needs as many mirrors as any.
    last: usize,
}

/// Lights all that can be lit from a cell, in order of mirrors.
fn sweep(grid: &Grid, from: usize, is_lit: &mut [bool]) -> Sweep {
    let cells = grid.framed();
    let mut found = Sweep { area: 1, last: from };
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
        found.last = newly_lit.last().copied().unwrap_or(found.last);
        level = newly_lit;
    }
    found
}
