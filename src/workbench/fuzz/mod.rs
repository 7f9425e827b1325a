//! Fuzzing: many boards, every solver against the oracle, and each failure shrunk.
//!
//! A case is a pure function of the seed and its number, and tallies merge in any order. So the
//! outcome does not depend on how the cases are spread over threads.
//!
//! ```
//! use slidebench::workbench::fuzz::{self, Limit};
//!
//! let roster = slidebench::catalog::laser();
//! let campaign = roster.campaign_of(&["one-count-per-cell"]).expect("it is a specimen");
//! let outcome = fuzz::run(&[campaign], 1, Limit::Cases(1000), &false.into(), &|_| {});
//! assert_eq!(outcome.findings[0].board.size().cells(), 6);
//! ```

mod campaign;
mod every;
mod shard;
mod tally;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

pub use super::boards::Origin;
pub use campaign::Campaign;
use every::Every;
pub(crate) use every::terrain as exhaustive_terrain;
pub(crate) use shard::{SavedTally, Shard};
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
    /// After every board of up to this many cells. Of many kinds of floor, such as ice's ten costs,
    /// the first two and the last are used. The seed does not matter.
    Exhaustive(usize),
}

impl Limit {
    /// How many boards a run tries, unless time decides that or they are too many to count.
    pub fn cases(self, campaigns: &[Campaign<'_>]) -> Option<u64> {
        match self {
            Self::Cases(cases) => Some(cases),
            Self::Time(_) => None,
            Self::Exhaustive(cells) => campaigns.iter().try_fold(0, |sum: u64, campaign| {
                sum.checked_add(Every::up_to(&campaign.0.spec(), cells)?.count())
            }),
        }
    }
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
    /// One for each campaign.
    pub(crate) tallies: Vec<SavedTally>,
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
///
/// # Panics
/// If an exhaustive run has too many boards for [`Limit::cases`] to count.
pub fn run(
    campaigns: &[Campaign<'_>],
    seed: u64,
    limit: Limit,
    stop: &AtomicBool,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Outcome {
    run_shard(campaigns, seed, limit, Shard::WHOLE, stop, on_progress)
}

/// Runs one shard's share of the cases.
pub(crate) fn run_shard(
    campaigns: &[Campaign<'_>],
    seed: u64,
    limit: Limit,
    shard: Shard,
    stop: &AtomicBool,
    on_progress: &(dyn Fn(u64) + Sync),
) -> Outcome {
    let started = Instant::now();
    let cases = shard.of(limit.cases(campaigns).unwrap_or(u64::MAX));
    let time = if let Limit::Time(time) = limit { time } else { Duration::MAX };
    let list = |campaign: &Campaign| match limit {
        Limit::Exhaustive(cells) => {
            Some(Every::up_to(&campaign.0.spec(), cells).expect("the boards can be counted"))
        }
        _ => None,
    };
    let lists: Vec<Every> = campaigns.iter().filter_map(list).collect();
    let puzzles = campaigns.len() as u64;
    let try_case = |mut case: u64, tallies: &mut [Tally]| {
        // Lists differ in length, so they come one after the other.
        for (turn, every) in lists.iter().enumerate() {
            match case.checked_sub(every.count()) {
                Some(rest) => case = rest,
                None => return campaigns[turn].0.try_listed(every, case, &mut tallies[turn]),
            }
        }
        let turn = (case % puzzles) as usize;
        campaigns[turn].0.try_case(seed, case / puzzles, &mut tallies[turn]);
    };
    let may_go_on = |first: &u64| -> bool {
        puzzles > 0
            && (*first == cases.start
                || (started.elapsed() < time && !stop.load(Ordering::Relaxed)))
    };
    let try_batch = |mut tallies: Vec<Tally>, batch: Range<u64>| -> Vec<Tally> {
        batch.clone().for_each(|case| try_case(case, &mut tallies));
        on_progress(batch.end - batch.start);
        tallies
    };
    let empty = || vec![Tally::default(); campaigns.len()];
    let tallies = cases
        .clone()
        .step_by(BATCH as usize)
        .take_while(may_go_on)
        .map(|first| first..cases.end.min(first.saturating_add(BATCH)))
        .par_bridge()
        .fold(empty, try_batch)
        .reduce(empty, joined);
    conclude(campaigns, tallies, started)
}

fn joined(first: Vec<Tally>, second: Vec<Tally>) -> Vec<Tally> {
    first.into_iter().zip(second).map(|(a, b)| a.merged(b)).collect()
}

/// The outcome of the unsplit run, from each shard's tallies. The error is the index of a shard
/// whose tallies do not fit the campaigns.
pub(crate) fn merge(
    campaigns: &[Campaign<'_>],
    shards: &[&[SavedTally]],
) -> Result<Outcome, usize> {
    let mut tallies = vec![Tally::default(); campaigns.len()];
    for (index, saved) in shards.iter().enumerate() {
        let restored =
            campaigns.iter().zip(*saved).map_while(|(campaign, saved)| campaign.0.restore(saved));
        tallies = joined(tallies, restored.collect());
        if tallies.len() != campaigns.len() {
            return Err(index);
        }
    }
    Ok(conclude(campaigns, tallies, Instant::now()))
}

/// Puts given boards through the same checks, each under every symmetry. `boards` has a list for
/// each campaign.
pub(crate) fn recheck(campaigns: &[Campaign<'_>], boards: &[Vec<Grid>]) -> Outcome {
    let started = Instant::now();
    let tallies = campaigns.iter().zip(boards).map(|(campaign, grids)| campaign.0.try_given(grids));
    conclude(campaigns, tallies.collect(), started)
}

fn conclude(campaigns: &[Campaign<'_>], tallies: Vec<Tally>, started: Instant) -> Outcome {
    let mut outcome = Outcome {
        coverage: Vec::new(),
        findings: Vec::new(),
        elapsed: started.elapsed(),
        tallies: Vec::new(),
    };
    for (campaign, tally) in campaigns.iter().zip(tallies) {
        outcome.coverage.push(campaign.0.coverage(&tally));
        outcome.tallies.push(campaign.0.save(&tally));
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
    let campaign = roster.campaign_of(&[solver]).expect("it is in the roster");
    run(&[campaign], 1, Limit::Cases(cases), &AtomicBool::new(false), &|_| {}).findings
}
