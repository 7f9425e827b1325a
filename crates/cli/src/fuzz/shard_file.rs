//! The file in which one shard leaves what it saw.
//!
//! It holds tallies, not findings. Joined tallies are those of the unsplit run, so shrinking them
//! gives that run's findings, and each only once.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use slidebench_model::{Ends, Setting, Size, Strictness};
use slidebench_results::atomic::{self, NewFile, Replaces, WriteError};
use slidebench_workbench::boards::Origin;
use slidebench_workbench::fuzz::{
    Campaign, Counterexample, Failures, FindingKey, Limit, Outcome, Shard, Tally, UnderTest,
};
use slidebench_workbench::verify::Failure;

/// The format that this version writes, and the newest that it reads.
const FORMAT: u64 = 1;
/// A real file is far smaller.
const MAX_BYTES: u64 = 400 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ShardFile {
    format: u64,
    pub(super) shard: Shard,
    pub(super) campaign: CampaignKey,
    /// One for each of the campaign's puzzles.
    tallies: Vec<SavedTally>,
    /// How many of the shard's cases gave a grid that its puzzle refuses. Older files do not say.
    #[serde(default)]
    refused: Option<u64>,
}

/// All that the shards of one campaign must agree on.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct CampaignKey {
    /// Another version may draw other boards for a seed.
    version: String,
    #[serde(flatten)]
    pub(crate) boards: BoardSet,
    pub(crate) puzzles: Vec<PuzzleSolvers>,
}

/// Which boards a whole campaign tries. It is displayed as the flags that select them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "boards", rename_all = "lowercase")]
pub(crate) enum BoardSet {
    Drawn {
        seed: u64,
        cases: u64,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        settings: Vec<Setting>,
    },
    Exhaustive {
        cells: usize,
    },
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PuzzleSolvers {
    pub(crate) puzzle: String,
    pub(crate) solvers: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedTally {
    solvable: u64,
    largest: Option<Size>,
    origins: BTreeMap<String, u64>,
    #[serde(rename = "charges")]
    failures: Vec<SavedFailures>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedFailures {
    solver: String,
    hits: u64,
    #[serde(rename = "witnesses")]
    best: Vec<SavedCounterexample>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedCounterexample {
    case: u64,
    board: String,
    failure: Failure,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ShardFileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("the shard's file is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the shard's file has format {0}, and this slidebench reads format {FORMAT}")]
    OtherFormat(u64),
}

impl BoardSet {
    /// How many cases a shard has.
    fn share(&self, campaigns: &[Campaign<'_>], shard: Shard) -> Option<u64> {
        let cases = shard.of(self.limit().cases(campaigns)?);
        Some(cases.end - cases.start)
    }

    fn limit(&self) -> Limit {
        match *self {
            Self::Drawn { cases, .. } => Limit::Cases(cases),
            Self::Exhaustive { cells } => Limit::Exhaustive(cells),
        }
    }
}

impl fmt::Display for BoardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drawn { seed, cases, settings } => {
                write!(f, "--seed {seed} --cases {cases}")?;
                settings.iter().try_for_each(|setting| write!(f, " --set {setting}"))
            }
            Self::Exhaustive { cells } => write!(f, "--exhaustive {cells}"),
        }
    }
}

impl ShardFile {
    pub(crate) fn new(
        campaigns: &[Campaign<'_>],
        boards: BoardSet,
        shard: Shard,
        outcome: &Outcome,
    ) -> Self {
        let named = |campaign: &Campaign| PuzzleSolvers {
            puzzle: campaign.puzzle().to_owned(),
            solvers: campaign.solver_names().into_iter().map(str::to_owned).collect(),
        };
        let (version, puzzles) =
            (env!("CARGO_PKG_VERSION").to_owned(), campaigns.iter().map(named).collect());
        let tallies = campaigns.iter().zip(&outcome.tallies).map(SavedTally::of).collect();
        let refused =
            boards.share(campaigns, shard).map(|share| share.saturating_sub(outcome.cases()));
        let campaign = CampaignKey { version, boards, puzzles };
        Self { format: FORMAT, shard, campaign, tallies, refused }
    }

    /// The name has the shard in it, so that shards may share a folder.
    pub(crate) fn save(&self, dir: &Path) -> Result<(), WriteError> {
        let name = format!("shard-{}-of-{}.json", self.shard.index, self.shard.count);
        let text = serde_json::to_string_pretty(self).expect("every key is a string");
        let earlier_shard = Replaces::Marked(r#""tallies""#);
        atomic::replace_all(&[NewFile::new(dir.join(name), text + "\n").replacing(earlier_shard)])
    }

    /// The shards' files in a folder.
    pub(super) fn paths_in(dir: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<PathBuf> = Vec::new();
        for entry in fs::read_dir(dir)? {
            let name = entry?.file_name();
            let is_shard = |name: &str| name.starts_with("shard-") && name.ends_with(".json");
            paths.extend(name.to_str().is_some_and(is_shard).then(|| dir.join(&name)));
        }
        paths.sort();
        Ok(paths)
    }

    pub(super) fn load(path: &Path) -> Result<Self, ShardFileError> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        match serde_json::from_slice::<Version>(&bytes)?.format {
            FORMAT => Ok(serde_json::from_slice(&bytes)?),
            other => Err(ShardFileError::OtherFormat(other)),
        }
    }

    /// What sets this shard's campaign apart from another's, if anything does.
    pub(super) fn difference_from(&self, other: &Self) -> Option<String> {
        let (own, others) = (&self.campaign, &other.campaign);
        Some(if own.boards != others.boards {
            format!("it has {}, not {}", own.boards, others.boards)
        } else if own.puzzles != others.puzzles {
            "it has other puzzles or solvers".to_owned()
        } else if own.version != others.version {
            format!("it is from slidebench {}, not {}", own.version, others.version)
        } else if self.shard.count != other.shard.count {
            format!("it is split in {}, not in {}", self.shard.count, other.shard.count)
        } else {
            return None;
        })
    }

    /// Whether its counts fit each other and its share of the campaign.
    pub(super) fn adds_up(&self, campaigns: &[Campaign<'_>]) -> bool {
        let Some(share) = self.campaign.boards.share(campaigns, self.shard) else { return false };
        let boards: u128 = self.tallies.iter().map(SavedTally::boards).sum();
        let is_whole = match self.refused {
            Some(refused) => boards + u128::from(refused) == share.into(),
            None if boards < share.into() => campaigns.iter().any(Campaign::refuses_some_grids),
            None => boards == share.into(),
        };
        is_whole
            && self.tallies.len() == campaigns.len()
            && self.tallies.iter().all(SavedTally::adds_up)
    }

    /// It is `None` if the file names what the campaigns do not have.
    pub(super) fn tallies(&self, campaigns: &[Campaign<'_>]) -> Option<Vec<Tally>> {
        let saved = self.tallies.get(..campaigns.len())?;
        saved.iter().zip(campaigns).map(|(saved, campaign)| saved.restored(campaign)).collect()
    }
}

impl SavedTally {
    fn of((campaign, tally): (&Campaign<'_>, &Tally)) -> Self {
        let saved = |found: &Counterexample| SavedCounterexample {
            case: found.number,
            board: found.case.to_grid().to_string(),
            failure: found.failure.clone(),
        };
        let failures = tally.failures.iter().map(|(key, failures)| SavedFailures {
            solver: campaign.name(key.subject).to_owned(),
            hits: failures.hits,
            best: failures.best.iter().map(saved).collect(),
        });
        let origins = tally.origins.iter().map(|(origin, &boards)| (origin.to_string(), boards));
        let Tally { solvable, largest, .. } = *tally;
        Self { solvable, largest, origins: origins.collect(), failures: failures.collect() }
    }

    fn boards(&self) -> u128 {
        self.origins.values().copied().map(u128::from).sum()
    }

    fn adds_up(&self) -> bool {
        let fits = |one: &SavedFailures| {
            (one.best.len() as u128..=self.boards()).contains(&one.hits.into())
        };
        u128::from(self.solvable) <= self.boards() && self.failures.iter().all(fits)
    }

    fn restored(&self, campaign: &Campaign<'_>) -> Option<Tally> {
        let (puzzle, largest) =
            (campaign.puzzle, self.largest.map(Size::checked).transpose().ok()?);
        let mut tally = Tally { solvable: self.solvable, largest, ..Tally::default() };
        for (name, &boards) in &self.origins {
            tally.origins.insert(Origin::named(name, &puzzle.families)?, boards);
        }
        let restored = |saved: &SavedCounterexample| -> Option<Counterexample> {
            let reading = puzzle.read(saved.board.as_bytes(), Strictness::Exact, Ends::Seeded(0));
            let case = puzzle.answered(reading.ok()?.board)?;
            Some(Counterexample { case, failure: saved.failure.clone(), number: saved.case })
        };
        for SavedFailures { solver, hits, best } in &self.failures {
            let mut subjects =
                campaign.solvers.iter().copied().map(UnderTest::Solver).chain([UnderTest::Oracle]);
            let subject = subjects.find(|&subject| campaign.name(subject) == solver)?;
            let key = FindingKey { subject, kind: best.first()?.failure.kind() };
            let best = best.iter().map(restored).collect::<Option<_>>()?;
            tally.failures.insert(key, Failures { hits: *hits, best });
        }
        Some(tally)
    }
}
