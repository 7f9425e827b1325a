//! Every check of one solver, for a user's own tests.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::case::ValidBoard;
use super::contestant::Contestant;
use super::fuzz::{self, Campaign, Finding, Limit};
use super::puzzle::Puzzle;
use super::queries::Queries;
use super::verify::{Failure, MeteredRun};
use rayon::prelude::*;
use slidebench_model::{Budget, Complexity, Family, Grid, Info, Meter, Size, Spec};

/// In the check of a claim, each board has this many times the cells of the one before.
const GROWTH: f64 = 16.0;
const DRAWN_CASES: u64 = 10_000;
/// So many random queries are tried, on a map whose sides are this much above a family's least.
const QUERIES: usize = 200;
const QUERIED_MARGIN: usize = 20;
/// Every board is tried up to the size at which there would be more than this many.
const MOST_LISTED: u64 = 30_000;

/// A sentence for each way in which the solver at an index fails, or else breaks its claim.
pub(crate) fn breaches(puzzle: &Puzzle, solver: usize) -> Vec<String> {
    match findings(puzzle, solver).as_slice() {
        [] => match puzzle.families.iter().find_map(|family| wrong_query(puzzle, solver, family)) {
            Some(sentence) => vec![sentence],
            None => broken_claims(puzzle, &[puzzle.solver(solver)]),
        },
        findings => findings.iter().map(|finding| describe(&puzzle.spec, finding)).collect(),
    }
}

/// A sentence on the first query that the solver gets wrong once it has prepared a family's map.
fn wrong_query(puzzle: &Puzzle, solver: usize, family: &Family) -> Option<String> {
    let (solver, Size { width, height }) = (puzzle.solver(solver), family.smallest);
    let size = Size::new(width + QUERIED_MARGIN, height + QUERIED_MARGIN);
    let queries = Queries::for_a_check(puzzle, puzzle.generate(family, size, 0).ok()?, QUERIES);
    let failure = queries.check(puzzle, solver).err()?;
    let (name, what) = (solver.info().name, failure.describe(&puzzle.spec));
    Some(format!("{} of {name}: {what}. The board is\n{}", failure.kind(), queries.map.to_grid()))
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
            &[puzzle
                .families
                .iter()
                .filter_map(draw)
                .chain((puzzle.known_traps)())
                .collect::<Vec<Grid>>()],
        )
    };
    let outcomes = listed
        .into_iter()
        .chain([Limit::Cases(DRAWN_CASES)])
        .map(run)
        .chain(std::iter::once_with(on_families));
    outcomes.map(|outcome| outcome.findings).find(|found| !found.is_empty()).unwrap_or_default()
}

fn describe(spec: &Spec, Finding { solver, failure, board, expected, .. }: &Finding) -> String {
    let (kind, expected, what) = (failure.kind(), spec.output(*expected), failure.describe(spec));
    format!("{kind} of {solver}: the answer is {expected}, and {what}. The board is\n{board}")
}

/// A sentence for each solver and family on which work grows faster than the solver claims, from
/// one board to one with 16 times the cells, or on which it is stopped or panics.
pub fn broken_claims(puzzle: &Puzzle, solvers: &[&dyn Contestant]) -> Vec<String> {
    let on_families = puzzle
        .families
        .par_iter()
        .map(|family| {
            let boards =
                [50, 200, 800].map(|side| puzzle.generate(family, Size::square(side), 0).ok());
            solvers.iter().map(|&solver| efforts(solver, &boards)).collect::<Vec<_>>()
        })
        .collect::<Vec<_>>();
    let mut sentences: Vec<String> = Vec::new();
    for (family, of_solvers) in puzzle.families.iter().zip(&on_families) {
        for (index, (solver, efforts)) in solvers.iter().zip(of_solvers).enumerate() {
            let Info { name, complexity, .. } = solver.info();
            let lead = format!("{name} claims {complexity}, but on {}", family.name);
            match efforts.as_deref() {
                Err(Unfinished { size, failure }) => {
                    sentences.push(format!("{lead} at {size} {failure}"))
                }
                Ok([smaller, larger]) => {
                    // A search that heads for its goal may cover little of the smaller board and
                    // all of the larger. Growth is then measured from its most steps on any
                    // family's smaller board.
                    let ended_early = larger.area as f64 > 1.25 * GROWTH * smaller.area as f64;
                    let others =
                        on_families.iter().filter_map(|all| all[index].as_ref().ok()?.first());
                    let from = others
                        .filter(|_| ended_early)
                        .map(|at| at.steps)
                        .fold(smaller.steps, u64::max);
                    let growth = (larger.steps as f64 / from as f64).log(GROWTH);
                    if complexity.is_broken_by(growth) {
                        sentences.push(format!("{lead} its work grows as n^{growth:.1}"));
                    }
                }
                Ok(_) => {}
            }
        }
    }
    sentences
}

/// What a solver did on one board.
struct Effort {
    steps: u64,
    /// How many cells it searched.
    area: usize,
}

/// The count of a run that did not finish says nothing of its growth.
struct Unfinished {
    size: Size,
    failure: Failure,
}

/// Its efforts on two of three growing boards, as far as the family has them.
fn efforts(
    solver: &dyn Contestant,
    boards: &[Option<Arc<dyn ValidBoard>>; 3],
) -> Result<Vec<Effort>, Unfinished> {
    let complexity = solver.info().complexity;
    // A solver that may be quadratic would take too long on the largest board.
    let smaller = usize::from(complexity < Complexity::Quadratic);
    let effort = |board: &Arc<dyn ValidBoard>| -> Result<Effort, Unfinished> {
        let (size, grid) = (board.size(), board.to_grid());
        let meter = Meter::new(Budget::for_claim(complexity, size)).with_heat(grid.framed().len());
        let run = MeteredRun::of(solver, &**board, meter);
        let effort =
            Effort { steps: run.steps().max(1), area: area_searched(&grid, run.meter.heat()) };
        run.outcome.map(|_| effort).map_err(|failure| Unfinished { size, failure })
    };
    boards[smaller..][..2].iter().flatten().map(effort).collect()
}

/// The cells that got more work than the passes over the whole board gave to each.
fn area_searched(grid: &Grid, heat: &[u32]) -> usize {
    let of_cells = || grid.positions().map(|pos| heat[grid.cell(pos)]);
    let least = of_cells().min().unwrap_or(0);
    of_cells().filter(|&heat| heat > least).count()
}
