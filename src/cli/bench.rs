//! `slidebench bench`, and the same run under `cargo bench`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::input::MapArgs;
use super::programs::BuildArgs;
use super::progress::{STEPS, SecondSignal};
use super::{CliError, Verdict, input, output, progress};
use crate::catalog::{BenchRequest, Catalog};
use crate::model::Size;
use crate::program::{Limits, MIB, Program, ProgramError};
use crate::report::text::{counted, printable};
use crate::report::{self, terminal};
use crate::results::{Machine, Results};
use crate::workbench::bench::{self, Interleaved, Plan, Progress, Sampler, Scale};

/// Where runs go that are not meant to be published. Git ignores it.
const LOCAL_REPORTS: &str = "reports/local";
/// Without a bar, a line tells the progress this often.
const NOTE_EVERY: Duration = Duration::from_secs(15);

/// Race the solvers, and write a report with plots
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench bench\n  \
                        slidebench bench ice --family stairs --solver dijkstra --solver reverse-graph")]
pub(super) struct Args {
    /// The puzzle [default: all]
    puzzle: Option<String>,
    /// A solver to enter; can be repeated, even with one name [default: every right solver]
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// A family to run; can be repeated [default: all]
    #[arg(long = "family", value_name = "NAME")]
    families: Vec<String>,
    /// N or WxH; can be repeated [default: five sizes, which reach past the judge's]
    #[arg(long = "size", value_name = "SIZE")]
    sizes: Vec<Size>,
    /// A board file to run; can be repeated. Given alone, no family is run
    #[arg(long = "input", value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
    /// A source file to race as a whole process, against the others and `slidebench solve`; can be
    /// repeated. Solvers are then run only if named
    #[arg(long = "program", value_name = "SOURCE")]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    build: BuildArgs,
    /// Use every size of `cargo bench`, take more samples, and hunt for each solver's worst board
    #[arg(long)]
    full: bool,
    /// The seed of each workload's first board, and of the ends of a .map file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The steps for each cell at which a solver is stopped
    #[arg(long, value_name = "STEPS", default_value_t = Plan::BUDGET_PER_CELL)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    budget: u64,
    /// Where to write the results and the report
    #[arg(long, value_name = "DIR", default_value = LOCAL_REPORTS)]
    out: PathBuf,
    /// Print the results file instead of tables
    #[arg(long)]
    json: bool,
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Verdict, CliError> {
    let scale = if args.full { Scale::Full } else { Scale::Quick };
    let request = BenchRequest {
        scale,
        puzzle: args.puzzle.clone(),
        solvers: args.solvers.clone(),
        families: args.families.clone(),
        sizes: args.sizes.clone(),
        seed: args.seed,
        budget_per_cell: args.budget,
        hunts: args.full
            && args.families.is_empty()
            && args.sizes.is_empty()
            && args.inputs.is_empty(),
        given: input::load_given(
            catalog,
            &args.inputs,
            args.puzzle.as_deref(),
            args.map.ends(args.seed),
        )?,
    };
    // Declared before the plan, which borrows it.
    let programs: Vec<Program>;
    let mut plan = catalog.plan(&request)?;
    report::check_folder(&args.out)?;
    let stop = progress::stop_flag(if args.programs.is_empty() {
        SecondSignal::EndsAtOnce
    } else {
        SecondSignal::IsIgnored
    });
    if !args.programs.is_empty() {
        let roster = catalog.puzzle(args.puzzle.as_deref().ok_or(CliError::ProgramsNeedPuzzle)?)?;
        let judge = roster.spec().judge;
        // A race should show how slow a program is, where a judge would only say that it is.
        let limits =
            Limits { time: 10 * judge.time_limit, memory_bytes: judge.memory_limit_mib * MIB };
        let Some(built) = rivals(args, limits, &stop)? else { return Ok(Verdict::Finding) };
        programs = built;
        plan = plan.with_programs(roster, &request, &programs, limits)?;
    }
    let results =
        measure(&plan, &mut Interleaved::new(&plan, scale), &stop, io::stderr().is_terminal())?;
    let printed = if args.json { results.to_json() } else { terminal::summary(&results) };
    conclude(&results, &printed, &args.out)
}

/// `slidebench solve` and the user's programs, or `None` if one of those does not build.
fn rivals(
    args: &Args,
    limits: Limits,
    stop: &AtomicBool,
) -> Result<Option<Vec<Program>>, CliError> {
    let Some(mut programs) = args.build.build_all(&args.programs, limits, stop)? else {
        return Ok(None);
    };
    let own = std::env::current_exe().map_err(ProgramError::from)?;
    programs.insert(0, Program::from_words("slidebench solve", vec![own.into(), "solve".into()])?);
    Ok(Some(programs))
}

pub(super) fn run_with(
    plan: &Plan<'_>,
    sampler: &mut dyn Sampler,
    out: &Path,
) -> Result<Verdict, CliError> {
    report::check_folder(out)?;
    // The sampler may print as it goes, which would tear a bar.
    let results = measure(plan, sampler, &progress::stop_flag(SecondSignal::EndsAtOnce), false)?;
    let out = if results.complete { out } else { Path::new(LOCAL_REPORTS) };
    conclude(&results, &terminal::summary(&results), out)
}

fn measure(
    plan: &Plan<'_>,
    sampler: &mut dyn Sampler,
    stop: &AtomicBool,
    has_bar: bool,
) -> Result<Results, CliError> {
    if Machine::here().is_debug() {
        output::warning("this is a debug build, whose times say little; build with --release");
    }
    let bar = has_bar.then(|| progress::bar(STEPS, "{wide_msg}"));
    let (started, mut last_note) = (Instant::now(), Instant::now());
    let mut on_progress = |Progress { workload, share_done }: Progress<'_>| {
        let seconds_left = started.elapsed().as_secs_f64() * (1.0 - share_done) / share_done;
        let left = match Duration::try_from_secs_f64(seconds_left.ceil()) {
            Ok(left) if share_done > 0.02 => {
                format!("about {} left, ", humantime::format_duration(left))
            }
            _ => String::new(),
        };
        if let Some(bar) = &bar {
            bar.set_position((share_done * STEPS as f64) as u64);
            bar.set_message(format!("{left}now {}", printable(workload)));
        } else if last_note.elapsed() >= NOTE_EVERY {
            output::note(&format!("{:.0}% done, {left}now {workload}", 100.0 * share_done));
            last_note = Instant::now();
        }
    };
    let results = bench::run(plan, sampler, stop, &mut on_progress);
    bar.inspect(|bar| bar.finish_and_clear());
    Ok(results?)
}

/// Prints first, so that a folder that has become unwritable does not lose the run.
fn conclude(results: &Results, printed: &str, out: &Path) -> Result<Verdict, CliError> {
    let shown = output::plain(printed);
    if !results.complete {
        let rows = counted(results.rows.len() as u64, "finished row");
        output::warning(&format!("interrupted, with {rows}"));
    }
    if results.rows.is_empty() {
        output::note("nothing was measured, so nothing was written");
    } else {
        report::save(results, out)?;
        output::note(&format!("the report is {}", out.join(report::PAGE_NAME).display()));
    }
    let busy = results.rows.iter().filter(|row| row.waited_percent > Some(10)).count();
    if 10 * busy > results.rows.len() {
        output::warning(
            "other programs often had the core, so times are too high; run it again when they are done",
        );
    }
    shown?;
    let has_finding = results.rows.iter().any(|row| row.status.is_finding())
        || results.worst_cases.iter().any(|worst| worst.failure.is_some());
    Ok(Verdict::of(has_finding, !results.complete))
}
