//! Solving one board with some solvers, which check each other.

use super::case::ValidBoard;
use super::puzzle::Puzzle;
use super::verify::{Failure, MeteredRun, run_plain};
use crate::model::{Answer, Budget, Kind, Meter, Route};

/// What some solvers made of a board.
pub(crate) struct Solved {
    /// One for each solver.
    pub(crate) outcomes: Vec<Result<Answer, Failure>>,
    /// The first route that was given and holds, if one was asked for.
    pub(crate) route: Option<Route>,
}

impl Solved {
    pub(crate) fn by(
        puzzle: &Puzzle,
        solvers: &[usize],
        board: &dyn ValidBoard,
        wants_route: bool,
    ) -> Self {
        let mut route: Option<Route> = None;
        let outcome = |&index: &usize| {
            let solver = puzzle.solver(index);
            let info = solver.info();
            // The plain build is the fastest, but gives no route to check and cannot be stopped.
            if !wants_route && solvers.len() == 1 && info.kind != Kind::Specimen {
                return run_plain(solver, board);
            }
            let meter = Meter::new(Budget::for_claim(info.complexity, board.size()));
            let run = MeteredRun::of(solver, board, meter).replayed(solver, board);
            if wants_route && route.is_none() && run.outcome.is_ok() {
                route = run.meter.into_route();
            }
            run.outcome
        };
        Self { outcomes: solvers.iter().map(outcome).collect(), route }
    }

    /// It is `None` if a solver failed or two disagree.
    pub(crate) fn answer(&self) -> Option<Answer> {
        let first = *self.outcomes.first()?.as_ref().ok()?;
        self.outcomes.iter().all(|outcome| *outcome == Ok(first)).then_some(first)
    }
}
