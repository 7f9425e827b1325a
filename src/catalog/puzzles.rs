//! Rosters of different puzzles in one list.

use std::any::Any;

use super::{AnyRoster, ice, laser};
use crate::model::{Puzzle, Solver};
use crate::workbench::Roster;

/// The puzzles that the commands work on.
///
/// ```
/// use slidebench::catalog::{self, Catalog};
///
/// let only_laser = Catalog::of(catalog::laser());
/// assert!(only_laser.campaigns(Some("ice"), &[]).is_err());
/// assert_eq!(Catalog::standard().campaigns(None, &[])?.len(), 2);
/// # Ok::<(), catalog::SelectError>(())
/// ```
pub struct Catalog {
    pub(super) rosters: Vec<Box<dyn AnyRoster>>,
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
