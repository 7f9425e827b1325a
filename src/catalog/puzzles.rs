//! The puzzles that the commands work on.

use std::any::TypeId;
use std::collections::HashMap;

use super::{ice, laser};
use crate::model::{BoardType, Solver, Study};
use crate::workbench::{Puzzle, Roster, roster};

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
    pub(super) puzzles: Vec<Puzzle>,
    /// The index of the puzzle that each board type belongs to.
    board_types: HashMap<TypeId, usize>,
}

impl Catalog {
    /// Both puzzles, with every solver and family.
    pub fn standard() -> Self {
        Self::of(ice()).with_puzzle(laser())
    }

    /// One puzzle alone.
    pub fn of<P: BoardType>(roster: Roster<P>) -> Self {
        Self::empty().with_puzzle(roster)
    }

    /// Adds a puzzle.
    ///
    /// # Panics
    /// If there already is one of that name.
    pub fn with_puzzle<P: BoardType>(mut self, roster: Roster<P>) -> Self {
        self.board_types.insert(TypeId::of::<P>(), self.puzzles.len());
        self.with(roster.puzzle)
    }

    /// Adds a solver to its puzzle, as [`Roster::solver`] does.
    ///
    /// # Panics
    /// If the catalog lacks the puzzle, or the puzzle already has a solver of that name.
    pub fn with_solver<P: BoardType>(mut self, solver: impl Solver<P>) -> Self {
        let index = self.board_types.get(&TypeId::of::<P>());
        self.puzzles[*index.expect("the solver's puzzle is in the catalog")]
            .add(roster::contestant(solver));
        self
    }

    /// Adds a study to the puzzle of this name.
    ///
    /// # Panics
    /// If the catalog lacks the puzzle, or the puzzle already has a study of that name.
    pub fn with_study(mut self, puzzle: &str, study: Study) -> Self {
        let found = self.puzzles.iter_mut().find(|other| other.spec.name == puzzle);
        found.expect("the study's puzzle is in the catalog").add_study(study);
        self
    }

    pub(crate) fn empty() -> Self {
        Self { puzzles: Vec::new(), board_types: HashMap::new() }
    }

    /// Adds a puzzle that need not have a board type.
    pub(crate) fn with(mut self, puzzle: Puzzle) -> Self {
        let name = puzzle.spec.name;
        assert!(
            self.puzzles.iter().all(|other| other.spec.name != name),
            "there are two puzzles named {name}"
        );
        self.puzzles.push(puzzle);
        self
    }
}
