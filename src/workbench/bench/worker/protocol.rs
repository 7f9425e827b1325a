//! What is said to a worker: a line of JSON for each request, and one for its reply.
//!
//! A later build must still understand an earlier one. So a field may be added only with a
//! default, and any other change needs a new [`VERSION`].

use serde::{Deserialize, Serialize};

use crate::model::{Answer, Spec};
use crate::results::Machine;
use crate::workbench::bench::batch::Batch;
use crate::workbench::bench::clock::Timing;
use crate::workbench::bench::qualification::{Disqualified, Qualification};
use crate::workbench::case::Case;

/// The first argument that makes a binary a worker.
pub(crate) const HIDDEN_COMMAND: &str = "__bench-worker";
pub(crate) const VERSION: u32 = 1;
/// Begins every reply, since a solver may print lines of its own.
pub(crate) const MARK: &str = "slidebench-worker ";

/// A workload with more cells than this takes too long to send in every pass.
const MOST_CELLS: usize = 20_000_000;

/// The first reply, which a worker sends unasked.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Greeting {
    pub(crate) version: u32,
    pub(crate) machine: Machine,
    pub(crate) puzzles: Vec<PuzzleSolvers>,
}

/// Requests name a solver by its index here.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PuzzleSolvers {
    pub(crate) name: String,
    pub(crate) solvers: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Request {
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

impl Request {
    /// The request that gives a worker these boards in every pass, unless they are too large for that.
    pub(crate) fn load_if_small(spec: &Spec, cases: &[Case]) -> Option<Self> {
        let cells: usize = cases.iter().map(|case| case.size().cells()).sum();
        (cells <= MOST_CELLS).then(|| Self::load(spec, cases))
    }

    pub(crate) fn load(spec: &Spec, cases: &[Case]) -> Self {
        let text =
            |case: &Case| CaseText { input: case.to_board().text(spec), expected: case.expected };
        Self::Load { puzzle: spec.name.to_owned(), cases: cases.iter().map(text).collect() }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reply {
    Loaded,
    Qualified(Vec<Qualification>),
    Timed(Result<Timing, Disqualified>),
    /// With the reason.
    Refused(String),
}

/// The boards are sent and not drawn again, so that both builds surely get the same ones.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CaseText {
    /// The board as a program would read it.
    pub(crate) input: String,
    pub(crate) expected: Answer,
}
