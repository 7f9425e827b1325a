//! Where solvers spend their work on one board, at the end of their searches and on the way.

use super::case::Case;
use super::puzzle::Puzzle;
use super::verify::{Failure, MeteredRun};
use crate::model::{Budget, Grid, Info, Meter};
use crate::parallel;
use crate::results::{Legend, Replay, Search};

/// One solver's search, with its heat map.
pub(crate) struct Trace {
    solver: usize,
    pub(crate) info: Info,
    pub(crate) run: MeteredRun,
}

/// Traces solvers on one board.
pub(crate) struct Tracer<'a> {
    puzzle: &'a Puzzle,
    case: &'a Case,
    grid: Grid,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, case: &'a Case) -> Self {
        Self { puzzle, case, grid: case.to_board().grid }
    }

    /// Records the solvers' searches to their ends, or to the budget.
    pub(crate) fn replay(
        &self,
        title: String,
        solvers: &[usize],
        budget: Budget,
        steps_per_tick: u32,
    ) -> Replay {
        let search = |&solver: &usize| -> Search {
            let contestant = self.puzzle.solver(solver);
            let Info { name, idea, counts_expansions, counts_queue, .. } = contestant.info();
            let meter = Meter::new(budget).recording(self.grid.clone(), steps_per_tick);
            let MeteredRun { outcome, mut meter } =
                MeteredRun::checked(contestant, self.case, meter);
            let route = meter.recorded_route().filter(|_| outcome.is_ok());
            Search {
                solver: name.to_owned(),
                idea: idea.to_owned(),
                counts_expansions,
                counts_queue,
                route: route.map(|route| route.waypoints().to_vec()).unwrap_or_default(),
                failure: outcome.err().map(|failure| failure.to_string()),
                recording: meter.take_recording().unwrap_or_default(),
            }
        };
        let (legend, searches) = (Legend::of(&self.puzzle.spec), parallel::map(solvers, search));
        Replay { title, legend, board: self.grid.clone(), steps_per_tick, searches }
    }

    /// A search to its end, or to the budget.
    pub(crate) fn trace(&self, solver: usize, budget: Budget) -> Trace {
        let (contestant, meter) =
            (self.puzzle.solver(solver), Meter::new(budget).with_heat(self.grid.framed().len()));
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
