//! What a glance at the board says about the search that is left after the opening.
//!
//! None of it can change an answer. The figures are those that ran fastest on the families.

use super::one_by_one::TOO_MANY;
use crate::ice::{Ice, time_of};
use slidebench_model::Size;

/// The cells in the middle of a board by which it is judged.
const SAMPLE: usize = 1024;
/// With more obstacles than this among them, slides are a few cells long, as in a maze.
const IN_A_MAZE: usize = SAMPLE / 3;
/// With fewer than this, over one slide in six is longer than a vector.
const ON_OPEN_ICE: usize = SAMPLE / 18;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The most stops of the approach.
    pub(super) approach: usize,
    /// A round of fewer stops than this goes one by one.
    pub(super) smallest_batch: usize,
    /// Whether a batch looks four vectors ahead, and not one.
    pub(super) has_long_slides: bool,
    /// Whether the search will need most of the table of times, and most of the transposed copy.
    pub(super) needs_table: bool,
    pub(super) needs_columns: bool,
}

/// The rows and columns between the start and the exit.
#[inline(always)]
pub(super) fn distance(board: &Ice) -> usize {
    board.start().x.abs_diff(board.exit().x) + board.start().y.abs_diff(board.exit().y)
}

impl Plan {
    /// The plan for a search in which so many stops wait.
    #[inline]
    pub(super) fn of(board: &Ice, waiting: usize) -> Self {
        let (cells, Size { width, height }) = (board.floor().framed(), board.floor().size());
        let sample = cells[(cells.len() / 2).saturating_sub(SAMPLE / 2)..].iter().take(SAMPLE);
        let obstacles: u16 = sample.map(|&cell| u16::from(time_of(cell).is_none())).sum();
        let is_maze = usize::from(obstacles) > IN_A_MAZE;
        let has_long_slides = usize::from(obstacles) < ON_OPEN_ICE;
        // Long slides get far with few stops.
        let is_far = if has_long_slides { 3 } else { 4 } * distance(board) >= width + height;
        Self {
            // A stop of the approach costs as much as several of a batch, so a small or narrow search
            // cannot earn back many. The first few are there to find an exit that is shut in.
            approach: if width + height < 300 { 4 } else { 16 * waiting },
            smallest_batch: if is_maze { TOO_MANY } else { 4 },
            has_long_slides,
            needs_table: is_far,
            needs_columns: is_far && !is_maze,
        }
    }
}
