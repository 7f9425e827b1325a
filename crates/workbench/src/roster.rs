//! Making a puzzle from a board type and its solvers. Only here does the workbench know that type.

use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::sync::Arc;

use slidebench_model::{
    Answer, BoardError, BoardType, Family, Grid, Info, Meter, Off, Prepared, Query, Question,
    Route, RouteError, Size, Solver, Statement, Stopped, Study,
};

use crate::contestant::BoundSolver;
use crate::fuzz::Campaign;
use crate::puzzle::Rules;
use crate::{Contestant, Puzzle, Showcase, ValidBoard, conformance};

/// A puzzle's oracle, solvers and families.
pub struct Roster<P> {
    #[doc(hidden)]
    pub puzzle: Puzzle,
    board_type: PhantomData<fn(P)>,
}

impl<P: BoardType> Roster<P> {
    /// A roster with no solvers or families yet. Every verdict rests on `oracle`, so it should be
    /// too simple to be wrong, and share no code with a solver.
    pub fn new(oracle: fn(&P) -> Answer) -> Self {
        let validate = |board: Grid| -> Result<Arc<dyn ValidBoard>, BoardError> {
            Ok(Arc::new(TypedBoard(P::from_grid(board)?)))
        };
        let rules = Rules {
            board_type: TypeId::of::<P>(),
            validate,
            oracle: Box::new(move |board| oracle(typed(board))),
        };
        Self { puzzle: Puzzle::of_rules(P::SPEC, rules), board_type: PhantomData }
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
    #[doc(hidden)]
    pub fn specimen_forms<S: Solver<P>>(mut self, make: fn() -> Vec<S>) -> Self {
        self.puzzle.specimen_forms = Box::new(move || make().into_iter().map(contestant).collect());
        self
    }

    #[doc(hidden)]
    pub fn statement(mut self, statement: Statement) -> Self {
        self.puzzle.statement = Some(statement);
        self
    }

    #[doc(hidden)]
    pub fn known_worst(mut self, patterns: &'static str) -> Self {
        self.puzzle.known_worst = patterns;
        self
    }

    #[doc(hidden)]
    pub fn known_traps(mut self, make: fn() -> Vec<Grid>) -> Self {
        self.puzzle.known_traps = make;
        self
    }

    #[doc(hidden)]
    pub fn quickest(mut self, solver: &'static str) -> Self {
        self.puzzle.quickest = Some(solver);
        self
    }

    #[doc(hidden)]
    pub fn showcase(mut self, showcase: Showcase) -> Self {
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
    /// and on every family at the judge's size, and what it prepares on many queries. Then it
    /// holds the growth of its work against the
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
    fn to_grid(&self) -> Grid {
        self.0.to_grid()
    }

    fn size(&self) -> Size {
        self.0.size()
    }

    fn replay(&self, route: &Route) -> Option<Result<Vec<u64>, RouteError>> {
        Some(self.0.replay(route))
    }

    fn set_query(&mut self, query: Query) -> bool {
        self.0.set_query(query)
    }
}

fn typed<P: BoardType>(board: &dyn ValidBoard) -> &P {
    &(board as &dyn Any).downcast_ref::<TypedBoard<P>>().expect("the board is of this puzzle").0
}

fn untyped<P: BoardType, M: 'static>(
    mut prepared: Prepared<'_, P, M>,
) -> Prepared<'_, dyn ValidBoard, M> {
    Box::new(move |board, probe| prepared(typed(board), probe))
}

struct TypedSolver<P, S>(S, PhantomData<fn(P)>);

pub fn contestant<P: BoardType>(solver: impl Solver<P>) -> Box<dyn Contestant> {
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

    fn bind<'a>(&'a self, boards: Vec<&'a dyn ValidBoard>) -> BoundSolver<'a> {
        let boards: Vec<&P> = boards.into_iter().map(typed).collect();
        Box::new(move |index| self.0.solve(std::hint::black_box(boards[index]), &mut Off))
    }

    fn prepare_metered(
        &self,
        map: &dyn ValidBoard,
        meter: &mut Meter,
    ) -> Result<Prepared<'_, dyn ValidBoard, Meter>, Stopped> {
        self.0.prepare(typed(map), meter).map(untyped)
    }

    fn prepare_plain(
        &self,
        map: &dyn ValidBoard,
    ) -> Result<Prepared<'_, dyn ValidBoard, Off>, Stopped> {
        self.0.prepare(typed(map), &mut Off).map(untyped)
    }
}
