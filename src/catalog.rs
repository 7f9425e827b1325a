//! The one list of puzzles, solvers and families, and the only place that forgets a puzzle's type.

mod erased;
mod select;

use std::any::Any;

pub(crate) use erased::{AnyBoard, AnyRoster};
pub use select::{BenchRequest, SelectError};
pub(crate) use select::{GivenBoard, find_solvers};

use crate::generators;
use crate::model::{Puzzle, Solver};
use crate::puzzles::ice::{self, Ice};
use crate::puzzles::laser::{self, Laser};
use crate::results::Question;
use crate::workbench::Roster;

/// The ice maze with its solvers, specimens and families.
pub fn ice() -> Roster<Ice> {
    let roster = Roster::new(ice::rules::oracle)
        .solver(ice::solvers::Bfs)
        .solver(ice::solvers::Dijkstra)
        .solver(ice::solvers::ForwardGraph)
        .solver(ice::solvers::ReverseGraph)
        .solver(ice::solvers::Dial)
        .family(generators::ice::RANDOM)
        .family(generators::ice::SPARSE)
        .family(generators::ice::DENSE)
        .family(generators::ice::STAIRS)
        .family(generators::ice::RELABEL)
        .family(generators::ice::SNAKE)
        .family(generators::ice::ZEROS)
        .family(generators::ice::CLIFFS)
        .family(generators::ice::SEALED)
        .question(Question::new(
            "The write-ups say that precomputing the graph backwards is the fix for a slow solver. \
             On which boards is that true?",
            "reverse-graph",
            &["dijkstra", "bfs", "forward-graph"],
        ));
    ice::specimens::ALL.into_iter().fold(roster, Roster::solver)
}

/// The laser puzzle with its solvers, specimens and families.
pub fn laser() -> Roster<Laser> {
    let roster = Roster::new(laser::rules::oracle)
        .solver(laser::solvers::CellHeap)
        .solver(laser::solvers::Dijkstra)
        .solver(laser::solvers::ZeroOneBfs)
        .solver(laser::solvers::RayBfs)
        .family(generators::laser::RANDOM)
        .family(generators::laser::SPARSE)
        .family(generators::laser::DENSE)
        .family(generators::laser::CHAIN)
        .family(generators::laser::MAZE)
        .family(generators::laser::ZIGZAG)
        .family(generators::laser::ROOMS);
    laser::specimens::ALL.into_iter().fold(roster, Roster::solver)
}

/// The puzzles that the commands work on.
pub struct Catalog {
    rosters: Vec<Box<dyn AnyRoster>>,
}

impl Catalog {
    /// Both puzzles, with every solver and family.
    pub fn standard() -> Self {
        Self::of(ice()).with_puzzle(laser())
    }

    /// One puzzle alone.
    pub fn of<P: Puzzle>(roster: Roster<P>) -> Self {
        Self { rosters: vec![Box::new(roster)] }
    }

    /// Adds a puzzle.
    ///
    /// # Panics
    /// If there already is one of that name.
    pub fn with_puzzle<P: Puzzle>(mut self, roster: Roster<P>) -> Self {
        let name = P::SPEC.name;
        assert!(self.puzzle(name).is_err(), "there are two puzzles named {name}");
        self.rosters.push(Box::new(roster));
        self
    }

    /// Adds a solver to its puzzle.
    ///
    /// # Panics
    /// If the catalog lacks the puzzle, or the puzzle already has a solver of that name.
    pub fn with_solver<P: Puzzle>(mut self, solver: impl Solver<P>) -> Self {
        let mut rosters = self.rosters.iter_mut().map(|roster| roster.as_mut() as &mut dyn Any);
        let roster = rosters.find_map(|roster| roster.downcast_mut::<Roster<P>>());
        roster.expect("the solver's puzzle is in the catalog").add(solver);
        self
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::model::{
        Answer, Budget, Complexity, Family, Info, Kind, Meter, Probe, Size, Stopped,
    };

    /// The solvers and families on which work grows faster than the solver claims, from one board
    /// to one with 16 times the cells.
    fn broken_claims<P: Puzzle>(roster: &Roster<P>) -> Vec<String> {
        let on_family = |family: &Family| {
            let board = |side| family.generate::<P>(Size::square(side), 0).unwrap();
            let boards = [50, 200, 800].map(board);
            let mut broken = Vec::new();
            for solver in roster.contestants.iter().filter(|one| one.info().kind != Kind::Specimen)
            {
                let Info { name, complexity, .. } = solver.info();
                let steps = |board: &P| {
                    let mut meter = Meter::new(Budget::UNLIMITED);
                    solver.solve_metered(board, &mut meter).unwrap();
                    meter.work().steps() as f64
                };
                // A solver that may be quadratic would take too long on the largest board.
                let pair = &boards[usize::from(complexity < Complexity::Quadratic)..];
                let exponent = (steps(&pair[1]) / steps(&pair[0])).log(16.0);
                if exponent > complexity.exponent() + 0.15 {
                    broken.push(format!("{name} on {}: {exponent:.1}", family.name));
                }
            }
            broken
        };
        roster.families.par_iter().flat_map(on_family).collect()
    }

    #[test]
    fn no_solver_grows_faster_than_it_claims() {
        assert_eq!([broken_claims(&ice()), broken_claims(&laser())].concat(), [""; 0]);
    }

    #[test]
    fn a_false_claim_is_noticed() {
        struct Boaster;
        impl Solver<Ice> for Boaster {
            fn info(&self) -> Info {
                Info::new("boaster", Kind::Classic, "", Complexity::Linear)
            }
            fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
                ice::solvers::Dijkstra.solve(board, probe)
            }
        }
        let roster =
            Roster::new(ice::rules::oracle).solver(Boaster).family(generators::ice::STAIRS);
        assert_eq!(broken_claims(&roster), ["boaster on stairs: 1.5"]);
    }
}
