//! Gathering the evidence on a failure, by running the program again.

use slidebench_workbench::boards::Origin;

use super::diagnosis::Evidence;
use super::growth::{self, TINY_CELLS, Trend};
use super::search::REPEATS;
use super::session::{Failing, Session};
use super::{clues, mistake, reduce};
use crate::jury::Test;
use crate::program::{Inspection, Program, Sanitized};
use crate::runner::Attempt;

/// On a board of up to this many cells, running out of time may be an endless loop, which
/// shrinking shows better than a table of sizes.
const LOOP_CELLS: usize = 400;

/// Replaces `failing` by the smallest failure that is found. The program was right on `passed`.
pub(super) fn examine(
    session: &Session<'_>,
    failing: &mut Failing,
    passed: Option<&Test>,
) -> Evidence {
    let mut evidence = Evidence::default();
    if let Some(found) = clues::after_another(session, failing, passed) {
        (*failing, evidence.depends_on_earlier_runs) = (found, true);
        return evidence;
    }
    let first = failing.clone();
    let is_cancelled = &|| session.is_over();
    let is_tiny = failing.test.size().cells() <= TINY_CELLS;
    let wants_sanitizers =
        session.program.can_be_sanitized() && (!failing.attempt.verdict.is_exhaustion() || is_tiny);
    let sanitized = std::thread::scope(|scope| {
        let building =
            wants_sanitizers.then(|| scope.spawn(|| session.program.sanitized(is_cancelled)));
        narrow(session, failing, &mut evidence);
        building.map(|thread| thread.join().expect("building does not panic"))
    });
    let inspect =
        |builds: Option<Sanitized>| builds?.inspect(&failing.test.text, is_cancelled).ok();
    evidence.inspection = sanitized.map(|builds| inspect(builds).unwrap_or_default());

    // Running out of time or memory was confirmed, alone, before it counted.
    evidence.repeats = failing.attempt.verdict.is_exhaustion()
        || (0..REPEATS)
            .filter_map(|_| session.attempt(&failing.test, session.timeout()))
            .all(|again| again.is_like(&failing.attempt));
    evidence.of_jury = clues::of_jury(session, failing);

    let is_erratic = !evidence.repeats
        || matches!(evidence.inspection, Some(Inspection { reads_unset_memory: true, .. }));
    let printed_a_number = failing.attempt.run.output.text().parse::<f64>().is_ok();
    match &evidence.growth {
        _ if is_erratic || (evidence.fails_simplest && !printed_a_number) => {}
        Some(growth) if growth.trend != Trend::Explosive => {
            evidence.repetition = clues::repetition(session.jury.puzzle, growth);
        }
        _ => {
            evidence.right_when_turned = clues::right_when_turned(session, failing);
            evidence.mistake = mistake::find(session, failing, &first);
        }
    }
    evidence
}

/// Shrinks the input, or measures how the program's needs grow with it.
fn narrow(session: &Session<'_>, failing: &mut Failing, evidence: &mut Evidence) {
    let simplest = session.jury.simplest();
    let known = (simplest.text == failing.test.text).then(|| failing.attempt.clone());
    let Some(baseline) = known.or_else(|| session.attempt(simplest, session.timeout())) else {
        return;
    };
    session.set_startup(baseline.run.usage.wall);
    if !baseline.passed() {
        evidence.missing_file = missing_file(session.program, &baseline);
        evidence.fails_simplest = true;
        *failing = Failing { origin: Origin::Edge, test: simplest.clone(), attempt: baseline };
        evidence.is_minimal =
            !failing.attempt.verdict.is_exhaustion() && reduce::shrink(session, failing);
        return;
    }

    let (first, is_exhausted) = (failing.test.clone(), failing.attempt.verdict.is_exhaustion());
    let is_shrunk_first = !is_exhausted || first.input.cells() <= LOOP_CELLS;
    if is_shrunk_first {
        evidence.is_minimal = reduce::shrink(session, failing);
    }
    if is_exhausted
        && failing.test.input.cells() > TINY_CELLS
        && let Some((growth, smallest)) = growth::measure(session, &first, &baseline)
    {
        if !growth.is_cut_short && smallest.test.input.cells() <= failing.test.input.cells() {
            (*failing, evidence.is_minimal) = (smallest, false);
        }
        evidence.growth = Some(growth);
    }
    if !is_shrunk_first && evidence.growth.is_none() {
        evidence.is_minimal = reduce::shrink(session, failing);
    }
}

/// A data file that the program wants and could not be given, such as one in another folder.
fn missing_file(program: &Program, failed: &Attempt) -> Option<String> {
    let names = program.named_files();
    let usual = ["input.txt", "lphone.in"].map(str::to_owned);
    let named = names.iter().chain(&usual).find(|name| failed.run.errors.contains(*name));
    let said_nothing = failed.run.output.text().is_empty();
    named
        .or(names.first().filter(|_| said_nothing))
        .filter(|_| program.files.input.is_none())
        .cloned()
}
