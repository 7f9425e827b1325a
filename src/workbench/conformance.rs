//! Every check of one solver in one call, for a user's own tests.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::fuzz::{self, Campaign, Finding, Limit};
use super::{Contestant, Roster};
use crate::model::{Budget, Complexity, Family, Grid, Info, Meter, Puzzle, Size, Solver};

const DRAWN_CASES: u64 = 10_000;
/// Every board is tried up to the size at which there would be more than this many.
const MOST_LISTED: u64 = 30_000;

impl<P: Puzzle> Roster<P> {
    /// Checks a solver's answers, routes and both builds on every tiny board, on 10,000 fuzzed ones
    /// and on every family at the judge's size. Then it holds the growth of its work against the
    /// complexity that it claims. That takes some seconds in an optimised build, and always repeats.
    ///
    /// ```
    /// use slidebench::puzzles::laser::solvers::RayBfs;
    ///
    /// slidebench::catalog::laser().assert_conforms(RayBfs);
    /// ```
    ///
    /// # Panics
    /// With the smallest board for each kind of failure, or with the claims that are broken.
    #[track_caller]
    pub fn assert_conforms(mut self, solver: impl Solver<P>) {
        let (index, name) = (self.contestants.len(), Solver::info(&solver).name);
        self.contestants.push(Box::new(solver));
        let mut breaches: Vec<String> = self.findings_of(index).iter().map(describe).collect();
        if breaches.is_empty() {
            breaches = broken_claims(&self, &[self.contestants[index].as_ref()]);
        }
        assert!(breaches.is_empty(), "{name} does not conform:\n\n{}", breaches.join("\n"));
    }

    /// What the first check that finds anything finds. The cheapest go first.
    fn findings_of(&self, index: usize) -> Vec<Finding> {
        let campaigns = [Campaign::new(self, vec![index])];
        let run = |limit: Limit| fuzz::run(&campaigns, 0, limit, &AtomicBool::new(false), &|_| {});
        let is_few =
            |limit: &Limit| limit.cases(&campaigns).is_some_and(|cases| cases <= MOST_LISTED);
        let listed = (1..=16).map(Limit::Exhaustive).take_while(is_few).last();
        let on_families = || {
            let boards = self
                .families
                .iter()
                .filter_map(|family| family.generate::<P>(P::SPEC.judge.largest, 0).ok());
            fuzz::recheck(&campaigns, &[boards.map(|board| board.to_grid()).collect::<Vec<Grid>>()])
        };
        let outcomes = listed
            .into_iter()
            .chain([Limit::Cases(DRAWN_CASES)])
            .map(run)
            .chain(std::iter::once_with(on_families));
        outcomes.map(|outcome| outcome.findings).find(|found| !found.is_empty()).unwrap_or_default()
    }
}

fn describe(Finding { solver, failure, board, expected, .. }: &Finding) -> String {
    format!(
        "{} of {solver}: the answer is {expected}, and {failure}. The board is\n{board}",
        failure.kind()
    )
}

/// A sentence for each solver and family on which work grows faster than the solver claims, from
/// one board to one with 16 times the cells.
pub(crate) fn broken_claims<P: Puzzle>(
    roster: &Roster<P>,
    solvers: &[&dyn Contestant<P>],
) -> Vec<String> {
    let on_family = |family: &Family| -> Vec<String> {
        let boards = [50, 200, 800].map(|side| family.generate::<P>(Size::square(side), 0).ok());
        let broken = |solver: &&dyn Contestant<P>| -> Option<String> {
            let Info { name, complexity, .. } = solver.info();
            let steps = |board: &Option<P>| -> Option<f64> {
                let board = board.as_ref()?;
                let mut meter = Meter::new(Budget::for_claim(complexity, board.size()));
                // One that is stopped has done far more than it claims, which the count shows.
                let _ = solver.attempt(board, Some(&mut meter));
                Some(meter.work().steps().max(1) as f64)
            };
            // A solver that may be quadratic would take too long on the largest board.
            let pair = &boards[usize::from(complexity < Complexity::Quadratic)..];
            let growth = (steps(&pair[1])? / steps(&pair[0])?).log(16.0);
            let family = family.name;
            complexity.is_broken_by(growth).then(|| {
                format!(
                    "{name} claims {complexity}, but on {family} its work grows as n^{growth:.1}"
                )
            })
        };
        solvers.iter().filter_map(broken).collect()
    };
    roster.families.par_iter().flat_map(on_family).collect()
}
