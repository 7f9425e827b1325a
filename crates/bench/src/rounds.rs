//! Rounds: one sample of each solver of a race, one right after the other, on the same boards.
//!
//! A machine's speed drifts, so solvers that are timed one after the other each meet a different
//! speed. In short rounds they all meet the same. The order changes from round to round, so that no
//! solver always finds the caches as one particular other left them.

use std::time::{Duration, Instant};

use rand::Rng;
use rand::seq::SliceRandom;

use super::race::Race;
use super::workload::group_count;
use slidebench_model::Kind;
use slidebench_results::raw::RawSample;
use slidebench_workbench::timing::Batch;

/// In a shorter sample, the cost of reading the clock would distort the time.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(2);
/// The branch predictor learns a single board anyway, so a longer sample of it does no harm.
const SHORTEST_ON_ONE_BOARD: Duration = Duration::from_micros(50);
/// A solver that takes less than this for a board is warmed up first. Otherwise its time would
/// depend mostly on what the solver before it left in the caches.
const WARM_UP_BELOW: Duration = Duration::from_millis(5);
const WARM_UP: Duration = Duration::from_micros(200);
/// A solver that is this slow, and this many times slower than the median one, may sit rounds out.
const SLOW_SAMPLE: Duration = Duration::from_millis(60);
const FAR_BEHIND: u32 = 4;
/// Every solver gets at least this many samples.
pub const FEWEST_SAMPLES: u32 = 8;

/// A solver that sits out takes part in one round of this many. The number has no factor in common
/// with that of the groups, so that the solver meets every group of boards.
fn slow_stride(groups: u32) -> u32 {
    if groups.is_multiple_of(3) { 2 } else { 3 }
}

/// The rounds of one race so far, and how the next is run.
pub struct Rounds {
    pub done: u32,
    groups: u32,
    order: Vec<usize>,
    /// For each runner, whether it takes part in one round of [`slow_stride`] only.
    sits_out: Vec<bool>,
    spent: Duration,
}

impl Rounds {
    pub fn new(race: &Race<'_>, may_sit_out: bool) -> Self {
        let groups = group_count(race.boards());
        let mut paces: Vec<Duration> = race.runners.iter().map(|runner| runner.pace).collect();
        paces.sort();
        let is_slow = |pace: Duration| {
            pace * (race.boards() as u32 / groups) > SLOW_SAMPLE
                && pace > paces[(paces.len() - 1) / 2] * FAR_BEHIND
        };
        Self {
            done: 0,
            groups,
            order: (0..race.runners()).collect(),
            sits_out: race.runners.iter().map(|at| may_sit_out && is_slow(at.pace)).collect(),
            spent: Duration::ZERO,
        }
    }

    /// The fewest rounds that give every solver enough samples for an interval, and two on each
    /// group of boards.
    pub fn fewest(&self) -> u32 {
        let stride = if self.sits_out.contains(&true) { slow_stride(self.groups) } else { 1 };
        stride * FEWEST_SAMPLES.max(2 * self.groups)
    }

    /// The mean time of a round so far.
    pub fn cost(&self) -> Duration {
        self.spent / self.done.max(1)
    }

    pub(crate) fn run_one(&mut self, race: &mut Race<'_>, pass: u32, rng: &mut impl Rng) {
        let (started, round) = (Instant::now(), self.done);
        let group = round % self.groups;
        race.begin_round(pass);
        reorder(&mut self.order, round, rng);
        for &runner in &self.order {
            let sits_out = self.sits_out[runner] && !round.is_multiple_of(slow_stride(self.groups));
            if sits_out || race.runners[runner].fault.is_some() || race.is_called_off() {
                continue;
            }
            let batch = batch(race.pace(runner), race.boards(), group);
            let Some(timing) = race.time_batch(runner, batch) else { continue };
            let per_board = |time: Duration| time.as_nanos() as u64 / batch.solves();
            let elapsed_ns = per_board(timing.elapsed).max(1);
            // A program's waits are not subtracted. They cannot be told from a short sleep, which
            // counts as its own time.
            let waited = timing.waited.filter(|_| race.runners[runner].kind != Kind::Program);
            race.runners[runner].raw_samples.push(RawSample {
                pass,
                round,
                group,
                elapsed_ns,
                waited_ns: waited.map_or(0, per_board).min(elapsed_ns - 1),
                slowed_ns: 0,
                yardstick_ns: timing.yardstick_ns,
            });
        }
        self.done += 1;
        self.spent += started.elapsed();
    }
}

/// A board that is solved again is up to a third faster, because the branch predictor has learnt
/// it. So a sample repeats its boards only if it must, and the warm-up is on other boards than
/// those of this round and the next.
fn batch(pace: Duration, boards: usize, group: u32) -> Batch {
    // Where the boards do not divide evenly, the first groups have one more.
    let groups = u64::from(group_count(boards));
    let start_of =
        |group: u64| group * (boards as u64 / groups) + group.min(boards as u64 % groups);
    let first = start_of(group.into());
    let count = start_of(u64::from(group) + 1) - first;
    let solves_in = |time: Duration| time.as_nanos().div_ceil(pace.as_nanos()) as u64;
    let other_boards = (boards as u64).saturating_sub(2 * count).max(1);
    let shortest = if boards == 1 { SHORTEST_ON_ONE_BOARD } else { SHORTEST_SAMPLE };
    Batch {
        warm_up: if pace < WARM_UP_BELOW { solves_in(WARM_UP).min(other_boards) } else { 0 },
        first,
        count,
        repeats: solves_in(shortest).div_ceil(count),
    }
}

/// Rotates the order, so that every solver has every position equally often, and shuffles it after
/// each full turn, so that it follows different solvers.
fn reorder(order: &mut [usize], round: u32, rng: &mut impl Rng) {
    if (round as usize).checked_rem(order.len()).is_none_or(|place| place == 0) {
        order.shuffle(rng);
    } else {
        order.rotate_left(1);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_solver_has_every_position_equally_often() {
        let (mut order, mut rng) = ([0, 1, 2, 3], ChaCha8Rng::seed_from_u64(1));
        let mut seen = [[0; 4]; 4];
        for round in 0..12 {
            reorder(&mut order, round, &mut rng);
            order.iter().enumerate().for_each(|(position, &runner)| seen[runner][position] += 1);
        }
        assert_eq!(seen, [[3; 4]; 4]);
    }

    #[test]
    fn even_the_fewest_rounds_give_an_interval() {
        for (boards, sits_out) in
            [(1, false), (2, true), (3, true), (4, false), (4, true), (256, false), (256, true)]
        {
            let (groups, sits_out) = (group_count(boards), vec![sits_out]);
            let rounds =
                Rounds { done: 0, groups, order: vec![0], sits_out, spent: Duration::ZERO };
            let mut samples = slidebench_results::made_up::in_passes(rounds.fewest(), |_, _| 1e6);
            samples.iter_mut().for_each(|sample| sample.group = sample.round % groups);
            samples.retain(|sample| !rounds.sits_out[0] || sample.round % slow_stride(groups) == 0);
            assert!(
                (0..groups).all(|group| samples.iter().any(|at| at.group == group)),
                "{boards}"
            );
            assert!(slidebench_results::scatter::Scatter::of_time(&samples).is_some(), "{boards}");
        }
    }

    #[test]
    fn the_groups_hold_every_board_once() {
        for boards in [1, 3, 7, 470] {
            let batches =
                (0..group_count(boards)).map(|group| batch(Duration::from_secs(1), boards, group));
            assert!(
                batches
                    .flat_map(|batch| batch.first..batch.first + batch.count)
                    .eq(0..boards as u64)
            );
        }
    }

    #[test]
    fn fast_and_slow_solvers_do_the_same_boards_once_each() {
        let batch = |ns: u64| batch(Duration::from_nanos(ns), 256, 3);
        assert_eq!(batch(100), Batch { warm_up: 192, first: 96, count: 32, repeats: 1 });
        assert_eq!(batch(100_000), Batch { warm_up: 2, first: 96, count: 32, repeats: 1 });
        assert_eq!(batch(9_000_000), Batch { warm_up: 0, first: 96, count: 32, repeats: 1 });
    }
}
