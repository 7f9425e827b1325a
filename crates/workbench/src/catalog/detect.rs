//! Telling the puzzle from a board's text.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::{Puzzle, ValidBoard};
use slidebench_model::{Ends, ReadError, Reading, Strictness, resemblance};

/// A board, and the puzzle that it turned out to be of.
pub struct Detected<'a> {
    pub puzzle: &'a Puzzle,
    pub reading: Reading<Arc<dyn ValidBoard>>,
}

/// Reads a board of whichever of the puzzles the text looks most like. There is at least one.
pub fn read_any<'a>(
    mut puzzles: Vec<&'a Puzzle>,
    text: &[u8],
    strictness: Strictness,
    ends: Ends,
) -> Result<Detected<'a>, ReadError> {
    // Many puzzles have the cells of `walk`, so in a tie it gives way to one of the user's own.
    puzzles.sort_by_cached_key(|puzzle| {
        (Reverse(resemblance(text, &puzzle.spec)), puzzle.spec.has_listed_lengths)
    });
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
