//! The source of right answers, which may be slow and may fail.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use super::case::ValidBoard;
use crate::model::{Answer, Board};

type Ask = Box<dyn Fn(&dyn ValidBoard) -> Result<Answer, NoAnswer> + Send + Sync>;

/// Why an oracle did not answer a board.
#[derive(Clone, Debug)]
#[cfg_attr(not(test), expect(dead_code, reason = "the oracle of a roster always answers"))]
pub(crate) enum NoAnswer {
    /// The board is too large for it, which is no fault.
    GaveUp,
    /// With the reason.
    Failed(String),
}

/// A board on which an oracle failed.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands report it"))]
pub(crate) struct OracleFailure {
    pub(crate) board: Board,
    pub(crate) reason: String,
}

/// A puzzle's oracle. Searches pass over a board that it does not answer, so the caller
/// must look at [`Oracle::first_failure`] afterwards.
pub(crate) struct Oracle {
    ask: Ask,
    /// Whether a call costs about as much as a run of a program. Its answers are then kept, and
    /// searches that would call it thousands of times do without.
    pub(crate) is_slow: bool,
    known: Mutex<HashMap<Board, Option<Answer>>>,
    pub(crate) first_failure: OnceLock<OracleFailure>,
}

impl Oracle {
    pub(crate) fn new(ask: Ask) -> Self {
        Self { ask, is_slow: false, known: Mutex::default(), first_failure: OnceLock::new() }
    }

    pub(crate) fn answer(&self, board: &dyn ValidBoard) -> Option<Answer> {
        if !self.is_slow {
            return self.ask(board);
        }
        let (key, known) = (board.to_board(), || self.known.lock().expect("no thread panicked"));
        let kept = known().get(&key).copied();
        let answer = kept.unwrap_or_else(|| self.ask(board));
        known().insert(key, answer);
        answer
    }

    fn ask(&self, board: &dyn ValidBoard) -> Option<Answer> {
        let answer = (self.ask)(board);
        if let Err(NoAnswer::Failed(reason)) = &answer {
            self.first_failure
                .get_or_init(|| OracleFailure { board: board.to_board(), reason: reason.clone() });
        }
        answer.ok()
    }
}
