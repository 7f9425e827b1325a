//! The puzzles that the commands work on, and the lookup of names among them.

mod detect;
mod error;
mod select;
mod settings;

use std::any::TypeId;

pub use detect::{Detected, read_any};
pub use error::{SelectError, each_has, listed, unknown_family};
pub use select::{ALL, find_solvers};
pub use settings::Settings;
use slidebench_model::{BoardType, Solver, Study};

use crate::{Puzzle, contestant};

/// How the solvers were built, for the results file.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub compiler: &'static str,
    pub commit: &'static str,
    pub profile: &'static str,
    pub target: &'static str,
}

/// What the public `Catalog` holds. Its methods say when these panic.
pub struct Puzzles {
    all: Vec<Puzzle>,
    pub build: Build,
}

impl Puzzles {
    pub fn of(puzzle: Puzzle, build: Build) -> Self {
        Self { all: vec![puzzle], build }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Puzzle> + Clone {
        self.all.iter()
    }

    pub fn add(&mut self, puzzle: Puzzle) {
        let name = puzzle.spec.name;
        self.all.retain(|other| other.spec.name != name || !other.spec.has_listed_lengths);
        assert!(
            self.iter().all(|other| other.spec.name != name),
            "there are two puzzles named {name}"
        );
        self.all.push(puzzle);
    }

    pub fn add_solver<P: BoardType>(&mut self, solver: impl Solver<P>) {
        let is_its = |puzzle: &&mut Puzzle| {
            puzzle.rules.as_ref().is_some_and(|rules| rules.board_type == TypeId::of::<P>())
        };
        let found = self.all.iter_mut().rfind(is_its);
        found.expect("the solver's puzzle is in the catalog").add(contestant(solver));
    }

    pub fn add_study(&mut self, puzzle: &str, study: Study) {
        let found = self.all.iter_mut().find(|other| other.spec.name == puzzle);
        found.expect("the study's puzzle is in the catalog").add_study(study);
    }
}
