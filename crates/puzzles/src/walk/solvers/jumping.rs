//! The search of `jps` and `jps-plus`, which differ only in how they find the end of a jump.
//!
//! In the open, the same steps in any order make routes of one length. Jump point search (Harabor
//! and Grastien, 2011 and 2014) follows only the one that takes its diagonal steps first. Such a
//! route leaves a straight line only where a wall beside it ends. That cell is a jump point, and
//! only jump points are queued.

use super::frontier::{Arrival, Frontier};
use super::stepping::offset;
use crate::walk::Walk;
use slidebench_model::{Answer, Direction, Grid, Pos, Probe, Route, Stopped};

/// After so many stops on a diagonal, the rest of it is queued. Otherwise a short query on open
/// ground would scan the whole map.
const MOST_STOPS: usize = 24;

/// How far a line runs, and whether it ends where the search must look around. If not, a wall ends it.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) steps: isize,
    pub(super) has_stop: bool,
}

impl Jump {
    /// The steps to its stop, or to an earlier one that is so many steps away.
    #[inline(always)]
    fn stop_or(self, earlier: isize) -> Option<isize> {
        if (1..=self.steps).contains(&earlier) {
            Some(earlier)
        } else {
            self.has_stop.then_some(self.steps)
        }
    }
}

/// A cell as its index and as its place.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) cell: usize,
    pub(super) pos: Pos,
}

impl Spot {
    #[inline(always)]
    fn moved(self, grid: &Grid, direction: Direction, steps: isize) -> Self {
        let ([across, down], Pos { x, y }) = (direction.delta(), self.pos);
        Self {
            cell: self.cell.wrapping_add_signed(steps * offset(grid, direction)),
            pos: Pos::new(
                x.wrapping_add_signed(steps * across),
                y.wrapping_add_signed(steps * down),
            ),
        }
    }
}

pub(super) trait Jumps {
    /// To the next jump point. If there is none, the steps are right only with `needs_wall`.
    fn straight<M: Probe>(
        &self,
        grid: &Grid,
        from: Spot,
        to: Direction,
        needs_wall: bool,
        probe: &mut M,
    ) -> Jump;

    /// To the next cell from which a straight line may lead to a jump point.
    fn diagonal<M: Probe>(&self, grid: &Grid, from: Spot, to: Direction, probe: &mut M) -> Jump;
}

/// Whether a wall ends on one side of a straight line, just as that enters a cell.
#[inline(always)]
pub(super) fn opens(grid: &Grid, cell: usize, line: Direction, side: Direction) -> bool {
    let beside = cell.wrapping_add_signed(offset(grid, side));
    let before = beside.wrapping_add_signed(-offset(grid, line));
    (grid.framed()[beside] == Walk::FREE) & (grid.framed()[before] != Walk::FREE)
}

/// Whether a diagonal step may be taken.
#[inline(always)]
pub(super) fn is_open(grid: &Grid, cell: usize, diagonal: Direction) -> bool {
    let is_free =
        |to: Direction| grid.framed()[cell.wrapping_add_signed(offset(grid, to))] == Walk::FREE;
    is_free(diagonal.turned(-1)) & is_free(diagonal.turned(1)) & is_free(diagonal)
}

/// The cell at which a route that takes its diagonal steps first turns straight.
pub(super) fn bend(from: Pos, to: Pos) -> Pos {
    let steps = from.x.abs_diff(to.x).min(from.y.abs_diff(to.y));
    let moved = |from: usize, to: usize| if to > from { from + steps } else { from - steps };
    Pos::new(moved(from.x, to.x), moved(from.y, to.y))
}

pub(super) fn search<M: Probe>(
    board: &Walk,
    jumps: &impl Jumps,
    frontier: &mut Frontier<M>,
    probe: &mut M,
) -> Result<Answer, Stopped> {
    let (grid, goal) = (board.floor(), board.goal());
    frontier.restart(grid.cell(board.start()), probe);
    while let Some(Arrival { node, cost, direction }) = frontier.take(probe) {
        let from = Spot { cell: node, pos: grid.pos(node) };
        if from.pos == goal {
            probe.route(|| route(grid, frontier, node));
            return Ok(Answer::Cost(cost));
        }
        probe.expand(node)?;
        let mut expansion = Expansion { grid, goal, jumps, frontier, probe, parent: node };
        // With the direction as a constant, each arm compiles to code without tables.
        match direction {
            None => expansion.everywhere(from),
            Some(Direction::Up) => expansion.after(from, cost, Direction::Up),
            Some(Direction::Right) => expansion.after(from, cost, Direction::Right),
            Some(Direction::Down) => expansion.after(from, cost, Direction::Down),
            Some(Direction::Left) => expansion.after(from, cost, Direction::Left),
            Some(diagonal) => expansion.any_diagonal(from, cost, diagonal),
        }
    }
    Ok(Answer::Unreachable)
}

fn route<M: Probe>(grid: &Grid, frontier: &Frontier<M>, goal: usize) -> Route {
    let points: Vec<Pos> = frontier.way_back(goal).iter().rev().map(|&at| grid.pos(at)).collect();
    let rest = points.windows(2).flat_map(|pair| [bend(pair[0], pair[1]), pair[1]]);
    Route::through(std::iter::once(points[0]).chain(rest))
}

/// The jumps from one node.
struct Expansion<'a, J, M> {
    grid: &'a Grid,
    goal: Pos,
    jumps: &'a J,
    frontier: &'a mut Frontier<M>,
    probe: &'a mut M,
    parent: usize,
}

impl<J: Jumps, M: Probe> Expansion<'_, J, M> {
    fn everywhere(&mut self, start: Spot) {
        for direction in Direction::ALL {
            match direction.is_diagonal() {
                true => self.any_diagonal(start, 0, direction),
                false => self.straight(start, 0, direction),
            }
        }
    }

    /// Goes on along a straight line, and around each wall that has just ended.
    #[inline(always)]
    fn after(&mut self, from: Spot, cost: u64, line: Direction) {
        self.straight(from, cost, line);
        for turn in [-1, 1] {
            if opens(self.grid, from.cell, line, line.turned(2 * turn)) {
                self.straight(from, cost, line.turned(2 * turn));
                self.any_diagonal(from, cost, line.turned(turn));
            }
        }
    }

    /// How many steps the goal lies ahead along a straight line, wherever it is to the side.
    #[inline(always)]
    fn ahead(&self, from: Spot, line: Direction) -> isize {
        let [across, down] = line.delta();
        across * (self.goal.x as isize - from.pos.x as isize)
            + down * (self.goal.y as isize - from.pos.y as isize)
    }

    #[inline(always)]
    fn straight(&mut self, from: Spot, cost: u64, line: Direction) {
        let to_goal =
            if self.ahead(from, line.turned(2)) == 0 { self.ahead(from, line) } else { 0 };
        self.straight_or_to_goal(from, cost, line, to_goal);
    }

    /// `to_goal` is above 0 only if the goal lies so many steps along the line.
    #[inline(always)]
    fn straight_or_to_goal(&mut self, from: Spot, cost: u64, line: Direction, to_goal: isize) {
        let jump = self.jumps.straight(self.grid, from, line, to_goal > 0, self.probe);
        if let Some(steps) = jump.stop_or(to_goal) {
            let to = from.moved(self.grid, line, steps);
            self.queue(to, cost + steps as u64 * Walk::STRAIGHT, line);
        }
    }

    fn any_diagonal(&mut self, from: Spot, cost: u64, diagonal: Direction) {
        match diagonal {
            Direction::UpRight => self.diagonal(from, cost, Direction::UpRight),
            Direction::DownRight => self.diagonal(from, cost, Direction::DownRight),
            Direction::DownLeft => self.diagonal(from, cost, Direction::DownLeft),
            _ => self.diagonal(from, cost, Direction::UpLeft),
        }
    }

    #[inline(always)]
    fn diagonal(&mut self, mut at: Spot, mut cost: u64, diagonal: Direction) {
        let [left, right] = [diagonal.turned(-1), diagonal.turned(1)];
        // The goal's row or column is a stop as well.
        let mut to_goal = self.ahead(at, left).min(self.ahead(at, right));
        for _ in 0..MOST_STOPS {
            let jump = self.jumps.diagonal(self.grid, at, diagonal, self.probe);
            let Some(steps) = jump.stop_or(to_goal) else { return };
            (at, to_goal) = (at.moved(self.grid, diagonal, steps), to_goal - steps);
            cost += steps as u64 * Walk::DIAGONAL;
            // There the rest of the diagonal waits its turn, since a straight line may end the search.
            if to_goal == 0 {
                self.straight(at, cost, left);
                self.straight(at, cost, right);
                break;
            }
            self.straight_or_to_goal(at, cost, left, 0);
            self.straight_or_to_goal(at, cost, right, 0);
        }
        self.queue(at, cost, diagonal);
    }

    #[inline(always)]
    fn queue(&mut self, at: Spot, cost: u64, direction: Direction) {
        let (arrival, goal) =
            (Arrival { node: at.cell, cost, direction: Some(direction) }, self.goal);
        self.frontier.offer(arrival, self.parent, || Walk::octile(at.pos, goal), self.probe);
    }
}
