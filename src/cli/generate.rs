//! `slidebench gen`.

use super::{CliError, Conclusion, output};
use crate::catalog::Catalog;
use crate::model::{Setting, Size};

/// Print a board of a family
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench gen laser chain --size 100x7 --seed 1 > chain.in\n  \
    slidebench gen ice random --size 20 --set rocks=15 --set goal=50"
)]
pub(super) struct Args {
    /// The puzzle
    puzzle: String,
    /// The family; `slidebench list` names them
    family: String,
    /// N or WxH
    #[arg(long)]
    size: Size,
    /// A value for one of the family's parameters, which `slidebench list` shows; can be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<Setting>,
    /// Puzzle, family, parameters, size and seed name the same board for ever
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let family = catalog.family(&args.puzzle, &args.family, &args.settings)?;
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let board = puzzle.generate(&family, args.size, args.seed)?.to_board();
    output::plain(&board.text(&puzzle.spec))?;
    Ok(Conclusion::AllIsWell)
}
