//! The command line, for a `main` of your own.

use std::process::ExitCode;

pub use slidebench_cli::bench_with;

use crate::catalog::Catalog;

/// Runs the command that the process's arguments name, on the puzzles of a catalog.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     slidebench::cli::main(&slidebench::catalog::Catalog::standard())
/// }
/// ```
pub fn main(catalog: &Catalog) -> ExitCode {
    slidebench_cli::main(&catalog.0)
}

/// Acts as a helper process of a run, if the arguments ask for that. A binary that calls this
/// first can have its solvers timed in fresh copies of itself.
#[doc(hidden)]
pub fn serve_if_asked(catalog: &Catalog) -> Option<ExitCode> {
    slidebench_cli::serve_if_asked(&catalog.0)
}
