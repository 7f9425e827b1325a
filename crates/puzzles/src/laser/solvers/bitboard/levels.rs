//! The route, from nothing but the level at which each cell was first lit.

use std::marker::PhantomData;

use crate::laser::{FREE, Laser};
use slidebench_model::{Probe, Route};

/// For each cell, the fewest straight moves that reach it. With a probe that does not listen it is
/// empty and costs nothing.
pub(super) struct Levels<M> {
    moves: Vec<u32>,
    probe: PhantomData<M>,
}

impl<M: Probe> Levels<M> {
    #[inline]
    pub(super) fn new(board: &Laser) -> Self {
        let mut moves = Vec::new();
        if M::ON {
            moves.resize(board.floor().framed().len(), u32::MAX);
            moves[board.floor().cell(board.source())] = 0;
        }
        Self { moves, probe: PhantomData }
    }

    /// Notes that a beam with this many mirrors passed a cell.
    #[inline(always)]
    pub(super) fn light(&mut self, cell: usize, mirrors: u32) {
        if M::ON {
            self.moves[cell] = self.moves[cell].min(mirrors + 1);
        }
    }

    /// Walks back from the target, each time to a cell in sight that took one move fewer.
    pub(super) fn route(&self, board: &Laser) -> Route {
        let grid = board.floor();
        let before = |&cell: &usize| -> Option<usize> {
            let moves = self.moves[cell].checked_sub(1)?;
            grid.steps().into_iter().find_map(|step| {
                let line = std::iter::successors(Some(cell), |at| at.checked_add_signed(step));
                line.take_while(|&at| grid.framed()[at] == FREE).find(|&at| self.moves[at] == moves)
            })
        };
        let turns: Vec<usize> =
            std::iter::successors(Some(grid.cell(board.target())), before).collect();
        Route::through(turns.into_iter().rev().map(|cell| grid.pos(cell)))
    }
}
