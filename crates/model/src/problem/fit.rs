//! Making a board legal with as few changes as it takes. Whatever draws or changes a board ends here.

use std::ops::RangeInclusive;

use super::matrix::positions;
use super::{Board, Cell, Problem, Span, Values};
use crate::{Pos, Rng};

/// Where to put a cell, or as near as can be, if the board has too few of it.
#[derive(Clone, Copy, Debug)]
pub struct PreferredPlace {
    pub cell: Cell,
    pub pos: Pos,
}

/// Only this many preferred places are used, since each may scan the whole board.
const MOST_PREFERRED: usize = 16;

struct Fitting<'a> {
    problem: &'a Problem,
    board: Board,
    /// How often the cell of each of the problem's counts occurs now.
    tallies: Vec<usize>,
    /// How often each may occur on this board.
    times: Vec<RangeInclusive<usize>>,
}

impl Problem {
    /// A board after a change to its cells, numbers or points, made legal again if it can be.
    pub fn mended(&self, board: Board) -> Option<Board> {
        self.fit(board, Vec::new(), &mut Rng::keyed(["any grid", "mended"], [0, 0]))
    }

    pub fn fit(
        &self,
        mut board: Board,
        mut preferred: Vec<PreferredPlace>,
        rng: &mut Rng,
    ) -> Option<Board> {
        if !self.sizes.allows(board.size()) || !self.has_room(board.size()) {
            return None;
        }
        let mut values = Values::of(board.size(), &[]);
        for (number, value) in self.numbers.iter().zip(&mut board.numbers) {
            // A range that is empty is found by the check at the end.
            let Span { least, most } = number.span_with(&values);
            *value = (*value).min(most).max(least);
            values.numbers.push(Span::of(*value));
        }
        for (pos, cell) in self.forced(board.size()) {
            let old = std::mem::replace(&mut board.cells[pos], cell);
            preferred.extend(
                (old != cell && self.is_marker(old)).then_some(PreferredPlace { cell: old, pos }),
            );
        }
        let tally = |cell: Cell| board.cells.items().iter().filter(|&&at| at == cell).count();
        let tallies = self.counts.iter().map(|count| tally(count.cell)).collect();
        let times = self.counts.iter().map(|count| count.times_with(&values)).collect();
        let mut fitting = Fitting { problem: self, board, tallies, times };
        for PreferredPlace { cell, pos } in preferred.into_iter().take(MOST_PREFERRED) {
            if fitting.is_lacking(cell) {
                fitting.put(fitting.nearest(pos, |at| fitting.is_spare(at))?, cell);
            }
        }
        (0..self.counts.len()).try_for_each(|index| fitting.meet_count(index, rng))?;
        (0..self.points.len()).try_for_each(|index| fitting.settle_point(index))?;
        self.check_board(&fitting.board).is_ok().then_some(fitting.board)
    }
}

impl Fitting<'_> {
    fn count_of(&self, cell: Cell) -> Option<usize> {
        self.problem.counts.iter().position(|count| count.cell == cell)
    }

    fn is_lacking(&self, cell: Cell) -> bool {
        self.count_of(cell).is_some_and(|at| self.tallies[at] < *self.times[at].start())
    }

    fn may_grow(&self, cell: Cell) -> bool {
        self.count_of(cell).is_none_or(|at| self.tallies[at] < *self.times[at].end())
    }

    /// Whether the cell at a place may be replaced.
    fn is_spare(&self, pos: Pos) -> bool {
        let has_more = |at: usize| self.tallies[at] > *self.times[at].start();
        !self.problem.is_forced(pos, self.board.size())
            && self.count_of(self.board.cells[pos]).is_none_or(has_more)
    }

    fn put(&mut self, pos: Pos, cell: Cell) {
        let old = std::mem::replace(&mut self.board.cells[pos], cell);
        if let Some(at) = self.count_of(old) {
            self.tallies[at] -= 1;
        }
        if let Some(at) = self.count_of(cell) {
            self.tallies[at] += 1;
        }
    }

    fn nearest(&self, pos: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        let distance = |other: &Pos| other.x.abs_diff(pos.x) + other.y.abs_diff(pos.y);
        let all = positions(self.board.size()).filter(|&other| suits(other));
        if suits(pos) { Some(pos) } else { all.min_by_key(distance) }
    }

    /// Adds or takes away cells at random places until one count holds.
    fn meet_count(&mut self, index: usize, rng: &mut Rng) -> Option<()> {
        let count = &self.problem.counts[index];
        if self.times[index].contains(&self.tallies[index]) {
            return Some(());
        }
        let (is_lacking, others) = (self.is_lacking(count.cell), self.problem.alphabet.notable());
        let may_change = |pos: &Pos| (self.board.cells[*pos] == count.cell) != is_lacking;
        let mut places: Vec<Pos> = positions(self.board.size()).filter(may_change).collect();
        while !self.times[index].contains(&self.tallies[index]) {
            let pos = (!places.is_empty()).then(|| places.swap_remove(rng.below(places.len())))?;
            let plainest = || others.iter().copied().find(|&other| self.may_grow(other));
            let cell = if is_lacking { count.cell } else { plainest()? };
            if self.is_spare(pos) {
                self.put(pos, cell);
            }
        }
        Some(())
    }

    /// Leaves a point where it is if its cell is allowed or can be replaced, and else moves it.
    fn settle_point(&mut self, index: usize) -> Option<()> {
        let (allowed, earlier) = (&self.problem.points[index].cells, &self.board.points[..index]);
        let fill = allowed.firsts().find(|&cell| self.may_grow(cell));
        let suits =
            |pos: Pos| match (allowed.contains(self.board.cells[pos]), earlier.contains(&pos)) {
                (true, is_taken) => !is_taken || self.problem.points_may_meet,
                (false, is_taken) => !is_taken && fill.is_some() && self.is_spare(pos),
            };
        let pos = self.nearest(self.board.points[index], suits)?;
        self.board.points[index] = pos;
        if !allowed.contains(self.board.cells[pos]) {
            self.put(pos, fill?);
        }
        Some(())
    }
}
