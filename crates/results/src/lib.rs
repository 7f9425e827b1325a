//! The results file, its only reader and writer, and the statistics on it.
//!
//! ```
//! use slidebench::results::Results;
//!
//! # let folder = "../../tests/fixtures/format-1";
//! let results = Results::load(folder.as_ref())?;
//! for row in &results.rows {
//!     println!("{} on {} at {}: {:?} ns", row.solver, row.workload, row.size(), row.median_ns);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod atomic;
pub mod compare;
mod entries;
mod file;
mod format;
pub mod history;
mod machine;
pub mod payoff;
mod profile;
pub mod ranking;
pub mod ratio;
mod raw;
pub mod repeatability;
mod replay;
mod selection;
pub mod standings;
pub mod stats;
pub mod sweep;

pub use entries::{Example, ParameterEntry, StudyEntry};
pub use entries::{FamilyEntry, PuzzleEntry, SolverEntry, TileEntry};
pub use file::ResultsError;
pub use format::{Baseline, in_study};
pub use format::{Clock, Counts, Results, Row, Sampling, Source, Status, WorstCase};
pub use machine::Machine;
pub use profile::{FunctionCost, Profile, Profiler};
pub use replay::{ReplayEntry, packed};
pub use selection::{Selection, SelectionError};

#[doc(hidden)]
pub mod made_up;
