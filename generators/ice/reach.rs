//! Placing the ends so that a board needs a search.
//!
//! A start that is dropped anywhere is often trapped in a pocket, and an exit that is dropped
//! anywhere is often found after a few moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::{Grid, Pos, Rng};
use crate::puzzles::ice::{ROCK, time_of};

/// What slides from one start can touch.
pub(super) struct Reach {
    pub(super) start: Pos,
    /// The cells that a slide enters.
    pub(super) touched: Vec<u32>,
    /// For each cell, one more than the time at which it is first entered, or else 0.
    first_touch: Vec<u32>,
}

impl Reach {
    /// The cell that is touched last within a share of the time that the farthest takes. An exit
    /// on the farthest leaves the least unsearched.
    pub(super) fn goal(&self, grid: &Grid, percent: usize) -> Option<Pos> {
        let origin = grid.cell(self.start);
        let others = self.touched.iter().map(|&cell| cell as usize).filter(|&cell| cell != origin);
        let times = others.map(|cell| (u64::from(self.first_touch[cell] - 1), cell));
        let (farthest, _) = times.clone().max()?;
        let (_, cell) = times.filter(|&(time, _)| 100 * time <= percent as u64 * farthest).max()?;
        Some(grid.pos(cell))
    }
}

/// Tries starts that `draw_start` offers, and keeps the one that touches the most.
pub(super) fn widest(grid: &Grid, rng: &mut Rng, draw_start: impl Fn(&mut Rng) -> Pos) -> Reach {
    let cells = grid.size().cells();
    let mut best = from(grid, draw_start(rng));
    for _ in 0..(2 + cells / 50).min(40) {
        if best.touched.len() * 3 >= cells {
            break;
        }
        let other = from(grid, draw_start(rng));
        if other.touched.len() > best.touched.len() {
            best = other;
        }
    }
    best
}

fn from(grid: &Grid, start: Pos) -> Reach {
    let (cells, origin) = (grid.framed(), grid.cell(start));
    // Zero is "never", so that a start in a pocket leaves the memory untouched. Times start at 1.
    let mut first_touch = vec![0_u32; cells.len()];
    let mut has_stood = vec![false; cells.len()];
    let mut touched: Vec<u32> = Vec::new();
    let mut heap = BinaryHeap::from([Reverse((1_u32, origin))]);
    while let Some(Reverse((time, stop))) = heap.pop() {
        if std::mem::replace(&mut has_stood[stop], true) {
            continue;
        }
        for step in grid.steps() {
            let (mut at, mut arrival) = (stop, time);
            loop {
                let next = at.wrapping_add_signed(step);
                // The start becomes free ice, whatever it was drawn as.
                let cost = if next == origin { Some(0) } else { time_of(cells[next]) };
                let Some(cost) = cost else {
                    if cells[next] == ROCK && !has_stood[at] {
                        heap.push(Reverse((arrival, at)));
                    }
                    break;
                };
                if first_touch[next] == 0 {
                    touched.push(next as u32);
                    first_touch[next] = arrival;
                }
                first_touch[next] = first_touch[next].min(arrival);
                (at, arrival) = (next, arrival + cost);
            }
        }
    }
    Reach { start, touched, first_touch }
}
