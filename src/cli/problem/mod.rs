//! `slidebench problem`, and what every command needs to take a problem file for its puzzle.

mod error;
mod init;
mod prepared;

pub(super) use error::ProblemError;
pub(super) use prepared::{Prepared, ReferenceArgs};

use super::{CliError, Conclusion, output};
use crate::files::{self, LoadError};
use crate::problem::Problem;

/// Describe any grid problem in a file, which the other commands then take as their puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = init::EXAMPLE)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Init(init::Args),
}

pub(super) fn run(args: &Args) -> Result<Conclusion, CliError> {
    match &args.command {
        Command::Init(args) => init::run(args),
    }
}

pub(super) fn load(path: &str) -> Result<Problem, LoadError> {
    files::problem::load(path.as_ref(), output::notice)
}

/// Refuses the first of these flags that was given, since it needs the solvers of a built-in puzzle.
pub(super) fn refuse_flags(flags: &[(&'static str, bool)]) -> Result<(), ProblemError> {
    let given = flags.iter().find(|(_, is_given)| *is_given);
    given.map_or(Ok(()), |&(flag, _)| Err(ProblemError::FlagForPuzzles(flag)))
}
