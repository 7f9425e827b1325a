//! Solving one board, or the queries on one map, with some solvers that check each other.

use slidebench_model::{Answer, Budget, Kind, Meter, Off, Prepared, Route};

use crate::verify::{MeteredRun, guarded};
use crate::{Contestant, Failure, Puzzle, ValidBoard};

/// One build of a solver, ready for a board.
pub(crate) struct Ready<'a> {
    solver: &'a dyn Contestant,
    /// The failure is that of its preparing.
    build: Result<Build<'a>, Failure>,
}

enum Build<'a> {
    Plain(Prepared<'a, dyn ValidBoard, Off>),
    Metered(Prepared<'a, dyn ValidBoard, Meter>),
}

fn meter_for(solver: &dyn Contestant, board: &dyn ValidBoard) -> Meter {
    Meter::new(Budget::for_claim(solver.info().complexity, board.size()))
}

impl<'a> Ready<'a> {
    /// With a map, the solver prepares for many queries on it.
    pub(crate) fn new(
        solver: &'a dyn Contestant,
        map: Option<&dyn ValidBoard>,
        is_metered: bool,
    ) -> Self {
        let build = guarded(|| {
            Ok(match (map, is_metered) {
                (None, false) => Build::Plain(Box::new(|board, _| solver.solve_plain(board))),
                (None, true) => {
                    Build::Metered(Box::new(|board, meter| solver.solve_metered(board, meter)))
                }
                (Some(map), false) => Build::Plain(solver.prepare_plain(map)?),
                (Some(map), true) => {
                    Build::Metered(solver.prepare_metered(map, &mut meter_for(solver, map))?)
                }
            })
        });
        Self { solver, build }
    }

    /// The answer, and from the build that counts a route that has been replayed.
    pub(crate) fn answer(
        &mut self,
        board: &(dyn ValidBoard + 'static),
    ) -> Result<(Answer, Option<Route>), Failure> {
        match self.build.as_mut().map_err(|failure| failure.clone())? {
            Build::Plain(answer) => Ok((guarded(|| answer(board, &mut Off))?, None)),
            Build::Metered(answer) => {
                let mut meter = meter_for(self.solver, board);
                let outcome = guarded(|| answer(board, &mut meter));
                let run = MeteredRun { outcome, meter }.replayed(self.solver, board);
                Ok((run.outcome?, run.meter.into_route()))
            }
        }
    }
}

/// Some solvers of one puzzle.
pub struct Solvers<'a> {
    each: Vec<Ready<'a>>,
    wants_route: bool,
}

/// What they made of a board.
pub struct Solved {
    /// One for each solver.
    pub outcomes: Vec<Result<Answer, Failure>>,
    /// The first route that was given and holds, if one was asked for.
    pub route: Option<Route>,
}

impl<'a> Solvers<'a> {
    /// With a map, they prepare for many queries on it, and then take only boards of that map.
    pub fn new(
        puzzle: &'a Puzzle,
        solvers: &[usize],
        map: Option<&dyn ValidBoard>,
        wants_route: bool,
    ) -> Self {
        let ready = |&index: &usize| {
            // The plain build is the fastest, but gives no route to check and cannot be stopped.
            let solver = puzzle.solver(index);
            let is_metered =
                wants_route || solvers.len() > 1 || solver.info().kind == Kind::Specimen;
            Ready::new(solver, map, is_metered)
        };
        Self { each: solvers.iter().map(ready).collect(), wants_route }
    }

    pub fn solve(&mut self, board: &(dyn ValidBoard + 'static)) -> Solved {
        let mut first_route: Option<Route> = None;
        let outcome = |solver: &mut Ready| {
            let (answer, route) = solver.answer(board)?;
            if self.wants_route && first_route.is_none() {
                first_route = route;
            }
            Ok(answer)
        };
        Solved { outcomes: self.each.iter_mut().map(outcome).collect(), route: first_route }
    }
}

impl Solved {
    /// It is `None` if a solver failed or two disagree.
    pub fn answer(&self) -> Option<Answer> {
        let first = *self.outcomes.first()?.as_ref().ok()?;
        self.outcomes.iter().all(|outcome| *outcome == Ok(first)).then_some(first)
    }
}
