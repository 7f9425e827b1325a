//! The flags that pick rows from stored runs.

use slidebench_results::{Results, Selection, SelectionError};

#[derive(Debug, clap::Args)]
pub(crate) struct SelectionArgs {
    /// Only this solver; can be repeated
    #[arg(long = "solver", value_name = "NAME")]
    solvers: Vec<String>,
    /// Only this family or input file; can be repeated
    #[arg(long = "family", value_name = "NAME")]
    families: Vec<String>,
}

impl SelectionArgs {
    pub(crate) fn within(&self, runs: &[&Results]) -> Result<Selection, SelectionError> {
        let selection =
            Selection { solvers: self.solvers.clone(), families: self.families.clone() };
        selection.check(runs).map(|()| selection)
    }
}
