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
mod run;
mod shard;
mod tally;

pub use campaign::Campaign;
pub use exhaustive::terrain as exhaustive_terrain;
pub use run::{Limit, Outcome, conclude, joined, recheck, run, run_shard};
pub use shard::Shard;
pub use tally::{Counterexample, Coverage, Failures, Finding, FindingKey, Tally, UnderTest};

pub use crate::boards::Origin;
