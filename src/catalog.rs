//! The built-in puzzles with their families and studies, and the list that the commands work on.

use slidebench_model::{BoardType, Question, Size, Solver, Study};
use slidebench_workbench::Showcase;
pub use slidebench_workbench::catalog::SelectError;
use slidebench_workbench::catalog::{Build, Puzzles};
use slidebench_workbench::fuzz::Campaign;

use crate::puzzles::ice::{self, Ice};
use crate::puzzles::laser::{self, Laser};
use crate::puzzles::walk::{self, Walk};
use crate::workbench::Roster;
use crate::{generators, studies};
#[cfg(feature = "cli")]
pub use slidebench_bench::BenchRequest;

/// The ice maze with its solvers, specimens and families.
pub fn ice() -> Roster<Ice> {
    let roster = ice::roster()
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
            "Do the naive BFS, the reverse graph or the bucket queue beat plain Dijkstra?",
            "dijkstra",
            &["bfs", "reverse-graph", "dijkstra-buckets"],
        ))
        .known_worst(generators::ice::KNOWN_WORST)
        .showcase(Showcase {
            family: "stairs",
            size: Size::new(167, 22),
            solvers: &["dijkstra", "reverse-graph"],
        });
    studies::ice(roster.families()).into_iter().fold(roster, Roster::study)
}

/// The laser puzzle with its solvers, specimens and families.
pub fn laser() -> Roster<Laser> {
    let roster = laser::roster()
        .family(generators::laser::RANDOM)
        .family(generators::laser::SPARSE)
        .family(generators::laser::DENSE)
        .family(generators::laser::CHAIN)
        .family(generators::laser::MAZE)
        .family(generators::laser::ZIGZAG)
        .family(generators::laser::ROOMS)
        .question(Question::new(
            "Do a deque or a search by whole rays beat plain Dijkstra?",
            "dijkstra",
            &["zero-one-bfs", "ray-bfs"],
        ))
        .known_worst(generators::laser::KNOWN_WORST)
        .showcase(Showcase {
            family: "rooms",
            size: Size::new(64, 48),
            solvers: &["dijkstra", "ray-bfs", "bitboard"],
        });
    studies::laser(roster.families()).into_iter().fold(roster, Roster::study)
}

/// Walking in eight directions, with its solvers, specimens and families.
pub fn walk() -> Roster<Walk> {
    let roster = walk::roster()
        .family(generators::walk::OPEN)
        .family(generators::walk::RANDOM)
        .family(generators::walk::ROOMS)
        .family(generators::walk::MAZE)
        .family(generators::walk::CAVES)
        .question(Question::new(
            "For a single query, with all preparing on the clock, what do A* and JPS gain?",
            "dijkstra",
            &["a-star", "bidirectional", "jps"],
        ))
        .known_worst(generators::walk::KNOWN_WORST)
        .showcase(Showcase {
            family: "open",
            size: Size::new(64, 48),
            solvers: &["dijkstra", "a-star", "jps"],
        });
    studies::walk(roster.families()).into_iter().fold(roster, Roster::study)
}

/// This crate's commit says nothing of a solver from elsewhere, so only the standard catalog has it.
const BUILD: Build = Build {
    compiler: env!("SLIDEBENCH_COMPILER"),
    commit: "unknown",
    profile: env!("SLIDEBENCH_PROFILE"),
    target: env!("SLIDEBENCH_TARGET"),
};

/// The puzzles that the commands work on.
///
/// ```
/// use slidebench::catalog::{self, Catalog};
///
/// let only_laser = Catalog::of(catalog::laser());
/// assert!(only_laser.campaigns(Some("ice"), &[]).is_err());
/// assert_eq!(Catalog::standard().campaigns(None, &[])?.len(), 3);
/// # Ok::<(), catalog::SelectError>(())
/// ```
pub struct Catalog(pub(crate) Puzzles);

impl Catalog {
    /// All three puzzles, with every solver and family.
    pub fn standard() -> Self {
        let mut catalog = Self::of(ice()).with_puzzle(laser()).with_puzzle(walk());
        catalog.0.build.commit = env!("SLIDEBENCH_COMMIT");
        catalog
    }

    /// One puzzle alone.
    pub fn of<P: BoardType>(roster: Roster<P>) -> Self {
        Self(Puzzles::of(roster.puzzle, BUILD))
    }

    /// Adds a puzzle. One of your own that is named `walk` takes the place of the built-in one.
    ///
    /// # Panics
    /// If there already is any other of that name.
    pub fn with_puzzle<P: BoardType>(mut self, roster: Roster<P>) -> Self {
        self.0.add(roster.puzzle);
        self.0.build = BUILD;
        self
    }

    /// Adds a solver to its puzzle, as [`Roster::solver`] does.
    ///
    /// # Panics
    /// If the catalog lacks the puzzle, or the puzzle already has a solver of that name.
    pub fn with_solver<P: BoardType>(mut self, solver: impl Solver<P>) -> Self {
        self.0.add_solver(solver);
        self.0.build = BUILD;
        self
    }

    /// Adds a study to the puzzle of this name.
    ///
    /// # Panics
    /// If the catalog lacks the puzzle, or the puzzle already has a study of that name.
    pub fn with_study(mut self, puzzle: &str, study: Study) -> Self {
        self.0.add_study(puzzle, study);
        self
    }

    /// A campaign for each puzzle that has any of the solvers. No names mean every right solver.
    pub fn campaigns(
        &self,
        puzzle: Option<&str>,
        solvers: &[String],
    ) -> Result<Vec<Campaign<'_>>, SelectError> {
        self.0.campaigns(puzzle, solvers)
    }

    /// The workloads of a benchmark.
    #[cfg(feature = "cli")]
    pub fn plan(&self, request: &BenchRequest) -> Result<slidebench_bench::Plan<'_>, SelectError> {
        request.plan(&self.0)
    }
}
