//! The tuned laser solver.
//!
//! It is the search of `ray-bfs`: each level is one more mirror, and lights every straight run
//! that crosses a cell lit by the level before. But a cell is a bit, and a square of 16 by 16 cells
//! is one vector. A dozen shifts light all the runs of a square at once, with no branch for any of
//! them ([`square`]). Only the squares on the front are visited, and a run is lit once, so the
//! work stays linear however many levels there are ([`tiles`]).
//!
//! A vector is wasted on a front of two or three beams, which is all that a corridor has. So the
//! search starts by following single beams ([`beams`]), and packs the board into bits only when the
//! front has grown wide. A board that is decided before that never pays for the packing.

mod axis;
mod beams;
mod levels;
mod square;
mod tiles;

use fearless_simd::{Level, dispatch};
use slidebench_workbench::{Contestant, contestant};

use crate::laser::Laser;
use beams::Ending;
use levels::Levels;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Solver, Stopped};
use tiles::Tiles;

/// Lights the runs of 16x16 cells at a time, as bits in a vector.
#[derive(Clone, Copy, Debug)]
pub struct Bitboard {
    level: Level,
    /// The most beams that are followed singly. Tests lower it to reach the tiles on any board.
    few_beams: usize,
}

impl Default for Bitboard {
    /// Uses the widest vectors that this processor has.
    fn default() -> Self {
        Self { level: Level::new(), few_beams: beams::FEW }
    }
}

impl Bitboard {
    /// The solver on one back end, twice: as it is, and switching to tiles at once.
    #[doc(hidden)]
    pub fn on_back_end(level: Level) -> [Box<dyn Contestant>; 2] {
        [beams::FEW, 0].map(|few_beams| contestant(Self { level, few_beams }))
    }
}

impl Solver<Laser> for Bitboard {
    fn info(&self) -> Info {
        let idea = "One level per mirror; lights 16x16 cells at a time as bits in a vector";
        Info::new("bitboard", Kind::Tuned, idea, Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let mut levels = Levels::<M>::new(board);
        let mirrors = match beams::follow(board, self.few_beams, &mut levels, probe)? {
            Ending::Arrived(mirrors) => Some(mirrors),
            Ending::DiedOut => None,
            Ending::GrewWide(handover) => dispatch!(self.level, simd => {
                Tiles::pack(simd, board, &handover, probe)?.search_on(handover.mirrors, &mut levels, probe)
            })?,
        };
        let Some(mirrors) = mirrors else { return Ok(Answer::Unreachable) };
        probe.route(|| levels.route(board));
        Ok(mirrors.into())
    }
}
