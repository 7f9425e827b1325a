//! Where solvers spend their work on one board, at the end of their searches and on the way.

use super::case::Case;
use super::puzzle::Puzzle;
use super::verify::{Failure, MeteredRun};
use crate::model::{Budget, Info, Meter};

/// One solver's search, with its heat map.
pub(crate) struct Trace {
    solver: usize,
    pub(crate) info: Info,
    pub(crate) run: MeteredRun,
}

/// Traces solvers on one board.
pub(crate) struct Tracer<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) case: &'a Case,
    /// The length of the board's [`Grid::framed`](crate::model::Grid::framed).
    pub(crate) cells: usize,
}

impl Tracer<'_> {
    /// A search to its end, or to the budget.
    pub(crate) fn trace(&self, solver: usize, budget: Budget) -> Trace {
        let (contestant, meter) =
            (self.puzzle.solver(solver), Meter::new(budget).with_heat(self.cells));
        Trace {
            solver,
            info: contestant.info(),
            run: MeteredRun::checked(contestant, self.case, meter),
        }
    }

    /// The same search run afresh and stopped after some steps. It is `None` if it ends before.
    pub(crate) fn after(&self, steps: u64, whole: &Trace) -> Option<Trace> {
        (whole.run.steps() > steps).then(|| self.trace(whole.solver, Budget::steps(steps)))
    }
}

impl Trace {
    /// How the solver is wrong on the board, if it is. Being stopped is not wrong.
    pub(crate) fn fault(&self) -> Option<&Failure> {
        self.run.outcome.as_ref().err().filter(|_| !self.run.was_stopped())
    }
}
