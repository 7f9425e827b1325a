//! The verdicts in words.

use super::{Court, Judged, Outcome};
use crate::cli::output::{BAD, GOOD, indented};
use crate::cli::programs::{describe_failure, quoted};
use crate::cli::saved::{self, PRINTED_CELLS};
use crate::model::{Answer, Info};
use crate::program::{Ending, Usage, Verdict};
use crate::report::document::{Cell, Table};
use crate::report::picture::{self, Panel, Scene};
use crate::report::terminal;
use crate::report::text::{self, counted, grouped_digits, printable};
use crate::workbench::judge::{Covered, Growth, Likeness, Rejection, Trend};

const ERROR_LINES: usize = 8;
const RUNGS_SHOWN: usize = 5;

fn time(duration: std::time::Duration) -> String {
    text::time(duration.as_nanos() as f64)
}

pub(super) fn outcome(outcome: &Outcome, court: &Court<'_>) -> String {
    let verdict = outcome.verdict();
    let style = if verdict == Verdict::Passed { GOOD } else { BAD };
    let heading = |name: &str| format!("{}: {style}{verdict}{style:#}", printable(name));
    match outcome {
        Outcome::NotBuilt(failure) => {
            format!("{}\n{}\n", heading(&failure.name), describe_failure(failure))
        }
        Outcome::Judged(judged) => {
            let covered = &judged.judgement.covered;
            let boards = counted(covered.cases(), "board");
            let details = match &judged.judgement.rejection {
                Some(found) => format!(", within {boards}\n{}", rejection(judged, found, court)),
                None => format!(" {boards}\n{}", pass(covered, court)),
            };
            format!("{}{details}\n", heading(&judged.name))
        }
    }
}

fn limits(court: &Court<'_>) -> String {
    format!(
        "The limits are {} and {}.",
        time(court.limits.time),
        text::bytes(court.limits.memory_bytes as f64)
    )
}

fn pass(covered: &Covered, court: &Court<'_>) -> String {
    let origins: Vec<String> = covered
        .origins
        .iter()
        .map(|(origin, &boards)| format!("{origin} {}", grouped_digits(boards)))
        .collect();
    let mut text = String::new();
    if let (Some(largest), Some(slowest)) = (covered.largest, &covered.slowest) {
        let Usage { cpu, wall, .. } = slowest.run.usage;
        text += &format!(
            "  Boards up to {largest}, with --seed {}: {}.\n",
            court.seed,
            origins.join(", ")
        );
        text += &format!(
            "  At worst it took {} of CPU, {} of wall time and {}. {}\n",
            time(cpu),
            time(wall),
            text::bytes(covered.peak_bytes as f64),
            limits(court)
        );
    }
    if covered.near_misses > 0 {
        text += &format!(
            "  It is near a limit: {} went over, and passed when measured alone.\n",
            counted(covered.near_misses, "run")
        );
    }
    if !covered.is_thorough {
        text += "  The search ended before the largest and slowest boards had all been tried. Give it more --time.\n";
    }
    text + "  This is no proof: it may still fail on a board that was not tried.\n"
}

fn rejection(judged: &Judged, found: &Rejection, court: &Court<'_>) -> String {
    let (run, verdict, board) =
        (&found.attempt.run, found.attempt.verdict, found.board.to_string());
    let mut text = format!(
        "  It fails on this board{}:\n{}",
        if found.is_minimal {
            ", from which nothing can be cut"
        } else if found.growth.is_some() {
            ""
        } else {
            ", the smallest found in the time for shrinking"
        },
        saved::shown(&board)
    );
    text += &format!("  Expected {}, got {}.\n", found.expected, run.excerpt());
    if run.usage.ending != Ending::Exited(0) {
        text += &format!("  It {}.\n", run.usage.ending);
    }
    if verdict.is_exhaustion() {
        let Usage { cpu, wall, peak_bytes, .. } = run.usage;
        let memory = text::bytes(peak_bytes as f64);
        text += &format!(
            "  Alone, it took {} of CPU, {} of wall time and {memory}. {}\n",
            time(cpu),
            time(wall),
            limits(court)
        );
    } else if found.route.is_some() && board.len() <= PRINTED_CELLS {
        let panel = Panel {
            title: String::new(),
            caption: String::new(),
            heat: None,
            route: found.route.as_ref(),
        };
        let scene = Scene {
            title: String::new(),
            spec: court.roster.spec(),
            grid: &found.board,
            panels: vec![panel],
            hottest: 0,
        };
        text += &format!("  A best route:\n{}", indented(&picture::text(&scene)));
    }
    let errors: Vec<&str> = run.errors.lines().collect();
    if !errors.is_empty() {
        text += &format!(
            "  The end of its standard error:\n{}",
            quoted(errors[errors.len().saturating_sub(ERROR_LINES)..].iter().copied())
        );
    }
    if let Some(growth) = &found.growth {
        text += &format!(
            "  On {} boards of growing size:\n{}",
            growth.family,
            indented(&growth_table(growth))
        );
    }
    text.extend(notes(found).iter().map(|note| format!("  {}\n", printable(note))));
    if let (Some(file), Some(command)) = (&judged.file, &judged.reproduce) {
        text += &format!(
            "  Saved as {}, and tried first next time.\n",
            printable(&file.display().to_string())
        );
        text += &format!("  To reproduce: {}\n", printable(command));
    }
    text
}

/// What is known of the cause.
pub(super) fn notes(found: &Rejection) -> Vec<String> {
    let (usage, verdict) = (&found.attempt.run.usage, found.attempt.verdict);
    let mut notes: Vec<String> = Vec::new();
    if let Some(name) = &found.reads_file {
        notes.push(format!("It opens {name}. A judge has no such file: read standard input, and write standard output."));
    } else if verdict == Verdict::TimeLimit && usage.idle > usage.cpu {
        notes.push("It spent that time asleep or waiting, not computing.".to_owned());
    } else if verdict.is_exhaustion() && found.growth.is_none() && found.board.size().cells() <= 100
    {
        notes.push("On so small a board, that means an endless loop or a huge allocation, not a slow language.".to_owned());
    } else if found.fails_simplest {
        notes.push(
            "That is the simplest board there is, so look at the reading and the printing first."
                .to_owned(),
        );
    }
    if let (Ok(got), Answer::Cost(cost)) =
        (found.attempt.run.output.trim().parse::<u64>(), found.expected)
        && got < cost
        && looks_like_infinity(got)
        && found.likeness.is_none()
    {
        notes.push(format!("It printed {got}, which is less than the answer. If that is its infinity or the top of a type, it is too small."));
    }
    if !found.repeats {
        notes.push(
            "This result does not repeat: the same board gave another on a later run. Look for memory \
             that is not initialised, for random numbers, or for threads."
                .to_owned(),
        );
    }
    let what = if verdict == Verdict::MemoryLimit { "memory" } else { "time" };
    notes.extend(found.growth.as_ref().and_then(|growth| match growth.trend {
        Trend::Explosive => Some(format!("Its {what} explodes: that is exponential growth or an endless loop, and no faster language would help.")),
        Trend::Steep(power) => Some(format!("Its {what} grows as cells^{power:.1}, where linear is possible. The algorithm is at fault, not just the language.")),
        Trend::Linear(power) => Some(format!("Its {what} grows about in step with the cells (cells^{power:.1}). On these boards the algorithm is sound, and each cell costs too much: a slow language, or heavy data structures.")),
        Trend::Unclear => None,
    }));
    if let Some(Likeness { specimen, relatives, traps, shared, controls }) = &found.likeness {
        notes.push(format!(
            "It behaves like the known mistake '{}': {}.",
            specimen.name,
            lower_first(specimen.idea)
        ));
        notes.push(format!(
            "It fails on {shared} of {traps} boards that trap that mistake, and is right on {controls} that do not."
        ));
        notes.extend(specimen.fix.map(|fix| format!("The usual fix: {}.", lower_first(fix))));
        let relative = |other: &Info| {
            format!("On small boards '{}' looks the same: {}.", other.name, lower_first(other.idea))
        };
        notes.extend(relatives.iter().map(relative));
    }
    notes
}

/// Whether a number is one that people take for infinity: 1000, 999, 255 and their like.
fn looks_like_infinity(number: u64) -> bool {
    let digits = number.to_string();
    number >= 99
        && (digits[1..].bytes().all(|digit| digit == b'0')
            || digits.bytes().all(|digit| digit == b'9')
            || number & number.wrapping_add(1) == 0)
}

fn lower_first(sentence: &str) -> String {
    let mut chars = sentence.chars();
    chars.next().into_iter().flat_map(char::to_lowercase).chain(chars).collect()
}

fn usage_cells(usage: Option<&Usage>, peak_bytes: Option<u64>) -> [Cell; 3] {
    let nanos =
        |pick: fn(&Usage) -> std::time::Duration| usage.map(|usage| pick(usage).as_nanos() as f64);
    [
        Cell::optional(nanos(|usage| usage.cpu), text::time),
        Cell::optional(nanos(|usage| usage.wall), text::time),
        Cell::optional(peak_bytes.map(|bytes| bytes as f64), text::bytes),
    ]
}

fn growth_table(growth: &Growth) -> String {
    let mut table = Table::new(["size", "CPU", "wall", "peak memory", "verdict"]);
    for rung in &growth.rungs[growth.rungs.len().saturating_sub(RUNGS_SHOWN)..] {
        let usage = &rung.attempt.run.usage;
        let used = usage_cells(Some(usage), Some(usage.peak_bytes));
        table.push(
            [Cell::text(rung.size)]
                .into_iter()
                .chain(used)
                .chain([Cell::text(rung.attempt.verdict)]),
        );
    }
    terminal::table(&table)
}

/// All the programs at a glance.
pub(super) fn table(outcomes: &[Outcome]) -> String {
    let mut table = Table::new([
        "program",
        "verdict",
        "boards",
        "fails on",
        "CPU",
        "wall",
        "peak memory",
        "behaves like",
    ]);
    for outcome in outcomes {
        let (name, judgement) = match outcome {
            Outcome::NotBuilt(failure) => (&failure.name, None),
            Outcome::Judged(judged) => (&judged.name, Some(&judged.judgement)),
        };
        let (covered, found) =
            (judgement.map(|one| &one.covered), judgement.and_then(|one| one.rejection.as_ref()));
        let attempt = found
            .map(|found| &found.attempt)
            .or(covered.and_then(|covered| covered.slowest.as_ref()));
        let peak_bytes = found
            .map(|found| found.attempt.run.usage.peak_bytes)
            .or(covered.map(|covered| covered.peak_bytes));
        let size = found.map_or_else(|| "-".to_owned(), |found| found.board.size().to_string());
        let like = found
            .and_then(|found| found.likeness.as_ref())
            .map_or("", |likeness| likeness.specimen.name);
        let start = [
            Cell::text(name),
            Cell::text(outcome.verdict()),
            Cell::count(covered.map(Covered::cases)),
            Cell::text(size),
        ];
        table.push(
            start
                .into_iter()
                .chain(usage_cells(attempt.map(|one| &one.run.usage), peak_bytes))
                .chain([Cell::text(like)]),
        );
    }
    terminal::table(&table)
}

#[cfg(test)]
mod tests {
    #[test]
    fn round_numbers_are_taken_for_infinity() {
        assert_eq!(
            [1000, 5000, 999, 255, 1008, 10, 0].map(super::looks_like_infinity),
            [true, true, true, true, false, false, false]
        );
    }
}
