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
        .solver(ice::solvers::Simd::default())
        .solver(ice::solvers::Pathfinding)
        .solver(ice::solvers::Petgraph)
        .family(generators::ice::RANDOM)
        .family(generators::ice::SPARSE)
        .family(generators::ice::DENSE)
        .family(generators::ice::STAIRS)
        .family(generators::ice::RELABEL)
        .family(generators::ice::SNAKE)
        .family(generators::ice::ZEROS)
        .family(generators::ice::CLIFFS)
        .family(generators::ice::SEALED)
        .problem(ice::problem::PROBLEM)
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
        .solver(laser::solvers::Bitboard::default())
        .solver(laser::solvers::Pathfinding)
        .solver(laser::solvers::Petgraph)
        .family(generators::laser::RANDOM)
        .family(generators::laser::SPARSE)
        .family(generators::laser::DENSE)
        .family(generators::laser::CHAIN)
        .family(generators::laser::MAZE)
        .family(generators::laser::ZIGZAG)
        .family(generators::laser::ROOMS)
        .problem(laser::problem::PROBLEM);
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
mod back_ends;
#[cfg(test)]
mod claims;
