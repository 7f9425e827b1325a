//! A route: the cells at which it starts, turns and ends.

use serde::{Deserialize, Serialize};

use super::{Direction, Heading, Pos};

/// The room that a route begins with. On the small boards of fuzzing it seldom has to grow.
const USUAL_WAYPOINTS: usize = 16;

/// A way across a board in straight moves.
///
/// ```
/// use slidebench::model::{Pos, BoardType, Route, Strictness, read_board};
/// use slidebench::puzzles::ice::Ice;
///
/// let board: Ice = read_board(b"4 2\nT57R\nH0E0\n", Strictness::Exact)?;
/// let route = Route::through([board.start(), Pos::new(2, 0), board.exit()]);
/// assert_eq!(board.replay(&route)?, [12, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    waypoints: Vec<Pos>,
}

/// One straight part of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The cell that it leaves.
    pub from: Pos,
    /// The cell on which it ends.
    pub to: Pos,
    /// Its direction.
    pub heading: Heading,
}

/// One part of a route that is straight or diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// The cell that it leaves.
    pub from: Pos,
    /// The cell on which it ends.
    pub to: Pos,
    /// Its direction.
    pub direction: Direction,
}

/// Why a route breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RouteError {
    /// It does not begin at the start.
    #[error("it does not begin at the start")]
    WrongStart,
    /// It does not end at the goal.
    #[error("it does not end at the goal")]
    WrongEnd,
    /// Two waypoints in a row share no row or column.
    #[error("no straight move leads from {0} to {1}")]
    NotStraight(Pos, Pos),
    /// A move enters a cell that it may not enter.
    #[error("it cannot enter {0}")]
    Blocked(Pos),
    /// A move ends where it may not end.
    #[error("it cannot stop or turn like that at {0}")]
    CannotStop(Pos),
    /// Two waypoints in a row share no row, column or diagonal.
    #[error("no straight or diagonal move leads from {0} to {1}")]
    NotInLine(Pos, Pos),
    /// A diagonal step passes the corner of this obstacle.
    #[error("it cuts the corner of {0}")]
    CutsCorner(Pos),
}

impl Route {
    /// The route through these cells. Cells in the middle of a straight move, and a cell that
    /// repeats the one before it, are dropped, so a solver may list every cell or only the turns.
    pub fn through(cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut waypoints: Vec<Pos> = Vec::with_capacity(USUAL_WAYPOINTS);
        for cell in cells {
            match waypoints.as_mut_slice() {
                [.., last] if *last == cell => {}
                [.., before, last]
                    if last.heading_to(cell).is_some()
                        && before.heading_to(*last) == last.heading_to(cell) =>
                {
                    *last = cell;
                }
                _ => waypoints.push(cell),
            }
        }
        Self { waypoints }
    }

    /// The same route from its other end.
    pub(crate) fn reversed(mut self) -> Self {
        self.waypoints.reverse();
        self
    }

    /// The first cell, each cell at which the heading changes, and the last cell.
    pub fn waypoints(&self) -> &[Pos] {
        &self.waypoints
    }

    /// The straight moves between the waypoints.
    pub fn moves(&self) -> Result<Vec<Move>, RouteError> {
        // A route can have a move for most cells of a board, so no room is wasted.
        let mut moves: Vec<Move> = Vec::with_capacity(self.waypoints.len());
        for (&from, &to) in self.waypoints.iter().zip(self.waypoints.iter().skip(1)) {
            let heading = from.heading_to(to).ok_or(RouteError::NotStraight(from, to))?;
            moves.push(Move { from, to, heading });
        }
        Ok(moves)
    }

    /// The moves, after a check that they lead from `start` to `goal`.
    pub fn moves_between(&self, start: Pos, goal: Pos) -> Result<Vec<Move>, RouteError> {
        self.check_ends(start, goal).and_then(|()| self.moves())
    }

    /// The same as [`Route::moves`], for a puzzle that also has diagonal moves.
    pub fn legs(&self) -> Result<Vec<Leg>, RouteError> {
        let mut legs: Vec<Leg> = Vec::new();
        for (&from, &to) in self.waypoints.iter().zip(self.waypoints.iter().skip(1)) {
            let direction = Direction::between(from, to).ok_or(RouteError::NotInLine(from, to))?;
            match legs.last_mut() {
                Some(last) if last.direction == direction => last.to = to,
                _ => legs.push(Leg { from, to, direction }),
            }
        }
        Ok(legs)
    }

    /// The legs, after a check that they lead from `start` to `goal`.
    pub fn legs_between(&self, start: Pos, goal: Pos) -> Result<Vec<Leg>, RouteError> {
        self.check_ends(start, goal).and_then(|()| self.legs())
    }

    fn check_ends(&self, start: Pos, goal: Pos) -> Result<(), RouteError> {
        if self.waypoints.first() != Some(&start) {
            Err(RouteError::WrongStart)
        } else if self.waypoints.last() != Some(&goal) {
            Err(RouteError::WrongEnd)
        } else {
            Ok(())
        }
    }
}

impl Leg {
    /// The cells that the leg enters, in order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let next = move |&pos: &Pos| (pos != self.to).then(|| self.direction.step(pos));
        std::iter::successors(Some(self.direction.step(self.from)), next)
    }
}

impl Move {
    /// The cells that the move enters, in order.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let next = move |pos: &Pos| (*pos != self.to).then(|| pos.step(self.heading));
        std::iter::successors(Some(self.from.step(self.heading)), next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_turns_and_reversals_only() {
        let cells = [(0, 0), (1, 0), (1, 0), (3, 0), (2, 0), (2, 1), (2, 2)];
        let route = Route::through(cells.map(|(x, y)| Pos::new(x, y)));
        let kept = [(0, 0), (3, 0), (2, 0), (2, 2)].map(|(x, y)| Pos::new(x, y));
        assert_eq!(route.waypoints(), kept);
    }

    #[test]
    fn a_diagonal_is_no_move() {
        let cells = [0, 1, 2].map(|n| Pos::new(n, n));
        let error = RouteError::NotStraight(cells[0], cells[1]);
        assert_eq!(Route::through(cells).moves(), Err(error));
    }
}
