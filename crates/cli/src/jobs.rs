//! What the commands that search have in common: threads, seeds and the most cases.

use clap::builder::RangedU64ValueParser;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{CliError, output};

pub(crate) const MOST_CASES: u64 = 1_000_000_000_000;
const MOST_JOBS: u64 = 256;

#[derive(Debug, clap::Args)]
pub(crate) struct Jobs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_JOBS))]
    jobs: Option<usize>,
}

impl Jobs {
    pub(crate) fn pool(&self) -> Result<ThreadPool, CliError> {
        let jobs = self
            .jobs
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build();
        pool.map_err(|cause| CliError::Threads { jobs, cause })
    }
}

/// The user's seed, or a fresh one that is announced: short to type, and exact in any JSON reader.
pub(crate) fn seed_or_fresh(seed: Option<u64>, doing: &str) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>();
        output::note(&format!("{doing} with --seed {seed}"));
        seed.into()
    })
}
