//! Recorded searches on one board, which the explorer replays.

use serde::{Deserialize, Serialize};

use super::{Grid, Legend, Pos, Recording, as_rows};

/// Several solvers' searches on one board. A tick is the same number of steps in all of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub title: String,
    pub legend: Legend,
    #[serde(with = "as_rows")]
    pub board: Grid,
    pub steps_per_tick: u32,
    pub searches: Vec<Search>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub solver: String,
    pub idea: String,
    /// What it answered, as it is printed. Older files do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// How it failed, if it did.
    pub failure: Option<String>,
    /// Whether its expansions and its queue are seen. A library may hide them.
    pub counts_expansions: bool,
    pub counts_queue: bool,
    /// Its first cell, its turns and its last cell, or nothing if it gave no route.
    pub route: Vec<Pos>,
    pub recording: Recording,
}

impl Search {
    /// Its scans, expansions and pushes.
    pub fn counts(&self) -> [u64; 3] {
        let Recording { scanned, expanded, pushed, .. } = &self.recording;
        [scanned, expanded, pushed].map(|ticks| ticks.iter().copied().map(u64::from).sum())
    }
}

impl Replay {
    pub fn search(&self, solver: &str) -> Option<&Search> {
        self.searches.iter().find(|search| search.solver == solver)
    }
}
