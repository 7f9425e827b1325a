//! `slidebench merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::fuzz::record::{Record, RecordError};
use super::fuzz::summary::Summary;
use super::{CliError, Verdict, output};
use crate::catalog::Catalog;
use crate::results::atomic;
use crate::workbench::fuzz::{self, Campaign, SavedTally, Shard};

/// Join the folders of `fuzz --shard` into the result of the unsplit run
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench fuzz --seed 7 --cases 2000 --shard 1/2 --out part-1\n  \
    slidebench fuzz --seed 7 --cases 2000 --shard 2/2 --out part-2\n  \
    slidebench merge part-1 part-2 --out merged"
)]
pub(super) struct Args {
    /// The shards' folders
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    /// Where to save the findings
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Print one JSON document, the same as `fuzz` does
    #[arg(long)]
    json: bool,
}

/// What keeps some folders from being one whole campaign.
#[derive(Debug, thiserror::Error)]
enum Gap {
    #[error("{}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: RecordError },
    #[error("{}: there is no finished shard here", .0.display())]
    NoShard(PathBuf),
    #[error("shard {shard} in {} is from another campaign: {difference}", path.display())]
    Foreign { shard: Shard, path: PathBuf, difference: String },
    #[error("shard {shard} is doubled: it is in {} and in {}", first.display(), second.display())]
    Doubled { shard: Shard, first: PathBuf, second: PathBuf },
    #[error("shard {0} is missing; run it again with --shard {0}")]
    Missing(Shard),
}

struct Found {
    path: PathBuf,
    record: Record,
}

impl Found {
    fn difference_from(&self, other: &Found) -> Option<String> {
        let [own, others] = [self, other].map(|found| found.record.shard.count);
        let split = (own != others).then(|| format!("it is split in {own}, not in {others}"));
        self.record.campaign.difference_from(&other.record.campaign).or(split)
    }
}

pub(super) fn run(catalog: &Catalog, args: &Args) -> Result<Verdict, CliError> {
    let mut gaps: Vec<Gap> = Vec::new();
    let found: Vec<Found> = args.dirs.iter().flat_map(|dir| load(dir, &mut gaps)).collect();
    let shards = one_of_each(&found, &mut gaps);
    gaps.iter().for_each(|gap| output::error(&gap.to_string()));
    let terms =
        &shards.first().filter(|_| gaps.is_empty()).ok_or(CliError::NotMerged)?.record.campaign;

    let mut campaigns: Vec<Campaign> = Vec::new();
    for entered in &terms.puzzles {
        campaigns.extend(catalog.campaigns(Some(&entered.puzzle), &entered.solvers)?);
    }
    atomic::check_writable(&args.out)?;
    let tallies: Vec<&[SavedTally]> =
        shards.iter().map(|one| one.record.tallies.as_slice()).collect();
    let outcome = fuzz::merge(&campaigns, &tallies)
        .map_err(|index| CliError::DamagedShard { path: shards[index].path.clone() })?;
    let (seed, scope) = (terms.boards.seed(), terms.boards.scope(catalog, &campaigns));
    Summary { seed, scope, out: &args.out, json: args.json }.print_and_save(catalog, &outcome)?;
    Ok(Verdict::of(!outcome.findings.is_empty(), false))
}

fn load(dir: &Path, gaps: &mut Vec<Gap>) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    match Record::paths_in(dir) {
        Err(cause) => gaps.push(Gap::Unusable { path: dir.to_owned(), cause: cause.into() }),
        Ok(paths) if paths.is_empty() => gaps.push(Gap::NoShard(dir.to_owned())),
        Ok(paths) => {
            for path in paths {
                match Record::load(&path) {
                    Ok(record) => found.push(Found { path, record }),
                    Err(cause) => gaps.push(Gap::Unusable { path, cause }),
                }
            }
        }
    }
    found
}

/// The shards, in order, of the campaign that most of them belong to.
fn one_of_each<'a>(found: &'a [Found], gaps: &mut Vec<Gap>) -> Vec<&'a Found> {
    let peers =
        |one: &&Found| found.iter().filter(|other| other.difference_from(one).is_none()).count();
    let Some(usual) = found.iter().rev().max_by_key(peers) else { return Vec::new() };
    let mut shards: BTreeMap<u32, &Found> = BTreeMap::new();
    for one in found {
        let (shard, path) = (one.record.shard, one.path.clone());
        if let Some(difference) = one.difference_from(usual) {
            gaps.push(Gap::Foreign { shard, path, difference });
        } else if let Some(first) = shards.insert(shard.index, one) {
            gaps.push(Gap::Doubled { shard, first: first.path.clone(), second: path });
        }
    }
    let count = usual.record.shard.count;
    let missing = (1..=count).filter(|index| !shards.contains_key(index));
    gaps.extend(missing.map(|index| Gap::Missing(Shard { index, count })));
    shards.into_values().collect()
}
