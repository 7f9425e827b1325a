//! The verdicts as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::text::{Judged, ProgramOutcome};
use crate::jury::Doubt;
use slidebench_judge::judging::Rejection;
use slidebench_judge::program::Verdict;
use slidebench_model::Output;
use slidebench_model::Size;

/// The most characters of a program's output that a document holds, beside a short answer.
const MOST_OUTPUT: usize = 1000;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    seed: u64,
    interrupted: bool,
    programs: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    program: &'a str,
    command: &'a str,
    verdict: Verdict,
    cases: u64,
    /// Whether every board of the fixed list was tried.
    complete: bool,
    time_limit_ns: Option<u128>,
    memory_limit_bytes: Option<u64>,
    covered: BTreeMap<String, u64>,
    /// The boards whose right answer was known, the others, and the largest of the first.
    compared: u64,
    uncompared: u64,
    largest_compared: Option<Size>,
    board: Option<String>,
    expected: Option<&'a Output>,
    got: Option<Output>,
    stderr: Option<&'a str>,
    /// Of the run that failed, or of the slowest if none did.
    cpu_ns: Option<u128>,
    wall_ns: Option<u128>,
    peak_bytes: Option<u64>,
    repeats: Option<bool>,
    minimal: Option<bool>,
    behaves_like: Option<&'a str>,
    notes: Vec<String>,
    file: Option<String>,
    reproduce: Option<&'a str>,
}

impl<'a> Document<'a> {
    pub(super) fn of(outcomes: &'a [ProgramOutcome], seed: u64, interrupted: bool) -> Self {
        Self { seed, interrupted, programs: outcomes.iter().map(entry).collect() }
    }
}

fn entry(outcome: &ProgramOutcome) -> Entry<'_> {
    let (program, command, judged, failure) = match outcome {
        ProgramOutcome::NotBuilt(failure) => (&failure.name, &failure.how, None, Some(failure)),
        ProgramOutcome::Judged(judged) => (&judged.name, &judged.how, Some(judged.as_ref()), None),
    };
    let covered = judged.map(|judged| &judged.judgement.covered);
    let found = judged.and_then(|judged| judged.judgement.rejection.as_ref());
    let run = found.map(|found| &found.attempt.run);
    let usage = run
        .or(covered.and_then(|covered| Some(&covered.slowest.as_ref()?.run)))
        .map(|run| &run.usage);
    let origins = covered.into_iter().flat_map(|covered| &covered.origins);
    Entry {
        program,
        command,
        verdict: outcome.verdict(),
        cases: covered.map_or(0, |covered| covered.cases()),
        complete: covered.is_some_and(|covered| covered.is_complete),
        time_limit_ns: judged.map(|judged| judged.limits.time.as_nanos()),
        memory_limit_bytes: judged.map(|judged| judged.limits.memory_bytes),
        covered: origins.map(|(origin, &boards)| (origin.to_string(), boards)).collect(),
        board: found.map(|found| found.test.text.to_string()),
        compared: covered.map_or(0, |covered| covered.answered.compared),
        uncompared: covered.map_or(0, |covered| covered.answered.uncompared),
        largest_compared: covered.and_then(|covered| covered.answered.largest_compared),
        expected: found.and_then(|found| found.test.expected().or(found.rival.as_ref())),
        got: found
            .map(got)
            .map(|got| if judged.is_some_and(|own| own.is_real) { got.as_real() } else { got }),
        stderr: run.map(|run| run.errors.as_str()).or(failure.map(|failure| failure.log.as_str())),
        cpu_ns: usage.map(|usage| usage.cpu.as_nanos()),
        wall_ns: usage.map(|usage| usage.wall.as_nanos()),
        peak_bytes: run
            .map(|run| run.usage.peak_bytes)
            .or(covered.map(|covered| covered.peak_bytes)),
        repeats: found.map(|found| found.evidence.repeats),
        minimal: found.map(|found| found.evidence.is_minimal),
        behaves_like: found.and_then(|found| found.evidence.behaves_like()),
        notes: judged
            .into_iter()
            .flat_map(notes)
            .chain(failure.and_then(|failure| failure.hint.clone()))
            .collect(),
        file: judged.and_then(|Judged { file, .. }| Some(file.as_ref()?.display().to_string())),
        reproduce: judged.and_then(|judged| judged.reproduce.as_deref()),
    }
}

/// With those that are printed as warnings beside the text.
fn notes(judged: &Judged) -> Vec<String> {
    let doubt = |Doubt { sentence, input }: &Doubt| match input {
        Some(input) => format!("{sentence}\n{input}"),
        None => sentence.clone(),
    };
    let shortfall = judged.judgement.shortfall.filter(|_| judged.judgement.rejection.is_none());
    let others = judged.doubts.iter().map(doubt).chain(shortfall.map(|why| why.to_string()));
    judged.notes().into_iter().chain(others).collect()
}

fn got(found: &Rejection) -> Output {
    let most = MOST_OUTPUT.max(4 * found.test.expected().map_or(0, |answer| answer.text().len()));
    Output::new(found.attempt.run.output.text().chars().take(most).collect::<String>())
}
