//! The rules, written to be plainly right and sharing no code with any solver.
//!
//! A replay proves that a length can be had. The oracle proves that none is shorter.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::Walk;
use slidebench_model::{Answer, Direction, Pos, Route, RouteError};

/// The length `straight + diagonal * sqrt(2)`. Solvers compare sums of two constants in its place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Length {
    straight: u32,
    diagonal: u32,
}

impl Length {
    fn longer(self, direction: Direction) -> Self {
        match direction.is_diagonal() {
            true => Self { diagonal: self.diagonal + 1, ..self },
            false => Self { straight: self.straight + 1, ..self },
        }
    }

    fn cost(self) -> u64 {
        u64::from(self.straight) * Walk::STRAIGHT + u64::from(self.diagonal) * Walk::DIAGONAL
    }
}

impl Ord for Length {
    /// Holds `a` against `b * sqrt(2)`, by squares that keep their signs.
    fn cmp(&self, other: &Self) -> Ordering {
        let a = i64::from(self.straight) - i64::from(other.straight);
        let b = i64::from(other.diagonal) - i64::from(self.diagonal);
        (a * a.abs()).cmp(&(2 * b * b.abs()))
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Where one step leads, if it may be taken.
#[inline]
fn step(board: &Walk, from: Pos, direction: Direction) -> Result<Pos, RouteError> {
    let to = direction.step(from);
    let is_blocked = |pos: &Pos| board.floor().get(*pos) != Some(b'.');
    if is_blocked(&to) {
        return Err(RouteError::Blocked(to));
    }
    // For a straight step these are its own two cells.
    let beside = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
    beside.into_iter().find(is_blocked).map_or(Ok(to), |wall| Err(RouteError::CutsCorner(wall)))
}

/// Always goes on from the shortest route that has not been continued yet.
pub(super) fn oracle(board: &Walk) -> Answer {
    let grid = board.floor();
    let mut shortest: Vec<Option<Length>> = vec![None; grid.framed().len()];
    let mut routes = BinaryHeap::from([Reverse((Length::default(), grid.cell(board.start())))]);
    while let Some(Reverse((length, cell))) = routes.pop() {
        let at = grid.pos(cell);
        if at == board.goal() {
            return Answer::Cost(length.cost());
        } else if shortest[cell].is_some_and(|known| known < length) {
            continue;
        }
        for direction in Direction::ALL {
            if let Ok(next) = step(board, at, direction) {
                let (longer, next) = (length.longer(direction), grid.cell(next));
                if shortest[next].is_none_or(|known| longer < known) {
                    shortest[next] = Some(longer);
                    routes.push(Reverse((longer, next)));
                }
            }
        }
    }
    Answer::Unreachable
}

pub(super) fn replay(board: &Walk, route: &Route) -> Result<Vec<u64>, RouteError> {
    let mut costs: Vec<u64> = Vec::new();
    for leg in route.legs_between(board.start(), board.goal())? {
        let (mut at, mut length) = (leg.from, Length::default());
        while at != leg.to {
            (at, length) = (step(board, at, leg.direction)?, length.longer(leg.direction));
        }
        costs.push(length.cost());
    }
    Ok(costs)
}
