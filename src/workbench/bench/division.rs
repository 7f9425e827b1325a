//! One puzzle's part of a run: its solvers on its workloads, turned into rows.

use std::sync::atomic::AtomicBool;

use super::field::{Entry, Field, Heat};
use super::programs::Programs;
use super::solvers::Solvers;
use super::{BenchError, Plan, Sampler, WorkloadPlan, rows};
use crate::model::Puzzle;
use crate::program::{Limits, Program};
use crate::results::{PuzzleEntry, Row};
use crate::workbench::Roster;

/// A solver as it is entered. One that is entered twice is `name` and `name#2`.
#[derive(Clone, Debug)]
pub(super) struct Entrant {
    pub(super) name: String,
    /// Its index in the roster, or among the programs.
    pub(super) solver: usize,
}

/// Some solvers of one puzzle, and the workloads to run them on.
pub(crate) struct Division<'a> {
    pub(super) puzzle: &'static str,
    pub(super) entrants: Vec<Entrant>,
    pub(super) workloads: Vec<WorkloadPlan>,
    pub(super) field: Box<dyn Field + 'a>,
}

impl<'a> Division<'a> {
    /// `solvers` are indices in the roster. Each family's workloads come smallest first.
    pub(crate) fn new<P: Puzzle>(
        roster: &'a Roster<P>,
        solvers: &[usize],
        workloads: Vec<WorkloadPlan>,
    ) -> Self {
        let named = solvers.iter().map(|&solver| (roster.contestants[solver].info().name, solver));
        Self {
            puzzle: P::SPEC.name,
            entrants: entrants(named),
            workloads,
            field: Box::new(Solvers(roster)),
        }
    }

    /// Outside programs, timed as whole processes.
    pub(crate) fn of_programs<P: Puzzle>(
        roster: &'a Roster<P>,
        programs: &'a [Program],
        limits: Limits,
        workloads: Vec<WorkloadPlan>,
    ) -> Self {
        let named =
            programs.iter().enumerate().map(|(index, program)| (program.name.as_str(), index));
        Self {
            puzzle: P::SPEC.name,
            entrants: entrants(named),
            workloads,
            field: Box::new(Programs { roster, programs, limits }),
        }
    }

    pub(super) fn name_of(&self, workload: &WorkloadPlan) -> String {
        format!("{}/{}/{}", self.puzzle, workload.name, workload.size)
    }

    pub(super) fn row_names(&self, workload: &WorkloadPlan) -> Vec<String> {
        let prefix = self.name_of(workload);
        self.entrants.iter().map(|entrant| format!("{prefix}/{}", entrant.name)).collect()
    }

    /// The rows of one workload. `earlier` are the rows so far, which may rule a solver out.
    pub(super) fn run(
        &self,
        workload: &WorkloadPlan,
        plan: &Plan<'_>,
        earlier: &[Row],
        sampler: &mut dyn Sampler,
        stop: &AtomicBool,
    ) -> Result<Vec<Row>, BenchError> {
        let mut entries: Vec<Entry> = Vec::new();
        for (entrant, name) in self.entrants.iter().zip(self.row_names(workload)) {
            if sampler.wants(&name) {
                let row = rows::blank(self.puzzle, workload, &entrant.name, self.field.clock());
                entries.push(Entry { name, solver: entrant.solver, row });
            }
        }
        self.field.fill(&mut entries, Heat { workload, plan, earlier, sampler, stop })?;
        Ok(entries.into_iter().map(|entry| entry.row).collect())
    }

    /// What a report needs to know of the puzzle, if any of the rows is its.
    pub(super) fn describe(&self, rows: &[Row]) -> Option<PuzzleEntry> {
        let own: Vec<&Row> = rows
            .iter()
            .filter(|row| row.puzzle == self.puzzle && row.clock == self.field.clock())
            .collect();
        (!own.is_empty()).then(|| self.field.describe(&self.entrants, &own))
    }
}

fn entrants<'a>(named: impl Iterator<Item = (&'a str, usize)>) -> Vec<Entrant> {
    let mut seen: Vec<&str> = Vec::new();
    let entrant = |(name, solver): (&'a str, usize)| -> Entrant {
        seen.push(name);
        match seen.iter().filter(|&&other| other == name).count() {
            1 => Entrant { name: name.to_owned(), solver },
            count => Entrant { name: format!("{name}#{count}"), solver },
        }
    };
    named.map(entrant).collect()
}
