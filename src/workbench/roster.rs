//! Everything that belongs to one puzzle: its oracle, solvers and families.

use super::Contestant;
use super::fuzz::Campaign;
use super::problem::Problem;
use super::verify::check_metered;
use crate::model::{Answer, Budget, Family, Info, Kind, Puzzle, Question, Route, Solver};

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

    /// The solvers of these names, ready to be fuzzed. It is `None` if a name is not known.
    pub fn campaign_of(&self, solvers: &[&str]) -> Option<Campaign<'_>> {
        Some(Campaign::new(
            self,
            solvers.iter().map(|name| self.position(name)).collect::<Option<_>>()?,
        ))
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.contestants.iter().position(|contestant| contestant.info().name == name)
    }

    /// The right solvers: a tuned one first, and then those that claim the least.
    fn by_speed(&self) -> Vec<usize> {
        let infos = self.solvers();
        let mut right: Vec<usize> =
            (0..infos.len()).filter(|&index| infos[index].kind != Kind::Specimen).collect();
        right.sort_by_key(|&index| (infos[index].kind != Kind::Tuned, infos[index].complexity));
        right
    }

    pub(crate) fn fastest(&self) -> Option<usize> {
        self.by_speed().first().copied()
    }

    /// A route that costs what is expected, from the first solver that can give one.
    pub(crate) fn best_route(&self, board: &P, expected: Answer) -> Option<Route> {
        let solvers = self.by_speed().into_iter().map(|index| self.contestants[index].as_ref());
        solvers
            .filter(|solver| solver.info().gives_route && expected != Answer::Unreachable)
            .find_map(|solver| {
                let budget = Budget::for_claim(solver.info().complexity, board.size());
                check_metered(solver, board, expected, budget).ok()?.into_route()
            })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::model::{Complexity, Probe, Stopped, Strictness, read_board};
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
        let board = read_board(b"3 1\nC*C\n", Strictness::Exact).unwrap();
        assert_eq!(
            crate::catalog::laser().solver(Slow).best_route(&board, Answer::Unreachable),
            None
        );
        assert!(!WAS_ASKED.load(Ordering::Relaxed));
    }
}
