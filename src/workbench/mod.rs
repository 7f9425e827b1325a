//! Verifying, fuzzing, judging and benchmarking, generic over the puzzle. Nothing here prints.

pub mod bench;
mod boards;
mod case;
mod contestant;
pub mod fuzz;
mod heap;
pub(crate) mod judge;
mod panics;
mod roster;
mod shrink;
mod verify;

pub(crate) use contestant::Contestant;
pub use heap::CountingAllocator;
pub use roster::Roster;
pub(crate) use verify::check_route;
pub use verify::{Failure, FailureKind};
