//! The results file, its only reader and writer, and the statistics on it.
//!
//! ```
//! use slidebench::results::Results;
//!
//! let results = Results::load("tests/fixtures/format-1".as_ref())?;
//! for row in &results.rows {
//!     println!("{} on {} at {}: {:?} ns", row.solver, row.workload, row.size(), row.median_ns);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod atomic;
pub(crate) mod compare;
pub(crate) mod correction;
mod entries;
mod file;
mod format;
mod legend;
mod machine;
pub(crate) mod ranking;
pub(crate) mod raw;
pub(crate) mod repeatability;
mod replay;
pub(crate) mod scatter;
pub(crate) mod slowdown;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod sweep;

pub(crate) use entries::{Example, ParameterEntry, StudyEntry};
pub use entries::{FamilyEntry, PuzzleEntry, SolverEntry, TileEntry};
pub use file::ResultsError;
pub(crate) use format::{Baseline, in_study};
pub use format::{Clock, Counts, Results, Row, Sampling, Source, Status, WorstCase};
pub(crate) use legend::{Key, KeyRole, Legend};
pub use machine::Machine;
pub(crate) use replay::{Replay, ReplayEntry, Search};

#[cfg(test)]
pub(crate) mod made_up;
