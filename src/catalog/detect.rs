//! Telling the puzzle from a board's text.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::model::{self, Ends, ReadError, Reading, Strictness};
use crate::sorting::Sorting;
use crate::workbench::{Puzzle, ValidBoard};

/// A board, and the puzzle that it turned out to be of.
pub(crate) struct Detected<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) reading: Reading<Arc<dyn ValidBoard>>,
}

/// Reads a board of whichever of the puzzles the text looks most like. There is at least one.
pub(crate) fn read_any<'a>(
    mut puzzles: Vec<&'a Puzzle>,
    text: &[u8],
    strictness: Strictness,
    ends: Ends,
) -> Result<Detected<'a>, ReadError> {
    puzzles.order_by_key(|puzzle| Reverse(model::resemblance(text, &puzzle.spec)));
    let read =
        |puzzle: &'a Puzzle| Ok(Detected { puzzle, reading: puzzle.read(text, strictness, ends)? });
    // A long title can mislead the guess. If no puzzle has such a board, the likeliest says why.
    let is_settled =
        |outcome: &Result<_, ReadError>| matches!(outcome, Ok(_) | Err(ReadError::NotExact { .. }));
    match read(puzzles[0]) {
        outcome if is_settled(&outcome) => outcome,
        refusal => puzzles[1..].iter().copied().map(read).find(is_settled).unwrap_or(refusal),
    }
}
