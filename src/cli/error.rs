//! Everything that ends a command with exit code 2.

use std::io;
use std::path::PathBuf;

use super::problem::ProblemError;
use crate::catalog::SelectError;
use crate::files::LoadError;
use crate::model::GenerateError;
use crate::program::{Language, ProgramError};
use crate::report::ReportError;
use crate::report::text::grouped_digits;
use crate::results::ResultsError;
use crate::results::atomic::WriteError;
use crate::workbench::bench::BenchError;
use crate::workbench::fuzz::MergeError;
use crate::workbench::hunt::HuntError;

#[derive(Debug, thiserror::Error)]
pub(super) enum CliError {
    #[error("the oracle of {puzzle} failed, so no verdict can be trusted: {reason}")]
    OracleFailed { puzzle: &'static str, reason: String, input: String },
    #[error("the solver '{solver}' gives no route")]
    NoRoute { solver: &'static str },
    #[error("{file}: no solver that was named is for {puzzle}, which this board is")]
    NoSolverFor { file: String, puzzle: &'static str },
    #[error("{file}: a picture's name ends in .svg, .png or .gif, and a page's in .html")]
    PictureFormat { file: String },
    #[error("the two runs have no row in common, so there is nothing to compare")]
    NothingToCompare,
    #[error(
        "the two runs ran on different boards, so there is nothing to compare; a seed or an input \
         file has changed"
    )]
    DifferentBoards,
    #[error("no workload has times for '{solver}' and for another solver in both runs")]
    NoRatios { solver: String },
    #[error("unexpected argument '{word}'; name one puzzle, and board files after --input")]
    SecondPuzzle { word: String },
    #[error("cannot start {jobs} threads: {cause}")]
    Threads { jobs: usize, cause: rayon::ThreadPoolBuildError },
    #[error("cannot write to standard output: {0}")]
    Output(io::Error),
    #[error("--flags is for sources of one language, and these are {0} and {1}")]
    FlagsForMany(Language, Language),
    #[error("name the puzzle that the programs solve, as in `slidebench bench ice --program FILE`")]
    ProgramsNeedPuzzle,
    #[error(
        "the boards of up to {cells} cells are more than {}, which is the limit",
        grouped_digits(*limit)
    )]
    TooManyBoards { cells: usize, limit: u64 },
    #[error("--shard needs --seed, so that every shard is part of the same campaign")]
    ShardNeedsSeed,
    #[error("the folders are not one whole campaign, so nothing was merged")]
    NotMerged,
    #[error("name one solver; 'all' cannot be hunted")]
    HuntsOne,
    #[error(
        "{puzzle} has no statement and no programs, so it can be exported only with --format oj"
    )]
    NoPackage { puzzle: String },
    #[error("{} is not part of this suite; choose another folder, or use --force", path.display())]
    WouldOverwrite { path: PathBuf },
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Size(#[from] crate::problem::NoSuchBoard),
    #[error(transparent)]
    Merge(#[from] MergeError),
    #[error(transparent)]
    Hunt(#[from] HuntError),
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
