//! Fuzzing: many boards, every solver against the oracle, and each failure shrunk.
//!
//! A case is a pure function of the seed and its number, and tallies merge in any order. So the
//! outcome does not depend on how the cases are spread over threads.
//!
//! ```
//! use slidebench::workbench::fuzz::{self, Limit};
//!
//! let roster = slidebench::catalog::laser();
//! let campaign = roster.campaign_of(&["one-count-per-cell"]).expect("it is a specimen");
//! let outcome = fuzz::run(&[campaign], 1, Limit::Cases(1000), &false.into(), &|_| {});
//! assert_eq!(outcome.findings[0].board.size().cells(), 6);
//! ```

mod campaign;
mod exhaustive;
#[cfg(feature = "cli")]
mod merge;
mod run;
mod shard;
#[cfg(feature = "cli")]
mod shard_file;
mod tally;

pub use campaign::Campaign;
#[cfg(test)]
pub(crate) use run::findings_of;
pub(crate) use run::recheck;
pub use run::{Limit, Outcome, run};
pub use tally::{Coverage, Finding};
#[cfg(feature = "cli")]
pub(crate) use {
    exhaustive::terrain as exhaustive_terrain,
    merge::{MergeError, Shards},
    run::run_shard,
    shard::Shard,
    shard_file::{BoardSet, ShardFile},
};

pub use super::boards::Origin;
