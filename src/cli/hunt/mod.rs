//! `slidebench hunt`.

mod document;
mod problem;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::jobs::{Jobs, MOST_CASES, seed_or_fresh};
use super::problem::ReferenceArgs;
use super::programs::{BuildArgs, LimitArgs};
use super::progress::{self, SecondSignal};
use super::{CliError, Conclusion, output};
use crate::catalog::{Catalog, find_solvers};
use crate::files;
use crate::files::problem::is_problem_file;
use crate::model::Size;
use crate::program::LimitRules;
use crate::report::hunt::{Hunted, describe};
use crate::report::plot::Aim;
use crate::report::text::{self, counted};
use crate::results::atomic;
use crate::workbench::hunt::{self, Cost, Options, Target, Until, WorstBoard};
use crate::workbench::{FileUseCheck, ProgramRunner, Puzzle};
use document::document;

const DEFAULT_TIME: Duration = Duration::from_secs(20);

/// Search for the board that costs a solver or a program the most
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true))]
#[command(
    after_help = "Examples:\n  slidebench hunt ice --solver dijkstra --size 500 --out worst.in\n  \
    slidebench hunt ice --solver dial --against dijkstra --size 100 --time 5s\n  \
    slidebench hunt laser --program mine.py --size 100\n  \
    slidebench hunt walls.toml --program mine.cpp"
)]
pub(super) struct Args {
    /// The puzzle, or a problem file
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
    #[command(flatten)]
    reference: ReferenceArgs,
}

/// Told of the boards so far, and of the worst among them.
type OnProgress<'a> = &'a (dyn Fn(u64, Option<&Cost>) + Sync);

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Conclusion, CliError> {
    if is_problem_file(&args.puzzle) {
        return problem::run(args);
    }
    let puzzle = catalog.puzzle(&args.puzzle)?;
    args.reference.check_unused()?;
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
    files::hunt::check(Some(&puzzle.spec), args.out.as_deref(), aim, &args.input_files())?;
    let stop = progress::stop_flag(if solver.is_some() {
        SecondSignal::EndsAtOnce
    } else {
        SecondSignal::IsIgnored
    });
    let rules = args.limits.rules(LimitRules::of_judge(puzzle.spec.judge));
    let builder = args.build.builder(FileUseCheck::of(puzzle), rules, &stop);
    let Some(programs) = builder.all(args.program.as_slice(), args.command.as_slice())? else {
        return Ok(Conclusion::Finding);
    };
    let (target, name, claim) = match solver {
        Some(index) => {
            let info = puzzle.solvers()[index];
            (Target::Solver { index, against }, info.name, Some(info.complexity))
        }
        None => (
            Target::Program(ProgramRunner { program: &programs[0], stop: &stop }),
            programs[0].name.as_str(),
            None,
        ),
    };
    let (spec, against) = (&puzzle.spec, args.against.as_deref());
    let hunted = Hunted {
        puzzle: spec.name,
        title: spec.title,
        spec: Some(spec),
        name,
        against,
        claim,
        aim,
    };
    args.hunt(&hunted, &stop, |seed, until, on_progress| {
        let (budget_per_cell, uses_known) = (args.budget, args.known);
        let options = Options {
            target,
            size,
            seed,
            until,
            budget_per_cell,
            uses_known,
            stop: &stop,
            on_progress,
        };
        Ok(pool.install(|| hunt::hunt(puzzle, &options))?)
    })
}

impl Args {
    /// The files that the program is made of, which its board must not replace.
    fn input_files(&self) -> Vec<PathBuf> {
        let words =
            self.command.iter().flat_map(|line| shell_words::split(line).unwrap_or_default());
        self.program.iter().cloned().chain(words.map(PathBuf::from)).collect()
    }

    /// Runs a search with a seed and an end, and prints and saves the board that it finds.
    fn hunt(
        &self,
        hunted: &Hunted<'_>,
        stop: &AtomicBool,
        search: impl FnOnce(u64, Until, OnProgress<'_>) -> Result<WorstBoard, CliError>,
    ) -> Result<Conclusion, CliError> {
        let (seed, time) = (seed_or_fresh(self.seed, "hunting"), self.time.unwrap_or(DEFAULT_TIME));
        let (bar, started) = (progress::bar(progress::STEPS, "{wide_msg}"), Instant::now());
        let on_progress = |cases: u64, worst: Option<&Cost>| {
            let worst = worst.map(|cost| format!("; the worst takes {}", hunted.cost(cost)));
            bar.set_position(progress::position(cases, self.cases, started, Some(time)));
            bar.set_message(counted(cases, "board") + &worst.unwrap_or_default());
        };
        let worst = search(seed, self.cases.map_or(Until::Time(time), Until::Cases), &on_progress);
        bar.finish_and_clear();
        let worst = worst?;

        let was_interrupted = stop.load(Ordering::Relaxed);
        let conclusion = Conclusion::of(worst.cost.fault.is_some(), was_interrupted);
        if let Some(pattern) = worst.pattern.as_ref().filter(|_| self.pattern) {
            output::plain(&pattern.to_line())?;
            output::note(&format!("it takes {}", hunted.cost(&worst.cost)));
            return Ok(conclusion);
        }
        let out = if was_interrupted {
            self.out.as_deref().map(files::hunt::when_interrupted)
        } else {
            self.out.clone()
        };
        let files = files::hunt::files(&worst, hunted, out.as_deref())?;
        let written = atomic::replace_all(&files);
        let names =
            files.iter().filter(|_| written.is_ok()).map(|file| file.path.display().to_string());
        let names: Vec<String> = names.collect();
        if self.json {
            output::json(&document(&worst, hunted, seed, names.clone()))?;
        } else {
            output::styled(&describe(&worst, hunted, seed, self.known))?;
        }
        written?;
        output::note(&format!("wrote {}", text::joined(&names)));
        Ok(conclusion)
    }
}

fn one_solver(puzzle: &Puzzle, name: &str) -> Result<usize, CliError> {
    match find_solvers(&[puzzle], &[name.to_owned()])?.concat()[..] {
        [index] => Ok(index),
        _ => Err(CliError::HuntsOne),
    }
}
