//! Checking that some folders hold every shard of one campaign, and joining the shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::shard_file::{CampaignKey, ShardFile, ShardFileError};
use slidebench_workbench::fuzz::{Campaign, Outcome, Shard, Tally, conclude, joined};

/// Why some folders are not one whole campaign.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MergeError {
    #[error("{}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: ShardFileError },
    #[error("{}: there is no finished shard here", .0.display())]
    NoShard(PathBuf),
    #[error("shard {shard} in {} is from another campaign: {difference}", path.display())]
    Foreign { shard: Shard, path: PathBuf, difference: String },
    #[error("shard {shard} is doubled: it is in {} and in {}", first.display(), second.display())]
    Doubled { shard: Shard, first: PathBuf, second: PathBuf },
    #[error("shard {0} is missing; run it again with --shard {0}")]
    Missing(Shard),
    #[error("{}: the shard's file is damaged: its tallies do not fit its campaign", .0.display())]
    Damaged(PathBuf),
    #[error("{}: the shard's file is damaged: its counts do not add up to its share of the boards", .0.display())]
    Miscounted(PathBuf),
}

struct Found {
    path: PathBuf,
    file: ShardFile,
}

/// Every shard of one campaign.
pub(crate) struct Shards(Vec<Found>);

impl Shards {
    /// Reads the shards in some folders, of which there is at least one.
    pub(crate) fn in_folders(dirs: &[PathBuf]) -> Result<Self, Vec<MergeError>> {
        let mut errors: Vec<MergeError> = Vec::new();
        let found: Vec<Found> = dirs.iter().flat_map(|dir| load(dir, &mut errors)).collect();
        errors.extend(mismatches(&found));
        if errors.is_empty() { Ok(Self(found)) } else { Err(errors) }
    }

    pub(crate) fn campaign(&self) -> &CampaignKey {
        &self.0[0].file.campaign
    }

    /// The outcome of the unsplit run. `campaigns` are those that [`Shards::campaign`] names.
    pub(crate) fn merge(&self, campaigns: &[Campaign<'_>]) -> Result<Outcome, MergeError> {
        let mut tallies = vec![Tally::default(); campaigns.len()];
        for Found { path, file } in &self.0 {
            let own = file.tallies(campaigns).ok_or_else(|| MergeError::Damaged(path.clone()))?;
            if !file.adds_up(campaigns) {
                return Err(MergeError::Miscounted(path.clone()));
            }
            tallies = joined(tallies, own);
        }
        Ok(conclude(campaigns, tallies, Instant::now()))
    }
}

fn load(dir: &Path, errors: &mut Vec<MergeError>) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    match ShardFile::paths_in(dir) {
        Err(cause) => {
            errors.push(MergeError::Unusable { path: dir.to_owned(), cause: cause.into() })
        }
        Ok(paths) if paths.is_empty() => errors.push(MergeError::NoShard(dir.to_owned())),
        Ok(paths) => {
            for path in paths {
                match ShardFile::load(&path) {
                    Ok(file) => found.push(Found { path, file }),
                    Err(cause) => errors.push(MergeError::Unusable { path, cause }),
                }
            }
        }
    }
    found
}

/// The shards that are foreign, doubled or missing in the campaign that most of them belong to.
fn mismatches(found: &[Found]) -> Vec<MergeError> {
    let alike = |one: &&Found| {
        found.iter().filter(|other| other.file.difference_from(&one.file).is_none()).count()
    };
    let Some(usual) = found.iter().rev().max_by_key(alike) else { return Vec::new() };
    let (mut errors, mut paths): (Vec<MergeError>, BTreeMap<u32, &Path>) = Default::default();
    for one in found {
        let (shard, path) = (one.file.shard, one.path.clone());
        if let Some(difference) = one.file.difference_from(&usual.file) {
            errors.push(MergeError::Foreign { shard, path, difference });
        } else if let Some(first) = paths.insert(shard.index, &one.path) {
            errors.push(MergeError::Doubled { shard, first: first.to_owned(), second: path });
        }
    }
    let count = usual.file.shard.count;
    let missing = (1..=count).filter(|index| !paths.contains_key(index));
    errors.extend(missing.map(|index| MergeError::Missing(Shard { index, count })));
    errors
}
