//! Passes: spreading every workload's rounds over the whole run.
//!
//! A pass visits each workload for a few rounds. So a slow minute falls on all the workloads
//! alike, and cannot bend one point of a curve. Before each pass the time that is left is shared
//! out again, with more for the workloads whose winner is still open.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::race::{Race, TimedSolver, take_out_slowdowns};
use super::rounds::{FEWEST_SAMPLES, Rounds};
use slidebench_model::Kind;
use slidebench_results::scatter::Scatter;
use slidebench_results::standings::LEAST_DIFFERENCE;
use slidebench_results::stats::{self, Interval};

/// How many times the usual share a close call gets.
const CLOSE_CALL_WEIGHT: f64 = 2.0;

/// How long a run in passes takes, and how it spends that time.
#[derive(Clone, Copy, Debug)]
pub struct PassSchedule {
    /// From the start of the run to the end of the last pass, unless the fewest rounds need more.
    pub time: Duration,
    pub passes: u32,
    /// For one workload.
    pub(crate) fewest_rounds: u32,
    /// For one workload that is no close call.
    pub(crate) most_rounds: u32,
    /// A guess at the time of all later passes over that of the first, in which the solvers also
    /// qualify. It is used only to report progress.
    pub(crate) later_passes_weight: f64,
}

/// The state of a run in passes. Its methods take the races in the order of their first pass.
pub struct Passes {
    schedule: PassSchedule,
    deadline: Instant,
    visits: Vec<Visits>,
    rng: ChaCha8Rng,
}

/// How one race is visited.
struct Visits {
    rounds: Rounds,
    fewest_rounds: u32,
    /// The rounds that it has been granted so far, which need not be whole.
    granted: f64,
}

/// What one race asks of a pass.
#[derive(Clone, Copy, Debug)]
struct Demand {
    seconds_a_round: f64,
    weight: f64,
    fewest_rounds: f64,
    most_rounds: f64,
}

impl Passes {
    pub fn start(schedule: PassSchedule) -> Self {
        let (deadline, rng) =
            (Instant::now() + schedule.time, ChaCha8Rng::from_rng(&mut rand::rng()));
        Self { schedule, deadline, visits: Vec::new(), rng }
    }

    /// Takes on the next race, and runs its round of the first pass.
    pub(crate) fn first_pass(&mut self, race: &mut Race<'_>) {
        let PassSchedule { fewest_rounds, .. } = self.schedule;
        let mut rounds = Rounds::new(race, fewest_rounds > FEWEST_SAMPLES);
        rounds.run_one(race, 0, &mut self.rng);
        let fewest_rounds = fewest_rounds.max(rounds.fewest());
        self.visits.push(Visits { rounds, fewest_rounds, granted: 1.0 });
    }

    /// Runs the other passes. `on_visit` gets the race's name, and the share of them that is done.
    pub fn finish(self, races: &mut [&mut Race<'_>], on_visit: &mut dyn FnMut(&str, f64)) {
        self.later_passes(races, on_visit);
        take_out_slowdowns(races);
    }

    fn later_passes(mut self, races: &mut [&mut Race<'_>], on_visit: &mut dyn FnMut(&str, f64)) {
        let (passes, count) = (self.schedule.passes, races.len());
        for pass in 1..passes {
            let passes_left = f64::from(passes - pass);
            let demand =
                |(race, visits): (&&mut Race, &Visits)| self.demand(race, visits, passes_left);
            let demands: Vec<Demand> = races.iter().zip(&self.visits).map(demand).collect();
            let seconds_left =
                self.deadline.saturating_duration_since(Instant::now()).as_secs_f64();
            let grants = share_out(seconds_left / passes_left, &demands);
            for (index, (race, visits)) in races.iter_mut().zip(&mut self.visits).enumerate() {
                if race.is_called_off() {
                    return;
                }
                let done = f64::from(pass - 1) + index as f64 / count as f64;
                on_visit(&race.name, done / f64::from(passes - 1));
                visits.granted += grants[index];
                while visits.rounds.done < visits.granted.round() as u32 {
                    visits.rounds.run_one(race, pass, &mut self.rng);
                }
            }
        }
    }

    fn demand(&self, race: &Race<'_>, visits: &Visits, passes_left: f64) -> Demand {
        let weight = if is_close_call(race) { CLOSE_CALL_WEIGHT } else { 1.0 };
        let fewest_rounds =
            (f64::from(visits.fewest_rounds) - visits.granted).max(0.0) / passes_left;
        let most_rounds = f64::from(self.schedule.most_rounds) / f64::from(self.schedule.passes);
        Demand {
            seconds_a_round: visits.rounds.cost().as_secs_f64().max(1e-9),
            weight,
            fewest_rounds,
            most_rounds: (weight * most_rounds).max(fewest_rounds),
        }
    }
}

/// The rounds of each race in a pass of this length: equal time for equal weight, within the
/// bounds of each.
fn share_out(seconds: f64, demands: &[Demand]) -> Vec<f64> {
    let rounds = |at: &Demand, share: f64| {
        (share * at.weight / at.seconds_a_round).clamp(at.fewest_rounds, at.most_rounds)
    };
    let (mut fits, mut too_much) = (0.0, seconds);
    for _ in 0..30 {
        let share = f64::midpoint(fits, too_much);
        let total: f64 = demands.iter().map(|at| rounds(at, share) * at.seconds_a_round).sum();
        if total <= seconds { fits = share } else { too_much = share }
    }
    demands.iter().map(|demand| rounds(demand, fits)).collect()
}

/// Whether it is still open who is the fastest, of all or of the classics.
fn is_close_call(race: &Race<'_>) -> bool {
    let timed = race.runners.iter().zip(race.samples_ns());
    let mut timed: Vec<(&TimedSolver, u64)> =
        timed.filter_map(|(runner, samples)| Some((runner, stats::median_ns(&samples)?))).collect();
    timed.sort_by_key(|&(_, ns)| ns);
    let classics: Vec<(&TimedSolver, u64)> =
        timed.iter().copied().filter(|(runner, _)| runner.kind == Kind::Classic).collect();
    [timed, classics].iter().any(|ranked| {
        let [(best, best_ns), (next, next_ns), ..] = ranked[..] else { return false };
        Scatter::of_ratio(&next.raw_samples, &best.raw_samples).is_some_and(|scatter| {
            let lead = Interval::around(next_ns as f64 / best_ns as f64, scatter.margin());
            (lead.low..lead.high).contains(&LEAST_DIFFERENCE)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds(seconds: f64, races: &[(f64, f64)]) -> Vec<f64> {
        let demand = |&(seconds_a_round, weight): &(f64, f64)| Demand {
            seconds_a_round,
            weight,
            fewest_rounds: 1.0,
            most_rounds: 10.0,
        };
        let demands: Vec<Demand> = races.iter().map(demand).collect();
        share_out(seconds, &demands).into_iter().map(f64::round).collect()
    }

    #[test]
    fn a_close_call_gets_more_rounds() {
        assert_eq!(rounds(9.0, &[(1.0, 1.0), (1.0, CLOSE_CALL_WEIGHT)]), [3.0, 6.0]);
    }

    #[test]
    fn what_a_cheap_race_cannot_use_goes_to_the_others_and_none_goes_without() {
        let races = [(0.01, 1.0), (1.0, 1.0), (20.0, 1.0)];
        assert_eq!(rounds(25.1, &races), [10.0, 5.0, 1.0]);
        assert_eq!(rounds(0.0, &races), [1.0; 3]);
    }
}
