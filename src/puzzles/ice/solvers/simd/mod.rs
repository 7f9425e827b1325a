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
//!
//! The stops of a batch do not depend on each other, so without branches the processor overlaps
//! them. When there are only a few, as in a corridor, there is nothing to overlap, and it pays to
//! follow each as far as it goes and let the processor guess its way ahead. [`search`] has a loop for each case.

mod frontier;
mod lines;
mod one_by_one;
mod search;
mod slide;

use fearless_simd::{Level, dispatch};

use crate::model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};
use crate::puzzles::ice::Ice;
pub(crate) use one_by_one::VectorSlides;

/// The two axes, as indices.
const ACROSS: usize = 0;
const DOWN: usize = 1;

/// Vector slides over two copies of the board, and batches of stops in place of a heap.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    pub(crate) level: Level,
}

impl Default for Simd {
    /// Uses the widest vectors that this processor has.
    fn default() -> Self {
        Self { level: Level::new() }
    }
}

impl Solver<Ice> for Simd {
    fn info(&self) -> Info {
        let idea = "A slide is one vector load; batches of stops replace the heap";
        Info::new("simd", Kind::Tuned, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        dispatch!(self.level, simd => search::run(simd, board, probe))
    }
}
