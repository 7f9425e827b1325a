//! Workers: copies of a binary that time its solvers on request.

pub(super) mod process;
pub(super) mod protocol;
mod serve;

pub use serve::serve_if_asked;
pub(super) use serve::this_binary;
