//! A workbench that cross-checks, fuzzes and benchmarks solvers for three grid puzzles: the weighted
//! [ice maze](puzzles::ice), fewest-mirror [laser routing](puzzles::laser), and 8-way
//! [walking](puzzles::walk) on game maps.
//!
//! ```
//! use slidebench::model::{Answer, Off, Solver, Strictness, read_board};
//! use slidebench::puzzles::laser::{Laser, solvers::RayBfs};
//!
//! let board: Laser = read_board(b"4 2\nC..*\n...C\n", Strictness::Lenient)?;
//! assert_eq!(RayBfs.solve(&board, &mut Off)?, Answer::Cost(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Write a solver | [`Solver`](model::Solver) |
//! | Check it in a test | [`Roster::assert_conforms`](workbench::Roster::assert_conforms) |
//! | Give it every command | `cli::main`, and `examples/own_solver.rs` |
//! | Draw a seeded board | [`generators`] |
//! | Add a puzzle | [`BoardType`](model::BoardType) |
//!
//! The default feature `cli` adds the commands, benchmarks and reports. Without it there are the
//! boards, solvers, generators and checks.

#![warn(missing_docs)]

pub mod catalog;
mod studies;

#[doc(inline)]
pub use slidebench_puzzles as puzzles;
#[cfg(feature = "cli")]
pub mod cli;

/// The vocabulary: grids, puzzles, answers, solvers, probes and families.
pub mod model {
    pub use slidebench_model::{
        Answer, BoardError, BoardType, Budget, Complexity, Constraints, Decimal, DecimalError,
        Deviation, Direction, Ends, Family, GenerateError, Grid, Heading, Illegal, Info, Kind, Leg,
        Meter, Move, NoBoard, Off, Parameter, ParameterError, Place, Pos, Prepared, Probe, Query,
        Question, ReadError, Reading, Rng, Role, Route, RouteError, Setting, SettingError, Size,
        SizeError, Solver, Spec, Stopped, Strictness, Study, Sweep, Symmetry, Tile, Values, Work,
        find_markers, read_board, read_noting,
    };
}

/// Parts that solvers may share. Inner loops are not among them: those are what is compared.
pub mod search {
    pub use slidebench_model::search::{
        BinaryHeap, BucketRing, Entry, FourAryHeap, Queue, RadixHeap, Trail,
    };
}

/// The families of boards. Puzzle, family, parameters, size and seed name one board for ever.
pub mod generators {
    pub use slidebench_generators::{ice, laser, walk};
}

/// Checking and measuring solvers.
pub mod workbench {
    pub use slidebench_workbench::{CountingAllocator, Failure, FailureKind, Roster};

    /// Fuzzing: many boards, every solver against the oracle, and each failure shrunk.
    pub mod fuzz {
        pub use slidebench_workbench::fuzz::{
            Campaign, Coverage, Finding, Limit, Origin, Outcome, run,
        };
    }

    /// Benchmarking: every solver is checked on a workload, and then those that passed are timed.
    #[cfg(feature = "cli")]
    pub mod bench {
        pub use slidebench_bench::{
            BenchError, Interleaved, Plan, Progress, Race, RunLength, each_race, run,
        };
    }
}

/// The results file.
#[cfg(feature = "cli")]
pub mod results {
    pub use slidebench_results::{
        Clock, Counts, FamilyEntry, Machine, PuzzleEntry, Results, ResultsError, Row, Sampling,
        SolverEntry, Source, Status, TileEntry, WorstCase,
    };
}
