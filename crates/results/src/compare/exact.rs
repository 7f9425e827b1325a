//! Changes of a row's status, work, instructions and memory, which do not depend on the clock.

use serde::Serialize;

use crate::{Clock, Counts, Row, Status};

/// A count may grow by this factor, so that a harmless change of tie-breaks fails no build.
const COUNT_TOLERANCE: f64 = 1.02;
const INSTRUCTIONS_TOLERANCE: f64 = 1.01;
/// The resident memory of a process varies from run to run, most of all under a garbage collector.
const RESIDENT_TOLERANCE: f64 = 1.25;
const RESIDENT_SLACK_BYTES: f64 = 2.0 * 1024.0 * 1024.0;

/// What changed in a row, from what to what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "measure", rename_all = "kebab-case")]
pub enum Difference {
    Status {
        old: Status,
        new: Status,
    },
    /// The two medians, and the ratio over the rounds that both runs have.
    Time {
        old: u64,
        new: u64,
        ratio: f64,
    },
    /// The same for the time to prepare a map.
    Preparing {
        old: u64,
        new: u64,
        ratio: f64,
    },
    Work {
        count: &'static str,
        old: u64,
        new: u64,
    },
    Instructions {
        old: u64,
        new: u64,
    },
    Memory {
        old: u64,
        new: u64,
    },
}

impl Difference {
    /// The new value over the old. A status has none.
    pub fn factor(self) -> Option<f64> {
        match self {
            Self::Status { .. } => None,
            Self::Time { ratio, .. } | Self::Preparing { ratio, .. } => Some(ratio),
            Self::Work { old, new, .. }
            | Self::Instructions { old, new }
            | Self::Memory { old, new } => Some(new as f64 / old as f64),
        }
    }

    /// How large it is, whichever way it goes.
    pub fn size(self) -> f64 {
        self.factor().map_or(f64::INFINITY, |factor| factor.ln().abs())
    }

    /// What changed, as tables name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Status { .. } => "status",
            Self::Time { .. } => "time",
            Self::Preparing { .. } => "preparing",
            Self::Work { count, .. } => count,
            Self::Instructions { .. } => "instructions",
            Self::Memory { .. } => "peak memory",
        }
    }
}

pub(crate) struct ExactChange {
    pub(crate) measure: Difference,
    pub(crate) is_regression: bool,
}

/// Instructions count only if the same back end ran on both sides.
pub(crate) fn changes(old: &Row, new: &Row, has_same_back_end: bool) -> Vec<ExactChange> {
    let instructions = instructions(old, new).filter(|_| has_same_back_end);
    let all = status(old.status, new.status).into_iter().chain(instructions);
    all.chain(work(old, new)).chain(memory(old, new)).collect()
}

fn instructions(old: &Row, new: &Row) -> Option<ExactChange> {
    let (old, new) = (old.profile?.instructions, new.profile?.instructions);
    let change =
        ExactChange { measure: Difference::Instructions { old, new }, is_regression: new > old };
    // The counts are rounded means, so one instruction more may be next to nothing.
    (old.max(new) as f64 > old.min(new) as f64 * INSTRUCTIONS_TOLERANCE + 1.0).then_some(change)
}

fn status(old: Status, new: Status) -> Option<ExactChange> {
    // Whether a row is too slow to be run depends on the machine's speed. If it is really slower,
    // the smaller sizes show that.
    let is_chance = old == Status::TooSlow || new == Status::TooSlow;
    let turned_wrong = new.is_finding() && !old.is_finding();
    let crossed_ok = (old == Status::Ok) != (new == Status::Ok);
    let change =
        ExactChange { measure: Difference::Status { old, new }, is_regression: new != Status::Ok };
    (turned_wrong || (crossed_ok && !is_chance)).then_some(change)
}

fn work(old: &Row, new: &Row) -> impl Iterator<Item = ExactChange> {
    let counts = Counts::NAMES.into_iter().zip(old.work.each()).zip(new.work.each());
    counts.filter_map(|((count, old), new)| {
        let (old, new) = (old?, new?);
        let change =
            ExactChange { measure: Difference::Work { count, old, new }, is_regression: new > old };
        (old.max(new) as f64 > old.min(new) as f64 * COUNT_TOLERANCE).then_some(change)
    })
}

fn memory(before: &Row, after: &Row) -> Option<ExactChange> {
    let (old, new) = (before.peak_bytes?, after.peak_bytes?);
    let allowed = match after.clock {
        Clock::InProcess => old.min(new) as f64 * COUNT_TOLERANCE,
        Clock::WholeProcess | Clock::SelfReported => {
            old.min(new) as f64 * RESIDENT_TOLERANCE + RESIDENT_SLACK_BYTES
        }
    };
    let change = ExactChange { measure: Difference::Memory { old, new }, is_regression: new > old };
    (old.max(new) as f64 > allowed).then_some(change)
}
