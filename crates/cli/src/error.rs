//! Everything that ends a command with exit code 2.

use slidebench_workbench::Puzzle;
use std::io;
use std::path::PathBuf;

use crate::files::LoadError;
use crate::fuzz::MergeError;
use slidebench_bench::revision::RevisionError;
use slidebench_bench::{BenchError, ProfileError, ProgramsError};
use slidebench_judge::hunt::HuntError;
use slidebench_judge::jury::JuryError;
use slidebench_judge::problem_file::GuessError;
use slidebench_judge::program::{Language, ProgramError};
use slidebench_model::{GenerateError, ParameterError, Size};
use slidebench_report::ReportError;
use slidebench_report::slide::SlideError;
use slidebench_report::text::grouped_digits;
use slidebench_results::atomic::WriteError;
use slidebench_results::{ResultsError, SelectionError};
use slidebench_workbench::catalog::SelectError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CliError {
    #[error("{cause}")]
    Jury { cause: Box<JuryError>, details: String },
    #[error("{0} needs a reference; give one with --reference, or in the file")]
    NoReference(&'static str),
    #[error("a reference is for a problem file, whose name ends in .toml; {0} has an oracle")]
    HasOracle(&'static str),
    #[error("{file}: the reference did not finish; give it more time with --reference-time")]
    Unanswered { file: String },
    #[error("{flag} needs solvers, and {puzzle} has none")]
    NeedsSolvers { flag: &'static str, puzzle: &'static str },
    #[error(
        "no legal input of the family '{family}' turned up at {size}; try another family, size or seed"
    )]
    NotDrawn { family: &'static str, size: Size },
    #[error("{file} has no case {case}; its last is {last}")]
    NoSuchCase { file: String, case: usize, last: usize },
    #[error("{}: a problem file's name ends in .toml", .0.display())]
    NotToml(PathBuf),
    #[error("{} is there already; name another file, or remove it", .0.display())]
    Exists(PathBuf),
    #[error("the solver '{solver}' gives no route")]
    NoRoute { solver: &'static str },
    #[error("{file}: no solver that was named is for {puzzle}, which this board is")]
    NoSolverFor { file: String, puzzle: &'static str },
    #[error("{file}: a picture's name ends in .svg, .png or .gif, and a page's in .html")]
    PictureFormat { file: String },
    #[error("{}: a plot's name ends in .svg or .png", .0.display())]
    PlotFormat(PathBuf),
    #[error("--against is for --measure ratio")]
    AgainstNeedsRatio,
    #[error("the two runs have no row in common, so there is nothing to compare")]
    NothingToCompare,
    #[error(
        "the two runs ran on different boards, so there is nothing to compare; a seed or an input \
         file has changed"
    )]
    DifferentBoards,
    #[error("no workload has times for '{solver}' and for another solver in both runs")]
    NoRatios { solver: String },
    #[error(
        "a history needs at least two runs of one puzzle; the runs that were found number {runs}"
    )]
    NoHistory { runs: usize },
    #[error("name the runs' folders, or go to a git repository that has reports/results.json; {0}")]
    NoRepository(RevisionError),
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
    Guess(#[from] GuessError),
    #[error(transparent)]
    Parameter(#[from] ParameterError),
    #[error(transparent)]
    Programs(#[from] ProgramsError),
    #[error(transparent)]
    Size(#[from] slidebench_model::problem::NoSuchBoard),
    #[error(transparent)]
    Merge(#[from] MergeError),
    #[error(transparent)]
    Hunt(#[from] HuntError),
    #[error(transparent)]
    Program(#[from] ProgramError),
    #[error(transparent)]
    Bench(#[from] BenchError),
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error(transparent)]
    Revision(#[from] RevisionError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    Slide(#[from] SlideError),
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

impl CliError {
    /// Refuses the first of these flags that was given, if the puzzle has no solvers.
    pub(crate) fn need_solvers(
        puzzle: &Puzzle,
        flags: &[(&'static str, bool)],
    ) -> Result<(), Self> {
        match flags.iter().find(|(_, is_given)| *is_given) {
            Some(&(flag, _)) if puzzle.contestants.is_empty() => {
                Err(Self::NeedsSolvers { flag, puzzle: puzzle.spec.name })
            }
            _ => Ok(()),
        }
    }
}
