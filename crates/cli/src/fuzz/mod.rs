//! `slidebench fuzz`.

mod finding;
mod jury;
mod shard_file;
mod shards;
pub(super) mod summary;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use clap::builder::RangedU64ValueParser;

use super::jobs::{Jobs, MOST_CASES, seed_or_fresh};
use super::jury::ReferenceArgs;
use super::maps::MapArgs;
use super::{CliError, Conclusion, output, progress};
use crate::files::LoadError;
use shard_file::{BoardSet, ShardFile};
pub(crate) use shards::{MergeError, Shards};
use slidebench_model::{Grid, Setting};
use slidebench_report::text::{counted, grouped_digits};
use slidebench_results::atomic;
use slidebench_workbench::catalog::Puzzles;
use slidebench_workbench::fuzz::{self, Campaign, Limit, Outcome, Shard};
use summary::Summary;

const DEFAULT_CASES: u64 = 100_000;
/// Each pair of a scenario becomes a board of its own, and all are held at once. For walking, each is
/// also prepared anew.
const MOST_SCENARIO_CELLS: usize = 300_000_000;
const MOST_PREPARED_CELLS: usize = 5_000_000;

/// Check the solvers against each other and the oracle, on many boards
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench fuzz --time 10s\n  \
                        slidebench fuzz laser --solver one-count-per-cell\n  slidebench fuzz laser --exhaustive 9\n  \
    slidebench fuzz ice --set max-cost=1 --set holes=0\n  \
    slidebench fuzz --seed 7 --cases 20000 --shard 1/4 --out shard-1")]
pub(super) struct Args {
    /// The puzzle, or a problem file, whose reference and checker are then tried for 10 s [default: all]
    pub(crate) puzzle: Option<String>,
    /// A solver or specimen to check; can be repeated [default: every right solver]
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// How many boards to try, of all puzzles together [default: 100000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_CASES))]
    cases: Option<u64>,
    /// How long to go on, such as 500ms, 10s or 2m
    #[arg(long, value_parser = progress::parse_time, conflicts_with = "cases")]
    time: Option<Duration>,
    /// Try every board of up to this many cells; for ice, with the costs 0, 1 and 9
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["cases", "time"])]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(2..=64))]
    exhaustive: Option<usize>,
    /// Draw only from the families that have this parameter, with this value; can be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", conflicts_with_all = ["exhaustive", "inputs"])]
    settings: Vec<Setting>,
    /// Try only part I of N of the boards, for `slidebench merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "time")]
    shard: Option<Shard>,
    /// Try this board, or this folder of boards, instead of drawing any; can be repeated
    #[arg(long = "input", value_name = "FILE", conflicts_with_all = ["cases", "time", "seed", "exhaustive", "shard"])]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
    /// Repeats a run [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
    /// Where to save the findings
    #[arg(long, value_name = "DIR", default_value = crate::files::findings::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let puzzles = catalog.puzzles(args.puzzle.as_deref())?;
    if let [puzzle] = puzzles[..]
        && puzzle.contestants.is_empty()
    {
        return jury::run(puzzle, args);
    }
    args.reference.check(puzzles[0])?;
    let campaigns =
        catalog.campaigns_with(args.puzzle.as_deref(), &args.solvers, &args.settings)?;
    let pool = args.jobs.pool()?;
    let stop = progress::stop_flag(progress::SecondSignal::EndsAtOnce);
    let mut summary = Summary { seed: None, scope: String::new(), out: &args.out, json: args.json };
    if !args.inputs.is_empty() {
        let boards = given_boards(catalog, &campaigns, args)?;
        let outcome = pool.install(|| fuzz::recheck(&campaigns, &boards));
        summary.print_and_save(catalog, &outcome)?;
        return Ok(Conclusion::of(!outcome.findings.is_empty(), false));
    }

    let (limit, shard) = (limit(args, &campaigns)?, args.shard.unwrap_or(Shard::WHOLE));
    if args.shard.is_some() {
        atomic::check_writable(&args.out)?;
    }
    let seed = if args.exhaustive.is_some() { 0 } else { seed_or_fresh(args.seed, "fuzzing") };
    let share =
        limit.cases(&campaigns).map(|cases| shard.of(cases)).map(|cases| cases.end - cases.start);
    let outcome = with_bar(share, args.time, |on_progress| {
        pool.install(|| fuzz::run_shard(&campaigns, seed, limit, shard, &stop, on_progress))
    });
    let was_interrupted = stop.load(Ordering::Relaxed);
    let mut settings = args.settings.clone();
    settings.sort();
    settings.dedup();
    let boards = match limit {
        Limit::Exhaustive(cells) => BoardSet::Exhaustive { cells },
        Limit::Cases(cases) if args.shard.is_some() => BoardSet::Drawn { seed, cases, settings },
        _ => BoardSet::Drawn { seed, cases: outcome.cases(), settings },
    };
    summary.seed = summary::seed_of(&boards);
    summary.scope = match args.shard {
        _ if was_interrupted && (args.shard.is_some() || args.exhaustive.is_some()) => {
            "The run was interrupted.".to_owned()
        }
        Some(shard) => {
            format!("That is shard {shard}; `slidebench merge` joins the shards' folders.")
        }
        None => summary::scope_of(&boards, &campaigns),
    };
    let printed = summary.print_and_save(catalog, &outcome);
    let seconds = outcome.elapsed.as_secs_f64();
    output::note(&format!(
        "{seconds:.1} s on {}, {} boards a second",
        counted(pool.current_num_threads() as u64, "thread"),
        grouped_digits((outcome.cases() as f64 / seconds) as u64)
    ));
    let has_findings = !outcome.findings.is_empty();
    // A shard that was cut short writes no file, and so counts as missing.
    if args.shard.is_some() && !was_interrupted {
        ShardFile::new(&campaigns, boards, shard, &outcome).save(&args.out)?;
    }
    // One shard may well have no board of some puzzle.
    let missing = if args.shard.is_some() { Vec::new() } else { summary::untried(&outcome) };
    printed.map(|()| Conclusion::of(has_findings, was_interrupted).unless(missing))
}

fn limit(args: &Args, campaigns: &[Campaign<'_>]) -> Result<Limit, CliError> {
    match (args.exhaustive, args.time) {
        (Some(cells), _) => match Limit::Exhaustive(cells).cases(campaigns) {
            Some(..=MOST_CASES) => Ok(Limit::Exhaustive(cells)),
            _ => Err(CliError::TooManyBoards { cells, limit: MOST_CASES }),
        },
        (_, Some(time)) => Ok(Limit::Time(time)),
        _ if args.shard.is_some() && args.seed.is_none() => Err(CliError::ShardNeedsSeed),
        _ => Ok(Limit::Cases(args.cases.unwrap_or(DEFAULT_CASES))),
    }
}

/// Runs a function that reports batches of cases, with a bar that follows them.
fn with_bar(
    cases: Option<u64>,
    time: Option<Duration>,
    run: impl FnOnce(&(dyn Fn(u64) + Sync)) -> Outcome,
) -> Outcome {
    let bar = progress::bar(progress::STEPS, "{msg}, {eta} left");
    let (started, so_far) = (Instant::now(), AtomicU64::new(0));
    let outcome = run(&|batch| {
        let done = so_far.fetch_add(batch, Ordering::Relaxed) + batch;
        bar.set_position(progress::position(done, cases, started, time));
        bar.set_message(counted(done, "board"));
    });
    bar.finish_and_clear();
    outcome
}

/// The boards of `--input`, sorted by campaign.
fn given_boards(
    catalog: &Puzzles,
    campaigns: &[Campaign<'_>],
    args: &Args,
) -> Result<Vec<Vec<Grid>>, CliError> {
    let mut boards: Vec<Vec<Grid>> = vec![Vec::new(); campaigns.len()];
    for given in
        args.map.loader(catalog, args.puzzle.as_deref(), 0).given(&args.inputs, usize::MAX)?
    {
        let campaign = campaigns.iter().position(|campaign| campaign.puzzle() == given.puzzle);
        let campaign = campaign.ok_or_else(|| CliError::NoSolverFor {
            file: given.name.clone(),
            puzzle: given.puzzle,
        })?;
        let puzzle = campaigns[campaign].puzzle;
        let limit =
            if puzzle.spec.has_listed_lengths { MOST_PREPARED_CELLS } else { MOST_SCENARIO_CELLS };
        if given.board.size().cells().saturating_mul(given.asked.len()) > limit {
            return Err(LoadError::LargeScenario { file: given.name, limit }.into());
        }
        boards[campaign]
            .extend(given.boards(puzzle, usize::MAX).iter().map(|board| board.to_grid()));
    }
    Ok(boards)
}
