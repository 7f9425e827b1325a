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

// Each module uses only those above it. The blank lines keep rustfmt from sorting them.
mod parallel;
mod sorting;

pub mod model;

pub mod search;

#[cfg(feature = "cli")]
mod problem;

#[cfg(feature = "cli")]
mod program;

#[cfg(feature = "cli")]
pub mod results;

pub mod workbench;

#[cfg(feature = "cli")]
mod report;

pub mod puzzles;

#[path = "../generators/mod.rs"]
pub mod generators;

pub mod catalog;

#[cfg(feature = "cli")]
mod files;

#[cfg(feature = "cli")]
pub mod cli;
