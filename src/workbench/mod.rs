//! Checking, searching and measuring, generic over the puzzle. Nothing here prints.

mod boards;
mod case;
pub(crate) mod conformance;
mod contestant;
pub mod fuzz;
mod panics;
pub(crate) mod problem;
mod roster;
mod shrink;
mod verify;

#[cfg(feature = "cli")]
pub mod bench;
#[cfg(feature = "cli")]
mod heap;
#[cfg(feature = "cli")]
pub(crate) mod hunt;
#[cfg(feature = "cli")]
pub(crate) mod judge;
#[cfg(feature = "cli")]
mod lane;
#[cfg(feature = "cli")]
mod series;
#[cfg(feature = "cli")]
pub(crate) mod suite;
#[cfg(feature = "cli")]
mod traps;

pub(crate) use contestant::Contestant;
#[cfg(feature = "cli")]
pub use heap::CountingAllocator;
#[cfg(feature = "cli")]
pub(crate) use lane::Lane;
pub use roster::Roster;
pub(crate) use verify::check_route;
pub use verify::{Failure, FailureKind};
