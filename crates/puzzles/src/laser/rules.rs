//! The rules, written to be plainly right and sharing no code with any solver.
//!
//! A replay proves that a count can be had. The oracle proves that none is lower.

use super::Laser;
use slidebench_model::{Answer, Heading, Pos, Route, RouteError};

/// Follows every beam with no mirror, then every beam with one, and so on. A beam is dropped
/// where an earlier one has already gone the same way.
pub(crate) fn oracle(board: &Laser) -> Answer {
    let size = board.floor().size();
    let mut has_passed = vec![vec![[false; 4]; size.width]; size.height];
    let mut beams: Vec<(Pos, Heading)> = Heading::ALL.map(|way| (board.source(), way)).into();
    let mut mirrors = 0;
    while !beams.is_empty() {
        for (from, heading) in std::mem::take(&mut beams) {
            let mut at = from.step(heading);
            while board.floor().get(at) == Some(b'.') && !has_passed[at.y][at.x][heading as usize] {
                if at == board.target() {
                    return Answer::Cost(mirrors);
                }
                has_passed[at.y][at.x][heading as usize] = true;
                beams.extend(heading.turns().map(|turn| (at, turn)));
                at = at.step(heading);
            }
        }
        mirrors += 1;
    }
    Answer::Unreachable
}

/// Each move but the last ends on a mirror, and so costs one.
pub(super) fn replay(board: &Laser, route: &Route) -> Result<Vec<u64>, RouteError> {
    let moves = route.moves_between(board.source(), board.target())?;
    // A beam cannot pass straight through a mirror, whether it was placed earlier or later.
    let floor = board.floor();
    let [mut is_taken, mut is_reached] = [0; 2].map(|_| vec![false; floor.framed().len()]);
    for &pos in route.waypoints().iter().filter(|&&pos| floor.contains(pos)) {
        is_taken[floor.cell(pos)] = true;
    }
    is_reached[floor.cell(board.source())] = true;
    let mut costs = Vec::with_capacity(moves.len());
    for (index, step) in moves.iter().enumerate() {
        let is_blocked = |pos: &Pos| {
            floor.get(*pos) != Some(b'.') || (*pos != step.to && is_taken[floor.cell(*pos)])
        };
        if let Some(pos) = step.cells().find(is_blocked) {
            return Err(RouteError::Blocked(pos));
        }
        let next = moves.get(index + 1);
        let turns_back = next.is_some_and(|next| next.heading == step.heading.reverse());
        if turns_back || std::mem::replace(&mut is_reached[floor.cell(step.to)], true) {
            return Err(RouteError::CannotStop(step.to));
        }
        costs.push(u64::from(next.is_some()));
    }
    Ok(costs)
}
