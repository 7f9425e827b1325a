//! `slidebench suite`.

mod export;
mod rating;
mod score;
mod text;

use super::{CliError, Conclusion};
use slidebench_workbench::catalog::Puzzles;

/// Write a strong test suite, or rate your own
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench suite export laser --format oj --out test\n  \
    slidebench suite score laser test")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Export(export::Args),
    Score(score::Args),
}

impl Args {
    pub(super) fn puzzle(&self) -> &str {
        match &self.command {
            Command::Export(args) => &args.puzzle,
            Command::Score(args) => &args.puzzle,
        }
    }
}

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    match &args.command {
        Command::Export(args) => export::run(catalog, args),
        Command::Score(args) => score::run(catalog, args),
    }
}
