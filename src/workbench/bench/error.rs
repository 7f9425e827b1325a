//! Why a run could not go on.

use crate::model::{GenerateError, Illegal, Size};

/// Why a run could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BenchError {
    /// A family gave no board.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// A workload for outside programs has a board that no judge would send.
    #[error("{workload}: programs get legal boards only, but {cause}")]
    Illegal {
        /// The workload's name.
        workload: String,
        /// What is wrong with the board.
        cause: Illegal,
    },
    /// The oracle gave no answer to a board, so no solver's answer could be checked.
    #[error("{workload} at {size}: the oracle did not answer a board")]
    Unanswered {
        /// The workload's name.
        workload: String,
        /// The boards' size.
        size: Size,
    },
    /// An outside program could not be started.
    #[error(transparent)]
    Program(Box<dyn std::error::Error + Send + Sync>),
}
