//! `slidebench gen`.

use std::path::Path;

use slidebench_judge::jury::Patience;
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Setting, Size};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::{Puzzles, Settings};

use crate::files::findings;
use crate::jury::ReferenceArgs;
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

/// Print a board of a family
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  slidebench gen laser chain --size 100x7 --seed 1 > chain.in\n  \
    slidebench gen ice random --size 20 --set rocks=15 --set goal=50"
)]
pub(crate) struct Args {
    /// The puzzle, or a problem file
    pub(crate) puzzle: String,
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

pub(crate) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    args.reference.check(puzzle)?;
    let family = Recipe::named(puzzle, &args.family)?;
    let settings = Settings::of(&args.settings, &[])?.combinations().remove(0);
    let text = match family.with(puzzle, &settings)? {
        // A family that was written for solvers also has boards that no judge would send.
        Recipe::Own { family, .. } => {
            puzzle.generate(&family, args.size, args.seed)?.to_grid().to_string()
        }
        Recipe::Shape(_) => legal_input(puzzle, &family, &settings, args)?,
    };
    output::plain(&text)?;
    Ok(Conclusion::AllIsWell)
}

fn legal_input(
    puzzle: &Puzzle,
    family: &Recipe,
    settings: &[Setting],
    args: &Args,
) -> Result<String, CliError> {
    let size = args.size;
    puzzle.problem.check_size(size)?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    // Answers matter here only if they can make an input illegal.
    let source =
        puzzle.problem.never.as_ref().and(args.reference.source(puzzle)).map(Path::to_owned);
    let prepared =
        args.reference.prepare_with(source, puzzle, Path::new(findings::DEFAULT_DIR), &stop)?;
    let jury = prepared.jury(&[], Patience::Long)?;
    let test = jury.generated(family, settings, size, args.seed)?;
    prepared.finish(&jury)?;
    let test = test.ok_or(CliError::NotDrawn { family: family.name(), size })?;
    prepared.warn_of_unchecked_promise();
    if jury.has_reference() && !jury.is_proven(&test) {
        output::warning(
            "the reference did not finish, so the promise of `never` is inferred from smaller boards",
        );
    }
    Ok(test.text.to_string())
}
