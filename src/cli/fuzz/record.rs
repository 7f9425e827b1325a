//! The file that a shard leaves in its folder.

use std::fmt;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use crate::report::text::joined;
use crate::results::atomic::{self, NewFile, WriteError};
use crate::workbench::fuzz::{Campaign, SavedTally, Shard, exhaustive_terrain};

/// The format that this version writes, and the newest that it reads.
const FORMAT: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::cli) struct Record {
    format: u64,
    pub(in crate::cli) shard: Shard,
    pub(in crate::cli) campaign: Terms,
    /// One for each of the campaign's puzzles.
    pub(in crate::cli) tallies: Vec<SavedTally>,
}

/// All that the shards of one campaign must agree on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::cli) struct Terms {
    /// Another version may draw other boards for a seed.
    version: String,
    #[serde(flatten)]
    pub(in crate::cli) boards: Boards,
    pub(in crate::cli) puzzles: Vec<Entered>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "boards", rename_all = "lowercase")]
pub(in crate::cli) enum Boards {
    Drawn { seed: u64, cases: u64 },
    Exhaustive { cells: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::cli) struct Entered {
    pub(in crate::cli) puzzle: String,
    pub(in crate::cli) solvers: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(in crate::cli) enum RecordError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("the shard's file is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the shard's file has format {0}, and this slidebench reads format {FORMAT}")]
    OtherFormat(u64),
}

impl Boards {
    pub(in crate::cli) fn seed(self) -> Option<u64> {
        if let Self::Drawn { seed, .. } = self { Some(seed) } else { None }
    }

    /// A sentence on which boards a whole run has tried.
    pub(in crate::cli) fn scope(self, catalog: &Catalog, campaigns: &[Campaign<'_>]) -> String {
        let Self::Exhaustive { cells } = self else {
            return format!("To repeat the run, use {self}.");
        };
        let rosters =
            campaigns.iter().filter_map(|campaign| catalog.puzzle(campaign.puzzle()).ok());
        let terrains = rosters.map(|roster| {
            let symbols = exhaustive_terrain(&roster.spec());
            format!("{} over {}", roster.spec().name, String::from_utf8_lossy(&symbols))
        });
        format!(
            "That is every board of up to {cells} cells ({}).",
            joined(&terrains.collect::<Vec<String>>())
        )
    }
}

impl fmt::Display for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drawn { seed, cases } => write!(f, "--seed {seed} --cases {cases}"),
            Self::Exhaustive { cells } => write!(f, "--exhaustive {cells}"),
        }
    }
}

impl Terms {
    pub(super) fn of(campaigns: &[Campaign<'_>], boards: Boards) -> Self {
        let entered = |campaign: &Campaign| Entered {
            puzzle: campaign.puzzle().to_owned(),
            solvers: campaign.solvers().into_iter().map(str::to_owned).collect(),
        };
        let puzzles = campaigns.iter().map(entered).collect();
        Self { version: env!("CARGO_PKG_VERSION").to_owned(), boards, puzzles }
    }

    /// What sets this campaign apart from another, if anything does.
    pub(in crate::cli) fn difference_from(&self, other: &Terms) -> Option<String> {
        if self.boards != other.boards {
            Some(format!("it has {}, not {}", self.boards, other.boards))
        } else if self.puzzles != other.puzzles {
            Some("it has other puzzles or solvers".to_owned())
        } else if self.version != other.version {
            Some(format!("it is from slidebench {}, not {}", self.version, other.version))
        } else {
            None
        }
    }
}

impl Record {
    pub(super) fn new(campaign: Terms, shard: Shard, tallies: Vec<SavedTally>) -> Self {
        Self { format: FORMAT, shard, campaign, tallies }
    }

    /// The name has the shard in it, so that shards may share a folder.
    pub(super) fn save(&self, dir: &Path) -> Result<(), WriteError> {
        let name = format!("shard-{}-of-{}.json", self.shard.index, self.shard.count);
        let text = serde_json::to_string_pretty(self).expect("every key is a string");
        atomic::replace_all(&[NewFile::new(dir.join(name), text + "\n")])
    }

    /// The shards' files in a folder.
    pub(in crate::cli) fn paths_in(dir: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<PathBuf> = Vec::new();
        for entry in fs::read_dir(dir)? {
            let name = entry?.file_name();
            if name
                .to_str()
                .is_some_and(|name| name.starts_with("shard-") && name.ends_with(".json"))
            {
                paths.push(dir.join(name));
            }
        }
        paths.sort();
        Ok(paths)
    }

    pub(in crate::cli) fn load(path: &Path) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let bytes = crate::cli::input::read_file(path)?;
        match serde_json::from_slice::<Version>(&bytes)?.format {
            FORMAT => Ok(serde_json::from_slice(&bytes)?),
            other => Err(RecordError::OtherFormat(other)),
        }
    }
}
