//! The hunts of a full run, one for each solver.

use std::sync::atomic::AtomicBool;

use super::describe::THUMBNAIL_SIDE;
use super::entrant::Entrant;
use crate::model::Puzzle;
use crate::results::WorstCase;
use crate::workbench::Roster;
use crate::workbench::hunt::{self, Options, Until};

/// A hunt may take the steps of this many boards of the judge's size, at one step a cell, but at
/// least `FEWEST_STEPS`. That is a few seconds.
const BOARDS: u64 = 3000;
const FEWEST_STEPS: u64 = 200_000_000;

/// It is `None` if the hunt found no board at all.
pub(super) fn hunt<P: Puzzle>(
    roster: &Roster<P>,
    entrant: &Entrant,
    seed: u64,
    stop: &AtomicBool,
) -> Option<WorstCase> {
    let size = P::SPEC.judge.largest;
    let until = Until::Steps(FEWEST_STEPS.max(BOARDS * size.cells() as u64));
    let options = Options::quiet(entrant.solver, size, seed, until, stop);
    let catch = hunt::hunt(roster, &options).ok()?;
    let start_of_row = |y: usize| {
        catch.board.row(y).iter().take(THUMBNAIL_SIDE).map(|&symbol| char::from(symbol)).collect()
    };
    Some(WorstCase {
        puzzle: P::SPEC.name.to_owned(),
        solver: entrant.name.clone(),
        size,
        cases: catch.cases,
        work: catch.toll.work,
        over_budget: catch.toll.is_over_budget,
        corner: (0..size.height.min(THUMBNAIL_SIDE)).map(start_of_row).collect(),
        failure: catch.toll.fault,
        random_work: catch.random.map(|random| random.toll.work),
        hardest_family: catch.hardest.as_ref().map(|hardest| hardest.family.to_owned()),
        hardest_family_work: catch.hardest.map(|hardest| hardest.toll.work),
        growth_hundredths: catch.growth.map(|growth| (100.0 * growth).round() as i64),
    })
}
