//! All that slidebench does with solvers in its own process: checking, fuzzing, shrinking and
//! timing them, and making boards that are hard for them. It takes a [`Puzzle`] as a value, and
//! prints nothing.

pub mod boards;
mod case;
pub mod catalog;
pub mod clock;
pub mod conformance;
mod contestant;
pub mod fuzz;
pub mod heap;
mod panics;
pub mod pattern;
mod puzzle;
pub mod queries;
mod roster;
pub mod series;
pub mod shrink;
pub mod solve;
mod tiles;
pub mod timing;
pub mod trace;
pub mod traps;
pub mod verify;

pub use case::{Case, ValidBoard};
pub use contestant::Contestant;
pub use heap::CountingAllocator;
pub use puzzle::{Puzzle, Showcase, Validate};
pub use roster::{Roster, contestant};
pub use verify::{Failure, FailureKind};
