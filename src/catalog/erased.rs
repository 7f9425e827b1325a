//! A roster and a board of any puzzle, for code that learns the puzzle from its arguments.

use std::any::Any;

use crate::model::{
    Answer, Ends, Family, GenerateError, Grid, Info, Meter, Puzzle, ReadError, Reading, Route,
    RouteError, Size, Spec, Strictness, read_board, read_noting,
};
use crate::program::{Limits, Program, ProgramError};
use crate::workbench::bench::{ProgramTimer, SolverTimer, Timer};
use crate::workbench::fuzz::Campaign;
use crate::workbench::hunt::{self, Catch, HuntError};
use crate::workbench::judge::{self, Judgement};
use crate::workbench::suite::{self, Problem, Score, Test, TestFile};
use crate::workbench::{Failure, Roster, check_route};

/// Solvers are named by their index in [`AnyRoster::solvers`].
pub(crate) trait AnyRoster: Any + Sync {
    fn spec(&self) -> Spec;
    fn solvers(&self) -> Vec<Info>;
    fn fastest(&self) -> Option<usize>;
    fn families(&self) -> &[Family];
    fn generate(&self, family: &Family, size: Size, seed: u64) -> Result<Grid, GenerateError>;
    fn read(
        &self,
        text: &[u8],
        strictness: Strictness,
    ) -> Result<Box<dyn AnyBoard + '_>, ReadError>;
    fn read_noting(
        &self,
        text: &[u8],
        ends: Ends,
    ) -> Result<Reading<Box<dyn AnyBoard + '_>>, ReadError>;
    fn campaign(&self, solvers: Vec<usize>) -> Campaign<'_>;
    fn timer(&self) -> Box<dyn Timer + '_>;
    fn program_timer<'a>(&'a self, programs: &'a [Program], limits: Limits) -> Box<dyn Timer + 'a>;
    fn judge(
        &self,
        program: &Program,
        options: &judge::Options<'_>,
    ) -> Result<Judgement, ProgramError>;
    fn hunt(&self, options: &hunt::Options<'_>) -> Result<Catch, HuntError>;
    fn problem(&self) -> Option<Problem>;
    fn suite(&self) -> Vec<Test>;
    fn score(
        &self,
        tests: &[TestFile],
        options: &suite::Options<'_>,
    ) -> Result<Score, ProgramError>;
}

/// A board that knows its roster.
pub(crate) trait AnyBoard: Sync {
    fn roster(&self) -> &dyn AnyRoster;
    fn size(&self) -> Size;
    fn to_grid(&self) -> Grid;
    fn oracle(&self) -> Answer;
    /// The oracle's answer, or on a board far past the judge's size the fastest solver's, since the
    /// oracle need not be linear.
    fn answer(&self) -> Answer;
    /// Runs a solver. With a meter, its route is replayed as well.
    fn solve(&self, solver: usize, meter: Option<&mut Meter>) -> Result<Answer, Failure>;
    fn best_route(&self, expected: Answer) -> Option<Route>;
    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError>;
}

impl<P: Puzzle> AnyRoster for Roster<P> {
    fn spec(&self) -> Spec {
        P::SPEC
    }

    fn solvers(&self) -> Vec<Info> {
        Roster::solvers(self)
    }

    fn fastest(&self) -> Option<usize> {
        Roster::fastest(self)
    }

    fn families(&self) -> &[Family] {
        Roster::families(self)
    }

    fn generate(&self, family: &Family, size: Size, seed: u64) -> Result<Grid, GenerateError> {
        Ok(family.generate::<P>(size, seed)?.to_grid())
    }

    fn read(
        &self,
        text: &[u8],
        strictness: Strictness,
    ) -> Result<Box<dyn AnyBoard + '_>, ReadError> {
        Ok(Box::new(Typed { roster: self, board: read_board(text, strictness)? }))
    }

    fn read_noting(
        &self,
        text: &[u8],
        ends: Ends,
    ) -> Result<Reading<Box<dyn AnyBoard + '_>>, ReadError> {
        let Reading { board, liberties } = read_noting(text, ends)?;
        Ok(Reading { board: Box::new(Typed { roster: self, board }), liberties })
    }

    fn campaign(&self, solvers: Vec<usize>) -> Campaign<'_> {
        Campaign::new(self, solvers)
    }

    fn timer(&self) -> Box<dyn Timer + '_> {
        Box::new(SolverTimer(self))
    }

    fn program_timer<'a>(&'a self, programs: &'a [Program], limits: Limits) -> Box<dyn Timer + 'a> {
        Box::new(ProgramTimer { roster: self, programs, limits })
    }

    fn judge(
        &self,
        program: &Program,
        options: &judge::Options<'_>,
    ) -> Result<Judgement, ProgramError> {
        judge::judge(self, program, options)
    }

    fn hunt(&self, options: &hunt::Options<'_>) -> Result<Catch, HuntError> {
        hunt::hunt(self, options)
    }

    fn problem(&self) -> Option<Problem> {
        self.problem
    }

    fn suite(&self) -> Vec<Test> {
        suite::select(self)
    }

    fn score(
        &self,
        tests: &[TestFile],
        options: &suite::Options<'_>,
    ) -> Result<Score, ProgramError> {
        suite::score(self, tests, options)
    }
}

struct Typed<'a, P> {
    roster: &'a Roster<P>,
    board: P,
}

impl<P: Puzzle> AnyBoard for Typed<'_, P> {
    fn roster(&self) -> &dyn AnyRoster {
        self.roster
    }

    fn size(&self) -> Size {
        self.board.size()
    }

    fn to_grid(&self) -> Grid {
        self.board.to_grid()
    }

    fn oracle(&self) -> Answer {
        (self.roster.oracle)(&self.board)
    }

    fn answer(&self) -> Answer {
        let is_huge = self.size().cells() > 4 * P::SPEC.judge.largest.cells().max(250_000);
        let fastest = self.roster.fastest().filter(|_| is_huge);
        fastest.and_then(|solver| self.solve(solver, None).ok()).unwrap_or_else(|| self.oracle())
    }

    fn solve(&self, solver: usize, mut meter: Option<&mut Meter>) -> Result<Answer, Failure> {
        let solver = &self.roster.contestants[solver];
        let answer = solver.attempt(&self.board, meter.as_deref_mut())?;
        if let Some(meter) = meter {
            check_route(&self.board, answer, meter.recorded_route(), solver.info().gives_route)?;
        }
        Ok(answer)
    }

    fn best_route(&self, expected: Answer) -> Option<Route> {
        self.roster.best_route(&self.board, expected)
    }

    fn replay(&self, route: &Route) -> Result<Vec<u64>, RouteError> {
        self.board.replay(route)
    }
}
