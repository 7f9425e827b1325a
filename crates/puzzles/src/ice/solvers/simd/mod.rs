//! The tuned ice solver.
//!
//! Classic Dijkstra spends its time on mispredicted branches: one at the end of every slide, and
//! several in every heap operation. On a large board this search has neither.
//!
//! - **Half the slides.** A stop that was reached along a row needs only its two slides along the
//!   column, and the reverse. Sliding back the way one came ends where the stop before could have
//!   gone at once, and for less.
//! - **A slide is one vector.** With a transposed copy of the board, every slide runs along memory
//!   ([`columns`]). One load shows where it ends and what it costs ([`lookahead`]), and a table of
//!   shortcuts makes the long ones take constant time ([`slide`]).
//! - **No heap.** Stops are worked on in [`rounds`]: all those earlier than a horizon, in any order.
//!   A stop that improves is simply done again, and the horizon moves slowly enough to keep that
//!   rare ([`frontier`]).
//! - **Less to search.** A few stops back from the exit let the search end long before it gets
//!   there ([`approach`]).
//! - **No more preparing than is needed.** A way without choices is just followed ([`corridor`]).
//!   The first stops after that are plain Dijkstra ([`opening`]), and the rounds go on from where
//!   it ends. The copy and the table of [`times`] are filled only where the search goes.

/// Works out an expression of vector code in a function of its own. A hot loop then has the registers
/// to itself, and rare code does not swell its callers.
macro_rules! apart {
    ($simd:expr, $run:expr) => {
        super::not_inlined(
            $simd,
            #[inline(always)]
            || $run,
        )
    };
}

mod approach;
mod batch;
mod columns;
mod corridor;
mod frontier;
mod lookahead;
mod one_by_one;
mod opening;
mod plan;
mod rounds;
mod search;
mod slide;
mod stop_list;
mod times;
mod vector_slides;

use fearless_simd::{Level, dispatch};
use slidebench_workbench::{Contestant, contestant};

use crate::ice::Ice;
use approach::Approach;
use opening::SortedStops;
use plan::Plan;
use search::Search;
use slide::{End, Slides};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};
use times::NEVER;
pub(crate) use vector_slides::VectorSlides;

/// The two axes, as indices.
const ACROSS: usize = 0;
const DOWN: usize = 1;

/// Vector slides over two copies of the board, and batches of stops in place of a heap.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    level: Level,
    /// Tests set this, to reach every stage on any board.
    stages: Option<Stages>,
}

impl Default for Simd {
    /// Uses the widest vectors that this processor has.
    fn default() -> Self {
        Self { level: Level::new(), stages: None }
    }
}

/// When one stage of the search hands over to the next.
#[derive(Clone, Copy, Debug)]
struct Stages {
    opening: opening::Limits,
    /// The most stops of the approach.
    approach: usize,
    smallest_batch: usize,
}

impl Simd {
    /// The solver on one back end: as it is, all in batches, all one by one, and with a little of each stage.
    #[doc(hidden)]
    pub fn on_back_end(level: Level) -> [Box<dyn Contestant>; 4] {
        let stages = |stops: isize, approach: usize, smallest_batch: usize| {
            Some(Stages { opening: opening::Limits::of_stops(stops), approach, smallest_batch })
        };
        [None, stages(0, 0, 0), stages(0, 1, one_by_one::TOO_MANY), stages(3, 6, 3)]
            .map(|stages| contestant(Self { level, stages }))
    }

    /// Goes on from the opening, and returns the end of the route as [`Approach::join`] does.
    #[inline(never)]
    fn go_on<M: Probe>(
        &self,
        board: &Ice,
        start: usize,
        search: &mut Search<'_, M>,
        waiting: &SortedStops,
    ) -> Result<Vec<usize>, Stopped> {
        let mut plan = Plan::of(board, waiting.len());
        if let Some(Stages { approach, smallest_batch, .. }) = self.stages {
            plan = Plan { approach, smallest_batch, ..plan };
        }
        let mut approach = Approach::search(board, start, plan.approach, search)?;
        dispatch!(self.level, simd => {
            rounds::expand(search, Slides::on(simd, board.floor()), waiting, &mut approach, plan)
        })?;
        Ok(approach.join(search))
    }
}

impl Solver<Ice> for Simd {
    fn info(&self) -> Info {
        let idea = "A slide is one vector load; batches of stops replace the heap";
        Info::new("simd", Kind::Tuned, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (mut start, mut before, mut first) = (grid.cell(board.start()), 0, Vec::new());
        if let Some(axis) = corridor::only_axis(grid, start) {
            let end = dispatch!(self.level, simd => {
                corridor::follow(Slides::on(simd, grid), start, axis, &mut first, probe)
            })?;
            match end {
                End::Rock(stop) => (start, before) = (stop.cell(), stop.time()),
                End::Exit { time } => {
                    probe.route(|| route(board, first));
                    return Ok(time.into());
                }
                End::NoMove => return Ok(Answer::Unreachable),
            }
        }
        let (mut search, mut waiting) = (Search::from(start, grid, probe), SortedStops::at(start));
        let limits = self.stages.map_or(opening::Limits::on(board), |stages| stages.opening);
        let mut last = Vec::new();
        if !opening::expand(&mut search, grid, &mut waiting, limits)? {
            last = self.go_on(board, start, &mut search, &waiting)?;
        }
        if search.exit.time == NEVER {
            return Ok(Answer::Unreachable);
        }
        search.probe.route(|| {
            let middle = search.log.trail.states_to(search.exit.before);
            route(board, first.into_iter().chain(middle).chain(last))
        });
        Ok(Answer::Cost(u64::from(before) + u64::from(search.exit.time)))
    }
}

/// The route from stop to stop, and then into the exit.
fn route(board: &Ice, stops: impl IntoIterator<Item = usize>) -> Route {
    Route::through(stops.into_iter().map(|cell| board.floor().pos(cell)).chain([board.exit()]))
}

#[inline(never)]
fn not_inlined<S: fearless_simd::Simd, T>(simd: S, run: impl FnOnce() -> T) -> T {
    simd.vectorize(run)
}
