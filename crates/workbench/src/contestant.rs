//! A solver as the workbench calls it, whatever its puzzle.

use super::case::ValidBoard;
use slidebench_model::{Answer, Info, Meter, Off, Prepared, Stopped};

/// Solves the board at an index, with the build that is timed.
pub type BoundSolver<'a> = Box<dyn Fn(usize) -> Result<Answer, Stopped> + 'a>;

/// Both builds of a solver. Each takes only boards of its own puzzle.
pub trait Contestant: Send + Sync {
    fn info(&self) -> Info;

    /// The build that counts.
    fn solve_metered(&self, board: &dyn ValidBoard, meter: &mut Meter) -> Result<Answer, Stopped>;

    /// The build that is timed.
    fn solve_plain(&self, board: &dyn ValidBoard) -> Result<Answer, Stopped>;

    /// The same for some boards, with all but the solving done before the clock starts.
    fn bind<'a>(&'a self, boards: Vec<&'a dyn ValidBoard>) -> BoundSolver<'a>;

    /// The build that counts, prepared for the queries on a board's map.
    fn prepare_metered(
        &self,
        map: &dyn ValidBoard,
        meter: &mut Meter,
    ) -> Result<Prepared<'_, dyn ValidBoard, Meter>, Stopped>;

    /// The same for the build that is timed.
    fn prepare_plain(
        &self,
        map: &dyn ValidBoard,
    ) -> Result<Prepared<'_, dyn ValidBoard, Off>, Stopped>;
}
