//! `cargo bench`: the workloads and checks of `slidebench bench`, timed by criterion.

mod invocation;
mod sampler;

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use criterion::Criterion;
use invocation::{Invocation, Purpose};
use sampler::CriterionSampler;
use slidebench::catalog::{BenchRequest, Catalog};
use slidebench::workbench::CountingAllocator;
use slidebench::workbench::bench::{self, Plan, Scale};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn main() -> ExitCode {
    // There are some 700 benchmarks, so each must be short. Criterion's own plots and its default
    // resampling would add seconds to every one. It checks the arguments first, and exits on bad ones.
    let mut criterion = Criterion::default()
        .without_plots()
        .nresamples(2000)
        .sample_size(sampler::SAMPLE_SIZE)
        .warm_up_time(Duration::from_millis(10))
        .measurement_time(Duration::from_millis(60))
        .configure_from_args();
    let invocation = Invocation::of(&std::env::args().skip(1).collect::<Vec<String>>());
    let scale = if invocation.purpose == Purpose::Test { Scale::Smoke } else { Scale::Full };
    let catalog = Catalog::standard();
    let mut request = BenchRequest::new(scale);
    request.hunts = invocation.purpose == Purpose::Publish;
    let plan = catalog.plan(&request).expect("a request without names is valid");

    let purpose = invocation.purpose;
    if purpose == Purpose::List {
        for name in plan.row_names() {
            criterion
                .bench_function(&name, |_| unreachable!("criterion runs nothing when it lists"));
        }
        return ExitCode::SUCCESS;
    }
    let mut sampler = CriterionSampler::new(criterion, invocation);
    match purpose {
        Purpose::Publish => slidebench::cli::bench_with(&plan, &mut sampler, Path::new("reports")),
        Purpose::Explore => {
            slidebench::cli::bench_with(&plan, &mut sampler, Path::new("reports/local"))
        }
        Purpose::List | Purpose::Test | Purpose::Inspect => check_only(&plan, &mut sampler),
    }
}

/// Runs the plan and writes nothing. A wrong answer still fails.
fn check_only(plan: &Plan<'_>, sampler: &mut CriterionSampler) -> ExitCode {
    let results = bench::run(plan, sampler, &AtomicBool::new(false), &mut |_| {});
    let mut code = ExitCode::SUCCESS;
    for row in results.expect("the families draw boards").rows {
        if row.status.is_finding() {
            eprintln!(
                "{}/{}/{}: {}",
                row.puzzle,
                row.workload,
                row.solver,
                row.note.unwrap_or_default()
            );
            code = ExitCode::FAILURE;
        }
    }
    code
}
