//! The untimed runs of a solver on a workload: its checks, its counts and its memory.

use std::time::{Duration, Instant};

use crate::model::{Budget, Puzzle, Work};
use crate::results::Status;
use crate::workbench::case::Case;
use crate::workbench::heap::with_peak_bytes;
use crate::workbench::verify::{check_metered, check_plain};
use crate::workbench::{Contestant, Failure, FailureKind};

/// What a solver that passed did on all the boards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Qualified {
    /// The sums of the counts, and the largest queue of any board.
    pub(super) work: Work,
    pub(super) peak_bytes: Option<u64>,
    /// A rough time for one board, by which a sampler can size its samples.
    pub(super) pace: Duration,
}

/// Why a row has no time, and the index of the board that showed it.
#[derive(Clone, Debug)]
pub(super) struct Disqualified {
    pub(super) board: usize,
    pub(super) status: Status,
    /// A clause such as "it answered 3".
    pub(super) what: String,
}

impl Disqualified {
    pub(super) fn by(failure: &Failure, board: usize) -> Self {
        let status = match failure.kind() {
            FailureKind::OverBudget => Status::OverBudget,
            FailureKind::BadRoute => Status::BadRoute,
            FailureKind::Panic => Status::Panic,
            FailureKind::WrongAnswer | FailureKind::ProbeMismatch | FailureKind::Asymmetry => {
                Status::WrongAnswer
            }
        };
        Self { board, status, what: failure.to_string() }
    }
}

pub(super) fn qualify<P: Puzzle>(
    solver: &dyn Contestant<P>,
    boards: &[Case<P>],
    budget: Budget,
) -> Result<Qualified, Disqualified> {
    let mut all = Qualified::default();
    for (index, Case { board, expected }) in boards.iter().enumerate() {
        let disqualified = |failure: Failure| Disqualified::by(&failure, index);
        let work = check_metered(solver, board, *expected, budget).map_err(disqualified)?.work();
        // Memory is that of the build that is timed, which keeps no trail for the route.
        let started = Instant::now();
        let (verdict, peak_bytes) = with_peak_bytes(|| check_plain(solver, board, *expected));
        all.pace += started.elapsed();
        verdict.map_err(disqualified)?;
        all.peak_bytes = all.peak_bytes.max(peak_bytes);
        all.work.scanned += work.scanned;
        all.work.expanded += work.expanded;
        all.work.pushed += work.pushed;
        all.work.largest_queue = all.work.largest_queue.max(work.largest_queue);
    }
    all.pace /= boards.len() as u32;
    Ok(all)
}
