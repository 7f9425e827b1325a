//! A board that its puzzle has accepted, and a test case: such a board with its right answer.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use slidebench_model::problem::Input;
use slidebench_model::{Answer, Grid, Query, Route, RouteError, Size};

/// A board that its puzzle has accepted, in the form that the puzzle's solvers and oracle take.
pub trait ValidBoard: Any + Send + Sync {
    fn to_grid(&self) -> Grid;

    fn size(&self) -> Size;

    /// What each move of a route costs. It is `None` if the puzzle has no rules for routes.
    fn replay(&self, _route: &Route) -> Option<Result<Vec<u64>, RouteError>> {
        None
    }

    /// Moves the ends, and returns whether the map has such a query.
    fn set_query(&mut self, _query: Query) -> bool {
        false
    }

    /// The whole input, if there may be more to it than [`ValidBoard::to_grid`] shows.
    fn input(&self) -> Option<&Input> {
        None
    }
}

/// An input of a puzzle that has no board type, with the picture of its first case.
pub(crate) struct Untyped(pub(crate) Input, pub(crate) Grid);

impl ValidBoard for Untyped {
    fn to_grid(&self) -> Grid {
        self.1.clone()
    }

    fn size(&self) -> Size {
        self.0.size()
    }

    fn input(&self) -> Option<&Input> {
        Some(&self.0)
    }
}

/// A board with the oracle's answer.
#[derive(Clone, Debug)]
pub struct Case {
    pub board: Arc<dyn ValidBoard>,
    pub expected: Answer,
    /// Whether the puzzle's judge could send it.
    pub is_legal: bool,
}

impl fmt::Debug for dyn ValidBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_grid().fmt(f)
    }
}

impl Case {
    pub fn to_grid(&self) -> Grid {
        self.board.to_grid()
    }

    pub fn size(&self) -> Size {
        self.board.size()
    }
}
