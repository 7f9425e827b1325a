//! The verdicts of `judge` in words.

use std::path::{Path, PathBuf};

use super::diagnosis;
use crate::jury::Doubt;
use crate::programs::build_failure;
use slidebench_judge::judging::{Covered, Growth, Judgement, Rejection};
use slidebench_judge::jury::{Answered, JuryFault, Role};
use slidebench_judge::program::{BuildFailure, Ending, Limits, Program, Usage, Verdict};
use slidebench_model::problem::{Problem, Sizes};
use slidebench_model::{Legend, Output};
use slidebench_report::document::{Cell, Table};
use slidebench_report::picture::{self, Panel, Scene};
use slidebench_report::terminal::{
    self, BAD, GOOD, PRINTED_CELLS, board_text, indented, last_errors, quoted,
};
use slidebench_report::text::{self, counted, grouped_digits, printable};
use slidebench_workbench::Puzzle;

/// Of an output with more lines, those from the first difference on are shown.
const OUTPUT_LINES: usize = 10;
const SIZES_SHOWN: usize = 5;

/// What became of one program.
pub(crate) enum ProgramOutcome {
    NotBuilt(BuildFailure),
    Judged(Box<Judged>),
}

pub(crate) struct Judged {
    pub(crate) name: String,
    pub(crate) how: String,
    pub(crate) limits: Limits,
    pub(crate) verdict: Verdict,
    /// Whether the puzzle's answers need not be whole.
    pub(crate) is_real: bool,
    /// Sentences on how it was judged.
    pub(crate) remarks: Vec<String>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) judgement: Judgement,
    /// A drawing of a best route on the board that it fails.
    pub(crate) route: Option<String>,
    /// For a rejection whose board has been saved, where that is and the command that tries it again.
    pub(crate) file: Option<PathBuf>,
    pub(crate) reproduce: Option<String>,
}

impl Judged {
    /// All that there is to say of it in sentences.
    pub(crate) fn notes(&self) -> Vec<String> {
        let diagnoses = self
            .judgement
            .rejection
            .iter()
            .flat_map(|found| diagnosis::sentences(&found.diagnoses));
        self.remarks.iter().cloned().chain(diagnoses).collect()
    }
}

impl ProgramOutcome {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::NotBuilt(_) => Verdict::BuildError,
            Self::Judged(judged) => judged.verdict,
        }
    }
}

pub(crate) fn files_note(Program { files, .. }: &Program, is_allowed: bool) -> Option<String> {
    let advice = " A judge that uses standard input and output would reject it. If this one uses \
        files, say so with --file-io.";
    files.are_used().then(|| format!("{files}{}", if is_allowed { "" } else { advice }))
}

/// A sentence on the inputs that the file allows, and that are too large to be made.
pub(crate) fn limit_note(problem: &Problem) -> Option<String> {
    let [allowed, limit] =
        [problem.cells_in_all(), Sizes::MOST_CELLS].map(|at| grouped_digits(at as u64));
    (problem.cells_in_all() > Sizes::MOST_CELLS).then(|| {
        format!("The file allows inputs of {allowed} cells, and none of over {limit} is tried.")
    })
}

fn time(duration: std::time::Duration) -> String {
    text::time(duration.as_nanos() as f64)
}

pub(crate) fn outcome(outcome: &ProgramOutcome, seed: u64) -> String {
    let verdict = outcome.verdict();
    let style = if verdict == Verdict::Passed { GOOD } else { BAD };
    let heading = |name: &str| format!("{}: {style}{verdict}{style:#}", printable(name));
    match outcome {
        ProgramOutcome::NotBuilt(failure) => {
            format!("{}\n{}\n", heading(&failure.name), build_failure(failure))
        }
        ProgramOutcome::Judged(judged) => {
            let covered = &judged.judgement.covered;
            let boards = counted(covered.cases(), "board");
            let details = match &judged.judgement.rejection {
                Some(found) => format!(", within {boards}\n{}", rejection(judged, found)),
                None if verdict == Verdict::Passed => format!(" {boards}\n{}", pass(judged, seed)),
                None => format!(", after {boards}\n{}", pass(judged, seed)),
            };
            format!("{}{details}\n", heading(&judged.name))
        }
    }
}

fn limits(judged: &Judged) -> String {
    let Limits { time: time_limit, memory_bytes, .. } = judged.limits;
    format!("The limits are {} and {}.", time(time_limit), text::bytes(memory_bytes as f64))
}

fn notes(judged: &Judged) -> String {
    judged.notes().iter().map(|note| format!("  {}\n", printable(note))).collect()
}

fn pass(judged: &Judged, seed: u64) -> String {
    let covered = &judged.judgement.covered;
    let origins: Vec<String> = covered
        .origins
        .iter()
        .map(|(origin, &boards)| format!("{origin} {}", grouped_digits(boards)))
        .collect();
    let mut text = String::new();
    if let (Some(largest), Some(slowest)) = (covered.largest, &covered.slowest) {
        let Usage { cpu, wall, .. } = slowest.run.usage;
        text += &format!("  Boards up to {largest}, with --seed {seed}: {}.\n", origins.join(", "));
        text += &format!(
            "  At worst it took {} of CPU, {} of wall time and {}. {}\n",
            time(cpu),
            time(wall),
            text::bytes(covered.peak_bytes as f64),
            limits(judged)
        );
    }
    let Answered { compared, uncompared, largest_compared, .. } = covered.answered;
    text += &match largest_compared {
        None => "  No answer was compared.".to_owned(),
        Some(largest) => {
            format!(
                "  Its answer was compared, and right, on {}, up to {largest}.",
                counted(compared, "board")
            )
        }
    };
    if uncompared > 0 {
        text += &format!(
            " On {} the right one is not known, so only time, memory and crashes were tested.",
            counted(uncompared, "board")
        );
    }
    text.push('\n');
    if covered.near_misses > 0 {
        text += &format!(
            "  It is near a limit: {} went over, and passed when measured alone.\n",
            counted(covered.near_misses, "run")
        );
    }
    text += &notes(judged);
    if judged.verdict == Verdict::Passed {
        text += "  This is no proof: it may still fail on a board that was not tried.\n";
    }
    text
}

/// What it printed, beside what it should have or what another program did.
fn outputs(found: &Rejection) -> String {
    let run = &found.attempt.run;
    let (other, label) = match (found.test.expected(), &found.rival) {
        (Some(expected), _) => (expected, "Expected"),
        (None, Some(rival)) => (rival, "Another program printed"),
        (None, None) => {
            return format!(
                "  The right answer is not known. It printed {}.\n",
                run.output.quoted_start()
            );
        }
    };
    if !other.text().contains('\n') {
        return format!(
            "  {label} {}, got {}.\n",
            printable(&other.brief()),
            run.output.quoted_start()
        );
    }
    let texts = [other.text(), run.output.text()];
    let same = texts[0]
        .lines()
        .zip(texts[1].lines())
        .take_while(|(a, b)| Output::new(a).matches(b))
        .count();
    let skipped = if texts[0].lines().count() > OUTPUT_LINES { same } else { 0 };
    let from = if skipped > 0 { format!(", from line {}", skipped + 1) } else { String::new() };
    let [other, own] = texts.map(|text| quoted(text.lines().skip(skipped).take(OUTPUT_LINES)));
    let own = if own.is_empty() { " nothing.\n".to_owned() } else { format!(":\n{own}") };
    format!("  {label}{from}:\n{other}  Got{own}")
}

fn rejection(judged: &Judged, found: &Rejection) -> String {
    let (run, verdict, board) = (&found.attempt.run, found.attempt.verdict, &*found.test.text);
    let mut text = format!(
        "  {} on this board{}:\n{}",
        if verdict == Verdict::Disagreement { "The programs differ" } else { "It fails" },
        if found.evidence.is_minimal {
            ", from which nothing can be cut"
        } else if found.evidence.growth.is_some() || found.evidence.depends_on_earlier_runs {
            ""
        } else {
            ", the smallest found in the time for shrinking"
        },
        board_text(board, found.test.size(), judged.file.is_some())
    );
    text += &outputs(found);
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
            limits(judged)
        );
    } else if let Some(route) = &judged.route {
        text += &format!("  A best route:\n{}", indented(route));
    }
    text += &last_errors(&run.errors);
    if let Some(growth) = &found.evidence.growth {
        text += &format!(
            "  On {} boards of growing size:\n{}",
            growth.family,
            indented(&growth_table(growth))
        );
    }
    text += &notes(judged);
    if let (Some(file), Some(command)) = (&judged.file, &judged.reproduce) {
        text += &format!(
            "  Saved as {}, and tried first next time.\n",
            printable(&file.display().to_string())
        );
        text += &format!("  To reproduce: {}\n", printable(command));
    }
    text
}

/// A best route on a board that is small enough to be printed, if a solver knows one.
pub(crate) fn route(puzzle: &Puzzle, found: &Rejection) -> Option<String> {
    let case = found.test.case.as_ref().filter(|_| found.test.text.len() <= PRINTED_CELLS)?;
    let (grid, route) = (case.to_grid(), puzzle.best_route(case)?);
    let panels = vec![Panel::of_route(Some(&route))];
    Some(picture::text(&Scene::new(String::new(), Legend::of(&puzzle.spec), &grid, panels)))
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
    let count = growth.measurements.len();
    for (index, measurement) in
        growth.measurements.iter().enumerate().skip(count.saturating_sub(SIZES_SHOWN))
    {
        let usage = &measurement.attempt.run.usage;
        let used = usage_cells(Some(usage), Some(usage.peak_bytes));
        let is_cut_short = growth.is_cut_short && index + 1 == count;
        let verdict = if is_cut_short {
            Cell::text("stopped early")
        } else {
            Cell::text(measurement.attempt.verdict)
        };
        table.push([Cell::text(measurement.size)].into_iter().chain(used).chain([verdict]));
    }
    terminal::table(&table)
}

/// All the programs at a glance.
pub(crate) fn table(outcomes: &[ProgramOutcome]) -> String {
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
            ProgramOutcome::NotBuilt(failure) => (&failure.name, None),
            ProgramOutcome::Judged(judged) => (&judged.name, Some(&judged.judgement)),
        };
        let (covered, found) =
            (judgement.map(|one| &one.covered), judgement.and_then(|one| one.rejection.as_ref()));
        let attempt = found
            .map(|found| &found.attempt)
            .or(covered.and_then(|covered| covered.slowest.as_ref()));
        let peak_bytes = found
            .map(|found| found.attempt.run.usage.peak_bytes)
            .or(covered.map(|covered| covered.peak_bytes));
        let size = found.map_or_else(|| "-".to_owned(), |found| found.test.size().to_string());
        let like = found.and_then(|found| found.evidence.behaves_like()).unwrap_or_default();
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

/// The input on which one of a problem's own programs has failed, and where it has been saved.
pub(crate) fn jury_fault(fault: &JuryFault, file: Option<&Path>) -> String {
    let input = board_text(&fault.text, fault.input.size(), file.is_some());
    let mut text = format!("  The input:\n{input}{}", last_errors(&fault.errors));
    if let Some(file) = file {
        text += &format!("  Saved as {}.\n", printable(&file.display().to_string()));
    }
    if fault.role == Role::Reference {
        text += "  If the statement rules this input out, say so in the file.\n";
    }
    text
}
