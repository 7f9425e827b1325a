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
    /// The cell that is touched last, if any is. An exit there leaves the least unsearched.
    pub(super) farthest: Option<Pos>,
    touched: usize,
}

/// Tries starts that `draw_start` offers, and keeps the one that touches the most.
pub(super) fn widest(grid: &Grid, rng: &mut Rng, draw_start: impl Fn(&mut Rng) -> Pos) -> Reach {
    let cells = grid.size().cells();
    let mut best = from(grid, draw_start(rng));
    for _ in 0..(2 + cells / 50).min(40) {
        if best.touched * 3 >= cells {
            break;
        }
        let other = from(grid, draw_start(rng));
        if other.touched > best.touched {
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
    let others = touched.iter().map(|&cell| cell as usize).filter(|&cell| cell != origin);
    let farthest = others.max_by_key(|&cell| (first_touch[cell], cell));
    Reach { start, farthest: farthest.map(|cell| grid.pos(cell)), touched: touched.len() }
}
