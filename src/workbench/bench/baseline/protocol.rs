//! What two builds say to each other: a line of JSON for each request, and one for its reply.
//!
//! A later build must still understand an earlier one. So a field may be added only with a
//! default, and any other change needs a new [`VERSION`].

use serde::{Deserialize, Serialize};

use crate::model::Answer;
use crate::results::Machine;
use crate::workbench::bench::clock::Timing;
use crate::workbench::bench::timer::{Batch, Disqualified, Qualification};

/// The first argument that makes a binary a worker.
pub(super) const HIDDEN_COMMAND: &str = "__bench-worker";
pub(super) const VERSION: u32 = 1;
/// Begins every reply, since a solver may print lines of its own.
pub(super) const MARK: &str = "slidebench-worker ";

/// The first reply, which a worker sends unasked.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Greeting {
    pub(super) version: u32,
    pub(super) machine: Machine,
    pub(super) puzzles: Vec<PuzzleSolvers>,
}

/// Requests name a solver by its index here.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct PuzzleSolvers {
    pub(super) name: String,
    pub(super) solvers: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Request {
    /// Keep these boards for the requests that follow.
    Load {
        puzzle: String,
        cases: Vec<CaseText>,
    },
    Qualify {
        solvers: Vec<usize>,
        budget_per_cell: u64,
    },
    Time {
        solver: usize,
        batch: Batch,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Reply {
    Loaded,
    Qualified(Vec<Qualification>),
    Timed(Result<Timing, Disqualified>),
    /// With the reason.
    Refused(String),
}

/// The boards are sent and not drawn again, so that both builds surely get the same ones.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct CaseText {
    /// The board as a program would read it.
    pub(super) input: String,
    pub(super) expected: Answer,
}
