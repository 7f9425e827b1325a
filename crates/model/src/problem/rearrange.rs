//! Making a board of some of another's rows and columns.

use super::fit::PreferredPlace;
use super::matrix::{Matrix, positions};
use super::{Board, Problem};
use crate::{Pos, Rng, Size};

/// Where a marker or a point goes when its row or column is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveTo {
    Back,
    Forward,
}

impl Problem {
    /// A legal board that is made of these columns and rows of another, in this order. So it can be
    /// cut, flipped or have lines doubled.
    pub fn rearranged(
        &self,
        board: &Board,
        [columns, rows]: [&[usize]; 2],
        move_to: MoveTo,
    ) -> Option<Board> {
        let size =
            Some(Size::new(columns.len(), rows.len())).filter(|&at| self.sizes.allows(at))?;
        let cells = Matrix::from_fn(size, |pos| board.cells[Pos::new(columns[pos.x], rows[pos.y])]);
        let xs = new_places(columns, board.size().width, move_to);
        let ys = new_places(rows, board.size().height, move_to);
        let moved = |pos: Pos| Pos::new(xs[pos.x], ys[pos.y]);
        let is_lost = |pos: &Pos| {
            (columns[xs[pos.x]] != pos.x || rows[ys[pos.y]] != pos.y)
                && *self.times_of(board.cells[*pos]).start() > 0
        };
        let prefer = |pos: Pos| PreferredPlace { cell: board.cells[pos], pos: moved(pos) };
        let preferred = positions(board.size()).filter(is_lost).map(prefer).collect();
        let points = board.points.iter().copied().map(moved).collect();
        let rearranged = Board { cells, numbers: board.numbers.clone(), points };
        self.fit(rearranged, preferred, &mut Rng::keyed(["any grid", "rearranged"], [0, 0]))
    }
}

/// The new index of each of the `count` old lines. A line that was cut gets the index of the
/// nearest kept line, on the side that `move_to` gives if there is one there.
fn new_places(kept: &[usize], count: usize, move_to: MoveTo) -> Vec<usize> {
    let mut places: Vec<Option<usize>> = vec![None; count];
    kept.iter().enumerate().for_each(|(place, &old)| places[old] = Some(place));
    if move_to == MoveTo::Forward {
        places.reverse();
    }
    let mut last = places.iter().flatten().next().copied().unwrap_or(0);
    let mut filled = Vec::from_iter(places.into_iter().map(|place| {
        last = place.unwrap_or(last);
        last
    }));
    if move_to == MoveTo::Forward {
        filled.reverse();
    }
    filled
}
