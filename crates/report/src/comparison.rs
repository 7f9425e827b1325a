//! Two runs or two builds side by side, for a terminal or as Markdown.

use super::document::{Cell, Table};
use super::text::{self, counted, grouped_digits, printable};
use super::{markdown, terminal};
use slidebench_results::compare::{Change, Comparison, Difference, RowKey, TimedRow};
use slidebench_results::repeatability::Repeatability;
use slidebench_results::standings::grouped;
use slidebench_results::stats;

const NAMES: [&str; 4] = ["puzzle", "workload", "size", "solver"];
/// Markdown folds a table with more rows than this.
const MOST_UNFOLDED: usize = 30;

/// A table with its title.
pub struct Part {
    pub title: &'static str,
    pub table: Table,
}

/// The tables come first, so that what matters most stays on the screen. The caller adds
/// [`conclusion`].
pub fn as_text(comparison: &Comparison<'_>) -> String {
    let table = |part: &Part| format!("{}\n{}\n", part.title, terminal::table(&part.table));
    let tables: String = parts(comparison).iter().rev().map(table).collect();
    tables + &notes(comparison).iter().map(|note| printable(note) + "\n").collect::<String>()
}

pub fn as_markdown(comparison: &Comparison<'_>) -> String {
    let mut text = format!("**{}**\n\n", markdown::escaped(&conclusion(comparison)));
    let warnings = comparison.warnings.iter().map(|warning| format!("Warning: {warning}."));
    let missing = comparison.missing.iter().map(|what| format!("Missing: {what}."));
    for note in missing.chain(notes(comparison)).chain(warnings) {
        text += &format!("- {}\n", markdown::escaped(&note));
    }
    for Part { title, table } in parts(comparison) {
        let rendered = markdown::table(&table);
        text += &if table.rows.len() > MOST_UNFOLDED {
            format!("\n<details><summary>{title}</summary>\n\n{rendered}\n</details>\n")
        } else {
            format!("\n#### {title}\n\n{rendered}")
        };
    }
    text
}

/// One sentence that says how the comparison came out.
pub fn conclusion(comparison: &Comparison<'_>) -> String {
    let improvements = counted(comparison.improvements.len() as u64, "improvement");
    let rows = counted(comparison.compared as u64, "row");
    match comparison.regressions.len() as u64 {
        0 if !comparison.missing.is_empty() => {
            format!("Could not tell whether anything regressed in {rows}.")
        }
        0 => format!("No regressions and {improvements} in {rows}."),
        count => format!("{} and {improvements} in {rows}.", counted(count, "regression")),
    }
}

/// When the runs were made, what was left out, and how large a change could be seen.
pub fn notes(comparison: &Comparison<'_>) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    for (which, time) in [("old", comparison.old_started_at), ("new", comparison.new_started_at)] {
        notes.extend(time.map(|time| format!("The {which} run began at {time}.")));
    }
    let Comparison { only_in_old, only_in_new, different_boards, .. } = comparison;
    if only_in_old + only_in_new + different_boards > 0 {
        notes.push(format!(
            "Not compared: {only_in_old} only in the old run, {only_in_new} only in the new, \
             {different_boards} on different boards."
        ));
    }
    let lead = "The smallest slowdown that could have shown is";
    notes.push(match (comparison.sensitivity_percent, comparison.median_sensitivity_percent) {
        (Some(worst), Some(median)) if worst > median => {
            format!("{lead} {worst}% on the noisiest row, and {median}% on the median row.")
        }
        (Some(worst), _) => format!("{lead} {worst}%."),
        (None, Some(median)) => {
            format!("{lead} {median}% on the median row, but some rows have too few samples to show any.")
        }
        (None, None) => "There are too few times for any slowdown to have shown.".to_owned(),
    });
    notes
}

/// The tables that have rows, the most important first.
pub fn parts(comparison: &Comparison<'_>) -> Vec<Part> {
    let parts = [
        Part { title: "Regressions", table: changes(&comparison.regressions) },
        Part { title: "Improvements", table: changes(&comparison.improvements) },
        Part { title: "Time by solver", table: by_solver(&comparison.rows) },
        Part { title: "Time by row", table: by_row(&comparison.rows) },
    ];
    parts.into_iter().filter(|part| !part.table.is_empty()).collect()
}

fn names(row: &RowKey<'_>) -> [Cell; NAMES.len()] {
    [row.puzzle, row.label, &row.size().to_string(), row.solver].map(Cell::text)
}

fn old_and_new(old: u64, new: u64, show: impl Fn(u64) -> String) -> [Cell; 3] {
    with_factor(old, new, (old > 0).then(|| new as f64 / old as f64), show)
}

fn with_factor(old: u64, new: u64, factor: Option<f64>, show: impl Fn(u64) -> String) -> [Cell; 3] {
    let cell = |value: u64| Cell::number(show(value), value as f64);
    [cell(old), cell(new), Cell::optional(factor, text::times)]
}

fn time(ns: u64) -> String {
    text::time(ns as f64)
}

fn changes(changes: &[Change<'_>]) -> Table {
    let mut table = Table::new(NAMES.into_iter().chain(["measure", "old", "new", "new/old"]));
    for change in changes {
        let (measure, values) = match change.measure {
            Difference::Status { old, new } => {
                ("status", [Cell::text(old), Cell::text(new), Cell::text("")])
            }
            Difference::Time { old, new, ratio } => {
                ("time", with_factor(old, new, Some(ratio), time))
            }
            Difference::Preparing { old, new, ratio } => {
                ("preparing", with_factor(old, new, Some(ratio), time))
            }
            Difference::Work { count, old, new } => (count, old_and_new(old, new, grouped_digits)),
            Difference::Memory { old, new } => {
                ("peak memory", old_and_new(old, new, |bytes| text::bytes(bytes as f64)))
            }
        };
        table.push(names(&change.row).into_iter().chain([Cell::text(measure)]).chain(values));
    }
    table
}

fn by_row(rows: &[TimedRow<'_>]) -> Table {
    let mut table = Table::new(NAMES.into_iter().chain(["old", "new", "new/old", "sensitivity"]));
    for row in rows {
        let sensitivity =
            Cell::optional(row.sensitivity_percent, |percent| format!("{percent:.1}%"));
        let times = with_factor(row.old_ns, row.new_ns, Some(row.ratio), time);
        table.push(names(&row.row).into_iter().chain(times).chain([sensitivity]));
    }
    table
}

/// It is empty if it would only repeat the rows.
fn by_solver(rows: &[TimedRow<'_>]) -> Table {
    let mut table = Table::new(["puzzle", "solver", "rows", "mean new/old", "least", "most"]);
    let solvers =
        grouped(rows, |a, b| (a.row.puzzle, a.row.solver) == (b.row.puzzle, b.row.solver));
    for own in solvers.iter().filter(|_| solvers.len() < rows.len()) {
        let ratios: Vec<f64> = own.iter().map(|row| row.ratio).collect();
        let [least, most] = [f64::min, f64::max].map(|pick| ratios.iter().copied().reduce(pick));
        let names = [own[0].row.puzzle, own[0].row.solver].map(Cell::text);
        let factors =
            [stats::geometric_mean(ratios), least, most].map(|at| Cell::optional(at, text::times));
        table.push(names.into_iter().chain([Cell::count(Some(own.len() as u64))]).chain(factors));
    }
    table
}

/// How well two runs agree, a fact to a line.
pub fn repeatability(found: &Repeatability, base: &str) -> String {
    let Repeatability { ratios, within_10_percent, within_intervals, contradictions } = found;
    let share = |&part: &usize| {
        format!("{part} of {ratios} ({:.1}%)", 100.0 * part as f64 / *ratios as f64)
    };
    let mut lines = vec![
        format!("Ratios to {base} that agree within 10%: {}", share(within_10_percent)),
        format!("Those that agree within their intervals: {}", share(within_intervals)),
        format!(
            "Those that are faster in one run and slower in the other: {}",
            contradictions.len()
        ),
    ];
    lines.extend(contradictions.iter().map(|row| format!("  {row}")));
    lines.iter().map(|line| printable(line) + "\n").collect()
}
