//! Everything that ends a command with exit code 2.

use std::io;
use std::path::PathBuf;

use super::problem::ProblemError;
use crate::catalog::SelectError;
use crate::model::{GenerateError, Illegal, ReadError, ScenarioError, Size};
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
    #[error("{file}: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error("{file}: {cause}")]
    NoBoard { file: String, cause: ReadError, line: Option<String> },
    #[error("{file}: {cause}")]
    IllegalBoard { file: String, cause: Illegal },
    #[error("{file}: {cause}")]
    NoScenario { file: String, cause: ScenarioError },
    #[error("{file}: its map {map} is not beside it; name the map as well")]
    NoMap { file: String, map: String },
    #[error("{file}: the scenario is for a map of {size}, which {map} is not")]
    OtherMap { file: String, map: String, size: Size },
    #[error(
        "{file}: a scenario is many boards, and this command takes one; name its map, with --ends"
    )]
    ManyBoards { file: String },
    #[error(
        "{file}: its boards have more than {} cells in all, which is the limit; keep fewer of its lines",
        grouped_digits(*limit as u64)
    )]
    LargeScenario { file: String, limit: usize },
    #[error("{file}: the oracle did not answer this board")]
    Unanswered { file: String },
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
    #[error("{}: there are no boards here", dir.display())]
    NoBoards { dir: PathBuf },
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
    #[error("{}: there are no tests here, such as 1.in with 1.ans, input1.txt with output1.txt, or 01 with 01.a", dir.display())]
    NoTests { dir: PathBuf },
    #[error("{}: these tests are {puzzle} boards", dir.display())]
    OtherPuzzle { dir: PathBuf, puzzle: &'static str },
    #[error(transparent)]
    Problem(#[from] ProblemError),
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
