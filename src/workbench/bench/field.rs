//! What solvers and outside programs have in common when they run one workload.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::division::Entrant;
use super::qualify::Disqualified;
use super::race::Runner;
use super::{BenchError, Boards, Plan, Race, Sampler, WorkloadPlan, rows};
use crate::model::{GenerateError, Puzzle};
use crate::results::{Clock, PuzzleEntry, Row, WorstCase};
use crate::workbench::Roster;
use crate::workbench::case::Case;

/// Those who race against each other, on one clock.
pub(super) trait Field {
    fn clock(&self) -> Clock;

    /// Runs one workload, and fills in the entries' rows.
    fn fill(&self, entries: &mut [Entry], heat: Heat<'_>) -> Result<(), BenchError>;

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry;

    /// Hunts an entrant, if its work can be counted.
    fn worst_case(&self, _entrant: &Entrant, _seed: u64, _stop: &AtomicBool) -> Option<WorstCase> {
        None
    }
}

/// A row on its way to being filled.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) solver: usize,
    pub(super) row: Row,
}

/// One workload, with all that running it needs.
pub(super) struct Heat<'a> {
    pub(super) workload: &'a WorkloadPlan,
    pub(super) plan: &'a Plan<'a>,
    pub(super) earlier: &'a [Row],
    pub(super) sampler: &'a mut dyn Sampler,
    pub(super) stop: &'a AtomicBool,
}

impl Heat<'_> {
    /// The entries that their rows on smaller sizes do not rule out.
    pub(super) fn starters<'e, P: Puzzle>(&self, entries: &'e mut [Entry]) -> Vec<&'e mut Entry> {
        let patience = self
            .plan
            .patience
            .and_then(|patience| patience.at(self.workload.size, P::SPEC.judge.largest));
        let mut entries: Vec<&mut Entry> = entries.iter_mut().collect();
        entries.retain_mut(|entry| !rows::rule_out(&mut entry.row, self.earlier, patience));
        entries
    }

    /// The workload's first `count` boards.
    pub(super) fn cases<P: Puzzle>(
        &self,
        roster: &Roster<P>,
        count: usize,
    ) -> Result<Vec<Case<P>>, GenerateError> {
        let (workload, seed) = (self.workload, self.plan.seed);
        let case = |index: usize| -> Result<Case<P>, GenerateError> {
            let board: P = match &workload.boards {
                Boards::Generated(family) => {
                    family.generate(workload.size, seed.wrapping_add(index as u64))?
                }
                Boards::Given(grid) => {
                    P::from_grid(grid.clone()).expect("it was read as this puzzle")
                }
            };
            Ok(Case::new(roster, board))
        };
        (0..count).into_par_iter().map(case).collect()
    }

    /// Times those that qualified, and writes down how each entry ended.
    pub(super) fn race<P>(
        self,
        field: Vec<(&mut Entry, Result<Runner<'_>, Disqualified>)>,
        cases: &[Case<P>],
    ) {
        let seed = self.plan.seed;
        let disqualify = |row: &mut Row, fault: &Disqualified| {
            rows::disqualify(row, fault, cases[fault.board].expected, seed)
        };
        let mut race = Race { runners: Vec::new(), boards: cases.len(), stop: self.stop };
        let mut racing: Vec<&mut Entry> = Vec::new();
        for (entry, outcome) in field {
            match outcome {
                Ok(runner) => {
                    race.runners.push(runner);
                    racing.push(entry);
                }
                Err(fault) => disqualify(&mut entry.row, &fault),
            }
        }
        let samples = if racing.is_empty() { Vec::new() } else { self.sampler.sample(&mut race) };
        for ((entry, runner), samples) in racing.into_iter().zip(race.runners).zip(samples) {
            match runner.fault {
                Some(fault) => disqualify(&mut entry.row, &fault),
                None => rows::set_times(&mut entry.row, &samples, &runner.noise),
            }
        }
    }
}
