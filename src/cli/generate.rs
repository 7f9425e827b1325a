//! `slidebench gen`.

use super::{CliError, Conclusion, output};
use crate::catalog::Catalog;
use crate::model::Size;

/// Print a board of a family
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  slidebench gen laser chain --size 100x7 --seed 1 > chain.in")]
pub(super) struct Args {
    /// The puzzle
    puzzle: String,
    /// The family; `slidebench list` names them
    family: String,
    /// N or WxH
    #[arg(long)]
    size: Size,
    /// Puzzle, family, size and seed name the same board for ever
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let family = catalog.family(&args.puzzle, &args.family)?;
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let board = puzzle.generate(&family, args.size, args.seed)?.to_board();
    output::plain(&board.text(&puzzle.spec))?;
    Ok(Conclusion::AllIsWell)
}
