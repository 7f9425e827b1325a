//! A solver with its type forgotten, so that a list can hold many.

use super::Failure;
use super::panics::catch;
use crate::model::{Answer, Info, Meter, Off, Puzzle, Solver, Stopped};

/// Both builds of a solver. [`Solver`] itself is generic over the probe, and so cannot be boxed.
pub(crate) trait Contestant<P>: Send + Sync {
    fn info(&self) -> Info;

    /// The build that is timed.
    fn solve_plain(&self, board: &P) -> Result<Answer, Stopped>;

    /// The build that counts.
    fn solve_metered(&self, board: &P, meter: &mut Meter) -> Result<Answer, Stopped>;

    /// Runs the build that the meter selects, and turns a panic or a stop into a failure.
    fn attempt(&self, board: &P, meter: Option<&mut Meter>) -> Result<Answer, Failure> {
        let outcome = catch(|| match meter {
            Some(meter) => self.solve_metered(board, meter),
            None => self.solve_plain(board),
        });
        outcome.map_err(Failure::Panic)?.map_err(|Stopped| Failure::OverBudget)
    }
}

impl<P: Puzzle, S: Solver<P>> Contestant<P> for S {
    fn info(&self) -> Info {
        Solver::info(self)
    }

    fn solve_plain(&self, board: &P) -> Result<Answer, Stopped> {
        self.solve(board, &mut Off)
    }

    fn solve_metered(&self, board: &P, meter: &mut Meter) -> Result<Answer, Stopped> {
        self.solve(board, meter)
    }
}
