//! What a line plot shows of each row.

use crate::results::stats::Estimate;
use crate::results::{Row, scatter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::report) enum Measure {
    Time,
    Work,
    Memory,
}

impl Measure {
    pub(in crate::report) fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Work => "work",
            Self::Memory => "memory",
        }
    }

    pub(super) fn axis_title(self) -> &'static str {
        match self {
            Self::Time => "time for one board",
            Self::Work => "steps per cell",
            Self::Memory => "peak heap bytes per cell",
        }
    }

    pub(super) fn subtitle(self) -> &'static str {
        match self {
            Self::Time => "Medians with 95% intervals; lower is better",
            Self::Work => "Scans, expansions and pushes; a level line is linear growth",
            Self::Memory => "The most that the solver holds at once, without the board",
        }
    }

    pub(super) fn of(self, row: &Row) -> Option<Estimate> {
        let per_cell =
            |total: f64| Estimate { value: total / row.size().cells() as f64, interval: None };
        let estimate = match self {
            Self::Time => scatter::time(row)?,
            Self::Work => per_cell(row.all_steps()?),
            Self::Memory => per_cell(row.peak_bytes? as f64),
        };
        (estimate.value > 0.0).then_some(estimate)
    }
}
