//! `slidebench bench`, and the same run under `cargo bench`.

mod baseline;
mod programs;
mod status;
mod words;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use clap::builder::RangedU64ValueParser;
use slidebench_bench::{
    BenchRequest, Finished, Interleaved, Plan, Profiling, Progress, RunLength, Valgrind,
};
use slidebench_model::{Budget, Setting, Size, Sweep};
use slidebench_report as report;
use slidebench_report::text::counted;
use slidebench_results::Status;
use slidebench_workbench::catalog::Puzzles;
use status::StatusLine;
use words::Words;

use crate::compare::parse_percent;
use crate::files::is_problem_file;
use crate::jury::ReferenceArgs;
use crate::maps::MapArgs;
use crate::programs::BuildArgs;
use crate::progress::{self, SecondSignal};
use crate::{CliError, Conclusion, output};

/// Where runs go that are not meant to be published. Git ignores it.
const LOCAL_REPORTS: &str = "reports/local";
const MOST_QUERIES: u64 = 1_000_000;

/// Race the solvers, and write a report with plots
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  slidebench bench\n  \
                        slidebench bench ice --family stairs --solver dijkstra --solver reverse-graph\n  \
                        slidebench bench ice --sweep rocks=1,2,5,10,20 --solver dijkstra --solver prefix-sums\n  \
                        slidebench bench --study queues\n  \
    slidebench bench ice --family random --size 200 --queries 100\n  \
    slidebench bench walk --input dao/ --solver jps --solver hierarchy\n  \
                        slidebench bench ice --solver simd --baseline main --profile\n  \
                        slidebench bench ice --family dense --solver dijkstra --solver prefix-sums --profile\n  \
                        slidebench bench walls.toml --program heap.cpp --program deque.cpp")]
pub(super) struct Args {
    /// The puzzle, or a problem file [default: all]
    #[arg(id = "puzzle", value_name = "PUZZLE")]
    words: Vec<PathBuf>,
    /// A solver to enter; can be repeated, even with one name [default: every right solver]
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// A family to run; can be repeated [default: all]
    #[arg(long = "family", value_name = "NAME")]
    families: Vec<String>,
    /// N or WxH; can be repeated [default: five sizes, from 20 to 500]
    #[arg(long = "size", value_name = "SIZE")]
    sizes: Vec<Size>,
    /// A value for a parameter; can be repeated. Only the families that have it are run
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<Setting>,
    /// Values to run a parameter at, to find where one solver overtakes another; can be given twice.
    /// Unless named, the family is the first that has the parameter, and the size is the judge's
    #[arg(long = "sweep", value_name = "NAME=V1,V2,...")]
    sweeps: Vec<Sweep>,
    /// Run only this study, or all; can be repeated. `slidebench list` names them
    #[arg(long = "study", value_name = "NAME")]
    #[arg(conflicts_with_all = ["solvers", "families", "settings", "sweeps", "inputs", "programs", "commands", "baseline"])]
    studies: Vec<String>,
    /// Have the solvers prepare each map, and then time this many queries on it, by default at the
    /// judge's size. Of a scenario, keep at most this many
    #[arg(long, value_name = "N", conflicts_with_all = ["studies", "programs", "commands"])]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_QUERIES))]
    queries: Option<usize>,
    /// Board files, scenarios, or folders of them; can be repeated. Given alone, no family is run
    #[arg(long = "input", value_name = "FILE")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
    /// A source file to race as a whole process, against the others and `slidebench solve`; can be
    /// repeated. Solvers are then run only if named, and as processes too
    #[arg(long = "program", value_name = "SOURCE")]
    programs: Vec<PathBuf>,
    /// Any other program to race in that way, as a command that no shell sees; can be repeated
    #[arg(long = "command", value_name = "CMD")]
    commands: Vec<String>,
    /// A GPPC entry to race beside the solvers of walk, on its own clock; can be repeated
    #[arg(long = "gppc", value_name = "COMMAND")]
    #[arg(conflicts_with_all = ["studies", "programs", "commands", "baseline"])]
    entries: Vec<String>,
    #[command(flatten)]
    build: BuildArgs,
    /// Count instructions, cache misses and mispredicted branches under valgrind as well, by default
    /// at the judge's size
    #[arg(long)]
    profile: bool,
    /// Race each solver against itself in this other binary or git revision, by default at the
    /// judge's size, and exit 1 on a regression
    #[arg(long, value_name = "BINARY|REVISION", conflicts_with_all = ["programs", "commands"])]
    baseline: Option<PathBuf>,
    /// By how much a time may differ from the baseline's, on top of the noise [default: 1.5, or 25
    /// with --profile, which holds instructions to 1]
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, requires = "baseline")]
    tolerance: Option<f64>,
    /// Exit 3 if nothing regressed, but a slowdown of this size might not have shown on some row
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent, requires = "baseline")]
    sensitivity: Option<f64>,
    /// Do as `cargo bench` does: take more rounds, run the studies, and hunt for each solver's worst board
    #[arg(long)]
    full: bool,
    /// Picks the boards, and the ends of a .map file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The steps for each cell at which a solver is stopped
    #[arg(long, value_name = "STEPS", default_value_t = Budget::USUAL_PER_CELL)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    budget: u64,
    /// Where to write the results and the report
    #[arg(long, value_name = "DIR", default_value = LOCAL_REPORTS)]
    out: PathBuf,
    /// Print the results file instead of tables
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reference: ReferenceArgs,
}

impl Args {
    fn length(&self) -> RunLength {
        if self.full { RunLength::Full } else { RunLength::Quick }
    }

    pub(crate) fn problem_file(&self) -> Option<&str> {
        self.words.iter().find(|word| is_problem_file(word))?.to_str()
    }

    fn conclude(&self, finished: &Finished) -> Result<Conclusion, CliError> {
        let results = &finished.results;
        let printed = if self.json { results.to_json() } else { report::summary(results) };
        conclude(finished, output::plain(&printed), &self.out)
    }

    /// A plan that is profiled if that was asked for.
    fn profiled<'a>(&self, mut plan: Plan<'a>) -> Result<Plan<'a>, CliError> {
        let valgrind = self.profile.then(Valgrind::find).transpose()?;
        // Only the whole run hunts, and valgrind would take hours for all its rows.
        plan.profiling =
            valgrind.map(|valgrind| Profiling { valgrind, is_only_headline: plan.hunts });
        Ok(plan)
    }

    fn has_programs(&self) -> bool {
        !self.programs.is_empty() || !self.commands.is_empty()
    }
}

pub(super) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let words = Words::of(catalog, &args.words, &args.inputs)?;
    let request = request(catalog, words, args)?;
    let puzzles = catalog.puzzles(request.puzzle.as_deref())?;
    args.reference.check(puzzles[0])?;
    // With nothing else to race, the reference's own times are what is asked for.
    let is_idle = !args.has_programs() && args.studies.is_empty() && args.baseline.is_none();
    let reference = args.reference.source(puzzles[0]).filter(|_| is_idle);
    if args.has_programs() || reference.is_some() {
        let sources = reference.map_or(args.programs.clone(), |source| vec![source.to_owned()]);
        return programs::race(catalog, &request, &sources, args);
    }
    if !args.entries.is_empty() {
        return programs::race_entries(catalog, &request, args);
    }
    let plan = args.profiled(request.plan(catalog)?)?;
    let _lock = report::reserve_folder(&args.out)?;
    if let Some(other) = &args.baseline {
        return baseline::race(plan, other, args);
    }
    let stop = progress::stop_flag(SecondSignal::EndsAtOnce);
    args.conclude(&measure(&plan, &mut Interleaved::new(&plan, request.scale), &stop)?)
}

fn request(catalog: &Puzzles, words: Words, args: &Args) -> Result<BenchRequest, CliError> {
    let is_whole = args.full
        && args.families.is_empty()
        && args.sizes.is_empty()
        && args.inputs.is_empty()
        && args.settings.is_empty()
        && args.sweeps.is_empty()
        && args.studies.is_empty()
        && args.queries.is_none()
        && args.entries.is_empty();
    let is_against_others = args.baseline.is_some() || args.has_programs();
    let mut request = BenchRequest::new(args.length());
    (request.solvers, request.families) = (args.solvers.clone(), args.families.clone());
    (request.settings, request.sweeps) = (args.settings.clone(), args.sweeps.clone());
    (request.sizes, request.seed, request.budget_per_cell) =
        (args.sizes.clone(), args.seed, args.budget);
    request.hunts = is_whole;
    request.has_studies = is_whole && args.solvers.is_empty() && !is_against_others;
    request.only_studies = args.studies.clone();
    request.queries =
        args.queries.or((!args.entries.is_empty()).then_some(BenchRequest::USUAL_QUERIES));
    let loader = args.map.loader(catalog, words.puzzle.as_deref(), args.seed);
    request.given = loader.given(&words.inputs, args.queries.unwrap_or(usize::MAX))?;
    request.is_at_judges_size = (is_against_others || args.profile) && !args.full;
    request.puzzle = words.puzzle;
    Ok(request)
}

fn warn_of_debug_build(plan: &Plan<'_>) {
    if plan.build.profile == "debug" {
        output::warning("this is a debug build, whose times say little; build with --release");
    }
}

pub(super) fn run_with(
    plan: &Plan<'_>,
    sampler: &mut Interleaved,
    out: &Path,
) -> Result<Conclusion, CliError> {
    let _lock = report::reserve_folder(out)?;
    let finished = measure(plan, sampler, &progress::stop_flag(SecondSignal::EndsAtOnce))?;
    let out = if finished.results.complete { out } else { Path::new(LOCAL_REPORTS) };
    conclude(&finished, output::plain(&report::summary(&finished.results)), out)
}

fn measure(
    plan: &Plan<'_>,
    sampler: &mut Interleaved,
    stop: &AtomicBool,
) -> Result<Finished, CliError> {
    warn_of_debug_build(plan);
    let mut status = StatusLine::new();
    let mut show = |progress: Progress<'_>| status.show(progress);
    let finished = slidebench_bench::run_watching_workers(plan, sampler, stop, &mut show)?;
    drop(status);
    warn_of_doubts(&finished);
    Ok(finished)
}

/// Warns of whatever makes a run's times less sure.
fn warn_of_doubts(Finished { results, worker_failure, .. }: &Finished) {
    if let Some(failure) = worker_failure {
        output::warning(&format!(
            "a fresh process for timing failed, so some workloads were timed in this one, and \
             their intervals may be too narrow: {failure}"
        ));
    }
    let without_board = results.all_rows().filter(|row| row.status == Status::NoBoard);
    let mut notes: Vec<&str> = without_board.filter_map(|row| row.note.as_deref()).collect();
    notes.dedup();
    notes.iter().for_each(|note| output::warning(&format!("left out, since {note}")));
    if results.was_busy() {
        output::warning(
            "other programs often had the core, which blurs the times; run it again when they are done",
        );
    }
}

/// Saves a run that has been `shown`. Printing comes first, so that a folder that has become
/// unwritable does not lose the run, and a failure to print is returned only after saving.
fn conclude(
    Finished { results, profiles, .. }: &Finished,
    shown: Result<(), CliError>,
    out: &Path,
) -> Result<Conclusion, CliError> {
    let count = results.all_rows().count();
    if !results.complete {
        let rows = counted(count as u64, "row");
        output::warning(&format!("interrupted, with the samples so far of {rows}"));
    }
    if count == 0 {
        output::note("nothing was measured, so nothing was written");
    } else {
        let dir = report::save(results, out)?;
        if dir != out {
            let kept =
                if results.complete { "a file that is no report's" } else { "a complete run" };
            output::warning(&format!(
                "{} holds {kept}, which is kept; this run is in {}",
                out.display(),
                dir.display()
            ));
        }
        if let Some(files) = report::save_profiles(&profiles.files, &dir)? {
            output::note(&format!("the files for KCachegrind are in {}", files.display()));
        }
        output::note(&format!("the report is {}", dir.join(report::PAGE_NAME).display()));
    }
    shown?;
    let has_finding = results.all_rows().any(|row| results.is_finding(row))
        || results.worst_cases.iter().any(|worst| worst.failure.is_some());
    let unprofiled = profiles.failures.first().map(|(row, why)| {
        let rows = counted(profiles.failures.len() as u64, "row");
        format!("there is no profile of {rows}; on {row}, {why}")
    });
    Ok(Conclusion::of(has_finding, !results.complete).unless(unprofiled))
}
