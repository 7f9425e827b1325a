//! Racing this build's solvers against the same solvers in another binary.
//!
//! Each solver gets a twin in the other build. The two take turns on one core, each in a worker.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::entrant::Entrant;
use super::error::BenchError;
use super::goal::Goal;
use super::plan::Plan;
use super::run::{Finished, Progress, Run};
use super::worker::process::{Worker, WorkerError};
use slidebench_results::Baseline;
use slidebench_results::compare::{self, PairedTest};

const TIME_FOR_A_WORKLOAD: Duration = Duration::from_secs(8);

/// The other build, and how strictly this one is held against it.
pub struct Options<'a> {
    pub binary: &'a Path,
    /// The path or the revision, as the user gave it.
    pub name: &'a str,
    pub tolerance_basis_points: u32,
    pub stop: &'a AtomicBool,
}

/// Runs a plan with both builds. The other one's rows have [`Baseline::SUFFIX`] in their names.
pub fn run(
    mut plan: Plan<'_>,
    &Options { binary, name, tolerance_basis_points, stop }: &Options<'_>,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Finished, BenchError> {
    let (worker, mut missing) = (Worker::start(binary)?, Vec::new());
    for part in &mut plan.puzzles {
        let puzzle = part.timer.puzzle();
        for own in std::mem::take(&mut part.entrants) {
            if worker.index_of(puzzle, own.solver).is_err() {
                missing.push(format!("{}/{}", puzzle.spec.name, own.name));
                continue;
            }
            let name = own.name.clone() + Baseline::SUFFIX;
            let twin = Entrant { name, in_baseline: true, ..own };
            part.entrants.extend([own, twin]);
        }
    }
    let pairs = plan.row_names().len() / 2;
    if pairs == 0 {
        let reason = format!("it has none of the solvers {}", missing.join(", "));
        return Err(WorkerError::Refused { binary: binary.to_owned(), reason }.into());
    }
    let mut baseline = Baseline {
        binary: name.to_owned(),
        machine: worker.machine().clone(),
        tolerance_basis_points,
        missing,
        regressions: Vec::new(),
    };
    plan.hunts = false;
    let goal = Goal::Regressions(PairedTest::new(baseline.tolerance(), pairs));
    let time = TIME_FOR_A_WORKLOAD * plan.workloads().count() as u32;
    let mut finished =
        Run { plan: &plan, time, goal, baseline: Some(binary), stop }.finish(on_progress)?;
    let regressions = compare::with_baseline(&finished.results, &baseline).regressions;
    baseline.regressions = regressions.iter().map(|change| change.row.name()).collect();
    baseline.regressions.dedup();
    finished.results.baseline = Some(baseline);
    Ok(finished)
}
