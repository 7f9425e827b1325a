//! One puzzle's part of a run: its solvers on its workloads, turned into rows.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rayon::prelude::*;

use super::describe::describe;
use super::qualify::{Disqualified, Solved, qualify};
use super::race::Runner;
use super::rows;
use super::{Boards, Plan, Race, Sampler, WorkloadPlan};
use crate::model::{Budget, GenerateError, Puzzle};
use crate::results::{PuzzleEntry, Row};
use crate::workbench::Roster;

/// A solver as it is entered. One that is entered twice is `name` and `name#2`.
#[derive(Clone, Debug)]
pub(super) struct Entrant {
    pub(super) name: String,
    /// Its index in the roster.
    pub(super) solver: usize,
}

/// Some solvers of one puzzle, and the workloads to run them on.
pub struct Division<'a> {
    puzzle: &'static str,
    entrants: Vec<Entrant>,
    pub(super) workloads: Vec<WorkloadPlan>,
    roster: &'a dyn Benchable,
}

impl<'a> Division<'a> {
    /// `solvers` are indices in the roster. Each family's workloads come smallest first.
    pub(crate) fn new<P: Puzzle>(
        roster: &'a Roster<P>,
        solvers: &[usize],
        workloads: Vec<WorkloadPlan>,
    ) -> Self {
        let entrant = |(position, &solver): (usize, &usize)| -> Entrant {
            let name = roster.contestants[solver].info().name;
            match solvers[..position].iter().filter(|&&other| other == solver).count() {
                0 => Entrant { name: name.to_owned(), solver },
                earlier => Entrant { name: format!("{name}#{}", earlier + 1), solver },
            }
        };
        let entrants = solvers.iter().enumerate().map(entrant).collect();
        Self { puzzle: P::SPEC.name, entrants, workloads, roster }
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
    ) -> Result<Vec<Row>, GenerateError> {
        let mut entries: Vec<Entry> = Vec::new();
        for (entrant, name) in self.entrants.iter().zip(self.row_names(workload)) {
            if sampler.wants(&name) {
                let row = rows::blank(self.puzzle, workload, &entrant.name);
                entries.push(Entry { name, solver: entrant.solver, row });
            }
        }
        self.roster.fill(&mut entries, Heat { workload, plan, earlier, sampler, stop })?;
        Ok(entries.into_iter().map(|entry| entry.row).collect())
    }

    /// What a report needs to know of the puzzle, if any of the rows is its.
    pub(super) fn describe(&self, rows: &[Row]) -> Option<PuzzleEntry> {
        let own: Vec<&Row> = rows.iter().filter(|row| row.puzzle == self.puzzle).collect();
        (!own.is_empty()).then(|| self.roster.describe(&self.entrants, &own))
    }
}

/// A row on its way to being filled.
struct Entry {
    name: String,
    solver: usize,
    row: Row,
}

/// One workload, with all that running it needs.
struct Heat<'a> {
    workload: &'a WorkloadPlan,
    plan: &'a Plan<'a>,
    earlier: &'a [Row],
    sampler: &'a mut dyn Sampler,
    stop: &'a AtomicBool,
}

trait Benchable {
    fn fill(&self, entries: &mut [Entry], heat: Heat<'_>) -> Result<(), GenerateError>;
    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry;
}

impl<P: Puzzle> Benchable for Roster<P> {
    fn fill(&self, entries: &mut [Entry], heat: Heat<'_>) -> Result<(), GenerateError> {
        let Heat { workload, plan, earlier, sampler, stop } = heat;
        let patience =
            plan.patience.and_then(|patience| patience.at(workload.size, P::SPEC.judge.largest));
        let mut entries: Vec<&mut Entry> = entries.iter_mut().collect();
        entries.retain_mut(|entry| !rows::rule_out(&mut entry.row, earlier, patience));
        if entries.is_empty() {
            return Ok(());
        }

        let boards = solved_boards(self, workload, plan.seed)?;
        let budget = Budget::per_cell(plan.budget_per_cell, workload.size);
        let solver = |entry: &Entry| self.contestants[entry.solver].as_ref();
        let disqualify = |row: &mut Row, fault: &Disqualified| {
            rows::disqualify(row, fault, boards[fault.board].expected, plan.seed);
        };
        let outcomes: Vec<_> = entries
            .par_iter()
            .with_max_len(1)
            .map(|entry| qualify(solver(entry), &boards, budget))
            .collect();
        let mut race = Race { runners: Vec::new(), boards: boards.len(), stop };
        let mut racing: Vec<&mut Entry> = Vec::new();
        for (entry, outcome) in entries.into_iter().zip(outcomes) {
            match outcome {
                Ok(qualified) => {
                    let info = solver(entry).info();
                    rows::set_work(&mut entry.row, &qualified, info);
                    race.runners.push(Runner::new(
                        entry.name.clone(),
                        qualified.pace,
                        solver(entry),
                        &boards,
                    ));
                    racing.push(entry);
                }
                Err(fault) => disqualify(&mut entry.row, &fault),
            }
        }

        let samples: Vec<Vec<Duration>> =
            if racing.is_empty() { Vec::new() } else { sampler.sample(&mut race) };
        for ((entry, runner), samples) in racing.into_iter().zip(race.runners).zip(samples) {
            match runner.fault {
                Some(fault) => disqualify(&mut entry.row, &fault),
                None => rows::set_times(&mut entry.row, &samples, &runner.noise),
            }
        }
        Ok(())
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        describe(self, entrants, rows)
    }
}

fn solved_boards<P: Puzzle>(
    roster: &Roster<P>,
    workload: &WorkloadPlan,
    seed: u64,
) -> Result<Vec<Solved<P>>, GenerateError> {
    let solved = |index: usize| -> Result<Solved<P>, GenerateError> {
        let board: P = match &workload.boards {
            Boards::Generated(family) => {
                family.generate(workload.size, seed.wrapping_add(index as u64))?
            }
            Boards::Given(grid) => P::from_grid(grid.clone()).expect("it was read as this puzzle"),
        };
        Ok(Solved { expected: (roster.oracle)(&board), board })
    };
    (0..workload.board_count()).into_par_iter().map(solved).collect()
}
