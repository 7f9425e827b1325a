//! The results file, its only reader and writer, and the statistics on it.

pub(crate) mod atomic;
pub(crate) mod compare;
mod file;
mod format;
mod machine;
pub(crate) mod standings;
pub(crate) mod stats;

pub use file::ResultsError;
pub use format::{
    Clock, Counts, FamilyEntry, PuzzleEntry, Question, Results, Row, Sampling, SolverEntry, Source,
    Status, TileEntry, WorstCase,
};
pub use machine::Machine;

#[cfg(test)]
pub(crate) mod made_up;
