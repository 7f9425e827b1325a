//! The part of a board that one search prepares.
//!
//! Preparing a large board costs as much as a thousand stops, which a near exit does not need. So a
//! square around the start is searched first. Its answer holds if no slide leaves it any sooner.

use slidebench_model::{Pos, Size};

/// A square is tried only if it is this small a part of the board, so that failing costs little.
const LEAST_SAVING: usize = 4;

/// A rectangle of a board's cells.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) corner: Pos,
    pub(super) size: Size,
}

impl Area {
    pub(super) fn whole(size: Size) -> Self {
        Self { corner: Pos::new(0, 0), size }
    }

    pub(super) fn contains(self, pos: Pos) -> bool {
        pos.x.wrapping_sub(self.corner.x) < self.size.width
            && pos.y.wrapping_sub(self.corner.y) < self.size.height
    }

    /// Ever larger squares around the start that hold the exit, and at last the whole board.
    pub(super) fn all_to_try(start: Pos, exit: Pos, board: Size) -> impl Iterator<Item = Self> {
        let around = move |radius: usize| {
            let corner = Pos::new(start.x.saturating_sub(radius), start.y.saturating_sub(radius));
            let width = board.width.min(start.x + radius + 1) - corner.x;
            Self {
                corner,
                size: Size::new(width, board.height.min(start.y + radius + 1) - corner.y),
            }
        };
        // A route is seldom straight.
        let first_radius = start.x.abs_diff(exit.x).max(start.y.abs_diff(exit.y)) * 3 / 2 + 8;
        std::iter::successors(Some(first_radius), |radius| Some(2 * radius))
            .map(around)
            .take_while(move |area| LEAST_SAVING * area.size.cells() <= board.cells())
            .chain([Self::whole(board)])
    }
}
