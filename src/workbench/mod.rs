//! Checking, searching and measuring, generic over the puzzle. Nothing here prints.

pub mod bench;
mod boards;
mod case;
mod contestant;
pub mod fuzz;
mod heap;
pub(crate) mod hunt;
pub(crate) mod judge;
mod lane;
mod panics;
pub(crate) mod problem;
mod roster;
mod series;
mod shrink;
pub(crate) mod suite;
mod traps;
mod verify;

pub(crate) use contestant::Contestant;
pub use heap::CountingAllocator;
pub(crate) use lane::Lane;
pub use roster::Roster;
pub(crate) use verify::check_route;
pub use verify::{Failure, FailureKind};
