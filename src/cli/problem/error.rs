//! What can go wrong with a problem file, its programs and its inputs.

use std::path::PathBuf;

use crate::model::Size;
use crate::problem::{GuessError, RecipeError};
use crate::workbench::problem::JuryError;

#[derive(Debug, thiserror::Error)]
pub(in crate::cli) enum ProblemError {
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
