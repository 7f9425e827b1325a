//! `slidebench hunt`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::jobs::{Jobs, MOST_CASES, seed_or_fresh};
use super::output::{self, BAD, BOLD};
use super::programs::{BuildArgs, LimitArgs};
use super::progress::{self, SecondSignal};
use super::{CliError, Verdict, saved};
use crate::catalog::{AnyRoster, Catalog, find_solvers};
use crate::model::{Answer, Complexity, Size};
use crate::program::Program;
use crate::report::picture::{self, Panel, Scene};
use crate::report::plot::{self, Aim};
use crate::report::text::{self, counted, grouped_digits, printable, three_digits};
use crate::results::atomic::{self, NewFile};
use crate::workbench::Lane;
use crate::workbench::hunt::{self, Catch, Options, Quarry, Toll, Until, Yardstick};

const DEFAULT_TIME: Duration = Duration::from_secs(20);
/// Where the files go unless `--out` says. `judge` tries the boards there first.
const DEFAULT_DIR: &str = "findings";

/// Search for the board that costs a solver or a program the most
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("quarry").required(true))]
#[command(
    after_help = "Examples:\n  slidebench hunt ice --solver dijkstra --size 500 --out worst.in\n  \
    slidebench hunt ice --solver dial --against dijkstra --size 100 --time 5s\n  \
    slidebench hunt laser --program mine.py --size 100"
)]
pub(super) struct Args {
    /// The puzzle
    puzzle: String,
    /// The solver or specimen to hunt, by its counted work
    #[arg(long, value_name = "NAME", group = "quarry")]
    solver: Option<String>,
    /// Look for the most work relative to this solver's
    #[arg(long, value_name = "NAME", conflicts_with_all = ["program", "command"])]
    against: Option<String>,
    /// A source file to hunt, by its CPU time
    #[arg(long, value_name = "SOURCE", group = "quarry")]
    program: Option<PathBuf>,
    /// Any other program to hunt, as a command that no shell sees
    #[arg(long, value_name = "CMD", group = "quarry")]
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

#[derive(Serialize)]
struct Document<'a> {
    seed: u64,
    cases: u64,
    board: String,
    expected: Answer,
    /// "steps", or "cpu_ns" for a program.
    unit: &'static str,
    work: u64,
    against_work: Option<u64>,
    random_work: Option<u64>,
    hardest_family: Option<&'static str>,
    hardest_family_work: Option<u64>,
    over_budget: bool,
    growth: Option<f64>,
    failure: Option<&'a str>,
    files: Vec<String>,
}

/// Who is hunted, in words.
struct Subject<'a> {
    name: &'a str,
    against: Option<&'a str>,
    claim: Option<Complexity>,
    aim: Aim,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Verdict, CliError> {
    let roster = catalog.puzzle(&args.puzzle)?;
    let judge = roster.spec().judge;
    let (size, limits) = (args.size.unwrap_or(judge.largest), args.limits.or_those_of(judge));
    let find =
        |name: &Option<String>| name.as_ref().map(|name| one_solver(roster, name)).transpose();
    let (solver, against) = (find(&args.solver)?, find(&args.against)?);
    let pool = args.jobs.pool()?;
    atomic::check_replaceable(
        args.out.as_deref().unwrap_or(&Path::new(DEFAULT_DIR).join("hunt.in")),
    )?;
    let stop = progress::stop_flag(if solver.is_some() {
        SecondSignal::EndsAtOnce
    } else {
        SecondSignal::IsIgnored
    });
    let Some(mut programs) = args.build.build_all(args.program.as_slice(), limits, &stop)? else {
        return Ok(Verdict::Finding);
    };
    programs.extend(args.command.as_deref().map(Program::from_command).transpose()?);
    let (quarry, subject) = match solver {
        Some(index) => {
            let (info, aim) =
                (roster.solvers()[index], if against.is_some() { Aim::Ratio } else { Aim::Steps });
            let subject = Subject {
                name: info.name,
                against: args.against.as_deref(),
                claim: Some(info.complexity),
                aim,
            };
            (Quarry::Solver { index, against }, subject)
        }
        None => (
            Quarry::Program(Lane { program: &programs[0], limits, stop: &stop }),
            Subject { name: &programs[0].name, against: None, claim: None, aim: Aim::CpuTime },
        ),
    };

    let (seed, time) = (seed_or_fresh(args.seed, "hunting"), args.time.unwrap_or(DEFAULT_TIME));
    let (bar, started) = (progress::bar(progress::STEPS, "{wide_msg}"), Instant::now());
    let on_progress = |cases: u64, worst: Option<&Toll>| {
        let worst = worst.map(|toll| format!("; the worst takes {}", subject.toll(toll)));
        bar.set_position(progress::position(cases, args.cases, started, Some(time)));
        bar.set_message(counted(cases, "board") + &worst.unwrap_or_default());
    };
    let until = args.cases.map_or(Until::Time(time), Until::Cases);
    let options = Options {
        quarry,
        size,
        seed,
        until,
        budget_per_cell: args.budget,
        stop: &stop,
        on_progress: &on_progress,
    };
    let catch = pool.install(|| roster.hunt(&options));
    bar.finish_and_clear();
    let catch = catch?;

    let files = files(roster, &catch, &subject, args.out.as_deref())?;
    let names: Vec<String> = files.iter().map(|file| file.path.display().to_string()).collect();
    // Print first: if the files cannot be written, the result is still on the screen.
    if args.json {
        output::json(&document(&catch, &subject, seed, names.clone()))?;
    } else {
        output::styled(&describe(&catch, &subject, seed))?;
    }
    atomic::replace_all(&files)?;
    output::note(&format!("wrote {}", text::joined(&names)));
    Ok(Verdict::of(catch.toll.fault.is_some(), stop.load(Ordering::Relaxed)))
}

fn one_solver(roster: &dyn AnyRoster, name: &str) -> Result<usize, CliError> {
    match find_solvers(&[roster], &[name.to_owned()])?.concat()[..] {
        [index] => Ok(index),
        _ => Err(CliError::HuntsOne),
    }
}

impl Subject<'_> {
    fn toll(&self, toll: &Toll) -> String {
        let steps = grouped_digits(toll.work);
        let cost = match (self.aim, self.against) {
            (Aim::CpuTime, _) => format!("{} of CPU", text::time(toll.work as f64)),
            (_, Some(other)) => {
                format!("{steps} steps, {} those of {other}", text::times(toll.value()))
            }
            _ => format!("{steps} steps"),
        };
        match (toll.is_over_budget, self.aim) {
            (false, _) => cost,
            (true, Aim::CpuTime) => cost + ", and is over its limit of time or memory",
            (true, _) => cost + ", and is stopped over budget",
        }
    }
}

/// The board, its answer if it is named as a test, and the two pictures.
fn files(
    roster: &dyn AnyRoster,
    catch: &Catch,
    subject: &Subject<'_>,
    out: Option<&Path>,
) -> Result<Vec<NewFile>, CliError> {
    let (spec, board) = (roster.spec(), catch.board.to_string());
    let who = if subject.aim == Aim::CpuTime { "program" } else { subject.name };
    let path = out.map_or_else(
        || saved::path(Path::new(DEFAULT_DIR), &[spec.name, "hunt", who], &board),
        Path::to_owned,
    );
    let title = format!("{}: the hunt at {}", subject.name, catch.board.size());
    let panels = vec![Panel {
        title: subject.name.to_owned(),
        caption: subject.toll(&catch.toll),
        heat: catch.heat.as_deref(),
        route: catch.route.as_ref(),
    }];
    let hottest = picture::hottest(&catch.board, &panels);
    let scene = Scene {
        title: format!("{}, {}: the worst board found", spec.title, catch.board.size()),
        spec,
        grid: &catch.board,
        panels,
        hottest,
    };
    let mut files: Vec<NewFile> = saved::files(&path, &board, catch.expected).into();
    files.truncate(if path.extension().is_some_and(|end| end == "in") { 2 } else { 1 });
    let picture = if catch.heat.is_some() { "heat.svg" } else { "board.svg" };
    files.push(NewFile::new(path.with_extension(picture), picture::svg(&scene)?));
    files.push(NewFile::new(
        path.with_extension("progress.svg"),
        plot::progress(catch, subject.aim, &title)?,
    ));
    Ok(files)
}

fn document<'a>(
    catch: &'a Catch,
    subject: &Subject<'_>,
    seed: u64,
    files: Vec<String>,
) -> Document<'a> {
    Document {
        seed,
        cases: catch.cases,
        board: catch.board.to_string(),
        expected: catch.expected,
        unit: if subject.aim == Aim::CpuTime { "cpu_ns" } else { "steps" },
        work: catch.toll.work,
        against_work: catch.toll.against_work,
        random_work: catch.random.as_ref().map(|random| random.toll.work),
        hardest_family: catch.hardest.as_ref().map(|hardest| hardest.family),
        hardest_family_work: catch.hardest.as_ref().map(|hardest| hardest.toll.work),
        over_budget: catch.toll.is_over_budget,
        growth: catch.growth.map(|growth| (growth * 100.0).round() / 100.0),
        failure: catch.toll.fault.as_deref(),
        files,
    }
}

fn describe(catch: &Catch, subject: &Subject<'_>, seed: u64) -> String {
    let mut text = format!(
        "{BOLD}{}{BOLD:#}: the worst {} board found takes {}.\n",
        printable(subject.name),
        catch.board.size(),
        subject.toll(&catch.toll)
    );
    let mut yardsticks: Vec<&Yardstick> = catch.random.iter().chain(&catch.hardest).collect();
    yardsticks.dedup_by_key(|one| one.family);
    for (Yardstick { family, toll }, which) in
        yardsticks.into_iter().zip(["", ", the hardest family"])
    {
        text += &format!("  On {family}{which}, it takes {}.", subject.toll(toll));
        if !toll.is_over_budget && !catch.toll.is_over_budget && toll.value() > 0.0 {
            text += &format!(
                " The board found is {} that.",
                text::times(catch.toll.value() / toll.value())
            );
        }
        text.push('\n');
    }
    if let (Some(growth), Some(claim)) = (catch.growth, subject.claim) {
        let verdict = if claim.is_broken_by(growth) {
            format!("{BAD}breaks{BAD:#}")
        } else {
            "is within".to_owned()
        };
        text += &format!(
            "  The worst work grows as cells^{}, which {verdict} its claim of {claim}.\n",
            three_digits(growth)
        );
    }
    if let Some(fault) = &catch.toll.fault {
        text += &format!(
            "  {BAD}It is wrong on this board{BAD:#}: the answer is {}, and {}.\n",
            catch.expected,
            printable(fault)
        );
    }
    let repeat = match subject.aim {
        Aim::CpuTime => format!("The seed was {seed}, but times do not repeat exactly."),
        _ => format!("To repeat the hunt, use --seed {seed} --cases {}.", catch.cases),
    };
    text + &format!("Tried {}. {repeat}\n", counted(catch.cases, "board"))
}
