//! Deciding when each solver is timed.

use std::time::Duration;

use super::passes::{PassSchedule, Passes};
use super::plan::{Plan, RunLength};
use super::race::Race;
use super::rounds::FEWEST_SAMPLES;
use crate::results::Sampling;

/// Decides how often, for how long and in which order the solvers of a race are timed.
pub trait Sampler {
    /// What the results file calls it.
    fn sampling(&self) -> Sampling;

    /// Whether to run the row named `puzzle/workload/size/solver` at all.
    fn wants(&self, _row_name: &str) -> bool {
        true
    }

    /// Returns, for each of [`Race::runners`], samples of the time for one board.
    fn sample(&mut self, race: &mut Race<'_>) -> Vec<Vec<Duration>>;

    /// With a schedule, the run goes through all its workloads in passes, and never calls
    /// [`Sampler::sample`].
    #[doc(hidden)]
    fn schedule(&self) -> Option<PassSchedule> {
        None
    }
}

/// Times the solvers in rounds of changing order, and spreads each workload's rounds over the
/// whole run.
#[derive(Clone, Debug)]
pub struct Interleaved {
    schedule: PassSchedule,
    workloads: u32,
}

impl Interleaved {
    /// A sampler that shares out the time that suits a run's length among a plan's workloads. So the
    /// fewer the workloads, the more precise each is.
    pub fn new(plan: &Plan<'_>, length: RunLength) -> Self {
        let workloads = plan.workloads().count().max(1) as u32;
        let time = |each: u64, most: u64| {
            (Duration::from_secs(each) * workloads).min(Duration::from_secs(most))
        };
        let quick = PassSchedule {
            time: time(2, 35),
            passes: 16,
            fewest_rounds: FEWEST_SAMPLES,
            // More rounds would not help, since the number of passes then limits the precision.
            most_rounds: (512 / workloads).max(48),
            later_passes_weight: 1.2,
        };
        let schedule = match length {
            RunLength::Smoke => PassSchedule { time: time(1, 1), ..quick },
            RunLength::Quick => quick,
            RunLength::Full => PassSchedule {
                time: time(8, 240),
                passes: 32,
                fewest_rounds: 16,
                most_rounds: (1024 / workloads).max(48),
                later_passes_weight: 3.3,
            },
        };
        Self { schedule, workloads }
    }
}

impl Sampler for Interleaved {
    fn sampling(&self) -> Sampling {
        Sampling::Interleaved
    }

    /// All the passes of one race at once, for a sampler that is built on this one.
    fn sample(&mut self, race: &mut Race<'_>) -> Vec<Vec<Duration>> {
        let (time, fewest_rounds) = (self.schedule.time / self.workloads, FEWEST_SAMPLES);
        let mut passes = Passes::start(PassSchedule { time, fewest_rounds, ..self.schedule });
        passes.first_pass(race);
        passes.finish(&mut [&mut *race], &mut |_, _| {});
        let durations = |samples: Vec<u64>| samples.into_iter().map(Duration::from_nanos).collect();
        race.samples_ns().into_iter().map(durations).collect()
    }

    fn schedule(&self) -> Option<PassSchedule> {
        Some(self.schedule)
    }
}
