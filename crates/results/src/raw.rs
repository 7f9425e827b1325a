//! The samples that only files of format 1 have.

use serde::{Deserialize, Serialize};

/// A timing before the corrections of format 1. It is kept so that such a file reads back whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawSample {
    pub pass: u32,
    pub round: u32,
    pub group: u32,
    pub elapsed_ns: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub waited_ns: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub slowed_ns: u64,
    pub yardstick_ns: u64,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}
