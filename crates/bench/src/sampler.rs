//! How long a run takes, and in how many passes and rounds.

use std::time::Duration;

use super::passes::PassSchedule;
use super::plan::{Plan, RunLength};

use super::rounds::FEWEST_SAMPLES;

/// Times the solvers in rounds of changing order, and spreads each workload's rounds over the
/// whole run.
#[derive(Clone, Debug)]
pub struct Interleaved {
    pub(crate) schedule: PassSchedule,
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
        Self { schedule }
    }
}
