//! Sharing a run's time among its workloads.
//!
//! A pass has fresh processes, and at most one round of each workload that is still open. Every
//! pass grants each workload the same time, so a costly one sits some passes out. Its rounds still
//! lie all through the run, and a slow minute falls on all the workloads alike.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::builds::Builds;
use super::goal::Goal;
use super::plan::{Plan, RunLength};
use super::race::Race;
use super::timer::Round;

/// Every solver gets so many, however long they take.
pub(crate) const FEWEST_ROUNDS: u32 = 8;
/// What a pass grants a workload, and one of the main ranking.
const GRANT: Duration = Duration::from_millis(10);
const HEADLINE_GRANT: Duration = Duration::from_millis(100);

/// Times the solvers in rounds of changing order, and spreads each workload's rounds over the
/// whole run.
#[derive(Clone, Debug)]
pub struct Interleaved {
    /// From the start of the run to the end of its last round, unless the fewest rounds need more.
    pub(crate) time: Duration,
}

impl Interleaved {
    /// A sampler that shares out the time that suits a run's length among a plan's workloads. So the
    /// fewer the workloads, the more precise each is.
    pub fn new(plan: &Plan<'_>, length: RunLength) -> Self {
        let [each, most] = match length {
            RunLength::Smoke => [0, 0],
            RunLength::Quick => [2, 50],
            RunLength::Full => [8, 148],
        };
        Self { time: Duration::from_secs(most.min(each * plan.workloads().count() as u64)) }
    }
}

/// The time that the races still need for their fewest rounds.
pub(crate) fn time_owed(races: &[Race<'_>]) -> Duration {
    let owed =
        |race: &Race| race.spent / race.rounds.max(1) * FEWEST_ROUNDS.saturating_sub(race.rounds);
    races.iter().filter(|race| race.is_open()).map(owed).sum()
}

/// Runs passes until no race is open or the time is up. `on_round` gets the name of each race that
/// has a round, and when the last is likely to end.
pub(crate) fn run_passes(
    races: &mut [Race<'_>],
    builds: &mut Builds<'_>,
    goal: Goal,
    deadline: Instant,
    stop: &AtomicBool,
    on_round: &mut dyn FnMut(&str, Instant),
) {
    for pass in 1.. {
        let end = deadline.max(Instant::now() + time_owed(races));
        let is_late = end > deadline;
        let is_wanting =
            |race: &&mut Race| race.is_open() && (!is_late || race.rounds < FEWEST_ROUNDS);
        let mut due: Vec<&mut Race> = races.iter_mut().filter(is_wanting).collect();
        if due.is_empty() || stop.load(Ordering::Relaxed) {
            return;
        }
        due.retain(|race| {
            is_late || race.spent <= pass * if race.is_headline { HEADLINE_GRANT } else { GRANT }
        });
        // All cores draw the boards first, so that nothing runs beside a solver that is timed.
        let rounds: Vec<Round> =
            due.par_iter_mut().with_max_len(1).map(|race| race.draw_round()).collect();
        builds.begin_pass();
        for (race, round) in due.into_iter().zip(rounds) {
            on_round(&race.name, end);
            if stop.load(Ordering::Relaxed) {
                return;
            }
            race.run_round(&round, builds, goal);
        }
    }
}
