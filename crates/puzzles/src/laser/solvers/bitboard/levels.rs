//! The route, from nothing but the level at which each cell was first lit.

use std::marker::PhantomData;

use super::Meeting;
use crate::laser::{FREE, Laser};
use slidebench_model::{Probe, Route};

/// For each lit cell, the fewest straight moves that reach it and the end that they come from. With
/// a probe that does not listen it is empty and costs nothing.
pub(super) struct Levels<M> {
    /// Twice the moves, plus the end.
    marks: Vec<u32>,
    probe: PhantomData<M>,
}

const UNLIT: u32 = u32::MAX;

impl<M: Probe> Levels<M> {
    #[inline]
    pub(super) fn new(board: &Laser) -> Self {
        let (grid, mut marks) = (board.floor(), Vec::new());
        if M::ON {
            marks.resize(grid.framed().len(), UNLIT);
            (marks[grid.cell(board.source())], marks[grid.cell(board.target())]) = (0, 1);
        }
        Self { marks, probe: PhantomData }
    }

    /// Notes that a beam from one end passed a cell with this many mirrors.
    #[inline(always)]
    pub(super) fn light(&mut self, cell: usize, end: usize, mirrors: u32) {
        if M::ON && self.marks[cell] == UNLIT {
            self.marks[cell] = mark(end, mirrors);
        }
    }

    /// Walks from the meeting to both ends, each time to a cell in sight that took one move fewer.
    pub(super) fn route(&self, board: &Laser, Meeting { cell, end, mirrors }: Meeting) -> Route {
        let grid = board.floor();
        let before = |&(cell, mark): &(usize, u32)| -> Option<(usize, u32)> {
            let mark = mark.checked_sub(2)?;
            let found = grid.steps().into_iter().find_map(|step| {
                let line = std::iter::successors(Some(cell), |at| at.checked_add_signed(step));
                line.take_while(|&at| grid.framed()[at] == FREE).find(|&at| self.marks[at] == mark)
            });
            Some((found?, mark))
        };
        let mut marks = [self.marks[cell]; 2];
        marks[end] = mark(end, mirrors[end]);
        let [to_source, to_target] =
            marks.map(|mark| std::iter::successors(Some((cell, mark)), before));
        let to_source: Vec<(usize, u32)> = to_source.collect();
        Route::through(to_source.into_iter().rev().chain(to_target).map(|(cell, _)| grid.pos(cell)))
    }
}

#[inline(always)]
fn mark(end: usize, mirrors: u32) -> u32 {
    2 * (mirrors + 1) + end as u32
}
