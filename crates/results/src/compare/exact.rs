//! Changes of a row's status, work and memory, which do not depend on the clock.

use serde::Serialize;

use crate::{Clock, Counts, Row, Status};

/// A count may grow by this factor, so that a harmless change of tie-breaks fails no build.
const COUNT_TOLERANCE: f64 = 1.02;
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
    Memory {
        old: u64,
        new: u64,
    },
}

pub(super) struct ExactChange {
    pub(super) measure: Difference,
    pub(super) is_regression: bool,
}

pub(super) fn changes(old: &Row, new: &Row) -> impl Iterator<Item = ExactChange> {
    status(old.status, new.status).into_iter().chain(work(old, new)).chain(memory(old, new))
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
