//! Checking an input against the rules of its problem.

use std::ops::RangeInclusive;

use super::{Board, Cell, Input, Problem, Sizes, Span, Values};
use crate::{Pos, Size};

/// A rule that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("the board is {size}, and the judge's boards are {sizes}")]
    Size { size: Size, sizes: Sizes },
    #[error("{pos} has {found:?}, and must have {wanted:?}")]
    Forced { pos: Pos, found: String, wanted: String },
    #[error("a board of {size} has no row {row}, column {column}, where a cell is fixed")]
    NoPlace { size: Size, row: i64, column: i64 },
    #[error("the board has {found} of {cell:?}, and must have {}", spelt(wanted))]
    Count { cell: String, found: usize, wanted: RangeInclusive<usize> },
    #[error("{name} is {found}, and must be from {least} to {most}")]
    Number { name: &'static str, found: i64, least: i64, most: i64 },
    #[error("the point '{name}' is off the board")]
    PointOutside { name: String },
    #[error("the point '{name}' lies on {cell:?}, where it may not")]
    PointOnCell { name: String, cell: String },
    #[error("the points '{0}' and '{1}' are the same")]
    PointsMeet(String, String),
    #[error("the number of cases is {found}, and must be {}", spelt(wanted))]
    Cases { found: usize, wanted: RangeInclusive<usize> },
    #[error("the cases have {found} cells in all, and may have {most}")]
    CellsInAll { found: usize, most: usize },
    #[error("case {number}: {cause}")]
    InCase { number: usize, cause: Box<Violation> },
}

fn spelt(range: &RangeInclusive<usize>) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => format!("exactly {least}"),
        (least, most) => format!("from {least} to {most}"),
    }
}

fn is_on_ring(pos: Pos, size: Size) -> bool {
    pos.x == 0 || pos.y == 0 || pos.x + 1 == size.width || pos.y + 1 == size.height
}

impl Problem {
    pub fn check(&self, input: &Input) -> Result<(), Violation> {
        let wanted = self.case_counts();
        if !wanted.contains(&input.0.len()) {
            return Err(Violation::Cases { found: input.0.len(), wanted });
        }
        for (number, board) in (1..).zip(&input.0) {
            self.check_board(board).map_err(|cause| match self.cases {
                Some(_) => Violation::InCase { number, cause: Box::new(cause) },
                None => cause,
            })?;
        }
        match self.cases.as_ref().and_then(|cases| cases.max_cells) {
            Some(most) if input.cells() > most => {
                Err(Violation::CellsInAll { found: input.cells(), most })
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_board(&self, board: &Board) -> Result<(), Violation> {
        let (size, word) = (board.size(), |cell: Cell| self.alphabet.word(cell));
        if !self.sizes.allows(size) {
            return Err(Violation::Size { size, sizes: self.sizes });
        }
        if let Some(lost) = self.fixed.iter().find(|fixed| fixed.pos(size).is_none()) {
            return Err(Violation::NoPlace { size, row: lost.row, column: lost.column });
        }
        if let Some((pos, cell)) = self.forced(size).find(|&(pos, cell)| board.cells[pos] != cell) {
            return Err(Violation::Forced {
                pos,
                found: word(board.cells[pos]),
                wanted: word(cell),
            });
        }
        let values = Values::of(size, &board.numbers);
        for (number, &found) in self.numbers.iter().zip(&board.numbers) {
            let Span { least, most } = number.span_with(&values);
            if !(least..=most).contains(&found) {
                return Err(Violation::Number { name: number.name, found, least, most });
            }
        }
        for count in &self.counts {
            let found = board.cells.items().iter().filter(|&&cell| cell == count.cell).count();
            let wanted = count.times_with(&values);
            if !wanted.contains(&found) {
                return Err(Violation::Count { cell: word(count.cell), found, wanted });
            }
        }
        for (index, (point, &pos)) in self.points.iter().zip(&board.points).enumerate() {
            let name = || point.name.clone();
            let met = board.points[..index].iter().position(|&other| other == pos);
            if !board.cells.contains(pos) {
                return Err(Violation::PointOutside { name: name() });
            } else if !point.cells.contains(board.cells[pos]) {
                return Err(Violation::PointOnCell { name: name(), cell: word(board.cells[pos]) });
            } else if let Some(other) = met.filter(|_| !self.points_may_meet) {
                return Err(Violation::PointsMeet(self.points[other].name.clone(), name()));
            }
        }
        Ok(())
    }

    /// The places of the border and of the fixed cells, each with its cell.
    pub fn forced(&self, size: Size) -> impl Iterator<Item = (Pos, Cell)> {
        let Size { width, height } = size;
        let across = (0..width).flat_map(move |x| [0, height - 1].map(|y| Pos::new(x, y)));
        let ring =
            across.chain((0..height).flat_map(move |y| [0, width - 1].map(|x| Pos::new(x, y))));
        let border =
            self.border.into_iter().flat_map(move |at| ring.clone().map(move |pos| (pos, at)));
        border
            .chain(self.fixed.iter().filter_map(move |fixed| Some((fixed.pos(size)?, fixed.cell))))
    }

    pub(crate) fn is_forced(&self, pos: Pos, size: Size) -> bool {
        (self.border.is_some() && is_on_ring(pos, size))
            || self.fixed.iter().any(|fixed| fixed.pos(size) == Some(pos))
    }

    /// Whether the border, the fixed cells, the numbers and the counts can all hold at this size. For
    /// the points it checks only that there are enough cells, and not of which kinds.
    pub fn has_room(&self, size: Size) -> bool {
        let mut values = Values::between(size, size);
        for number in &self.numbers {
            match number.span_with(&values) {
                span if span.is_empty() => return false,
                span => values.numbers.push(span),
            }
        }
        let inner = Size::new(size.width.saturating_sub(2), size.height.saturating_sub(2));
        let ring = if self.border.is_some() { size.cells() - inner.cells() } else { 0 };
        let mut placed: Vec<(Pos, Cell)> = Vec::new();
        for fixed in &self.fixed {
            let Some(pos) = fixed.pos(size) else { return false };
            let before = placed.iter().find(|(other, _)| *other == pos).map(|&(_, cell)| cell);
            match before.or(self.border.filter(|_| is_on_ring(pos, size))) {
                None => placed.push((pos, fixed.cell)),
                Some(cell) if cell != fixed.cell => return false,
                Some(_) => {}
            }
        }
        let forced = |cell: Cell| {
            let fixed = placed.iter().filter(|(_, other)| *other == cell).count();
            fixed + if self.border == Some(cell) { ring } else { 0 }
        };
        let (free, mut needed, mut most) = (size.cells() - ring - placed.len(), 0, 0);
        for count in &self.counts {
            let times = count.times_with(&values);
            let Some(left) =
                times.end().checked_sub(forced(count.cell)).filter(|_| !times.is_empty())
            else {
                return false;
            };
            needed += times.start().saturating_sub(forced(count.cell)).min(free + 1);
            most += left.min(free);
        }
        let are_all_counted = self.alphabet.ranges().all(|at| {
            at.start() == at.end() && self.counts.iter().any(|count| count.cell == *at.start())
        });
        let points = if self.points_may_meet { 1 } else { self.points.len() };
        needed <= free && (!are_all_counted || most >= free) && points <= size.cells()
    }
}
