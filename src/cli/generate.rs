//! `slidebench gen`.

use std::path::Path;

use super::problem::{ProblemError, ReferenceArgs, load};
use super::progress::{self, SecondSignal};
use super::{CliError, Conclusion, output};
use crate::catalog::Catalog;
use crate::files::findings;
use crate::files::problem::is_problem_file;
use crate::model::{Setting, Size};
use crate::problem::Family;
use crate::workbench::problem::{Jury, Patience};

/// Print a board of a family
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench gen laser chain --size 100x7 --seed 1 > chain.in\n  \
    slidebench gen ice random --size 20 --set rocks=15 --set goal=50"
)]
pub(super) struct Args {
    /// The puzzle, or a problem file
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
    #[command(flatten)]
    reference: ReferenceArgs,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    if is_problem_file(&args.puzzle) {
        return for_problem(args);
    }
    args.reference.check_unused()?;
    let family = catalog.family(&args.puzzle, &args.family, &args.settings)?;
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let board = puzzle.generate(&family, args.size, args.seed)?.to_board();
    output::plain(&board.text(&puzzle.spec))?;
    Ok(Conclusion::AllIsWell)
}

fn for_problem(args: &Args) -> Result<Conclusion, CliError> {
    let (problem, size) = (load(&args.puzzle)?, args.size);
    let family = Family::named(&args.family).map_err(ProblemError::from)?;
    problem.check_size(size)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    // Answers matter here only if they can make an input illegal.
    let source =
        args.reference.source(&problem).filter(|_| problem.never.is_some()).map(Path::to_owned);
    let prepared =
        args.reference.prepare_with(source, problem, Path::new(findings::DEFAULT_DIR), &stop)?;
    let jury: Jury = prepared.jury(&[], Patience::Long)?;
    let test =
        jury.generated(family, &args.settings, size, args.seed).map_err(ProblemError::from)?;
    prepared.finish(&jury)?;
    let test = test.ok_or(ProblemError::NotDrawn { family: family.name, size })?;
    prepared.warn_of_unchecked_promise();
    if jury.has_reference() && !jury.is_proven(&test) {
        output::warning(
            "the reference did not finish, so the promise of `never` is inferred from smaller boards",
        );
    }
    output::plain(&test.text)?;
    Ok(Conclusion::AllIsWell)
}
