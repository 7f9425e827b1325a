//! Benchmarking: one list of workloads and one set of checks.
//!
//! Each workload goes through two stages. First every solver qualifies on a few boards, off the
//! clock: its work is counted, its answer and route are checked, and its memory is measured. Then
//! those that passed are timed in rounds, each on fresh boards.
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

pub mod baseline;
mod builds;
mod describe;
mod entrant;
mod error;
mod goal;
mod gppc;
mod machine;
mod plan;
mod profile;
mod program_plan;
mod programs;
mod qualification;
mod queries;
mod query_set;
mod race;
mod request;
pub mod revision;
mod rows;
mod run;
mod schedule;
mod showcase;
mod solvers;
mod timer;
mod worker;
mod workload;
mod worst;

pub use error::BenchError;
pub use plan::{Plan, RunLength};
pub use profile::{ProfileError, Profiles, Profiling, Valgrind};
pub use program_plan::{Gaps, ProgramsError};
pub use race::Race;
pub use request::{BenchRequest, GivenBoards};
pub use run::{Finished, Progress, each_race, run, run_watching_workers};
pub use schedule::Interleaved;
pub use worker::serve_if_asked;
