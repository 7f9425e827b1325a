//! Everything that ends a command with exit code 2.

use std::io;

use crate::catalog::SelectError;
use crate::model::{GenerateError, Illegal, ReadError};
use crate::program::{Language, ProgramError};
use crate::report::ReportError;
use crate::results::ResultsError;
use crate::results::atomic::WriteError;
use crate::workbench::bench::BenchError;

#[derive(Debug, thiserror::Error)]
pub(super) enum CliError {
    #[error("{file}: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error("{file}: there are more bytes than any board within the limits has")]
    TooLong { file: String },
    #[error("{file}: {cause}")]
    NoBoard { file: String, cause: ReadError },
    #[error("{file}: {cause}")]
    IllegalBoard { file: String, cause: Illegal },
    #[error("the solver '{solver}' gives no route")]
    NoRoute { solver: &'static str },
    #[error("{file}: no solver that was named is for {puzzle}, which this board is")]
    NoSolverFor { file: String, puzzle: &'static str },
    #[error("{file}: a picture's name ends in .svg, .png or .gif")]
    PictureFormat { file: String },
    #[error("the two runs have no row in common, so there is nothing to compare")]
    NothingToCompare,
    #[error("cannot start {jobs} threads: {cause}")]
    Threads { jobs: usize, cause: rayon::ThreadPoolBuildError },
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
    #[error("--flags is for sources of one language, and these are {0} and {1}")]
    FlagsForMany(Language, Language),
    #[error("name the puzzle that the programs solve, as in `slidebench bench ice --program FILE`")]
    ProgramsNeedPuzzle,
    #[error(transparent)]
    Program(#[from] ProgramError),
    #[error(transparent)]
    Bench(#[from] BenchError),
    #[error(transparent)]
    Select(#[from] SelectError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Results(#[from] ResultsError),
    #[error(transparent)]
    Report(#[from] ReportError),
    #[error(transparent)]
    Write(#[from] WriteError),
}
