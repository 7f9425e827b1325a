//! Benchmarking: one list of workloads and one set of checks, under any [`Sampler`].
//!
//! Each workload goes through two stages. First every solver qualifies on every board, off the
//! clock: its work is counted, its answer and route are checked, and its memory is measured. Then
//! the sampler times those that passed.
//!
//! ```
//! use slidebench::catalog::{BenchRequest, Catalog};
//! use slidebench::workbench::bench::{self, Interleaved, RunLength};
//!
//! let mut request = BenchRequest::new(RunLength::Smoke);
//! (request.solvers, request.families) = (vec!["ray-bfs".into()], vec!["maze".into()]);
//! let catalog = Catalog::standard();
//! let plan = catalog.plan(&request)?;
//! let mut sampler = Interleaved::new(&plan, RunLength::Smoke);
//! let results = bench::run(&plan, &mut sampler, &false.into(), &mut |_| {})?;
//! assert_eq!(results.rows.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
pub(crate) mod baseline;
mod batch;
mod clock;
mod describe;
mod entrant;
mod error;
mod passes;
mod plan;
mod problem;
mod programs;
mod qualification;
mod race;
mod rounds;
mod rows;
mod run;
mod sampler;
mod showcase;
mod solvers;
mod timer;
mod worker;
mod workload;
mod worst;

pub use error::BenchError;
pub(crate) use plan::PuzzlePlan;
pub use plan::{Plan, RunLength};
// Another name for the same type, which programs may use.
pub use plan::RunLength as Scale;
pub(crate) use problem::{ProblemPlan, ProblemRequest};
pub(crate) use programs::ProgramTimer;
pub use race::Race;
pub(crate) use run::{Finished, run_watching_workers};
pub use run::{Progress, run};
pub use sampler::{Interleaved, Sampler};
pub(crate) use solvers::SolverTimer;
pub(crate) use timer::Timer;
pub(crate) use worker::serve_if_asked;
pub(crate) use workload::{Boards, WorkloadPlan};
