//! The hunts of a full run, one for each solver. They start from the worst boards that are known.

use std::sync::atomic::AtomicBool;

use super::describe::corner;
use super::entrant::Entrant;
use slidebench_judge::hunt::{self, FamilyCost, Options, Until};
use slidebench_results::WorstCase;
use slidebench_workbench::Puzzle;

/// A hunt may take the steps of this many boards of the judge's size, at one step a cell, but at
/// least `FEWEST_STEPS`. That is a few seconds.
const BOARDS: u64 = 3000;
const FEWEST_STEPS: u64 = 200_000_000;
/// With known worst boards to start from, it gets only this part of that.
const PART_IF_KNOWN: u64 = 40;

/// It is `None` if the hunt found no board at all.
pub fn hunt(puzzle: &Puzzle, entrant: &Entrant, seed: u64, stop: &AtomicBool) -> Option<WorstCase> {
    let size = puzzle.spec.judge.largest;
    let part = if puzzle.known_worst.is_empty() { 1 } else { PART_IF_KNOWN };
    let until = Until::Steps(FEWEST_STEPS.max(BOARDS * size.cells() as u64) / part);
    let options =
        Options { uses_known: true, ..Options::quiet(entrant.solver, size, seed, until, stop) };
    let mut worst = hunt::hunt(puzzle, &options).ok()?;
    let worse = worst.hardest.clone().filter(|hardest| hardest.cost.work > worst.cost.work);
    if let Some(FamilyCost { family, cost }) = worse.clone().filter(|_| !worst.cost.is_final()) {
        let family = puzzle.families.iter().find(|other| other.name == family)?;
        (worst.grid, worst.cost) = (family.draw(&puzzle.spec, size, 0).ok()?, cost);
    }
    Some(WorstCase {
        puzzle: puzzle.spec.name.to_owned(),
        solver: entrant.name.clone(),
        size,
        cases: worst.cases.max(1),
        is_of_family: worse.is_some_and(|worse| worse.cost.work == worst.cost.work),
        used_known: true,
        work: worst.cost.work,
        over_budget: worst.cost.is_over_budget,
        corner: corner(&worst.grid),
        failure: worst.cost.fault,
        random_work: worst.random.map(|random| random.cost.work),
        hardest_family: worst.hardest.as_ref().map(|hardest| hardest.family.to_owned()),
        hardest_family_work: worst.hardest.map(|hardest| hardest.cost.work),
        growth_hundredths: worst.growth.map(|growth| (100.0 * growth).round() as i64),
    })
}
