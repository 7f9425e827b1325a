//! A sample as the clock gave it, with when and on which boards it was taken.

use serde::ser::Error;
use serde::{Deserialize, Serialize, Serializer};

/// One timing of one solver. Its times are for one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawSample {
    /// The pass through the run's workloads. Samples of one pass are close in time.
    pub pass: u32,
    /// The samples of one round were taken one after the other, on the same boards.
    pub round: u32,
    /// Which group of the workload's boards was solved.
    pub group: u32,
    pub elapsed_ns: u64,
    /// The part of the elapsed time in which another process had the core.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub waited_ns: u64,
    /// The part of the rest that is put down to a machine below its full speed.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub slowed_ns: u64,
    /// The time of the fixed computation that ran right after the sample.
    pub yardstick_ns: u64,
}

impl RawSample {
    /// The logarithm of the solver's own time. Noise multiplies a time, and so adds to this.
    pub(crate) fn log_time(&self) -> f64 {
        (self.running_ns().saturating_sub(self.slowed_ns).max(1) as f64).ln()
    }

    /// The time in which the solver had the core.
    pub(crate) fn running_ns(&self) -> u64 {
        self.elapsed_ns.saturating_sub(self.waited_ns).max(1)
    }

    /// The logarithm of the factor that was put down to a machine below its full speed.
    pub(crate) fn log_slowdown(&self) -> f64 {
        (self.running_ns() as f64).ln() - self.log_time()
    }
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

/// Writes the samples on one line. A line for each number would double the size of the file.
pub(crate) fn on_one_line<S: Serializer>(
    samples: &[RawSample],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serde_json::value::to_raw_value(samples).map_err(S::Error::custom)?.serialize(serializer)
}
