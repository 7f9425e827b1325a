//! What can go wrong with a problem file, its programs and its inputs.

use std::path::PathBuf;

use crate::model::Size;
use crate::problem::{FileError, GuessError, InputError, RecipeError, Sizes};
use crate::workbench::problem::{JuryError, Refusal, Role};

#[derive(Debug, thiserror::Error)]
pub(in crate::cli) enum ProblemError {
    #[error("{file}: {cause}")]
    File { file: String, cause: FileError, details: String },
    #[error("{file}: {cause}")]
    Input { file: String, cause: InputError },
    #[error("{file}: {cause}")]
    Refused { file: String, cause: Refusal },
    #[error("the {role} {program} does not build")]
    NotBuilt { role: Role, program: String, details: String },
    #[error("{cause}")]
    Jury { cause: Box<JuryError>, details: String },
    #[error("{0} needs a reference; give one with --reference, or in the file")]
    NoReference(&'static str),
    #[error("{file}: the reference did not finish; give it more time with --reference-time")]
    Unanswered { file: String },
    #[error(
        "a problem file has no solvers of its own; name the programs with --program or --command"
    )]
    NoPrograms,
    #[error("{0} is for the built-in puzzles, and not for a problem file")]
    FlagForPuzzles(&'static str),
    #[error("{0} is for a problem file, whose name ends in .toml, and not for a built-in puzzle")]
    FlagForFiles(&'static str),
    #[error("the problem has no board of {size}; its boards are {sizes}")]
    NoSuchSize { size: Size, sizes: Sizes },
    #[error(
        "a board of {size} has no room for all that the problem asks of it; the smallest is {least}"
    )]
    NoRoom { size: Size, least: Size },
    #[error(
        "no legal input of the family '{family}' turned up at {size}; try another family, size or seed"
    )]
    NotDrawn { family: &'static str, size: Size },
    #[error("there is no legal input to race on; try other families or sizes")]
    NoWorkloads,
    #[error("{file} has no case {case}; its last is {last}")]
    NoSuchCase { file: String, case: usize, last: usize },
    #[error("{}: a problem file's name ends in .toml", .0.display())]
    NotToml(PathBuf),
    #[error("{} is there already; name another file, or remove it", .0.display())]
    Exists(PathBuf),
    #[error(transparent)]
    Guess(#[from] GuessError),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
}

impl ProblemError {
    /// Printable lines that go below the message.
    pub(in crate::cli) fn details(&self) -> &str {
        match self {
            Self::File { details, .. }
            | Self::NotBuilt { details, .. }
            | Self::Jury { details, .. } => details,
            _ => "",
        }
    }
}
