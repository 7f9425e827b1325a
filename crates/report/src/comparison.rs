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
/// The lines that a table takes beside its rows: a blank one, its title and its header.
const FRAME: usize = 3;
const LEFT_OUT: &str = "The rest is in the report of `bench`, or behind `compare --all`.";

/// A table with its title.
pub struct Part {
    pub title: String,
    pub table: Table,
}

/// All that follows the [`conclusion`], in at most so many lines if there is a limit.
pub fn as_text(comparison: &Comparison<'_>, most_lines: Option<usize>) -> String {
    let notes = notes(comparison);
    let (parts, is_cut) =
        fitted(comparison, most_lines.map(|most| most.saturating_sub(notes.len())));
    let table = |part: &Part| format!("\n{}\n{}", part.title, terminal::table(&part.table));
    let lines = notes.iter().map(|note| printable(note) + "\n").chain(parts.iter().map(table));
    lines.chain(is_cut.then(|| format!("\n{LEFT_OUT}\n"))).collect()
}

/// The tables in so many lines, and whether anything was left out. Each table of changes keeps its
/// largest ones, and a table of times is shown whole or not at all.
fn fitted(comparison: &Comparison<'_>, most_lines: Option<usize>) -> (Vec<Part>, bool) {
    let (mut changes, times) = (of_changes(comparison), of_times(comparison));
    let mut room = most_lines.map_or(usize::MAX, |most| most.saturating_sub(2));
    let (mut is_cut, mut later) = (false, changes.len());
    for Part { title, table } in &mut changes {
        later -= 1;
        let (all, most) =
            (table.rows.len(), room.saturating_sub(FRAME + later * (FRAME + 3)).max(1));
        if all > most {
            (*title, is_cut) = (format!("{title}, the {most} largest of {all}"), true);
            table.rows.truncate(most);
        }
        room = room.saturating_sub(FRAME + table.rows.len());
    }
    for part in times {
        match room.checked_sub(FRAME + part.table.rows.len()) {
            Some(left) => room = left,
            None => return (changes, true),
        }
        changes.push(part);
    }
    (changes, is_cut)
}

pub fn as_markdown(comparison: &Comparison<'_>, most_lines: Option<usize>) -> String {
    let mut text = format!("**{}**\n\n", markdown::escaped(&conclusion(comparison)));
    let warnings = comparison.warnings.iter().map(|warning| format!("Warning: {warning}."));
    let missing = comparison.missing.iter().map(|what| format!("Missing: {what}."));
    for note in missing.chain(notes(comparison)).chain(warnings) {
        text += &format!("- {}\n", markdown::escaped(&note));
    }
    let (parts, is_cut) = fitted(comparison, most_lines);
    for Part { title, table } in parts {
        let rendered = markdown::table(&table);
        text += &if table.rows.len() > MOST_UNFOLDED {
            format!("\n<details><summary>{title}</summary>\n\n{rendered}\n</details>\n")
        } else {
            format!("\n#### {title}\n\n{rendered}")
        };
    }
    text + &String::from_iter(is_cut.then(|| format!("\n{LEFT_OUT}\n")))
}

/// One sentence that says how the comparison came out.
pub fn conclusion(comparison: &Comparison<'_>) -> String {
    let rows = counted(comparison.compared as u64, "row");
    let regressions = match comparison.regressions.len() as u64 {
        0 if !comparison.missing.is_empty() => {
            return format!("Could not tell whether anything regressed in {rows}.");
        }
        0 => "No regressions".to_owned(),
        count => counted(count, "regression"),
    };
    let trades = Some(comparison.trades.len() as u64).filter(|&count| count > 0);
    let trades = trades.map(|count| format!(", {}", counted(count, "trade"))).unwrap_or_default();
    let improvements = counted(comparison.improvements.len() as u64, "improvement");
    format!("{regressions}{trades} and {improvements} in {rows}.")
}

/// What the two sides are, what was left out, and how large a change could be seen.
pub fn notes(comparison: &Comparison<'_>) -> Vec<String> {
    let side = |which: &str, commit: &str, began: Option<&str>| {
        let began = began.map(|time| format!(", run at {time}")).unwrap_or_default();
        format!("{which}: commit {commit}{began}.")
    };
    let mut notes = vec![
        side("Old", comparison.old_commit, comparison.old_started_at),
        side("New", comparison.new_commit, comparison.new_started_at),
    ];
    if let count @ 1.. = comparison.profiled as u64 {
        notes.push(format!("Instructions were held to 1% on {}.", counted(count, "row")));
    }
    let Comparison { only_in_old, only_in_new, different_boards, .. } = comparison;
    if only_in_old + only_in_new + different_boards > 0 {
        notes.push(format!(
            "Not compared: {only_in_old} only in the old run, {only_in_new} only in the new, \
             {different_boards} on different boards."
        ));
    }
    let lead = "The smallest slowdown that the clock could have shown is";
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
    fitted(comparison, None).0
}

fn with_rows<const N: usize>(all: [(&str, Table); N]) -> Vec<Part> {
    let parts = all.into_iter().map(|(title, table)| Part { title: title.to_owned(), table });
    parts.filter(|part| !part.table.is_empty()).collect()
}

fn of_changes(comparison: &Comparison<'_>) -> Vec<Part> {
    with_rows([
        ("Regressions", changes(&comparison.regressions)),
        ("Trades of a count for time", changes(&comparison.trades)),
        ("Improvements", changes(&comparison.improvements)),
    ])
}

fn of_times(comparison: &Comparison<'_>) -> Vec<Part> {
    with_rows([
        ("Time by solver", by_solver(&comparison.rows)),
        ("Time by row", by_row(&comparison.rows)),
    ])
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

/// The largest come first.
fn changes(changes: &[Change<'_>]) -> Table {
    let of_trades = changes.iter().any(|change| change.time_ratio.is_some()).then_some("time");
    let headers = ["measure", "old", "new", "new/old"].into_iter().chain(of_trades);
    let mut table = Table::new(NAMES.into_iter().chain(headers));
    let mut sorted: Vec<&Change> = changes.iter().collect();
    sorted.sort_by(|a, b| b.measure.size().total_cmp(&a.measure.size()));
    for &Change { row, measure, time_ratio } in sorted {
        let values = match measure {
            Difference::Status { old, new } => [Cell::text(old), Cell::text(new), Cell::text("")],
            Difference::Time { old, new, ratio } | Difference::Preparing { old, new, ratio } => {
                with_factor(old, new, Some(ratio), time)
            }
            Difference::Work { old, new, .. } => old_and_new(old, new, grouped_digits),
            Difference::Instructions { old, new } => {
                let [old, new] = [old, new].map(Some).map(Cell::count);
                [old, new, Cell::optional(measure.factor(), |factor| format!("{factor:.3}×"))]
            }
            Difference::Memory { old, new } => {
                old_and_new(old, new, |bytes| text::bytes(bytes as f64))
            }
        };
        let cells = names(&row).into_iter().chain([Cell::text(measure.name())]).chain(values);
        table.push(cells.chain(of_trades.map(|_| Cell::optional(time_ratio, text::times))));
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
