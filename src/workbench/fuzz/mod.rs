//! Fuzzing: many boards, every solver against the oracle, and each failure shrunk.
//!
//! A case is a pure function of the seed and its number, and tallies merge in any order. So the
//! outcome does not depend on how the cases are spread over threads.

mod campaign;
mod tally;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

pub use super::boards::Origin;
pub use campaign::Campaign;
pub use tally::{Coverage, Finding};

use crate::model::Grid;
use tally::Tally;

/// Cases that a thread takes at a time.
const BATCH: u64 = 64;

/// When a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After this many boards, of all puzzles together.
    Cases(u64),
    /// After this long.
    Time(Duration),
}

/// What a run covered and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// One for each campaign.
    pub coverage: Vec<Coverage>,
    /// One for each solver and kind of failure.
    pub findings: Vec<Finding>,
    /// The time that the boards took, without the shrinking.
    pub elapsed: Duration,
}

impl Outcome {
    /// How many boards were tried.
    pub fn cases(&self) -> u64 {
        self.coverage.iter().map(|coverage| coverage.boards).sum()
    }
}

/// Fuzzes on the current rayon pool, dealing the cases to the campaigns in turn.
///
/// `on_progress` is told of each batch of cases. Setting `stop` ends the run early. Either way the
/// cases that ran are the first ones, so [`Limit::Cases`] with their number repeats the run.
pub fn run(
    campaigns: &[Campaign<'_>],
    seed: u64,
    limit: Limit,
    stop: &AtomicBool,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Outcome {
    let started = Instant::now();
    let (cases, time) = match limit {
        Limit::Cases(cases) => (cases, Duration::MAX),
        Limit::Time(time) => (u64::MAX, time),
    };
    let puzzles = campaigns.len() as u64;
    let may_go_on = |first: &u64| -> bool {
        puzzles > 0 && (*first == 0 || (started.elapsed() < time && !stop.load(Ordering::Relaxed)))
    };
    let try_batch = |mut tallies: Vec<Tally>, batch: Range<u64>| -> Vec<Tally> {
        for case in batch.clone() {
            let turn = (case % puzzles) as usize;
            campaigns[turn].try_case(seed, case / puzzles, &mut tallies[turn]);
        }
        on_progress(batch.end - batch.start);
        tallies
    };
    let empty = || vec![Tally::default(); campaigns.len()];
    let tallies = (0..cases)
        .step_by(BATCH as usize)
        .take_while(may_go_on)
        .map(|first| first..cases.min(first.saturating_add(BATCH)))
        .par_bridge()
        .fold(empty, try_batch)
        .reduce(empty, |a, b| a.into_iter().zip(b).map(|(a, b)| a.merged(b)).collect());
    conclude(campaigns, tallies, started)
}

/// Puts given boards through the same checks, each under every symmetry. `boards` has a list for
/// each campaign.
pub(crate) fn recheck(campaigns: &[Campaign<'_>], boards: &[Vec<Grid>]) -> Outcome {
    let started = Instant::now();
    let tallies = campaigns.iter().zip(boards).map(|(campaign, grids)| campaign.try_given(grids));
    conclude(campaigns, tallies.collect(), started)
}

fn conclude(campaigns: &[Campaign<'_>], tallies: Vec<Tally>, started: Instant) -> Outcome {
    let mut outcome =
        Outcome { coverage: Vec::new(), findings: Vec::new(), elapsed: started.elapsed() };
    for (campaign, tally) in campaigns.iter().zip(tallies) {
        outcome.coverage.push(campaign.coverage(&tally));
        outcome.findings.extend(campaign.findings(&tally));
    }
    outcome
}

/// What a seeded run finds in one solver of a roster.
#[cfg(test)]
pub(crate) fn findings_of<P: crate::model::Puzzle>(
    roster: &super::Roster<P>,
    solver: &str,
    cases: u64,
) -> Vec<Finding> {
    let campaign =
        Campaign::new(roster, vec![roster.position(solver).expect("it is in the roster")]);
    run(&[campaign], 1, Limit::Cases(cases), &AtomicBool::new(false), &|_| {}).findings
}
