//! What comes of running a solver on a workload off the clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::results::{Counts, Status};

pub(crate) type Qualification = Result<Qualified, Disqualified>;

/// What a solver that passed did on all the boards.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Qualified {
    pub(super) work_total: Counts,
    pub(super) largest_queue: Option<u64>,
    pub(super) peak_bytes: Option<u64>,
    pub(super) startup_ns: Option<u64>,
    /// A rough time for one board, by which a sampler can size its samples.
    pub(super) pace: Duration,
}

/// Why a row has no time, and the index of the board that showed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Disqualified {
    pub(super) board: usize,
    pub(super) status: Status,
    /// A clause such as "it answered 3".
    pub(super) what: String,
}
