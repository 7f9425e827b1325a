//! What comes of running a solver on a workload off the clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use slidebench_results::{Counts, Status};

pub type Qualification = Result<Qualified, Disqualified>;

/// What a solver that passed did on all the boards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Qualified {
    pub work_total: Counts,
    pub largest_queue: Option<u64>,
    pub peak_bytes: Option<u64>,
    pub startup_ns: Option<u64>,
    /// A rough time for one board, by which a sampler can size its samples.
    pub pace: Duration,
}

/// Why a row has no time, and the index of the board that showed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disqualified {
    pub board: usize,
    pub status: Status,
    /// A clause such as "it answered 3".
    pub what: String,
}
