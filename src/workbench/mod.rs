//! Checking, searching and measuring. It takes a puzzle as a value, and prints nothing.

mod boards;
mod case;
pub(crate) mod conformance;
mod contestant;
pub mod fuzz;
mod oracle;
mod panics;
mod puzzle;
pub(crate) mod roster;
mod shrink;
pub(crate) mod verify;

#[cfg(feature = "cli")]
pub mod bench;
#[cfg(feature = "cli")]
mod edges;
#[cfg(feature = "cli")]
mod heap;
#[cfg(feature = "cli")]
pub(crate) mod hunt;
#[cfg(feature = "cli")]
pub(crate) mod judge;
#[cfg(feature = "cli")]
pub(crate) mod problem;
#[cfg(feature = "cli")]
mod runner;
#[cfg(feature = "cli")]
mod series;
#[cfg(feature = "cli")]
pub(crate) mod solve;
#[cfg(feature = "cli")]
pub(crate) mod suite;
#[cfg(feature = "cli")]
pub(crate) mod trace;
#[cfg(feature = "cli")]
mod traps;

#[cfg(all(test, feature = "cli"))]
mod run_time_puzzle;

#[cfg(feature = "cli")]
pub use heap::CountingAllocator;
pub use roster::Roster;
pub use verify::{Failure, FailureKind};
#[cfg(feature = "cli")]
pub(crate) use {
    case::{Case, ValidBoard},
    puzzle::{Puzzle, Showcase},
    runner::{FileUseCheck, ProgramRunner, TestSource},
};
