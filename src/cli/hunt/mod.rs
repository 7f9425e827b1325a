//! `slidebench hunt`.

mod files;
mod present;

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::jobs::{Jobs, MOST_CASES, seed_or_fresh};
use super::programs::{BuildArgs, LimitArgs};
use super::progress::{self, SecondSignal};
use super::{CliError, Conclusion, output};
use crate::catalog::{Catalog, find_solvers};
use crate::model::Size;
use crate::report::plot::Aim;
use crate::report::text::{self, counted};
use crate::results::atomic;
use crate::workbench::ProgramRunner;
use crate::workbench::Puzzle;
use crate::workbench::hunt::{self, Cost, Options, Target, Until};
use present::{Subject, describe, document};

const DEFAULT_TIME: Duration = Duration::from_secs(20);

/// Search for the board that costs a solver or a program the most
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true))]
#[command(
    after_help = "Examples:\n  slidebench hunt ice --solver dijkstra --size 500 --out worst.in\n  \
    slidebench hunt ice --solver dial --against dijkstra --size 100 --time 5s\n  \
    slidebench hunt laser --program mine.py --size 100"
)]
pub(super) struct Args {
    /// The puzzle
    puzzle: String,
    /// The solver or specimen to hunt, by its counted work
    #[arg(long, value_name = "NAME", group = "target")]
    solver: Option<String>,
    /// Look for the most work relative to this solver's
    #[arg(long, value_name = "NAME", conflicts_with_all = ["program", "command"])]
    against: Option<String>,
    /// A source file to hunt, by its CPU time
    #[arg(long, value_name = "SOURCE", group = "target")]
    program: Option<PathBuf>,
    /// Any other program to hunt, as a command that no shell sees
    #[arg(long, value_name = "CMD", group = "target")]
    command: Option<String>,
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// N or WxH [default: the judge's size]
    #[arg(long)]
    size: Option<Size>,
    /// How long to go on [default: 20s]
    #[arg(long, value_parser = progress::parse_time, conflicts_with = "cases")]
    time: Option<Duration>,
    /// How many boards to try. Most are small ones, where a try is cheap
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_CASES))]
    cases: Option<u64>,
    /// Repeats a hunt [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from the worst boards that are known as well, as the report's hunts do
    #[arg(long)]
    known: bool,
    /// Print the board's pattern alone, as a line for generators/known-worst/
    #[arg(long, hide = true, conflicts_with_all = ["json", "out"])]
    pattern: bool,
    /// The steps for each cell at which a solver is stopped, and the hunt has won
    #[arg(long, value_name = "STEPS", default_value_t = hunt::BUDGET_PER_CELL)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    budget: u64,
    #[command(flatten)]
    jobs: Jobs,
    /// Where to write the board. Its pictures go beside it [default: in findings/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    let size = args.size.unwrap_or(puzzle.spec.judge.largest);
    hunt::check_size(&puzzle.spec, size, args.solver.is_none())?;
    let find =
        |name: &Option<String>| name.as_ref().map(|name| one_solver(puzzle, name)).transpose();
    let (solver, against) = (find(&args.solver)?, find(&args.against)?);
    let pool = args.jobs.pool()?;
    let aim = match (solver, against) {
        (None, _) => Aim::CpuTime,
        (_, None) => Aim::Steps,
        _ => Aim::Ratio,
    };
    let words = args.command.iter().flat_map(|line| shell_words::split(line).unwrap_or_default());
    let inputs: Vec<PathBuf> =
        args.program.iter().cloned().chain(words.map(PathBuf::from)).collect();
    files::check(&puzzle.spec, args.out.as_deref(), aim, &inputs)?;
    let stop = progress::stop_flag(if solver.is_some() {
        SecondSignal::EndsAtOnce
    } else {
        SecondSignal::IsIgnored
    });
    let builder = args.build.builder(puzzle, args.limits.rules(puzzle), &stop);
    let Some(programs) = builder.all(args.program.as_slice(), args.command.as_slice())? else {
        return Ok(Conclusion::Finding);
    };
    let (target, subject) = match solver {
        Some(index) => {
            let info = puzzle.solvers()[index];
            let subject = Subject {
                name: info.name,
                against: args.against.as_deref(),
                claim: Some(info.complexity),
                aim,
            };
            (Target::Solver { index, against }, subject)
        }
        None => (
            Target::Program(ProgramRunner { program: &programs[0], stop: &stop }),
            Subject { name: &programs[0].name, against: None, claim: None, aim },
        ),
    };

    let (seed, time) = (seed_or_fresh(args.seed, "hunting"), args.time.unwrap_or(DEFAULT_TIME));
    let (bar, started) = (progress::bar(progress::STEPS, "{wide_msg}"), Instant::now());
    let on_progress = |cases: u64, worst: Option<&Cost>| {
        let worst = worst.map(|cost| format!("; the worst takes {}", subject.cost(cost)));
        bar.set_position(progress::position(cases, args.cases, started, Some(time)));
        bar.set_message(counted(cases, "board") + &worst.unwrap_or_default());
    };
    let until = args.cases.map_or(Until::Time(time), Until::Cases);
    let options = Options {
        target,
        size,
        seed,
        until,
        budget_per_cell: args.budget,
        uses_known: args.known,
        stop: &stop,
        on_progress: &on_progress,
    };
    let worst = pool.install(|| hunt::hunt(puzzle, &options));
    bar.finish_and_clear();
    let worst = worst?;

    let was_interrupted = stop.load(Ordering::Relaxed);
    if args.pattern {
        output::plain(&worst.pattern.to_line())?;
        output::note(&format!("it takes {}", subject.cost(&worst.cost)));
        return Ok(Conclusion::of(worst.cost.fault.is_some(), was_interrupted));
    }
    let out = if was_interrupted {
        args.out.as_deref().map(files::when_interrupted)
    } else {
        args.out.clone()
    };
    let files = files::files(puzzle.spec, &worst, &subject, out.as_deref())?;
    let written = atomic::replace_all(&files);
    let names =
        files.iter().filter(|_| written.is_ok()).map(|file| file.path.display().to_string());
    let names: Vec<String> = names.collect();
    if args.json {
        output::json(&document(&puzzle.spec, &worst, &subject, seed, names.clone()))?;
    } else {
        output::styled(&describe(&worst, &subject, &options))?;
    }
    written?;
    output::note(&format!("wrote {}", text::joined(&names)));
    Ok(Conclusion::of(worst.cost.fault.is_some(), was_interrupted))
}

fn one_solver(puzzle: &Puzzle, name: &str) -> Result<usize, CliError> {
    match find_solvers(&[puzzle], &[name.to_owned()])?.concat()[..] {
        [index] => Ok(index),
        _ => Err(CliError::HuntsOne),
    }
}
