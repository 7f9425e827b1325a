//! Running campaigns on many threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::campaign::{Campaign, Trial};
use super::exhaustive::AllBoards;
use super::shard::Shard;
use super::tally::{Coverage, Finding, Tally};
use slidebench_model::Grid;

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
                sum.checked_add(AllBoards::up_to(&campaign.puzzle.spec, cells)?.count())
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
    #[doc(hidden)]
    pub tallies: Vec<Tally>,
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
pub fn run_shard(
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
            Some(AllBoards::up_to(&campaign.puzzle.spec, cells).expect("the boards can be counted"))
        }
        _ => None,
    };
    let lists: Vec<AllBoards> = campaigns.iter().filter_map(list).collect();
    let puzzles = campaigns.len() as u64;
    // The campaign whose turn it is, and the case if it has one.
    let trial = |mut case: u64, tallies: &mut [Tally]| -> (usize, Option<Trial>) {
        // In an exhaustive run the puzzles have different numbers of boards. So their cases are
        // numbered one puzzle after the other, and not in turn.
        for (turn, list) in lists.iter().enumerate() {
            match case.checked_sub(list.count()) {
                Some(rest) => case = rest,
                None => {
                    return (
                        turn,
                        campaigns[turn].listed(list.board(case), case, &mut tallies[turn]),
                    );
                }
            }
        }
        let turn = (case % puzzles) as usize;
        (turn, campaigns[turn].drawn(seed, case / puzzles, &mut tallies[turn]))
    };
    let may_go_on = |first: &u64| -> bool {
        puzzles > 0
            && (*first == cases.start
                || (started.elapsed() < time && !stop.load(Ordering::Relaxed)))
    };
    let firsts = Mutex::new(cases.clone().step_by(BATCH as usize).take_while(may_go_on));
    let next_first = || firsts.lock().expect("no thread panics with the lock").next();
    let empty = || vec![Tally::default(); campaigns.len()];
    let of_each_thread = rayon::broadcast(|_| {
        let mut tallies = empty();
        while let Some(first) = next_first() {
            let end = cases.end.min(first.saturating_add(BATCH));
            let mut trials: Vec<Vec<Trial>> = campaigns.iter().map(|_| Vec::new()).collect();
            for case in first..end {
                let (turn, trial) = trial(case, &mut tallies);
                trials[turn].extend(trial);
            }
            for ((campaign, trials), tally) in campaigns.iter().zip(&mut trials).zip(&mut tallies) {
                campaign.try_solvers(trials, tally);
            }
            on_progress(end - first);
        }
        tallies
    });
    let tallies = of_each_thread.into_iter().fold(empty(), joined);
    conclude(campaigns, tallies, started)
}

pub fn joined(first: Vec<Tally>, second: Vec<Tally>) -> Vec<Tally> {
    first.into_iter().zip(second).map(|(a, b)| a.merged(b)).collect()
}

/// Puts given boards through the same checks, each under every symmetry. `boards` has a list for
/// each campaign.
pub fn recheck(campaigns: &[Campaign<'_>], boards: &[Vec<Grid>]) -> Outcome {
    let started = Instant::now();
    let tallies = campaigns.iter().zip(boards).map(|(campaign, boards)| campaign.try_given(boards));
    conclude(campaigns, tallies.collect(), started)
}

/// Shrinks the failures in each campaign's tally.
pub fn conclude(campaigns: &[Campaign<'_>], tallies: Vec<Tally>, started: Instant) -> Outcome {
    let each = || campaigns.iter().zip(&tallies);
    Outcome {
        elapsed: started.elapsed(),
        coverage: each().map(|(campaign, tally)| campaign.coverage(tally)).collect(),
        findings: each().flat_map(|(campaign, tally)| campaign.findings(tally)).collect(),
        tallies,
    }
}
