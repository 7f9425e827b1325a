//! The smallest board that a problem allows.

use super::{Board, Cell, Matrix, Problem, Sizes};
use crate::{Pos, Size};

/// No board is taken to be possible if there is none at this many sizes, tried from the smallest up.
const SIZES_TRIED: usize = 40;
/// A range such as `[100, "width"]` is empty on small boards. Sides are tried up to this much longer.
const SIDE_FOR_BOUNDS: usize = 1000;

impl Problem {
    /// The size with the fewest cells at which a board can keep every rule.
    pub(super) fn least_size(&self) -> Option<Size> {
        let mut fewest_cells = 0;
        let sizes = std::iter::from_fn(|| {
            // Each size has over an eighth more cells than the last, so the steps grow.
            let size = self.first_with_room(fewest_cells)?;
            fewest_cells = size.cells() + 1 + size.cells() / 8;
            Some(size)
        });
        let filled = |size: Size, cell: Cell| Board {
            cells: Matrix::from_fn(size, |_| cell),
            numbers: self.numbers.iter().map(|number| number.least).collect(),
            points: vec![Pos::new(0, 0); self.points.len()],
        };
        let has_board = |&size: &Size| {
            self.terrain.iter().take(4).any(|&cell| self.mended(filled(size, cell)).is_some())
        };
        sizes.take(SIZES_TRIED).find(has_board)
    }

    /// Of the sizes that have room and at least so many cells, one with the fewest.
    fn first_with_room(&self, fewest_cells: usize) -> Option<Size> {
        let Sizes { smallest, largest, is_square, max_cells } = self.sizes;
        let needed: usize = self.counts.iter().map(|count| count.times.start()).sum();
        let fewest_cells = fewest_cells.max(needed);
        // A board that lacks room with `margin` spare rows or columns also lacks it with more.
        let farthest =
            self.fixed.iter().map(|at| at.row.unsigned_abs().max(at.column.unsigned_abs()));
        let has_bounds = self.numbers.iter().any(|number| number.bounds.is_some())
            || self.counts.iter().any(|count| count.bounds.is_some());
        let spare = if has_bounds { SIDE_FOR_BOUNDS } else { 3 };
        let margin = 2 * farthest.max().unwrap_or(0) as usize + needed + self.points.len() + spare;
        let (mut best, mut most_cells): (Option<Size>, usize) = (None, max_cells);
        let last_height = smallest.height.max(fewest_cells).saturating_add(margin);
        for height in smallest.height..=largest.height.min(last_height) {
            let first = if is_square { height } else { smallest.width };
            let first = first.max(fewest_cells.div_ceil(height));
            let last = if is_square { height } else { largest.width.min(first + margin) };
            let mut sizes = (first..=last.min(most_cells / height)).map(|at| Size::new(at, height));
            if let Some(size) = sizes.find(|&size| self.has_room(size)) {
                (best, most_cells) = (Some(size), size.cells() - 1);
            }
        }
        best
    }
}
