//! Every check of one solver, for a user's own tests.

use std::sync::atomic::AtomicBool;

use super::contestant::Contestant;
use super::fuzz::{self, Campaign, Finding, Limit};
use super::puzzle::Puzzle;
use super::verify::MeteredRun;
use crate::model::{Board, Budget, Complexity, Family, Grid, Info, Meter, Size};
use crate::parallel;

const DRAWN_CASES: u64 = 10_000;
/// Every board is tried up to the size at which there would be more than this many.
const MOST_LISTED: u64 = 30_000;

/// A sentence for each way in which the solver at an index fails, or else breaks its claim.
pub(super) fn breaches(puzzle: &Puzzle, solver: usize) -> Vec<String> {
    match findings(puzzle, solver).as_slice() {
        [] => broken_claims(puzzle, &[puzzle.solver(solver)]),
        findings => findings.iter().map(describe).collect(),
    }
}

/// The findings of the first check that has any. The cheapest checks go first.
fn findings(puzzle: &Puzzle, solver: usize) -> Vec<Finding> {
    let campaigns = [Campaign::new(puzzle, vec![solver])];
    let run = |limit: Limit| fuzz::run(&campaigns, 0, limit, &AtomicBool::new(false), &|_| {});
    let is_few = |limit: &Limit| limit.cases(&campaigns).is_some_and(|cases| cases <= MOST_LISTED);
    let listed = (1..=16).map(Limit::Exhaustive).take_while(is_few).last();
    let on_families = || {
        let draw = |family: &Family| family.draw(&puzzle.spec, puzzle.spec.judge.largest, 0).ok();
        fuzz::recheck(
            &campaigns,
            &[puzzle.families.iter().filter_map(draw).collect::<Vec<Board>>()],
        )
    };
    let outcomes = listed
        .into_iter()
        .chain([Limit::Cases(DRAWN_CASES)])
        .map(run)
        .chain(std::iter::once_with(on_families));
    outcomes.map(|outcome| outcome.findings).find(|found| !found.is_empty()).unwrap_or_default()
}

fn describe(Finding { solver, failure, input, expected, .. }: &Finding) -> String {
    format!(
        "{} of {solver}: the answer is {expected}, and {failure}. The board is\n{input}",
        failure.kind()
    )
}

/// A sentence for each solver and family on which work grows faster than the solver claims, from
/// one board to one with 16 times the cells, or on which it is stopped or panics.
///
/// A search that heads for its goal may cover a sliver of the smaller board and all of the larger.
/// Its work is then held against the area that it searched.
pub(crate) fn broken_claims(puzzle: &Puzzle, solvers: &[&dyn Contestant]) -> Vec<String> {
    let on_family = |family: &Family| -> Vec<String> {
        let boards = [50, 200, 800].map(|side| puzzle.generate(family, Size::square(side), 0).ok());
        let broken = |&solver: &&dyn Contestant| -> Option<String> {
            let Info { name, complexity, .. } = solver.info();
            let family = family.name;
            // A solver that may be quadratic would take too long on the largest board.
            let smaller = usize::from(complexity < Complexity::Quadratic);
            let (mut steps, mut areas): (Vec<f64>, Vec<f64>) = Default::default();
            for board in boards[smaller..][..2].iter().flatten() {
                let grid = board.to_board().grid;
                let meter = Meter::new(Budget::for_claim(complexity, board.size()))
                    .with_heat(grid.framed().len());
                let run = MeteredRun::of(solver, &**board, meter);
                // The count of a run that did not finish says nothing of its growth.
                if let Err(failure) = run.outcome {
                    let size = board.size();
                    return Some(format!(
                        "{name} claims {complexity}, but on {family} at {size} {failure}"
                    ));
                }
                steps.push(run.steps().max(1) as f64);
                areas.push(area_searched(&grid, run.meter.heat()).max(1) as f64);
            }
            let growth = (steps.get(1)? / steps[0]).log((areas[1] / areas[0]).max(16.0));
            complexity.is_broken_by(growth).then(|| {
                format!(
                    "{name} claims {complexity}, but on {family} its work grows as n^{growth:.1}"
                )
            })
        };
        solvers.iter().filter_map(broken).collect()
    };
    parallel::map(&puzzle.families, on_family).into_iter().flatten().collect()
}

/// The cells that got more work than the passes over the whole board gave to each.
fn area_searched(grid: &Grid, heat: &[u32]) -> usize {
    let of_cells = || grid.positions().map(|pos| heat[grid.cell(pos)]);
    let least = of_cells().min().unwrap_or(0);
    of_cells().filter(|&heat| heat > least).count()
}
