//! Racing solvers within this process.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::describe::{puzzle_entry, solver_entries};
use super::division::Entrant;
use super::field::{Entry, Field, Heat};
use super::qualify::qualify;
use super::race::Runner;
use super::{BenchError, rows, worst};
use crate::model::{Budget, Puzzle};
use crate::results::{Clock, PuzzleEntry, Row, WorstCase};
use crate::workbench::Roster;

pub(super) struct Solvers<'a, P>(pub(super) &'a Roster<P>);

impl<P: Puzzle> Field for Solvers<'_, P> {
    fn clock(&self) -> Clock {
        Clock::InProcess
    }

    fn fill(&self, entries: &mut [Entry], heat: Heat<'_>) -> Result<(), BenchError> {
        let entries = heat.starters::<P>(entries);
        if entries.is_empty() {
            return Ok(());
        }
        let cases = heat.cases(self.0, heat.workload.board_count())?;
        let budget = Budget::per_cell(heat.plan.budget_per_cell, heat.workload.size);
        let solver = |entry: &Entry| self.0.contestants[entry.solver].as_ref();
        let outcomes: Vec<_> = entries
            .par_iter()
            .with_max_len(1)
            .map(|entry| qualify(solver(entry), &cases, budget))
            .collect();
        let field = entries.into_iter().zip(outcomes).map(|(entry, outcome)| {
            let solver = solver(entry);
            let runner = outcome.map(|qualified| {
                rows::set_work(&mut entry.row, &qualified, solver.info());
                Runner::of_solver(entry.name.clone(), qualified.pace, solver, &cases)
            });
            (entry, runner)
        });
        heat.race(field.collect(), &cases);
        Ok(())
    }

    fn worst_case(&self, entrant: &Entrant, seed: u64, stop: &AtomicBool) -> Option<WorstCase> {
        worst::hunt(self.0, entrant, seed, stop)
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        puzzle_entry(self.0, solver_entries(self.0, entrants, rows), rows)
    }
}
