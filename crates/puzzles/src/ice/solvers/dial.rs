//! Dial's algorithm over single steps.
//!
//! A state is a cell and the heading in which it was entered, and an edge is one step. So slides
//! that share a corridor merge as soon as they meet, and edges weigh 0 to 9, which lets a small
//! ring of buckets stand in for the heap. The price is a queue operation for every step.
//! So this changes the graph as well as the queue; `dijkstra-buckets` changes the queue alone.
//!
//! All edges into a state weigh the same, the time of its cell. So the first arrival is the best
//! one, and a bit for each state replaces the table of times.

use crate::ice::{EXIT, Ice, MOST_TIME, ROCK, time_of};
use slidebench_model::search::{Entry, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};

/// One-cell steps over (cell, heading), with a ring of buckets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dial;

impl Solver<Ice> for Dial {
    fn info(&self) -> Info {
        let idea = "One-cell steps over (cell, heading), with a ring of buckets";
        Info::new("dial", Kind::Classic, idea, Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, steps, start) = (grid.framed(), grid.steps(), grid.cell(board.start()));
        let mut headings_seen = vec![0_u8; cells.len()];
        let mut trail = Trail::<M>::new(4 * cells.len());
        let mut ring = SmallRing::default();
        headings_seen[start] = 0b1111;
        for heading in 0..4 {
            ring.push(0, 4 * start + heading);
            probe.push(ring.len);
        }

        while let Some(Entry { cost: time, state }) = ring.pop() {
            probe.pop(ring.len);
            let (cell, heading) = (state / 4, state % 4);
            probe.expand(cell)?;
            // Takes one step, and returns the symbol that it met.
            let mut step = |heading: usize| -> u8 {
                let next = cell.wrapping_add_signed(steps[heading]);
                probe.scan(next);
                if let Some(cost) = time_of(cells[next])
                    && headings_seen[next] & 1 << heading == 0
                {
                    headings_seen[next] |= 1 << heading;
                    trail.link(4 * next + heading, state);
                    ring.push(time + cost, 4 * next + heading);
                    probe.push(ring.len);
                }
                cells[next]
            };
            let is_out = match step(heading) {
                ROCK => (1..4).any(|turn| step(heading ^ turn) == EXIT),
                ahead => ahead == EXIT,
            };
            if is_out {
                let last = 4 * grid.cell(board.exit());
                trail.link(last, state);
                probe.route(|| trail.route_to(last, |state| grid.pos(state / 4)));
                return Ok(time.into());
            }
        }
        Ok(Answer::Unreachable)
    }
}

/// The first power of two above the costliest step.
const BUCKETS: usize = (MOST_TIME as usize + 1).next_power_of_two();

/// With so few buckets, a vector for each is faster than the lists of the general `BucketRing`.
#[derive(Default)]
struct SmallRing {
    buckets: [Vec<u32>; BUCKETS],
    now: u32,
    len: usize,
}

impl SmallRing {
    #[inline]
    fn push(&mut self, cost: u32, state: usize) {
        self.buckets[cost as usize % BUCKETS].push(state as u32);
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        loop {
            if let Some(state) = self.buckets[self.now as usize % BUCKETS].pop() {
                return Some(Entry { cost: self.now, state: state as usize });
            }
            self.now += 1;
        }
    }
}
