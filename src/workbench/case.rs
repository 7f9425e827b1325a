//! A board that its puzzle has accepted, and a test case: such a board with its right answer.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::model::{Answer, Board, Route, RouteError, Size};

/// A valid board, in whichever form the puzzle's solvers and oracle take it.
pub(crate) trait ValidBoard: Any + Send + Sync {
    fn to_board(&self) -> Board;

    fn size(&self) -> Size;

    /// What each move of a route costs. It is `None` if the puzzle has no rules for routes.
    fn replay(&self, _route: &Route) -> Option<Result<Vec<u64>, RouteError>> {
        None
    }
}

/// A puzzle without a board type of its own uses the plain data.
impl ValidBoard for Board {
    fn to_board(&self) -> Board {
        self.clone()
    }

    fn size(&self) -> Size {
        self.grid.size()
    }
}

/// A board with the oracle's answer.
#[derive(Clone)]
pub(crate) struct Case {
    pub(crate) board: Arc<dyn ValidBoard>,
    pub(crate) expected: Answer,
    /// Whether the puzzle's judge could send it.
    pub(crate) is_legal: bool,
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} with the answer {}", self.to_board(), self.expected)
    }
}

impl Case {
    pub(crate) fn to_board(&self) -> Board {
        self.board.to_board()
    }

    pub(crate) fn size(&self) -> Size {
        self.board.size()
    }
}
