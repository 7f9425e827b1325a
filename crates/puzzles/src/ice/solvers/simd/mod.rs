//! The tuned ice solver.
//!
//! Classic Dijkstra spends its time on mispredicted branches: one at the end of every slide, and
//! several in every heap operation. This search has neither.
//!
//! - **Half the slides.** A stop that was reached along a row needs only its two slides along the
//!   column, and the reverse. Sliding back the way one came ends where the stop before could have
//!   gone at once, and for less.
//! - **A slide is one vector.** With a second, transposed copy of the board, every slide runs
//!   along memory ([`lines`]). One load shows where it ends and what it costs, and a table of
//!   shortcuts makes the long ones take constant time ([`slide`]).
//! - **No heap.** Stops are worked on in batches: all those earlier than a horizon, in any order
//!   ([`frontier`]). A stop that improves is simply done again, and the horizon moves slowly
//!   enough to keep that rare.
//! - **No more preparing than is needed.** While there is no choice, it follows the board as it is
//!   ([`corridor`]), and it does so for the first stops after that ([`initial`]). If the exit is
//!   near, it copies only a square around the start ([`area`]).
//!
//! The stops of a batch do not depend on each other, so without branches the processor overlaps
//! them. When there are only a few, as in a corridor, there is nothing to overlap, and it pays to
//! follow each as far as it goes and let the processor guess its way ahead. [`search`] has a loop for each case.

mod area;
mod corridor;
mod frontier;
mod initial;
mod lines;
mod one_by_one;
mod search;
mod slide;
mod stop_list;
mod walk;

use fearless_simd::{Level, dispatch};
use slidebench_workbench::{Contestant, contestant};

use crate::ice::Ice;
use area::Area;
use initial::{Ending, InitialSearch};
pub(crate) use one_by_one::VectorSlides;
use search::{Outcome, search};
use slidebench_model::{Answer, Complexity, Info, Kind, Pos, Probe, Route, Solver, Stopped};

/// The two axes, as indices.
const ACROSS: usize = 0;
const DOWN: usize = 1;

/// Vector slides over two copies of the board, and batches of stops in place of a heap.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    level: Level,
    /// The most cells that the initial search looks at. Tests lower it to reach the batches on small boards.
    initial_cells: usize,
}

impl Default for Simd {
    /// Uses the widest vectors that this processor has.
    fn default() -> Self {
        Self { level: Level::new(), initial_cells: initial::MOST_CELLS }
    }
}

impl Simd {
    /// The solver on one back end, three times: as it is, switching to batches after a few stops, and switching at once.
    #[doc(hidden)]
    pub fn on_back_end(level: Level) -> [Box<dyn Contestant>; 3] {
        [initial::MOST_CELLS, 70, 0].map(|initial_cells| contestant(Self { level, initial_cells }))
    }
}

impl Solver<Ice> for Simd {
    fn info(&self) -> Info {
        let idea = "A slide is one vector load; batches of stops replace the heap";
        Info::new("simd", Kind::Tuned, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        dispatch!(self.level, simd => run(simd, board, self.initial_cells, probe))
    }
}

#[inline(always)]
fn run<S: fearless_simd::Simd, M: Probe>(
    simd: S,
    board: &Ice,
    initial_cells: usize,
    probe: &mut M,
) -> Result<Answer, Stopped> {
    let Some(corridor) = corridor::follow(simd, board, probe)? else {
        return Ok(Answer::Unreachable);
    };
    let mut outcome = Outcome::Arrived(0, Vec::new());
    if corridor.end != board.exit() {
        outcome = search_from(simd, board, corridor.end, initial_cells, probe)?;
    }
    let Outcome::Arrived(time, stops) = outcome else { return Ok(Answer::Unreachable) };
    probe.route(|| Route::through(corridor.stops.into_iter().chain(stops).chain([board.exit()])));
    Ok((corridor.time + time).into())
}

#[inline(always)]
fn search_from<S: fearless_simd::Simd, M: Probe>(
    simd: S,
    board: &Ice,
    start: Pos,
    initial_cells: usize,
    probe: &mut M,
) -> Result<Outcome, Stopped> {
    let grid = board.floor();
    let mut initial = InitialSearch::starting_at(grid.cell(start));
    match initial.search(simd, grid, initial_cells, probe)? {
        Ending::Arrived(exit) => {
            let stops = if M::ON { initial.stops_before(exit, grid) } else { Vec::new() };
            return Ok(Outcome::Arrived(exit.stop.time(), stops));
        }
        Ending::Unreachable => return Ok(Outcome::Unreachable),
        Ending::Unfinished => {}
    }
    for area in Area::all_to_try(start, board.exit(), grid.size()) {
        match search(simd, board, &initial, area, probe)? {
            Outcome::Undecided => {}
            decided => return Ok(decided),
        }
    }
    unreachable!("no slide leaves the whole board")
}
