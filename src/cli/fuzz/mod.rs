//! `slidebench fuzz`.

mod findings;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use clap::builder::RangedU64ValueParser;
use serde::Serialize;

use super::output::{self, BAD, BOLD, GOOD};
use super::{CliError, Verdict, input, progress};
use crate::catalog::Catalog;
use crate::model::{Grid, Size};
use crate::report::text::{counted, grouped_digits};
use crate::workbench::fuzz::{self, Campaign, Coverage, Limit, Origin, Outcome};
use findings::Saved;

const DEFAULT_CASES: u64 = 100_000;
const MOST_CASES: u64 = 1_000_000_000_000;
const MOST_JOBS: u64 = 1024;

/// Check the solvers against each other and the oracle, on many boards
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench fuzz --time 10s\n  \
                        slidebench fuzz laser --solver one-count-per-cell")]
pub(super) struct Args {
    /// The puzzle [default: all]
    puzzle: Option<String>,
    /// A solver or specimen to check; can be repeated [default: every right solver]
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// How many boards to try, of all puzzles together [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_CASES))]
    cases: Option<u64>,
    /// How long to go on, such as 500ms, 10s or 2m
    #[arg(long, value_parser = progress::parse_time, conflicts_with = "cases")]
    time: Option<Duration>,
    /// Try this board instead of drawing any; can be repeated
    #[arg(long = "input", value_name = "FILE", conflicts_with_all = ["cases", "time", "seed"])]
    inputs: Vec<PathBuf>,
    /// Repeats a run [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_JOBS))]
    jobs: Option<usize>,
    /// Where to save the findings
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// Holds no time, so that a seed and a number of cases give the same document on every run.
#[derive(Serialize)]
struct Document<'a> {
    seed: Option<u64>,
    cases: u64,
    coverage: Vec<Covered<'a>>,
    findings: &'a [Saved],
}

#[derive(Serialize)]
struct Covered<'a> {
    puzzle: &'a str,
    solvers: &'a [&'a str],
    boards: u64,
    solvable: u64,
    largest: Option<Size>,
    families: Vec<Share>,
    others: Vec<Share>,
}

#[derive(Serialize)]
struct Share {
    name: String,
    boards: u64,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Verdict, CliError> {
    let campaigns = catalog.campaigns(args.puzzle.as_deref(), &args.solvers)?;
    let jobs =
        args.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|cause| CliError::Threads { jobs, cause })?;
    let stop = progress::stop_flag(progress::SecondSignal::EndsAtOnce);
    // Short enough to type, and exact in every JSON reader.
    let seed =
        args.inputs.is_empty().then(|| args.seed.unwrap_or_else(|| rand::random::<u32>().into()));

    let outcome = match seed {
        Some(seed) => {
            if args.seed.is_none() {
                output::note(&format!("fuzzing with --seed {seed}"));
            }
            let limit =
                args.time.map_or(Limit::Cases(args.cases.unwrap_or(DEFAULT_CASES)), Limit::Time);
            with_bar(limit, |on_progress| {
                pool.install(|| fuzz::run(&campaigns, seed, limit, &stop, on_progress))
            })
        }
        None => {
            let boards = given_boards(catalog, &campaigns, args)?;
            pool.install(|| fuzz::recheck(&campaigns, &boards))
        }
    };

    let saved: Vec<Saved> =
        outcome.findings.iter().map(|one| Saved::of(catalog, one, &args.out)).collect();
    // Print first: if the folder cannot be written, the boards are still on the screen.
    let coverage: Vec<Covered> =
        outcome.coverage.iter().filter(|one| one.boards > 0).map(covered).collect();
    if args.json {
        output::json(&Document { seed, cases: outcome.cases(), coverage, findings: &saved })?;
    } else {
        let findings: String = saved.iter().map(Saved::describe).collect();
        let coverage: String = coverage.iter().map(describe_coverage).collect();
        output::styled(&format!("{findings}{coverage}{}", summary(&outcome, seed)))?;
    }
    let seconds = outcome.elapsed.as_secs_f64();
    if seed.is_some() {
        let rate = grouped_digits((outcome.cases() as f64 / seconds) as u64);
        output::note(&format!(
            "{seconds:.1} s on {}, {rate} boards a second",
            counted(jobs as u64, "thread")
        ));
    }
    findings::save(&saved)?;
    Ok(Verdict::of(!saved.is_empty(), stop.load(Ordering::Relaxed)))
}

/// Runs a function that reports batches of cases, with a bar that follows them.
fn with_bar(limit: Limit, run: impl FnOnce(&(dyn Fn(u64) + Sync)) -> Outcome) -> Outcome {
    const STEPS: u64 = 1000;
    let bar = progress::bar(STEPS, "{msg}, {eta} left");
    let (started, cases) = (Instant::now(), AtomicU64::new(0));
    let outcome = run(&|batch| {
        let done = cases.fetch_add(batch, Ordering::Relaxed) + batch;
        let share = match limit {
            Limit::Cases(all) => done as f64 / all as f64,
            Limit::Time(time) => started.elapsed().div_duration_f64(time),
        };
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(counted(done, "board"));
    });
    bar.finish_and_clear();
    outcome
}

/// The boards of `--input`, sorted by campaign.
fn given_boards(
    catalog: &Catalog,
    campaigns: &[Campaign<'_>],
    args: &Args,
) -> Result<Vec<Vec<Grid>>, CliError> {
    let mut boards: Vec<Vec<Grid>> = vec![Vec::new(); campaigns.len()];
    for given in input::load_given(catalog, &args.inputs, args.puzzle.as_deref())? {
        let campaign = campaigns.iter().position(|campaign| campaign.puzzle() == given.puzzle);
        let campaign =
            campaign.ok_or(CliError::NoSolverFor { file: given.name, puzzle: given.puzzle })?;
        boards[campaign].push(given.grid);
    }
    Ok(boards)
}

fn covered(coverage: &Coverage) -> Covered<'_> {
    let shares = |are_families: bool| -> Vec<Share> {
        let origins = coverage.origins.iter();
        origins
            .filter(|(origin, _)| matches!(origin, Origin::Family(_)) == are_families)
            .map(|(origin, &boards)| Share { name: origin.to_string(), boards })
            .collect()
    };
    Covered {
        puzzle: coverage.puzzle,
        solvers: &coverage.solvers,
        boards: coverage.boards,
        solvable: coverage.solvable,
        largest: coverage.largest,
        families: shares(true),
        others: shares(false),
    }
}

fn describe_coverage(covered: &Covered<'_>) -> String {
    let line = |label: &str, shares: &[Share]| -> String {
        let shares: Vec<String> = shares
            .iter()
            .map(|share| format!("{} {}", share.name, grouped_digits(share.boards)))
            .collect();
        if shares.is_empty() {
            String::new()
        } else {
            format!("  {label:<9} {}\n", shares.join(", "))
        }
    };
    format!(
        "{BOLD}{}{BOLD:#}: {} up to {}, {:.0}% solvable\n  solvers   {}\n{}{}",
        covered.puzzle,
        counted(covered.boards, "board"),
        covered.largest.unwrap_or(Size::square(0)),
        100.0 * covered.solvable as f64 / covered.boards as f64,
        covered.solvers.join(", "),
        line("families", &covered.families),
        line("others", &covered.others),
    )
}

fn summary(outcome: &Outcome, seed: Option<u64>) -> String {
    let verdict = match outcome.findings.len() {
        0 => format!("{GOOD}No findings{GOOD:#}"),
        count => format!("{BAD}{}{BAD:#}", counted(count as u64, "finding")),
    };
    let cases = outcome.cases();
    let repeat = seed.map(|seed| format!(" To repeat the run, use --seed {seed} --cases {cases}."));
    format!("{verdict} in {}.{}\n", counted(cases, "board"), repeat.unwrap_or_default())
}
