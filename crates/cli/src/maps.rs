//! The option that commands share for Moving AI maps.

use super::output;
use crate::files::BoardLoader;
use slidebench_model::{Ends, Strictness};
use slidebench_workbench::catalog::Puzzles;

#[derive(Debug, clap::Args)]
pub(crate) struct MapArgs {
    /// The two ends on a Moving AI .map file, from 0 at the top left [default: picked by the seed]
    #[arg(long, value_name = "X,Y:X,Y")]
    ends: Option<Ends>,
}

impl MapArgs {
    /// A lenient loader that prints its notices. The seed picks a map's ends, unless they are given.
    pub(crate) fn loader<'a>(
        &self,
        catalog: &'a Puzzles,
        puzzle: Option<&'a str>,
        seed: u64,
    ) -> BoardLoader<'a> {
        let ends = self.ends.unwrap_or(Ends::Seeded(seed));
        BoardLoader {
            catalog,
            puzzle,
            strictness: Strictness::Lenient,
            ends,
            notify: output::notice,
        }
    }
}
