//! A* search: Dijkstra's algorithm, with each state ranked by its mirrors plus a bound on the rest.
//!
//! A beam ends on one of the four straight runs that lead out from the target. The bound knows
//! how long those are, and takes the rest of the board to be open:
//!
//! | The beam | Needs at least |
//! |---|--:|
//! | is on one of the runs and points at the target | 0 |
//! | will cross one of the runs if it goes straight on | 1 |
//! | is otherwise off the line that it would share with the target | 2 |
//! | is on that line, but points away or has a wall in between | 3 |
//!
//! Going straight on never lowers the bound, and a turn lowers it by one at most. So it is
//! consistent, and a state is final when it leaves the heap. The weakness is that it never passes
//! 3. It saves the last two levels of mirrors, which is much of a short search and little of a long one.

use crate::laser::{FREE, Laser};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Heading, Info, Kind, Pos, Probe, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra), drawn to the target by the mirrors that a beam must still need.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

impl Solver<Laser> for AStar {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, plus a bound of 0 to 3 from the runs that lead to the target";
        Info::new("a-star", Kind::Classic, idea, Complexity::Linearithmic).variant()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, steps) = (grid.framed(), grid.steps());
        let (source, target) = (grid.cell(board.source()), grid.cell(board.target()));
        let bound = Bound::of(board, probe);
        // Among equal estimates the least bound goes first, since that beam is nearly there.
        let rank = |mirrors: u32, bound: u32| 4 * (mirrors + bound) + bound;
        let mut fewest = vec![u32::MAX; 4 * cells.len()];
        let mut trail = Trail::<M>::new(fewest.len());
        let mut heap = BinaryHeap::default();
        for heading in 0..4 {
            fewest[4 * source + heading] = 0;
            heap.push(rank(0, bound.at(board.source(), heading)), 4 * source + heading);
            probe.push(heap.len());
        }

        while let Some(Entry { cost: ranked, state }) = heap.pop() {
            probe.pop(heap.len());
            let mirrors = ranked / 4 - ranked % 4;
            if mirrors > fewest[state] {
                continue;
            }
            let (cell, heading) = (state / 4, state % 4);
            if cell == target {
                probe.route(|| trail.route_to(state, |state| grid.pos(state / 4)));
                return Ok(mirrors.into());
            }
            probe.expand(cell)?;
            let pos = grid.pos(cell);
            for (way, count) in
                [(heading, mirrors), (heading ^ 1, mirrors + 1), (heading ^ 3, mirrors + 1)]
            {
                let next = cell.wrapping_add_signed(steps[way]);
                probe.scan(next);
                if cells[next] == FREE && count < fewest[4 * next + way] {
                    fewest[4 * next + way] = count;
                    trail.link(4 * next + way, state);
                    let rest = bound.at(pos.step(Heading::ALL[way]), way);
                    heap.push(rank(count, rest), 4 * next + way);
                    probe.push(heap.len());
                }
            }
        }
        Ok(Answer::Unreachable)
    }
}

struct Bound {
    target: Pos,
    /// For each heading, how many free cells lead out from the target that way.
    runs: [isize; 4],
}

impl Bound {
    fn of<M: Probe>(board: &Laser, probe: &mut M) -> Self {
        let (grid, target) = (board.floor(), board.target());
        let runs = grid.steps().map(|step| {
            let line = (1..).map(|cells| grid.cell(target).wrapping_add_signed(cells * step));
            let scanned = line.inspect(|&cell| probe.scan(cell));
            scanned.take_while(|&cell| grid.framed()[cell] == FREE).count() as isize
        });
        Self { target, runs }
    }

    /// The fewest mirrors that a beam may still need, if it has entered a cell in a heading.
    #[inline]
    fn at(&self, pos: Pos, heading: usize) -> u32 {
        let right = pos.x as isize - self.target.x as isize;
        let down = pos.y as isize - self.target.y as isize;
        // How far the beam is from the target in each heading.
        let offsets = [-down, right, down, -right];
        let is_within = |way: usize| offsets[way] <= self.runs[way];
        let is_in_line = offsets[heading ^ 1] == 0;
        let is_approaching = offsets[heading] <= 0;
        if is_in_line {
            if is_approaching && is_within(heading ^ 2) { 0 } else { 3 }
        } else if is_approaching && is_within(heading ^ 1) && is_within(heading ^ 3) {
            1
        } else {
            2
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_generators::laser::DENSE;
    use slidebench_model::{Off, Size};

    #[test]
    fn no_step_lowers_the_bound_by_more_than_it_costs() {
        for seed in 0..200 {
            let board: Laser = DENSE.generate(Size::new(9, 7), seed).unwrap();
            let (grid, bound) = (board.floor(), Bound::of(&board, &mut Off));
            for pos in grid.positions().filter(|&pos| grid[pos] == FREE && pos != board.target()) {
                for (heading, turn) in (0..4).flat_map(|at| [0, 1, 3].map(|turn| (at, turn))) {
                    let next = pos.step(Heading::ALL[heading ^ turn]);
                    let by_next = u32::from(turn != 0) + bound.at(next, heading ^ turn);
                    assert!(grid.get(next) != Some(FREE) || bound.at(pos, heading) <= by_next);
                }
            }
            assert!((0..4).all(|heading| bound.at(board.target(), heading) == 0));
        }
    }
}
