//! `slidebench merge`.

use std::path::PathBuf;

use super::fuzz::summary::{Summary, scope_of, seed_of, untried};
use super::{CliError, Conclusion, output};
use crate::fuzz::Shards;
use slidebench_results::atomic;
use slidebench_workbench::catalog::Puzzles;
use slidebench_workbench::fuzz::Campaign;

/// Join the folders of `fuzz --shard` into the result of the unsplit run
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  slidebench fuzz --seed 7 --cases 2000 --shard 1/2 --out part-1\n  \
    slidebench fuzz --seed 7 --cases 2000 --shard 2/2 --out part-2\n  \
    slidebench merge part-1 part-2 --out merged"
)]
pub(crate) struct Args {
    /// The shards' folders
    #[arg(value_name = "DIR", required = true)]
    dirs: Vec<PathBuf>,
    /// Where to save the findings
    #[arg(long, value_name = "DIR", default_value = crate::files::findings::DEFAULT_DIR)]
    out: PathBuf,
    /// Print one JSON document, the same as `fuzz` does
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(catalog: &Puzzles, args: &Args) -> Result<Conclusion, CliError> {
    let shards = Shards::in_folders(&args.dirs).map_err(|errors| {
        errors.iter().for_each(|error| output::error(&error.to_string()));
        CliError::NotMerged
    })?;
    let (key, mut campaigns): (_, Vec<Campaign>) = (shards.campaign(), Vec::new());
    for named in &key.puzzles {
        campaigns.extend(catalog.campaigns(Some(&named.puzzle), &named.solvers)?);
    }
    atomic::check_writable(&args.out)?;
    let outcome = shards.merge(&campaigns)?;
    let (seed, scope) = (seed_of(&key.boards), scope_of(&key.boards, &campaigns));
    Summary { seed, scope, out: &args.out, json: args.json }.print_and_save(catalog, &outcome)?;
    Ok(Conclusion::of(!outcome.findings.is_empty(), false).unless(untried(&outcome)))
}
