//! The sampler that takes one sample of each solver in every round.
//!
//! A machine's speed drifts, and solvers that are timed one after the other each get a different
//! machine. In short rounds they all get the same one. The order changes from round to round, so
//! that no solver always finds the caches as one particular other left them.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Plan, Race, Sampler, Scale};
use crate::results::Sampling;

const FEWEST_ROUNDS: u32 = 8;
const MOST_ROUNDS: u32 = 96;
/// Shorter samples would show the cold caches that the solver before left behind.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(500);
const LONGEST_ALLOWANCE: Duration = Duration::from_secs(2);

/// Times the solvers in rounds, in a changing order.
#[derive(Clone, Debug)]
pub struct Interleaved {
    allowance: Duration,
    rng: ChaCha8Rng,
}

impl Interleaved {
    /// A sampler that shares out the time that suits a scale among a plan's workloads. So the
    /// fewer the workloads, the more precise each is.
    pub fn new(plan: &Plan<'_>, scale: Scale) -> Self {
        let total = Duration::from_secs(match scale {
            Scale::Smoke => 1,
            Scale::Quick => 10,
            Scale::Full => 120,
        });
        let workloads = plan.workloads().count().max(1) as u32;
        Self {
            allowance: (total / workloads).min(LONGEST_ALLOWANCE),
            rng: ChaCha8Rng::from_rng(&mut rand::rng()),
        }
    }
}

/// Rotates a shuffled order, so that every solver has every position equally often, and shuffles
/// again after each full turn, so that it follows different solvers.
fn orders(runners: usize, rounds: u32, rng: &mut impl Rng) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..runners).collect();
    let next = |round: usize| -> Vec<usize> {
        if round.is_multiple_of(runners) {
            order.shuffle(rng)
        } else {
            order.rotate_left(1)
        }
        order.clone()
    };
    (0..rounds as usize).map(next).collect()
}

/// How many boards each solver does in a sample, given its share of the time: a power of two.
///
/// Boards differ, and the median of a mix of them jumps about. So a sample covers them all if that
/// leaves time for enough rounds. Solvers of nearly the same pace get the same number, and so the
/// same boards in each round.
fn solves_per_sample(paces: &[Duration], boards: usize, share: Duration) -> Vec<u64> {
    let length = (share / (2 * MOST_ROUNDS)).max(SHORTEST_SAMPLE);
    let solves = |pace: &Duration| -> u64 {
        let like = *paces.iter().filter(|other| other.mul_f64(1.5) >= *pace).min().unwrap_or(pace);
        let least = if like * boards as u32 * 2 * FEWEST_ROUNDS <= share { boards } else { 1 };
        (length.as_nanos().div_ceil(like.as_nanos().max(1)) as u64)
            .max(least as u64)
            .next_power_of_two()
    };
    paces.iter().map(solves).collect()
}

impl Sampler for Interleaved {
    fn sampling(&self) -> Sampling {
        Sampling::Interleaved
    }

    fn sample(&mut self, race: &mut Race<'_>) -> Vec<Vec<Duration>> {
        let runners = race.runners();
        let paces: Vec<Duration> = (0..runners).map(|runner| race.pace(runner)).collect();
        let solves = solves_per_sample(&paces, race.boards(), self.allowance / runners as u32);
        let round: Duration = paces.iter().zip(&solves).map(|(&pace, &n)| pace * n as u32).sum();
        let affordable = self.allowance.div_duration_f64(round) as u32;
        // A multiple of four gives each of a large workload's boards equally many samples.
        let rounds = affordable.clamp(FEWEST_ROUNDS, MOST_ROUNDS) / 4 * 4;

        let mut samples: Vec<Vec<Duration>> = vec![Vec::new(); runners];
        for (round, order) in (0..).zip(orders(runners, rounds, &mut self.rng)) {
            for runner in order {
                if race.is_called_off() {
                    return samples;
                }
                let count = solves[runner];
                samples[runner].push(race.time(runner, round * count, count) / count as u32);
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_solver_has_every_position_equally_often() {
        let orders = orders(4, 12, &mut ChaCha8Rng::seed_from_u64(1));
        for position in 0..4 {
            for runner in 0..4 {
                assert_eq!(orders.iter().filter(|order| order[position] == runner).count(), 3);
            }
        }
    }

    #[test]
    fn solvers_of_nearly_one_pace_do_the_same_boards() {
        let paces = [245, 255, 9000].map(Duration::from_micros);
        assert_eq!(solves_per_sample(&paces, 1024, Duration::from_millis(192)), [8, 8, 1]);
    }

    #[test]
    fn a_sample_covers_all_boards_where_there_is_time() {
        let paces = [1, 100].map(Duration::from_millis);
        assert_eq!(solves_per_sample(&paces, 4, Duration::from_millis(192)), [4, 1]);
    }
}
