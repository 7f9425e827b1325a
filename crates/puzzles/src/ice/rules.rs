//! The rules, written to be plainly right and sharing no code with any solver.
//!
//! A replay proves that a cost can be had. The oracle proves that none is lower.

use std::collections::BTreeSet;

use super::Ice;
use slidebench_model::{Answer, Heading, Pos, Route, RouteError};

/// Where a slide ends and what it costs, or `None` if it ends in a hole or off the board.
fn slide(board: &Ice, mut at: Pos, heading: Heading) -> Option<(Pos, u64)> {
    let mut time = 0;
    loop {
        let next = at.step(heading);
        match board.floor().get(next)? {
            b'H' => return None,
            b'R' => return Some((at, time)),
            b'E' => return Some((next, time)),
            digit => time += u64::from(digit - b'0'),
        }
        at = next;
    }
}

/// Always goes on from the earliest arrival at a place where it has not stood yet.
pub(crate) fn oracle(board: &Ice) -> Answer {
    let size = board.floor().size();
    let mut has_stood = vec![vec![false; size.width]; size.height];
    let mut arrivals = BTreeSet::from([(0, board.start())]);
    while let Some((time, at)) = arrivals.pop_first() {
        if at == board.exit() {
            return Answer::Cost(time);
        }
        if !has_stood[at.y][at.x] {
            has_stood[at.y][at.x] = true;
            for heading in Heading::ALL {
                if let Some((stop, cost)) = slide(board, at, heading) {
                    arrivals.insert((time + cost, stop));
                }
            }
        }
    }
    Answer::Unreachable
}

pub(super) fn replay(board: &Ice, route: &Route) -> Result<Vec<u64>, RouteError> {
    let mut costs = Vec::new();
    for step in route.moves_between(board.start(), board.exit())? {
        let is_blocked = |pos: &Pos| matches!(board.floor().get(*pos), None | Some(b'R' | b'H'));
        if let Some(pos) = step.cells().find(is_blocked) {
            return Err(RouteError::Blocked(pos));
        }
        match slide(board, step.from, step.heading) {
            Some((stop, cost)) if stop == step.to && step.from != board.exit() => costs.push(cost),
            _ => return Err(RouteError::CannotStop(step.to)),
        }
    }
    Ok(costs)
}
