//! A solver as the workbench calls it, whatever its puzzle.

use super::case::ValidBoard;
use crate::model::{Answer, Info, Meter, Stopped};

/// Solves the board at an index, with the build that is timed.
#[cfg(feature = "cli")]
pub(crate) type BoundSolver<'a> = Box<dyn Fn(usize) -> Result<Answer, Stopped> + 'a>;

/// Both builds of a solver. Each takes only boards of its own puzzle.
pub(crate) trait Contestant: Send + Sync {
    fn info(&self) -> Info;

    /// The build that counts.
    fn solve_metered(&self, board: &dyn ValidBoard, meter: &mut Meter) -> Result<Answer, Stopped>;

    /// The build that is timed.
    fn solve_plain(&self, board: &dyn ValidBoard) -> Result<Answer, Stopped>;

    /// The same for some boards, with all but the solving done before the clock starts.
    #[cfg(feature = "cli")]
    fn bind<'a>(&'a self, boards: Vec<&'a dyn ValidBoard>) -> BoundSolver<'a> {
        Box::new(move |index| self.solve_plain(boards[index]))
    }
}
