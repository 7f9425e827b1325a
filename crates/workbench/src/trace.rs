//! Where solvers spend their work on one board, at the end of their searches and on the way.

use rayon::prelude::*;
use slidebench_model::{Answer, Budget, Grid, Info, Legend, Meter, Replay, Search};

use crate::verify::MeteredRun;
use crate::{Case, Failure, Puzzle};

/// The most ticks of a replay, for boards of up to so many cells. A larger one has the last number.
const TICKS: [(usize, u64); 4] = [(10_000, 500_000), (50_000, 2000), (1_000_000, 240), (0, 40)];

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

    /// Records the solvers' searches to their ends, or to the budget, in ticks as fine as a page has
    /// room for.
    pub fn replay(&self, title: String, solvers: &[usize], budget: Budget) -> Replay {
        let steps = |&solver: &usize| {
            MeteredRun::of(self.puzzle.solver(solver), &*self.case.board, Meter::new(budget))
                .steps()
        };
        let longest = solvers.par_iter().map(steps).max().unwrap_or(0);
        let cells = self.case.size().cells();
        let (_, ticks) = TICKS.into_iter().find(|&(most, _)| cells <= most).unwrap_or(TICKS[3]);
        let steps_per_tick = longest.div_ceil(ticks).clamp(1, u32::MAX.into()) as u32;
        let search = |&solver: &usize| -> Search {
            let contestant = self.puzzle.solver(solver);
            let Info { name, idea, counts_expansions, counts_queue, .. } = contestant.info();
            let meter = Meter::new(budget).recording(&self.grid, steps_per_tick);
            let MeteredRun { outcome, mut meter } =
                MeteredRun::checked(contestant, self.case, meter);
            let route = meter.recorded_route().filter(|_| outcome.is_ok());
            let answer = outcome.as_ref().map_or_else(Failure::answer, |&answer| Some(answer));
            Search {
                answer: answer.map(|answer| self.puzzle.spec.output(answer).to_string()),
                solver: name.to_owned(),
                idea: idea.to_owned(),
                counts_expansions,
                counts_queue,
                route: route.map(|route| route.waypoints().to_vec()).unwrap_or_default(),
                failure: outcome.err().map(|failure| failure.describe(&self.puzzle.spec)),
                recording: meter
                    .take_recording(answer == Some(Answer::Unreachable))
                    .unwrap_or_default(),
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
