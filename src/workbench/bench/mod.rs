//! Benchmarking: one list of workloads and one set of checks, under any [`Sampler`].
//!
//! Each workload goes through two stages. First every solver qualifies on every board, off the
//! clock: its work is counted, its answer and route are checked, and its memory is measured. Then
//! the sampler times those that passed.
//!
//! ```
//! use slidebench::catalog::{BenchRequest, Catalog};
//! use slidebench::workbench::bench::{self, Interleaved, Scale};
//!
//! let mut request = BenchRequest::new(Scale::Smoke);
//! (request.solvers, request.families) = (vec!["ray-bfs".into()], vec!["maze".into()]);
//! let catalog = Catalog::standard();
//! let plan = catalog.plan(&request)?;
//! let mut sampler = Interleaved::new(&plan, Scale::Smoke);
//! let results = bench::run(&plan, &mut sampler, &false.into(), &mut |_| {})?;
//! assert_eq!(results.rows.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod division;
mod field;
mod interleave;
mod noise;
mod plan;
mod programs;
mod qualify;
mod race;
mod rows;
mod solvers;
mod worst;

use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use division::Division;
pub use interleave::Interleaved;
pub(crate) use plan::{Boards, WorkloadPlan};
pub use plan::{Plan, Scale};
pub use race::{Race, Sampler};

use super::heap::settle_allocator;
use crate::model::{GenerateError, Illegal};
use crate::results::{Machine, Results, Row, WorstCase};

/// A hunt's share of the running time, in the unit of a workload's weight.
const HUNT_WEIGHT: f64 = 8.0;

/// Why a run could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BenchError {
    /// A family gave no board.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// A workload for outside programs has a board that no judge would send.
    #[error("{workload}: programs get legal boards only, but {cause}")]
    Illegal {
        /// The workload's name.
        workload: String,
        /// What is wrong with the board.
        cause: Illegal,
    },
    /// An outside program could not be started.
    #[error(transparent)]
    Program(Box<dyn std::error::Error + Send + Sync>),
}

/// Where a run stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The workload that starts now, as `puzzle/workload/size`.
    pub workload: &'a str,
    /// A guess at the share of the run that is done, from 0 to 1.
    pub share_done: f64,
}

/// Runs a plan. Setting `stop` ends the run early, with the workloads that are finished.
pub fn run(
    plan: &Plan<'_>,
    sampler: &mut dyn Sampler,
    stop: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Results, BenchError> {
    settle_allocator();
    let divisions = plan.divisions.iter().filter(|_| plan.hunts);
    let hunts: Vec<_> = divisions
        .flat_map(|division| division.entrants.iter().map(move |one| (division, one)))
        .collect();
    let total_weight = plan.workloads().map(|(_, workload)| workload.weight()).sum::<f64>()
        + HUNT_WEIGHT * hunts.len() as f64;
    let mut done_weight = 0.0;
    let mut rows: Vec<Row> = Vec::new();
    let mut complete = true;
    for (division, workload) in plan.workloads() {
        let name = division.name_of(workload);
        on_progress(Progress { workload: &name, share_done: done_weight / total_weight });
        let finished = division.run(workload, plan, &rows, sampler, stop)?;
        if stop.load(Ordering::Relaxed) {
            complete = false;
            break;
        }
        rows.extend(finished);
        done_weight += workload.weight();
    }
    let mut worst_cases: Vec<WorstCase> = Vec::new();
    for (division, entrant) in hunts {
        if !complete {
            break;
        }
        let name = format!("{}/hunt/{}", division.puzzle, entrant.name);
        on_progress(Progress { workload: &name, share_done: done_weight / total_weight });
        let worst = division.field.worst_case(entrant, plan.seed, stop);
        complete = !stop.load(Ordering::Relaxed);
        worst_cases.extend(worst.filter(|_| complete));
        done_weight += HUNT_WEIGHT;
    }
    Ok(Results {
        format: Results::FORMAT,
        machine: Machine::here(),
        sampler: sampler.sampling(),
        seed: plan.seed,
        budget_per_cell: plan.budget_per_cell,
        complete,
        puzzles: describe::merged(
            plan.divisions.iter().filter_map(|division| division.describe(&rows)),
        ),
        rows,
        worst_cases,
    })
}
