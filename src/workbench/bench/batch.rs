//! The boards of one sample.

use serde::{Deserialize, Serialize};

/// The solves of one sample. Indices go round the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Batch {
    /// How many of the boards before `first` are solved before the clock starts.
    pub(super) warm_up: u64,
    pub(super) first: u64,
    pub(super) count: u64,
    /// How often those `count` boards are solved.
    pub(super) repeats: u64,
}

impl Batch {
    pub(super) fn solves(self) -> u64 {
        self.count * self.repeats
    }
}
