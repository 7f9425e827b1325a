//! `slidebench compare`.

use std::path::PathBuf;

use super::selection::SelectionArgs;
use super::{CliError, Conclusion, output};
use slidebench_report::comparison;
use slidebench_report::terminal::{BAD, GOOD};
use slidebench_results::Results;
use slidebench_results::compare::{Comparison, Pairs, compare};
use slidebench_results::repeatability::Repeatability;

pub(crate) const DEFAULT_TOLERANCE_PERCENT: f64 = 25.0;
/// A comparison takes at most so many lines, with its warnings.
const MOST_LINES: usize = 40;

/// Show what changed between two runs beyond the noise; exit 1 on a regression, and 3 if it cannot tell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench bench --out before\n  slidebench bench --out after\n  \
                        slidebench compare before after"
)]
pub(crate) struct Args {
    /// The earlier run's folder, or its results file
    old: PathBuf,
    /// The later run's folder, or its results file
    new: PathBuf,
    #[command(flatten)]
    selection: SelectionArgs,
    /// List every change and every row, and not only the largest changes
    #[arg(long)]
    all: bool,
    /// By how much a time may change, on top of the measured noise [default: 25, or half of
    /// --sensitivity if that is less]
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    tolerance: Option<f64>,
    /// Exit 3 if nothing regressed, but a slowdown of this size might not have shown on some row
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    sensitivity: Option<f64>,
    /// Print Markdown, as for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// For two runs of the same code, with any seeds: show how well their ratios to this solver agree, and no changes
    #[arg(long, value_name = "SOLVER", conflicts_with_all = ["tolerance", "sensitivity", "markdown", "all", "solvers", "families"])]
    repeatability: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    number
        .filter(|at| at.is_finite() && *at >= 0.0)
        .ok_or("a percentage is a number from 0 up, such as 10 or 2.5")
}

/// The tolerance that was given, or else one that leaves the noise half of the asked sensitivity.
pub(crate) fn tolerance_percent(given: Option<f64>, sensitivity: Option<f64>, usual: f64) -> f64 {
    given.unwrap_or(sensitivity.map_or(usual, |asked| usual.min(asked / 2.0)))
}

pub(crate) fn run(args: &Args) -> Result<Conclusion, CliError> {
    let (old, new) =
        (Results::load_file_or_folder(&args.old)?, Results::load_file_or_folder(&args.new)?);
    if let Some(base) = &args.repeatability {
        return repeatability(&old, &new, base, args.json);
    }
    let selection = args.selection.within(&[&old, &new])?;
    // An exit code of 0 would let a gate pass that checked nothing.
    match Pairs::of_runs(&old, &new, &selection) {
        pairs if !pairs.alike.is_empty() => {}
        pairs if pairs.different_boards > 0 => return Err(CliError::DifferentBoards),
        _ => return Err(CliError::NothingToCompare),
    }
    let tolerance = tolerance_percent(args.tolerance, args.sensitivity, DEFAULT_TOLERANCE_PERCENT);
    let comparison = compare(&old, &new, 1.0 + tolerance / 100.0, &selection)
        .needing_sensitivity(args.sensitivity);
    if args.json {
        output::json(&comparison)?;
    } else if args.markdown {
        output::plain(&comparison::as_markdown(&comparison, (!args.all).then_some(MOST_LINES)))?;
    } else {
        output::styled(&describe(&comparison, args.all))?;
    }
    comparison.warnings.iter().for_each(|warning| output::warning(warning));
    if args.sensitivity.is_some() && !comparison.missing.is_empty() {
        output::note(
            "`slidebench bench --baseline OLD_BINARY` races two builds, and sees far smaller changes",
        );
    }
    Ok(Conclusion::of(!comparison.regressions.is_empty(), false).unless(&comparison.missing))
}

/// The comparison with styles for a terminal.
pub(crate) fn describe(comparison: &Comparison<'_>, is_whole: bool) -> String {
    let is_clean = comparison.regressions.is_empty() && comparison.missing.is_empty();
    let style = if is_clean { GOOD } else { BAD };
    // The conclusion takes a line, and so may each of two notes.
    let others = comparison.warnings.len() + comparison.missing.len() + 3;
    let rest =
        comparison::as_text(comparison, (!is_whole).then_some(MOST_LINES.saturating_sub(others)));
    format!("{style}{}{style:#}\n{rest}", comparison::conclusion(comparison))
}

fn repeatability(
    old: &Results,
    new: &Results,
    base: &str,
    json: bool,
) -> Result<Conclusion, CliError> {
    let found = Repeatability::of(old, new, base);
    if found.ratios == 0 {
        return Err(CliError::NoRatios { solver: base.to_owned() });
    }
    if json {
        output::json(&found)
    } else {
        output::plain(&comparison::repeatability(&found, base))
    }?;
    Ok(Conclusion::AllIsWell)
}
