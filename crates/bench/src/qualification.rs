//! What comes of running a solver on a workload off the clock.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use slidebench_model::{Info, Work};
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
    /// For queries: a rough time to prepare their map, and the size of what that leaves.
    #[serde(default)]
    pub preparing: Duration,
    #[serde(default)]
    pub index_bytes: Option<u64>,
}

impl Qualified {
    /// With the counts that a solver lets be seen, of its work on each board.
    pub(crate) fn of_work(info: Info, works: &[Work]) -> Self {
        let total = |count: fn(&Work) -> u64| works.iter().map(count).sum::<u64>();
        let work_total = Counts {
            scanned: Some(total(|work| work.scanned)),
            expanded: info.counts_expansions.then(|| total(|work| work.expanded)),
            pushed: info.counts_queue.then(|| total(|work| work.pushed)),
        };
        let largest_queue =
            works.iter().map(|work| work.largest_queue).max().filter(|_| info.counts_queue);
        Self { work_total, largest_queue, ..Self::default() }
    }
}

/// Why a row has no time, and the index of the board that showed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disqualified {
    pub board: usize,
    pub status: Status,
    /// A clause such as "it answered 3".
    pub what: String,
}
