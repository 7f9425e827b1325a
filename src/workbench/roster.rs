//! Making a puzzle from a board type and its solvers. Only here does the workbench know that type.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use super::case::ValidBoard;
use super::conformance;
use super::contestant::Contestant;
use super::fuzz::Campaign;
use super::oracle::Oracle;
use super::puzzle::Puzzle;
use crate::model::{
    Answer, Board, BoardError, BoardType, Family, Info, Meter, Off, Question, Route, RouteError,
    Size, Solver, Stopped, Study,
};

/// A puzzle's oracle, solvers and families.
pub struct Roster<P> {
    pub(crate) puzzle: Puzzle,
    board_type: PhantomData<fn(P)>,
}

impl<P: BoardType> Roster<P> {
    /// A roster with no solvers or families yet. Every verdict rests on `oracle`, so it should be
    /// too simple to be wrong, and share no code with a solver.
    pub fn new(oracle: fn(&P) -> Answer) -> Self {
        let validate = |board: Board| -> Result<Arc<dyn ValidBoard>, BoardError> {
            Ok(Arc::new(TypedBoard(P::from_grid(board.grid)?)))
        };
        let oracle = Oracle::new(Box::new(move |board| Ok(oracle(typed(board)))));
        Self { puzzle: Puzzle::new(P::SPEC, Box::new(validate), oracle), board_type: PhantomData }
    }

    /// Adds a solver or a specimen. If one of the catalog's variants, such as `a-star`, has its
    /// name, it takes that one's place.
    ///
    /// # Panics
    /// If the puzzle has any other solver of that name.
    pub fn solver(mut self, solver: impl Solver<P>) -> Self {
        self.puzzle.add(contestant(solver));
        self
    }

    /// Adds a family.
    ///
    /// # Panics
    /// If the puzzle already has one of that name.
    pub fn family(mut self, family: Family) -> Self {
        let is_new = self.families().iter().all(|other| other.name != family.name);
        assert!(is_new, "{} has two families named {}", self.puzzle.spec.name, family.name);
        self.puzzle.families.push(family);
        self
    }

    /// Adds a question for reports to answer.
    pub fn question(mut self, question: Question) -> Self {
        self.puzzle.questions.push(question);
        self
    }

    /// Adds a study.
    ///
    /// # Panics
    /// If the puzzle already has one of that name.
    pub fn study(mut self, study: Study) -> Self {
        self.puzzle.add_study(study);
        self
    }

    /// Adds other ways to make the specimens' mistakes. Each has the name of its specimen.
    #[cfg(feature = "cli")]
    pub(crate) fn specimen_forms<S: Solver<P>>(mut self, make: fn() -> Vec<S>) -> Self {
        self.puzzle.specimen_forms = Box::new(move || make().into_iter().map(contestant).collect());
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn statement(mut self, statement: crate::model::Statement) -> Self {
        self.puzzle.statement = Some(statement);
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn known_worst(mut self, patterns: &'static str) -> Self {
        self.puzzle.known_worst = patterns;
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn showcase(mut self, showcase: super::Showcase) -> Self {
        self.puzzle.showcase = Some(showcase);
        self
    }

    /// The solvers and specimens, in the order in which they were added.
    pub fn solvers(&self) -> Vec<Info> {
        self.puzzle.solvers()
    }

    /// The families, in the order in which they were added.
    pub fn families(&self) -> &[Family] {
        &self.puzzle.families
    }

    /// The solvers of these names, ready to be fuzzed. It is `None` if a name is not known.
    pub fn campaign_of(&self, solvers: &[&str]) -> Option<Campaign<'_>> {
        let indices = solvers.iter().map(|name| self.puzzle.position(name));
        Some(Campaign::new(&self.puzzle, indices.collect::<Option<_>>()?))
    }

    /// Checks a solver's answers, routes and both builds on every tiny board, on 10,000 fuzzed ones
    /// and on every family at the judge's size. Then it holds the growth of its work against the
    /// complexity that it claims. That takes some seconds in an optimised build, and always repeats.
    ///
    /// ```
    /// use slidebench::puzzles::laser::solvers::RayBfs;
    ///
    /// slidebench::catalog::laser().assert_conforms(RayBfs);
    /// ```
    ///
    /// # Panics
    /// With the smallest board for each kind of failure, or with the claims that are broken.
    #[track_caller]
    pub fn assert_conforms(mut self, solver: impl Solver<P>) {
        let (index, name) = (self.puzzle.contestants.len(), solver.info().name);
        self.puzzle.contestants.push(contestant(solver));
        let breaches = conformance::breaches(&self.puzzle, index);
        assert!(breaches.is_empty(), "{name} does not conform:\n\n{}", breaches.join("\n"));
    }
}

struct TypedBoard<P>(P);

impl<P: BoardType> ValidBoard for TypedBoard<P> {
    fn to_board(&self) -> Board {
        Board::around(self.0.to_grid(), &P::SPEC)
    }

    fn size(&self) -> Size {
        self.0.size()
    }

    fn replay(&self, route: &Route) -> Option<Result<Vec<u64>, RouteError>> {
        Some(self.0.replay(route))
    }
}

fn typed<P: BoardType>(board: &dyn ValidBoard) -> &P {
    &(board as &dyn Any).downcast_ref::<TypedBoard<P>>().expect("the board is of this puzzle").0
}

struct TypedSolver<P, S>(S, PhantomData<fn(P)>);

pub(crate) fn contestant<P: BoardType>(solver: impl Solver<P>) -> Box<dyn Contestant> {
    Box::new(TypedSolver(solver, PhantomData))
}

impl<P: BoardType, S: Solver<P>> Contestant for TypedSolver<P, S> {
    fn info(&self) -> Info {
        self.0.info()
    }

    fn solve_metered(&self, board: &dyn ValidBoard, meter: &mut Meter) -> Result<Answer, Stopped> {
        self.0.solve(typed(board), meter)
    }

    fn solve_plain(&self, board: &dyn ValidBoard) -> Result<Answer, Stopped> {
        self.0.solve(typed(board), &mut Off)
    }

    #[cfg(feature = "cli")]
    fn bind<'a>(&'a self, boards: Vec<&'a dyn ValidBoard>) -> super::contestant::BoundSolver<'a> {
        let boards: Vec<&P> = boards.into_iter().map(typed).collect();
        Box::new(move |index| self.0.solve(std::hint::black_box(boards[index]), &mut Off))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::model::{Complexity, Kind, Probe};
    use crate::puzzles::laser::Laser;

    #[test]
    fn no_solver_is_asked_for_a_route_that_does_not_exist() {
        static WAS_ASKED: AtomicBool = AtomicBool::new(false);
        struct Slow;
        impl Solver<Laser> for Slow {
            fn info(&self) -> Info {
                Info::new("slow", Kind::Classic, "", Complexity::Quadratic)
            }
            fn solve<M: Probe>(&self, _: &Laser, _: &mut M) -> Result<Answer, Stopped> {
                WAS_ASKED.store(true, Ordering::Relaxed);
                Ok(Answer::Unreachable)
            }
        }
        let puzzle = crate::catalog::laser().solver(Slow).puzzle;
        let case = puzzle.case(Board::parse("3 1\nC*C\n", &puzzle.spec).unwrap()).unwrap();
        assert_eq!(puzzle.best_route(&case), None);
        assert!(!WAS_ASKED.load(Ordering::Relaxed));
    }
}
