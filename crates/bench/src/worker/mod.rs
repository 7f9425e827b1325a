//! Workers: copies of a binary that time its solvers on request.

mod fresh;
pub(super) mod process;
pub(super) mod protocol;
mod serve;

pub(super) use fresh::FreshWorkers;
pub use fresh::WorkerFailure;
pub use serve::serve_if_asked;
