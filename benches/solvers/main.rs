//! `cargo bench`: criterion measures a few solvers, and then interleaved rounds make the report.

mod baselines;
mod invocation;
mod sampler;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use criterion::Criterion;
use invocation::{Breadth, Invocation, Purpose};
use sampler::{CriterionSampler, split};
use slidebench::catalog::{BenchRequest, Catalog};
use slidebench::model::{BoardType, Size};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::laser::Laser;
use slidebench::puzzles::walk::Walk;
use slidebench::results::{Row, Status};
use slidebench::workbench::CountingAllocator;
use slidebench::workbench::bench::{self, Interleaved, Plan, RunLength};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The sides in the benchmarks' names. Saved baselines depend on these.
const SIDES: [usize; 7] = [20, 50, 100, 200, 500, 1000, 2000];
/// What criterion times when nothing else is asked for.
const HEADLINE: [&str; 6] = [
    "ice/random/500x500/bfs",
    "ice/random/500x500/dijkstra",
    "ice/random/500x500/reverse-graph",
    "ice/random/500x500/simd",
    "ice/random/500x500/dijkstra-buckets",
    "laser/random/100x100/bitboard",
];

fn main() -> ExitCode {
    let catalog = Catalog::standard();
    if let Some(code) = slidebench::cli::serve_if_asked(&catalog) {
        return code;
    }
    // A filter may select hundreds of benchmarks, so each must be short. Criterion's own plots and its
    // default resampling would add seconds to every one. It exits here on bad arguments.
    let mut criterion = Criterion::default()
        .without_plots()
        .nresamples(2000)
        .sample_size(sampler::SAMPLE_SIZE)
        .warm_up_time(sampler::WARM_UP_TIME)
        .measurement_time(sampler::MEASUREMENT_TIME)
        .configure_from_args();
    let mut invocation = Invocation::of(&std::env::args().skip(1).collect::<Vec<String>>());
    // `cargo criterion` passes the same arguments as a plain `cargo bench`.
    if std::env::var_os("CARGO_CRITERION_PORT").is_some()
        && matches!(invocation.purpose, Purpose::Publish | Purpose::Explore)
    {
        invocation.purpose = Purpose::Inspect;
    }
    let purpose = invocation.purpose;
    let is_offered = |name: &str| match invocation.breadth {
        Breadth::Headline => HEADLINE.contains(&name),
        Breadth::JudgesSize => is_at_judges_size(name),
        Breadth::EverySize => true,
    };
    let selected = plan_of(&catalog, |name| invocation.selects(name) && is_offered(name));
    let mut names = selected.row_names();
    if purpose == Purpose::List {
        for name in &names {
            criterion
                .bench_function(name, |_| unreachable!("criterion runs nothing when it lists"));
        }
        return ExitCode::SUCCESS;
    }
    if purpose == Purpose::Explore && names.iter().any(|name| name.contains("/2000x2000/")) {
        eprintln!(
            "the filter selects {} benchmarks, and at 2000x2000 some take minutes; one with a size, \
             such as 'laser/.*/100x100', is quicker\n",
            names.len()
        );
    }
    let named = [(&invocation.loaded, true), (&invocation.baseline, false)];
    for (baseline, is_loaded) in named.into_iter().filter(|_| purpose != Purpose::Test) {
        let Some(baseline) = baseline else { continue };
        match baselines::saved(&criterion_home(), baseline, &names) {
            Err(message) => {
                eprintln!("{message}");
                return ExitCode::from(2);
            }
            Ok(saved) if saved.len() == names.len() => {}
            Ok(saved) => {
                let (lacking, all) = (names.len() - saved.len(), names.len());
                eprintln!(
                    "the baseline {baseline} lacks {lacking} of the {all} benchmarks, which are not compared\n"
                );
                if is_loaded {
                    names = saved;
                } else {
                    criterion = criterion.retain_baseline(baseline.clone(), false);
                }
            }
        }
    }
    let code =
        run_criterion(&catalog, &names, CriterionSampler::new(criterion, invocation), purpose);
    match purpose {
        Purpose::Publish => {
            let mut request = BenchRequest::new(RunLength::Full);
            (request.hunts, request.has_studies) = (true, true);
            let plan = catalog.plan(&request).expect("a request without names is valid");
            report(&plan, RunLength::Full, "reports", code)
        }
        Purpose::Explore if !names.is_empty() => {
            report(&selected, RunLength::Quick, "reports/local", code)
        }
        _ => code,
    }
}

/// Where criterion keeps its baselines.
fn criterion_home() -> PathBuf {
    let usual = || Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
    std::env::var_os("CRITERION_HOME").map_or_else(usual, PathBuf::from)
}

/// The plan of those benchmarks whose names pass a test.
fn plan_of(catalog: &Catalog, keep: impl Fn(&str) -> bool) -> Plan<'_> {
    let mut request = BenchRequest::new(RunLength::Full);
    request.sizes = SIDES.map(Size::square).into();
    let mut plan = catalog.plan(&request).expect("every family has these sizes");
    plan.retain(keep);
    plan
}

fn is_at_judges_size(name: &str) -> bool {
    [Ice::SPEC, Laser::SPEC, Walk::SPEC].iter().any(|spec| {
        name.starts_with(&format!("{}/", spec.name))
            && split(name).0.ends_with(&format!("/{}", spec.judge.largest))
    })
}

/// Runs the benchmarks and writes no report. A wrong answer still fails.
fn run_criterion(
    catalog: &Catalog,
    names: &[String],
    mut sampler: CriterionSampler,
    purpose: Purpose,
) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for names in names.chunk_by(|a, b| split(a).0 == split(b).0) {
        let plan = plan_of(catalog, |name| names.iter().any(|wanted| wanted == name));
        let rows = bench::each_race(&plan, &mut |race| sampler.sample(race));
        for (name, row) in names.iter().zip(rows.expect("the families draw boards")) {
            let Row { status, note, .. } = row;
            if status.is_finding() {
                code = ExitCode::FAILURE;
            } else if status == Status::OverBudget && purpose == Purpose::Test {
                // It has run as far as its budget, which is all that it should. Criterion is told
                // so that it reports every test that it lists.
                sampler.sample_one(name, Duration::ZERO, |_, _| Duration::ZERO);
            }
            note.inspect(|note| eprintln!("{name} is not timed: {note}\n"));
        }
    }
    code
}

/// `so_far` is how criterion's part came out.
fn report(plan: &Plan<'_>, length: RunLength, out: &str, so_far: ExitCode) -> ExitCode {
    eprintln!("now the solvers race in rounds, for the report in {out}");
    match slidebench::cli::bench_with(plan, &mut Interleaved::new(plan, length), Path::new(out)) {
        ExitCode::SUCCESS => so_far,
        code => code,
    }
}
