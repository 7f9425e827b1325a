//! A workbench that cross-checks, fuzzes and benchmarks solvers for two grid puzzles: the
//! weighted [ice maze](puzzles::ice) and fewest-mirror [laser routing](puzzles::laser).
//!
//! ```
//! use slidebench::model::{Answer, Off, Solver, Strictness, read_board};
//! use slidebench::puzzles::laser::{Laser, solvers::RayBfs};
//!
//! let board: Laser = read_board(b"4 2\nC..*\n...C\n", Strictness::Lenient)?;
//! assert_eq!(RayBfs.solve(&board, &mut Off)?, Answer::Cost(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module uses only those above it. The blank lines keep rustfmt from sorting them.
pub mod model;

pub mod search;

mod program;

pub mod results;

pub mod workbench;

mod report;

pub mod puzzles;

#[path = "../generators/mod.rs"]
pub mod generators;

pub mod catalog;

pub mod cli;
