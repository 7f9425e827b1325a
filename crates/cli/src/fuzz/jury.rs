//! `slidebench fuzz` on a puzzle that has no solvers, which tries its jury's programs.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde::Serialize;
use slidebench_judge::jury::{Answered, JuryError, Patience};
use slidebench_judge::schedule::FixedList;
use slidebench_judge::self_check::{Checked, self_check};
use slidebench_model::Output;
use slidebench_report::terminal::{BAD, GOOD};
use slidebench_report::text::{counted, printable};
use slidebench_workbench::Puzzle;

use super::Args;
use crate::jobs::seed_or_fresh;
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Serialize)]
struct Document<'a> {
    seed: u64,
    cases: u64,
    unanswered: u64,
    findings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    puzzle: &'a str,
    solver: &'a str,
    kind: String,
    board: &'a str,
    /// There is nobody to say what the problem's own programs should have printed.
    expected: Option<Output>,
    got: Option<Output>,
    detail: &'a str,
}

pub(super) fn run(puzzle: &Puzzle, args: &Args) -> Result<Conclusion, CliError> {
    CliError::need_solvers(
        puzzle,
        &[
            ("--solver", !args.solvers.is_empty()),
            ("--exhaustive", args.exhaustive.is_some()),
            ("--set", !args.settings.is_empty()),
            ("--shard", args.shard.is_some()),
            ("--input", !args.inputs.is_empty()),
        ],
    )?;
    let pool = args.jobs.pool()?;
    args.reference.need(puzzle, "fuzzing a problem file")?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(puzzle, &args.out, &stop)?;
    let (seed, time) = (seed_or_fresh(args.seed, "fuzzing"), args.time.unwrap_or(DEFAULT_TIME));
    let (bar, started) = (progress::bar(progress::STEPS, "{msg}"), Instant::now());
    let wants_more = |done: u64| {
        bar.set_position(progress::position(done, args.cases, started, Some(time)));
        bar.set_message(counted(done, "input"));
        args.cases.map_or(started.elapsed() < time, |cases| done < cases)
    };
    let mut checked = Checked::default();
    let outcome = prepared.jury(&[], Patience::Short).and_then(|jury| {
        let list = FixedList::new(&jury);
        checked = pool.install(|| self_check(&list, seed, &wants_more));
        prepared.explained(jury.finish_strictly()).and_then(|()| prepared.finish(&jury))
    });
    bar.finish_and_clear();

    let Answered { compared: answered, uncompared: unanswered, .. } = checked.answered;
    let (mut findings, mut text) = (Vec::new(), String::new());
    match &outcome {
        Err(CliError::Jury { cause, details }) => {
            let JuryError::Fault(fault) = cause.as_ref() else {
                return outcome.map(|()| Conclusion::Finding);
            };
            text += &format!(
                "{BAD}The {} fails{BAD:#}: {} {}.\n{details}",
                fault.role,
                printable(&fault.program),
                printable(&fault.what)
            );
            let (puzzle, kind) = (puzzle.spec.name, format!("{}-fault", fault.role));
            let (solver, board, detail) = (&fault.program, &fault.text, &fault.what);
            findings.push(Finding {
                puzzle,
                solver,
                kind,
                board,
                expected: None,
                got: None,
                detail,
            });
        }
        Err(_) => return outcome.map(|()| Conclusion::Finding),
        Ok(()) if checked.shortfall.is_some() => text += "Too few inputs were answered to tell.\n",
        Ok(()) => {
            text += &format!(
                "{GOOD}No findings{GOOD:#}: the reference answered {}",
                counted(answered, "input")
            );
            if unanswered > 0 {
                text += &format!(", and was too slow on {unanswered}");
            }
            text += ".\nWhether its answers are right is not known; `slidebench judge` holds programs against it.\n";
        }
    }
    let conclusion = Conclusion::of(!findings.is_empty(), stop.load(Ordering::Relaxed));
    if args.json {
        output::json(&Document { seed, cases: answered + unanswered, unanswered, findings })?;
    } else {
        output::styled(&text)?;
    }
    Ok(conclusion.unless(checked.shortfall))
}
