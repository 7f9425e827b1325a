//! `slidebench hunt`.

mod document;
mod files;
mod text;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use document::document;
use slidebench_judge::hunt::{self, Cost, Options, Target, Until};
use slidebench_judge::jury::Patience;
use slidebench_judge::runner::ProgramRunner;
use slidebench_model::Size;
use slidebench_report::plot::Aim;
use slidebench_report::text::{counted, joined};
use slidebench_results::atomic;
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::{Puzzles, find_solvers};
use text::{Hunted, describe};

use crate::files::findings;
use crate::jobs::{Jobs, MOST_CASES, seed_or_fresh};
use crate::jury::{Prepared, ReferenceArgs};
use crate::programs::{BuildArgs, LimitArgs};
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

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
    pub(crate) puzzle: String,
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

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let puzzle = catalog.puzzle(&args.puzzle)?;
    CliError::need_solvers(
        puzzle,
        &[
            ("--solver", args.solver.is_some()),
            ("--known", args.known),
            ("--pattern", args.pattern),
        ],
    )?;
    let size = args.size.unwrap_or(puzzle.largest());
    hunt::check_size(puzzle, size, args.solver.is_none())?;
    let find =
        |name: &Option<String>| name.as_ref().map(|name| one_solver(puzzle, name)).transpose();
    let (solver, against) = (find(&args.solver)?, find(&args.against)?);
    let aim = match (solver, against) {
        (None, _) => Aim::CpuTime,
        (_, None) => Aim::Steps,
        _ => Aim::Ratio,
    };
    files::check(puzzle, args.out.as_deref(), aim, &args.input_files(puzzle))?;

    let stop = progress::stop_flag(if solver.is_some() {
        SecondSignal::EndsAtOnce
    } else {
        SecondSignal::IsIgnored
    });
    let prepared = args.reference.prepare(puzzle, Path::new(findings::DEFAULT_DIR), &stop)?;
    let hunted =
        |name, claim| Hunted { puzzle, name, against: args.against.as_deref(), claim, aim };
    if let Some(index) = solver {
        let info = puzzle.solver(index).info();
        let target = Target::Solver { index, against };
        return args.hunt(
            &hunted(info.name, Some(info.complexity)),
            target,
            size,
            &prepared,
            &stop,
        );
    }
    let jury = prepared.jury(&[], Patience::Short)?;
    let builder = args.build.builder(&jury, args.limits.rules(puzzle), &stop);
    let Some(programs) = builder.all(args.program.as_slice(), args.command.as_slice())? else {
        return Ok(Conclusion::Finding);
    };
    prepared.finish(&jury)?;
    let (program, jury) = (&programs[0], prepared.jury(&[&programs[0]], Patience::Short)?);
    prepared.warn_of_unchecked_promise();
    let target = Target::Program(ProgramRunner { program, stop: &stop }, &jury);
    args.hunt(&hunted(&program.name, None), target, size, &prepared, &stop)
}

impl Args {
    /// The files of the program and of the puzzle, which the board must not replace.
    fn input_files(&self, puzzle: &Puzzle) -> Vec<PathBuf> {
        let words =
            self.command.iter().flat_map(|line| shell_words::split(line).unwrap_or_default());
        let of_puzzle =
            puzzle.problem.file.as_deref().into_iter().chain(self.reference.source(puzzle));
        self.program
            .iter()
            .cloned()
            .chain(of_puzzle.map(Path::to_owned))
            .chain(words.map(PathBuf::from))
            .collect()
    }

    /// Runs the search, and prints and saves the board that it finds.
    fn hunt(
        &self,
        hunted: &Hunted<'_>,
        target: Target<'_>,
        size: Size,
        prepared: &Prepared<'_>,
        stop: &AtomicBool,
    ) -> Result<Conclusion, CliError> {
        let pool = self.jobs.pool()?;
        let (seed, time) = (seed_or_fresh(self.seed, "hunting"), self.time.unwrap_or(DEFAULT_TIME));
        let (bar, started) = (progress::bar(progress::STEPS, "{wide_msg}"), Instant::now());
        let on_progress = |cases: u64, worst: Option<&Cost>| {
            let worst = worst.map(|cost| format!("; the worst takes {}", hunted.cost(cost)));
            bar.set_position(progress::position(cases, self.cases, started, Some(time)));
            bar.set_message(counted(cases, "board") + &worst.unwrap_or_default());
        };
        let until = self.cases.map_or(Until::Time(time), Until::Cases);
        let (budget_per_cell, uses_known, on_progress) = (self.budget, self.known, &on_progress);
        let options =
            Options { target, size, seed, until, budget_per_cell, uses_known, stop, on_progress };
        let worst = pool.install(|| hunt::hunt(hunted.puzzle, &options));
        bar.finish_and_clear();
        if let Target::Program(_, jury) = target {
            prepared.finish(jury)?;
        }
        let worst = worst?;

        let was_interrupted = stop.load(Ordering::Relaxed);
        let conclusion = Conclusion::of(worst.cost.fault.is_some(), was_interrupted);
        if self.pattern
            && let Some(line) = worst.pattern_line()
        {
            output::plain(&line)?;
            output::note(&format!("it takes {}", hunted.cost(&worst.cost)));
            return Ok(conclusion);
        }
        let out = if was_interrupted {
            self.out.as_deref().map(files::when_interrupted)
        } else {
            self.out.clone()
        };
        let files = files::files(&worst, hunted, out.as_deref())?;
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
        output::note(&format!("wrote {}", joined(&names)));
        Ok(conclusion)
    }
}

fn one_solver(puzzle: &Puzzle, name: &str) -> Result<usize, CliError> {
    match find_solvers(&[puzzle], &[name.to_owned()])?.concat()[..] {
        [index] => Ok(index),
        _ => Err(CliError::HuntsOne),
    }
}
