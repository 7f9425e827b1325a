//! `slidebench compare`.

use std::path::PathBuf;

use super::output::{self, BAD, GOOD};
use super::{CliError, Verdict};
use crate::model::Size;
use crate::report::document::{Cell, Table};
use crate::report::terminal;
use crate::report::text::{self, counted, grouped_digits};
use crate::results::Results;
use crate::results::compare::{Change, Comparison, Measure, compare};

/// Show what changed between two runs beyond the noise; exit 1 on a regression
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench bench --out before\n  slidebench bench --out after\n  \
                        slidebench compare before after"
)]
pub(super) struct Args {
    /// The earlier run's folder
    old_dir: PathBuf,
    /// The later run's folder
    new_dir: PathBuf,
    /// By how much a time may change, on top of the measured noise
    #[arg(long, value_name = "PERCENT", default_value_t = 25)]
    tolerance: u32,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Verdict, CliError> {
    let (old, new) = (Results::load(&args.old_dir)?, Results::load(&args.new_dir)?);
    let comparison = compare(&old, &new, 1.0 + f64::from(args.tolerance) / 100.0);
    // An exit code of 0 would let a gate pass that checked nothing.
    if comparison.compared == 0 {
        return Err(CliError::NothingToCompare);
    }
    comparison.warnings.iter().for_each(|warning| output::warning(warning));
    if args.json {
        output::json(&comparison)?;
    } else {
        output::styled(&describe(&comparison))?;
    }
    Ok(Verdict::of(!comparison.regressions.is_empty(), false))
}

fn describe(comparison: &Comparison<'_>) -> String {
    let Comparison { compared, only_in_old, only_in_new, regressions, improvements, .. } =
        comparison;
    let mut text = section("Improvements", improvements) + &section("Regressions", regressions);
    text += &match regressions.len() {
        0 => format!("{GOOD}No regressions{GOOD:#}"),
        count => format!("{BAD}{}{BAD:#}", counted(count as u64, "regression")),
    };
    let improvements = counted(improvements.len() as u64, "improvement");
    text += &format!(" and {improvements} in {}.", counted(*compared as u64, "row"));
    if only_in_old + only_in_new > 0 {
        text += &format!(
            " Not compared: {only_in_old} only in the old run, {only_in_new} only in the new."
        );
    }
    text + "\n"
}

fn section(title: &str, changes: &[Change<'_>]) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let mut table =
        Table::new(["puzzle", "workload", "size", "solver", "measure", "old", "new", "new/old"]);
    for change in changes {
        let numbers = |old: u64, new: u64, show: &dyn Fn(u64) -> String| -> [Cell; 3] {
            let factor = (old > 0).then(|| new as f64 / old as f64);
            let cell = |value: u64| Cell::number(show(value), value as f64);
            [cell(old), cell(new), Cell::optional(factor, text::times)]
        };
        let (measure, values) = match change.measure {
            Measure::Status { old, new } => {
                ("status", [Cell::text(old), Cell::text(new), Cell::text("")])
            }
            Measure::Time { old, new } => ("time", numbers(old, new, &|ns| text::time(ns as f64))),
            Measure::Work { count, old, new } => (count, numbers(old, new, &grouped_digits)),
        };
        let size = Size::new(change.width, change.height).to_string();
        let names = [change.puzzle, change.workload, &size, change.solver, measure];
        table.push(names.map(Cell::text).into_iter().chain(values));
    }
    format!("{title}\n{}\n", terminal::table(&table))
}
