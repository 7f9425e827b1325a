//! Everything that belongs to one puzzle: its oracle, solvers and families.

use super::Contestant;
use super::problem::Problem;
use super::verify::check_metered;
use crate::model::{Answer, Budget, Family, Info, Kind, Puzzle, Route, Solver};
use crate::results::Question;

/// A puzzle's oracle, solvers and families.
pub struct Roster<P> {
    pub(crate) oracle: fn(&P) -> Answer,
    pub(crate) contestants: Vec<Box<dyn Contestant<P>>>,
    pub(crate) families: Vec<Family>,
    pub(crate) questions: Vec<Question>,
    pub(crate) problem: Option<Problem>,
}

impl<P: Puzzle> Roster<P> {
    /// A roster with nobody in it. Every verdict rests on `oracle`, so it should be too simple to
    /// be wrong, and share no code with a solver.
    pub fn new(oracle: fn(&P) -> Answer) -> Self {
        Self {
            oracle,
            contestants: Vec::new(),
            families: Vec::new(),
            questions: Vec::new(),
            problem: None,
        }
    }

    /// Adds a solver or a specimen.
    ///
    /// # Panics
    /// If the puzzle already has one of that name.
    pub fn solver(mut self, solver: impl Solver<P>) -> Self {
        self.add(solver);
        self
    }

    pub(crate) fn add(&mut self, solver: impl Solver<P>) {
        let name = Solver::info(&solver).name;
        assert!(self.position(name).is_none(), "{} has two solvers named {name}", P::SPEC.name);
        self.contestants.push(Box::new(solver));
    }

    /// Adds a family.
    ///
    /// # Panics
    /// If the puzzle already has one of that name.
    pub fn family(mut self, family: Family) -> Self {
        let is_new = self.families.iter().all(|other| other.name != family.name);
        assert!(is_new, "{} has two families named {}", P::SPEC.name, family.name);
        self.families.push(family);
        self
    }

    /// Adds a question for reports to answer.
    pub fn question(mut self, question: Question) -> Self {
        self.questions.push(question);
        self
    }

    pub(crate) fn problem(self, problem: Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// The solvers and specimens, in the order in which they were added.
    pub fn solvers(&self) -> Vec<Info> {
        self.contestants.iter().map(|contestant| contestant.info()).collect()
    }

    /// The families, in the order in which they were added.
    pub fn families(&self) -> &[Family] {
        &self.families
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.contestants.iter().position(|contestant| contestant.info().name == name)
    }

    /// A route that costs what the oracle answers, from the first solver that can give one.
    pub(crate) fn best_route(&self, board: &P, expected: Answer) -> Option<Route> {
        let mut right: Vec<&dyn Contestant<P>> = self.contestants.iter().map(Box::as_ref).collect();
        right.retain(|solver| solver.info().kind != Kind::Specimen && solver.info().gives_route);
        right.sort_by_key(|solver| solver.info().complexity);
        right.into_iter().find_map(|solver| {
            let budget = Budget::for_claim(solver.info().complexity, board.size());
            check_metered(solver, board, expected, budget).ok()?.recorded_route().cloned()
        })
    }
}
