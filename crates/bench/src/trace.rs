//! Where solvers spend their work on one board, at the end of their searches and on the way.

use rayon::prelude::*;
use slidebench_model::{Budget, Grid, Info, Meter};
use slidebench_results::{Legend, Replay, Search};
use slidebench_workbench::verify::MeteredRun;
use slidebench_workbench::{Case, Puzzle};

/// One solver's search, with its heat map.
pub struct Trace {
    solver: usize,
    pub info: Info,
    pub run: MeteredRun,
}

/// Traces solvers on one board.
pub struct Tracer<'a> {
    puzzle: &'a Puzzle,
    case: &'a Case,
    grid: Grid,
}

impl<'a> Tracer<'a> {
    pub fn new(puzzle: &'a Puzzle, case: &'a Case) -> Self {
        Self { puzzle, case, grid: case.to_grid() }
    }

    /// Records the solvers' searches to their ends, or to the budget.
    pub fn replay(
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
                failure: outcome.err().map(|failure| failure.describe(&self.puzzle.spec)),
                recording: meter.take_recording().unwrap_or_default(),
            }
        };
        let (legend, searches) =
            (Legend::of(&self.puzzle.spec), solvers.par_iter().map(search).collect::<Vec<_>>());
        Replay { title, legend, board: self.grid.clone(), steps_per_tick, searches }
    }

    /// A search to its end, or to the budget.
    pub fn trace(&self, solver: usize, budget: Budget) -> Trace {
        let (contestant, meter) =
            (self.puzzle.solver(solver), Meter::new(budget).with_heat(self.grid.framed().len()));
        Trace {
            solver,
            info: contestant.info(),
            run: MeteredRun::checked(contestant, self.case, meter),
        }
    }

    /// The same search run afresh and stopped after some steps. It is `None` if it ends before.
    pub fn after(&self, steps: u64, whole: &Trace) -> Option<Trace> {
        (whole.run.steps() > steps).then(|| self.trace(whole.solver, Budget::steps(steps)))
    }
}
