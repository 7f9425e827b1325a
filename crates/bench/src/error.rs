//! Why a run could not go on.

use super::worker::process::WorkerError;
use slidebench_model::GenerateError;

/// Why a run could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BenchError {
    /// A family gave no board.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// A puzzle's ends cannot be moved on the map of a workload.
    #[error("{0} has no queries: no other start or goal could be put on its map")]
    NoQueries(String),
    /// An outside program could not be started.
    #[error(transparent)]
    Program(Box<dyn std::error::Error + Send + Sync>),
}

impl From<WorkerError> for BenchError {
    fn from(error: WorkerError) -> Self {
        Self::Program(error.into())
    }
}
