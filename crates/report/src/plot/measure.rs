//! What a line plot shows of each row.

use crate::text::{round_number, round_time, time, with_interval};
use slidebench_results::stats::{Estimate, Interval};
use slidebench_results::{Clock, Row};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Time,
    Work,
    Memory,
}

impl Measure {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Work => "work",
            Self::Memory => "memory",
        }
    }

    /// The name of one of several plots of this measure.
    pub(crate) fn numbered(self, index: usize) -> String {
        if index == 0 { self.name().to_owned() } else { format!("{}-{}", self.name(), index + 1) }
    }

    pub(super) fn axis_title(self, clock: Clock) -> &'static str {
        match self {
            Self::Time => "time per cell",
            Self::Work => "steps per cell",
            Self::Memory if clock != Clock::InProcess => "peak bytes per cell",
            Self::Memory => "peak heap bytes per cell",
        }
    }

    pub(super) fn subtitle(self, clock: Clock) -> &'static str {
        match self {
            Self::Time => {
                "Medians with 95% intervals; lower is better, and a level line is linear growth"
            }
            Self::Work => "Scans, expansions and pushes; a level line is linear growth",
            Self::Memory if clock != Clock::InProcess => {
                "The most that the whole process holds at once, with its runtime and the board"
            }
            Self::Memory => "The most that the solver holds at once, without the board",
        }
    }

    /// A value as an axis shows it.
    pub(super) fn tick(self, value: f64) -> String {
        if self == Self::Time { round_time(value) } else { round_number(value) }
    }

    /// A row's value in words, with its interval.
    pub(super) fn tooltip(self, row: &Row, estimate: Estimate) -> String {
        let value = with_interval(estimate);
        match self {
            Self::Time => {
                let whole = time(estimate.value * row.size().cells() as f64);
                let unit = if row.queries.is_some() { "query" } else { "board" };
                format!("{value} ns per cell, {whole} for a {unit}")
            }
            Self::Work => format!("{value} steps per cell"),
            Self::Memory => format!("{value} bytes per cell"),
        }
    }

    pub(crate) fn of(self, row: &Row) -> Option<Estimate> {
        let cells = row.size().cells() as f64;
        let per_cell = |total: f64| Estimate { value: total / cells, interval: None };
        let estimate = match self {
            Self::Time => {
                let Estimate { value, interval } = row.time_estimate()?;
                let interval =
                    interval.map(|at| Interval { low: at.low / cells, high: at.high / cells });
                Estimate { interval, ..per_cell(value) }
            }
            Self::Work => per_cell(row.all_steps()?),
            Self::Memory => per_cell(row.peak_bytes? as f64),
        };
        (estimate.value > 0.0).then_some(estimate)
    }
}
