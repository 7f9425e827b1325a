//! Whether a row's time changed by more than the noise, and how large a change could be seen.

use crate::ratio::log_ratio;
use crate::stats::{CONFIDENCE, Interval};
use crate::{Clock, Row};

/// The largest factor of change that is put down to a row's own scatter. With the default
/// tolerance, a row that takes twice as long on a steady machine is therefore a regression, however
/// noisy its samples.
const MOST_SCATTER: f64 = 1.4;
/// The machine may slow one solver by this factor more than the others on the same workload.
const MOST_OVER_OTHERS: f64 = 1.2;
/// Two builds that differ by this factor beyond the tolerance are not called the same, whatever the noise.
const PLAIN_TO_SEE: f64 = 1.1;

/// How one row's time moved. All fields are factors.
#[derive(Clone, Copy, Debug)]
pub struct TimeChange {
    /// The new time over the old.
    pub ratio: f64,
    /// The ratios that are no change.
    pub(super) unchanged: Interval,
    /// A ratio above this may be put down to noise, but is not known to be harmless.
    pub(super) suspicious: f64,
    /// The smallest slowdown that would have shown. It is infinite if none would.
    pub sensitivity: f64,
    /// The part of that which is not the tolerance.
    pub(super) noise: f64,
    /// The highest that the ratio may be once all known noise is granted.
    pub(super) at_most: f64,
}

/// Which way a time moved beyond the noise.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shift {
    Slower,
    MaybeSlower,
    Faster,
    None,
}

impl TimeChange {
    /// A median that fell is never slower, however much faster the machine has become.
    pub(super) fn shift(self, old_ns: u64, new_ns: u64) -> Shift {
        if self.ratio > self.unchanged.high && new_ns >= old_ns {
            Shift::Slower
        } else if self.ratio > self.unchanged.high.min(self.suspicious) {
            Shift::MaybeSlower
        } else if self.ratio < self.unchanged.low && new_ns < old_ns {
            Shift::Faster
        } else {
            Shift::None
        }
    }

    /// The same with more room on both sides.
    pub(super) fn widened(self, factor: f64) -> Self {
        let Interval { low, high } = self.unchanged;
        let unchanged = Interval { low: low / factor, high: high * factor };
        Self { unchanged, suspicious: self.suspicious * factor, ..self }
    }
}

/// One row in two separate runs, which may have met different machines. `others` is the median
/// change of the other solvers on the same workload.
pub(super) fn between_runs(
    old: &Row,
    new: &Row,
    others: Option<f64>,
    tolerance: f64,
) -> Option<TimeChange> {
    let change = log_ratio(new, old)?;
    let scatter = change.margin(CONFIDENCE).map_or(f64::INFINITY, f64::exp);
    // The two formats time different boards, and those may differ by any factor.
    let has_same_boards = old.is_of_format_1 == new.is_of_format_1;
    let allowed = tolerance * if has_same_boards { scatter.min(MOST_SCATTER) } else { scatter };
    let machine = machine_effect(old, new);
    // The other solvers' change may only narrow the range that is put down to the machine. If it
    // could widen that range, a regression in code that they all share would go unnoticed.
    let narrowed = others.map_or(machine, |others| Interval {
        low: (others / MOST_OVER_OTHERS).clamp(machine.low, machine.high),
        high: (others * MOST_OVER_OTHERS).clamp(machine.low, machine.high),
    });
    let sensitivity = allowed * machine.high / machine.low;
    Some(TimeChange {
        ratio: change.value.exp(),
        // A time that grew is no improvement, however much slower the machine has become.
        unchanged: Interval { low: narrowed.low.min(1.0) / allowed, high: narrowed.high * allowed },
        suspicious: tolerance * scatter.min(MOST_SCATTER),
        sensitivity,
        noise: sensitivity / tolerance,
        at_most: change.value.exp() * scatter / narrowed.low.min(1.0),
    })
}

/// The factors by which the machine alone may have changed a row's time.
pub(super) fn machine_effect(old: &Row, new: &Row) -> Interval {
    let drift = match (old.yardstick_ns, new.yardstick_ns) {
        (Some(old @ 1..), Some(new @ 1..)) => new as f64 / old as f64,
        _ => 1.0,
    };
    let by_waiting = |row: &Row| -> f64 {
        let factor = 100.0 / f64::from(100 - row.waited_percent.unwrap_or(0).min(99));
        // Even where the waits were subtracted from the times, they left the caches cold. So a part
        // of the factor still applies.
        let are_taken_out =
            row.clock == Clock::InProcess && !(row.is_of_format_1 && row.raw_samples.is_empty());
        if are_taken_out { factor.sqrt() } else { factor }
    };
    Interval { low: drift.min(1.0) / by_waiting(old), high: drift.max(1.0) * by_waiting(new) }
}

/// The test for one solver in two builds that were timed in the same rounds.
#[derive(Clone, Copy, Debug)]
pub struct PairedTest {
    tolerance: f64,
    confidence: f64,
}

impl PairedTest {
    /// The chance of a false alarm is shared among the run's `rows`, by Bonferroni's rule.
    pub fn new(tolerance: f64, rows: usize) -> Self {
        Self { tolerance, confidence: 1.0 - (1.0 - CONFIDENCE) / rows.max(1) as f64 }
    }

    /// It is `None` unless both finished.
    pub fn apply(self, old: &Row, new: &Row) -> Option<TimeChange> {
        let change = log_ratio(new, old)?;
        let margin = change.margin(self.confidence).map_or(f64::INFINITY, f64::exp);
        let (ratio, sensitivity) = (change.value.exp(), self.tolerance * margin);
        let (unchanged, suspicious) =
            (Interval::around(1.0, sensitivity), self.tolerance * PLAIN_TO_SEE);
        let at_most = ratio * margin;
        Some(TimeChange { ratio, unchanged, suspicious, sensitivity, noise: margin, at_most })
    }

    /// Whether more rounds could hardly change the result. Stopping as soon as a change is
    /// significant would give false alarms, so it must pass the tolerance by twice its margin. A
    /// change that is surely small is settled too.
    pub fn is_settled(self, change: TimeChange) -> bool {
        let (size, margin) = (change.ratio.max(1.0 / change.ratio), change.noise);
        let is_small = size * margin < self.tolerance * self.tolerance && margin < self.tolerance;
        size > self.tolerance * margin * margin || is_small
    }
}
