//! Placing the ends so that a board needs a search.
//!
//! A start that is dropped anywhere is often trapped in a pocket, and an exit that is dropped
//! anywhere is often found after a few moves.

use super::{MOST_TIME, ROCK, time_of};
use slidebench_model::search::{BucketRing, Entry, Queue};
use slidebench_model::{Grid, Pos, Rng};

/// What slides from one start can touch.
pub(super) struct Reach {
    pub(super) start: Pos,
    /// How many cells a slide can enter.
    pub(super) touched: usize,
    /// For each cell, one more than the time at which it is first entered, or else 0.
    /// The start has 0 too.
    first_touch: Vec<u32>,
}

impl Reach {
    /// The cell that is touched last within a share of the time that the farthest takes. An exit
    /// on the farthest leaves the least unsearched.
    pub(super) fn goal(&self, grid: &Grid, percent: usize) -> Option<Pos> {
        let farthest = u64::from(self.first_touch.iter().max()?.checked_sub(1)?);
        let limit = (percent as u64 * farthest / 100) as u32 + 1;
        let latest = self.first_touch.iter().map(|&at| if at <= limit { at } else { 0 }).max()?;
        let cell = self.first_touch.iter().rposition(|&at| at == latest)?;
        Some(grid.pos(cell))
    }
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

/// Dijkstra's algorithm, in which a stop slides only along the other axis. Sliding back would touch
/// nothing any sooner.
fn from(grid: &Grid, start: Pos) -> Reach {
    let (cells, origin) = (grid.framed(), grid.cell(start));
    // Zero is "never", so that a start in a pocket leaves the memory untouched.
    let mut first_touch = vec![0_u32; cells.len()];
    let mut has_stood = vec![0_u64; cells.len().div_ceil(64)];
    let (mut touched, mut has_moved) = (0, false);
    let longest = grid.size().width.max(grid.size().height);
    // A state is a stop and, in the lowest bit, the axis along which it will slide.
    let mut queue = BucketRing::with_span(MOST_TIME * longest as u32);
    (0..2).for_each(|axis| queue.push(0, 2 * origin + axis));
    while let Some(Entry { cost: time, state }) = queue.pop() {
        let (stop, axis) = (state / 2, state % 2);
        if stop != origin && has_stood[stop / 64] >> (stop % 64) & 1 != 0 {
            continue;
        }
        has_stood[stop / 64] |= 1 << (stop % 64);
        let step = if axis == 0 { 1 } else { grid.stride() as isize };
        for step in [step, -step] {
            let (mut at, mut arrival) = (stop, time);
            loop {
                let next = at.wrapping_add_signed(step);
                // The start becomes free ice, whatever it was drawn as.
                if next != origin {
                    let Some(cost) = time_of(cells[next]) else { break };
                    touched += usize::from(first_touch[next] == 0);
                    first_touch[next] = first_touch[next].wrapping_sub(1).min(arrival) + 1;
                    arrival += cost;
                }
                at = next;
            }
            if cells[at.wrapping_add_signed(step)] == ROCK
                && has_stood[at / 64] >> (at % 64) & 1 == 0
            {
                queue.push(arrival, 2 * at + (axis ^ 1));
                has_moved = true;
            }
        }
    }
    // After any move, the slide back enters the start.
    Reach { start, touched: touched + usize::from(has_moved), first_touch }
}
