//! Picking some solvers and families from stored runs.

use crate::standings::grouped;
use crate::{Results, Row};

/// Names of solvers and of families. An empty list means all.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub solvers: Vec<String>,
    pub families: Vec<String>,
}

/// Why a selection picks no row.
#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    #[error("no row has the {kind} '{name}'; there are {}", known.join(", "))]
    Unknown { kind: &'static str, name: String, known: Vec<String> },
    #[error("none of these solvers was run on any of these families")]
    Disjoint,
}

impl Selection {
    pub fn has(&self, row: &Row) -> bool {
        (self.solvers.is_empty() || self.solvers.contains(&row.solver))
            && (self.families.is_empty() || self.families.iter().any(|family| row.is_on(family)))
    }

    /// Refuses a name that none of the runs has.
    pub fn check(&self, runs: &[&Results]) -> Result<(), SelectionError> {
        let rows = || runs.iter().flat_map(|run| run.all_rows());
        let unknown = |kind: &'static str, name: &String, own: fn(&Row) -> &String| {
            let known = grouped(rows().map(own), PartialEq::eq);
            let known = known.iter().map(|same| same[0].clone()).collect();
            Err(SelectionError::Unknown { kind, name: name.clone(), known })
        };
        let lacks_family = |name: &&String| !rows().any(|row| row.is_on(name));
        if let Some(name) = self.solvers.iter().find(|&name| rows().all(|row| row.solver != *name))
        {
            unknown("solver", name, |row| &row.solver)
        } else if let Some(name) = self.families.iter().find(lacks_family) {
            unknown("family", name, |row| &row.workload)
        } else if rows().next().is_some() && !rows().any(|row| self.has(row)) {
            Err(SelectionError::Disjoint)
        } else {
            Ok(())
        }
    }
}
