//! What valgrind counts of a solve.

use serde::{Deserialize, Serialize};

/// The counts for one board, or for one query, on a simulated processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Instructions run.
    pub instructions: u64,
    /// Reads, writes and fetches of code that missed the first-level caches.
    pub l1_misses: u64,
    /// Those that missed the last-level cache too.
    pub last_level_misses: u64,
    /// Conditional and indirect branches that were predicted wrongly.
    pub mispredictions: u64,
}

impl Profile {
    /// What [`Profile::each`] holds, as tables name it.
    pub const NAMES: [&str; 4] =
        ["instructions", "first-level misses", "last-level misses", "mispredicted branches"];
    /// A rough price of each, in instructions. KCachegrind estimates cycles with the same.
    pub const PRICES: [f64; 4] = [1.0, 10.0, 100.0, 10.0];

    /// The four counts.
    pub fn each(&self) -> [u64; 4] {
        [self.instructions, self.l1_misses, self.last_level_misses, self.mispredictions]
    }
}

/// One of the functions in which a solver runs the most instructions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionCost {
    /// Its name in the binary.
    pub name: String,
    /// Its own, with those of what was inlined into it.
    pub instructions: u64,
}

/// What made the profiles of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profiler {
    /// Such as "valgrind-3.19.0".
    pub version: String,
    /// The simulated caches, in words.
    pub caches: String,
    /// The vector instructions that the tuned solvers used. Valgrind has fewer than some processors.
    pub vectors: String,
}
