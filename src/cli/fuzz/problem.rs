//! `slidebench fuzz` on a problem file, which tries the file's own programs.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Args;
use crate::cli::jobs::seed_or_fresh;
use crate::cli::problem::{ProblemError, load, refuse_flags};
use crate::cli::progress::{self, SecondSignal};
use crate::cli::{CliError, Conclusion, output};
use crate::program::Output;
use crate::report::terminal::{BAD, GOOD};
use crate::report::text::{counted, printable};
use crate::workbench::problem::{Checked, FixedList, JuryError, Patience, self_check};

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

pub(super) fn run(path: &str, args: &Args) -> Result<Conclusion, CliError> {
    refuse_flags(&[
        ("--solver", !args.solvers.is_empty()),
        ("--exhaustive", args.exhaustive.is_some()),
        ("--set", !args.settings.is_empty()),
        ("--shard", args.shard.is_some()),
        ("--input", !args.inputs.is_empty()),
    ])?;
    let (problem, pool) = (load(path)?, args.jobs.pool()?);
    args.reference.source(&problem).ok_or(ProblemError::NoReference("fuzzing a problem file"))?;
    let stop = progress::stop_flag(SecondSignal::IsIgnored);
    let prepared = args.reference.prepare(problem, &args.out, &stop)?;
    let (seed, time) = (seed_or_fresh(args.seed, "fuzzing"), args.time.unwrap_or(DEFAULT_TIME));
    let (bar, started) = (progress::bar(progress::STEPS, "{msg}"), Instant::now());
    let wants_more = |done: u64| {
        bar.set_position(progress::position(done, args.cases, started, Some(time)));
        bar.set_message(counted(done, "input"));
        args.cases.map_or(started.elapsed() < time, |cases| done < cases)
    };
    let mut checked = Checked { answered: 0, unanswered: 0 };
    let outcome = prepared.jury(&[], Patience::Short).and_then(|jury| {
        let list = FixedList::new(&jury);
        checked = pool.install(|| self_check(&list, seed, &wants_more));
        prepared.finish(&jury)
    });
    bar.finish_and_clear();

    let Checked { answered, unanswered } = checked;
    let (mut findings, mut text) = (Vec::new(), String::new());
    match &outcome {
        Err(CliError::Problem(ProblemError::Jury { cause, details })) => {
            let JuryError::Fault(fault) = cause.as_ref() else {
                return outcome.map(|()| Conclusion::Finding);
            };
            text += &format!(
                "{BAD}The {} fails{BAD:#}: {} {}.\n{details}",
                fault.role,
                printable(&fault.program),
                printable(&fault.what)
            );
            let (puzzle, kind) =
                (prepared.problem().name.as_str(), format!("{}-fault", fault.role));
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
    Ok(conclusion)
}
