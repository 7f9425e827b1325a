//! The tuned laser solver.
//!
//! It is the search of `ray-bfs`: each level is one more mirror, and lights every straight run
//! that crosses a cell lit by the level before.
//!
//! - **From both ends.** The end with the smaller front goes on, up to the first cell that gets
//!   light from both. The lit area grows quickly with each mirror, so that saves about half.
//! - **A cell is a bit.** A square of 16 by 16 cells is one vector, and a dozen shifts light all its
//!   runs at once, with no branch for any of them ([`square`]). Only the squares on the front are
//!   visited, and a run is lit once, so the work stays linear however many levels there are ([`tiles`]).
//! - **No more preparing than is needed.** One mirror or none shows at a glance ([`sight`]). A vector
//!   is wasted on a front of two or three beams, which is all that a corridor has, so those are
//!   followed singly ([`beams`]). A square is packed into bits when light first gets there ([`tile`]).

mod beams;
mod levels;
mod sight;
mod square;
mod tile;
mod tiles;

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use slidebench_workbench::{Contestant, contestant};

use crate::laser::Laser;
use beams::{Ending, Front};
use levels::Levels;
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};
use tiles::Tiles;

/// The two axes, as indices. The two ends are 0 for the source and 1 for the target.
const ACROSS: usize = 0;
const DOWN: usize = 1;

/// A cell that has light from both ends.
#[derive(Clone, Copy)]
struct Meeting {
    cell: usize,
    /// The end whose light came second.
    end: usize,
    /// For each end, how many levels it had finished. Those are the mirrors of the second beam, and
    /// the mirrors of the first with the one on this cell.
    mirrors: [u32; 2],
}

/// Lights the runs of 16x16 cells at a time, as bits in a vector.
#[derive(Clone, Copy, Debug)]
pub struct Bitboard {
    level: Level,
    /// The most beams that are followed singly. Tests set it to reach either search on any board, and
    /// nothing is then decided by sight.
    few_beams: Option<usize>,
}

impl Default for Bitboard {
    /// Uses the widest vectors that this processor has.
    fn default() -> Self {
        Self { level: Level::new(), few_beams: None }
    }
}

impl Bitboard {
    /// The solver on one back end: as it is, and switching to tiles at once, early and late.
    #[doc(hidden)]
    pub fn on_back_end(level: Level) -> [Box<dyn Contestant>; 4] {
        [None, Some(0), Some(3), Some(beams::MOST)]
            .map(|few_beams| contestant(Self { level, few_beams }))
    }
}

impl Solver<Laser> for Bitboard {
    fn info(&self) -> Info {
        let idea = "One level per mirror, from both ends; lights 16x16 cells at a time as bits";
        Info::new("bitboard", Kind::Tuned, idea, Complexity::Linear)
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let (grid, source, target) = (board.floor(), board.source(), board.target());
        let few = if let Some(few) = self.few_beams {
            few
        } else if let Some(corner) = sight::corner(board, probe) {
            probe.route(|| Route::through([source, corner, target]));
            return Ok(u32::from(corner != source && corner != target).into());
        } else if sight::is_in_the_open(board, probe) {
            0
        } else {
            beams::few_on(grid)
        };

        let (mut levels, mut cells) = (Levels::<M>::new(board), Cow::Borrowed(grid.framed()));
        let mut fronts = [Front::at(grid.cell(source), probe), Front::at(grid.cell(target), probe)];
        let ending = match few {
            0 => Ending::GrewWide,
            _ => beams::follow(board, cells.to_mut(), &mut fronts, few, &mut levels, probe)?,
        };
        let meeting = match ending {
            Ending::Met(meeting) => Some(meeting),
            Ending::DiedOut => None,
            Ending::GrewWide => dispatch!(self.level, simd => {
                Tiles::of(simd, grid, &cells, &fronts).search_on(&mut levels, probe)
            })?,
        };
        let Some(meeting) = meeting else { return Ok(Answer::Unreachable) };
        probe.route(|| levels.route(board, meeting));
        Ok((meeting.mirrors[0] + meeting.mirrors[1]).into())
    }
}
