//! What is said to a worker: a line of JSON for each request, and one for its reply.
//!
//! A later build must still understand an earlier one. So a field may be added only with a
//! default, and any other change needs a new [`VERSION`].

use serde::{Deserialize, Serialize};

use crate::qualification::{Disqualified, Qualification};
use slidebench_model::{Answer, Spec};
use slidebench_results::Machine;
use slidebench_workbench::Case;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::queries::Asked;
use slidebench_workbench::timing::Batch;

/// The first argument that makes a binary a worker.
pub const HIDDEN_COMMAND: &str = "__bench-worker";
pub(crate) const VERSION: u32 = 1;
/// Begins every reply, since a solver may print lines of its own.
pub const MARK: &str = "slidebench-worker ";

/// The first reply, which a worker sends unasked.
#[derive(Debug, Serialize, Deserialize)]
pub struct Greeting {
    pub version: u32,
    pub machine: Machine,
    pub puzzles: Vec<PuzzleSolvers>,
    #[serde(default)]
    pub takes_queries: bool,
}

/// Requests name a solver by its index here.
#[derive(Debug, Serialize, Deserialize)]
pub struct PuzzleSolvers {
    pub name: String,
    pub solvers: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Keep these boards for the requests that follow.
    Load {
        puzzle: String,
        cases: Vec<CaseText>,
    },
    /// The same for queries on one map. It is sent only to a worker that takes them.
    LoadQueries {
        puzzle: String,
        map: String,
        asked: Vec<Asked>,
    },
    Qualify {
        solvers: Vec<usize>,
        budget_per_cell: u64,
    },
    Time {
        solver: usize,
        batch: Batch,
        /// Whether to solve on a new thread. glibc gives that a heap of its own, so the allocator's
        /// instructions do not depend on what the process has done before.
        #[serde(default)]
        on_new_thread: bool,
    },
}

impl Request {
    pub fn load(spec: &Spec, cases: &[Case]) -> Self {
        let text =
            |case: &Case| CaseText { input: case.to_grid().to_string(), expected: case.expected };
        Self::Load { puzzle: spec.name.to_owned(), cases: cases.iter().map(text).collect() }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Loaded,
    Qualified(Vec<Qualification>),
    Timed(Result<Timing, Disqualified>),
    /// With the reason.
    Refused(String),
}

/// The boards are sent and not drawn again, so that both builds surely get the same ones.
#[derive(Debug, Serialize, Deserialize)]
pub struct CaseText {
    /// The board as a program would read it.
    pub input: String,
    pub expected: Answer,
}
