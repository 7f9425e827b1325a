//! Shrinking an input for an outside program, where every try costs a run of it.
//!
//! Cutting lines rarely keeps a long route whole. So the shrinker is also offered inputs that were
//! made in other ways.

use std::time::Duration;

use rayon::prelude::*;
use slidebench_model::problem::Input;
use slidebench_model::{Grid, Pos, Rng, Role, Size, Spec};
use slidebench_workbench::Puzzle;
use slidebench_workbench::shrink::{Effort, Shrinker};
use slidebench_workbench::traps::{tricky_case, turns};

use super::session::{Failing, LONG_RUN, Session};
use crate::jury::Test;
use crate::program::Verdict;
use crate::recipe::Recipe;
use crate::runner::Attempt;

/// An input of up to this many cells can be taken in at a glance.
const SMALL_CELLS: usize = 20;
/// Up to this many cells there is little to gain. Where a try also costs a run of the reference, a
/// smaller input is then looked for only briefly.
const NEARLY_SMALL_CELLS: usize = 30;
const TINY_CELLS: usize = 12;
/// If cutting leaves more cells than this, a small input can hardly be hoped for.
const LARGE_CELLS: usize = 300;
/// Shrinking gets the time that is left for explaining the failure, within these bounds.
const SHORTEST_TIME: Duration = Duration::from_secs(4);
const LONGEST_TIME: Duration = Duration::from_secs(10);
/// For a program that must be waited for on every failing input.
const TIME_IF_EXHAUSTED: Duration = Duration::from_secs(3);
/// Kept back for confirming the failure, and for finding its cause.
const TIME_KEPT_BACK: Duration = Duration::from_secs(5);
/// For this share of the time, in per cent, even a small input is made smaller still.
const POLISH: u32 = 5;
/// The effort of a search in this process, where trials cost next to nothing.
const CHEAP_EFFORT: Effort = Effort::Cells(3_000_000);
const TRAPS_AT_A_TIME: u64 = 4;

/// Replaces the input by the smallest one found, and returns whether shrinking got to its end.
pub(super) fn shrink(session: &Session<'_>, failing: &mut Failing) -> bool {
    let (jury, puzzle, verdict) = (session.jury, session.jury.puzzle, failing.attempt.verdict);
    // Confirming a smaller input takes a whole time limit.
    let limit = session.time_limit();
    if verdict == Verdict::TimeLimit
        && limit > LONG_RUN
        && session.time_left() < limit + TIME_IF_EXHAUSTED
    {
        return false;
    }
    let timeout = session.short_timeout_after(&failing.attempt);
    let failure = |input: &Input, timeout: Duration| -> Option<(Test, Attempt)> {
        let test = jury.test(input.clone())?;
        let attempt =
            session.attempt(&test, timeout).filter(|attempt| attempt.failed_by(verdict))?;
        Some((test, attempt))
    };
    let fails = |input: &Input| failure(input, timeout).is_some();
    let time = match verdict.is_exhaustion() {
        true => TIME_IF_EXHAUSTED,
        false => {
            session.time_left().saturating_sub(TIME_KEPT_BACK).clamp(SHORTEST_TIME, LONGEST_TIME)
        }
    };
    let effort = Effort::Time { time, stop: session.options.stop };
    let mut shrinker = Shrinker::new(jury.problem, (*failing.test.input).clone(), &fails, effort);

    if let Some(recipe) = &failing.test.recipe {
        shrinker.offer(&mut redrawn(puzzle, recipe, failing.test.size()), 15);
    }
    while shrinker.offer(&mut route_parts(puzzle, &shrinker.input), 35) {}
    shrinker.cut(35);
    if shrinker.input.cells() > SMALL_CELLS && !verdict.is_exhaustion() {
        shrinker.offer(&mut with_no_smaller_answer(puzzle, &shrinker.input).into_iter(), 100);
    }
    let mut end = 100;
    if jury.problem.least.cells() <= SMALL_CELLS {
        let brief = |shrinker: &Shrinker<'_>, until: u32| match shrinker.input.cells() {
            ..=NEARLY_SMALL_CELLS if !puzzle.has_oracle() => until.min(shrinker.spent() + POLISH),
            _ => until,
        };
        shrinker.perturb(NEARLY_SMALL_CELLS, 45);
        shrinker.perturb(SMALL_CELLS, brief(&shrinker, 45));
        end = if shrinker.input.cells() > LARGE_CELLS { 65 } else { 100 };
        let until = brief(&shrinker, end - 20);
        search_small(session, &mut shrinker, SMALL_CELLS, until);
        let polished = |shrinker: &Shrinker<'_>| (shrinker.spent() + POLISH).min(85);
        shrinker.perturb(SMALL_CELLS / 2, polished(&shrinker));
        let until = polished(&shrinker);
        search_small(session, &mut shrinker, TINY_CELLS, until);
    }
    let is_minimal = shrinker.tidy(end);
    if shrinker.input == *failing.test.input {
        return is_minimal;
    }
    // Shrinking used a short timeout, so the failure must be confirmed at the real limit.
    let Some((test, attempt)) = failure(&shrinker.input, session.timeout()) else { return false };
    (failing.test, failing.attempt) = (test, attempt);
    is_minimal
}

/// A recipe's inputs at smaller sizes than this one, the smallest first.
fn redrawn(
    puzzle: &Puzzle,
    recipe: &Recipe,
    Size { width, height }: Size,
) -> impl Iterator<Item = Input> {
    let divisors = std::iter::successors(Some(2), |by| Some(by * 3 / 2));
    let divisors: Vec<usize> = divisors.take_while(|&by| 2 * by <= width.max(height)).collect();
    let smaller =
        move |by: usize| puzzle.problem.near(Size::new(width.div_ceil(by), height.div_ceil(by)));
    divisors.into_iter().rev().filter_map(move |by| recipe.input(puzzle, smaller(by)))
}

/// The surroundings of stretches of the best route. These halve a board in two or three runs.
fn route_parts<'a>(puzzle: &'a Puzzle, input: &Input) -> impl Iterator<Item = Input> + use<'a> {
    let (grid, cells) = (puzzle.grid_of(&input.0[0]), input.cells());
    let case = (cells > 2 * SMALL_CELLS).then(|| puzzle.case(grid.clone())).flatten();
    let route = case.and_then(|case| puzzle.best_route(&case));
    // In eighths of the route: halves first, then the larger parts that a cut may have spoilt.
    let stretches = [(0, 4), (4, 8), (2, 6), (0, 6), (2, 8), (0, 7), (1, 8), (0, 8)];
    let parts =
        [2, 6].into_iter().flat_map(move |margin| stretches.map(|stretch| (margin, stretch)));
    parts.filter_map(move |(margin, (from, to))| {
        let stops = route.as_ref()?.waypoints();
        let moves = stops.len() - 1;
        let part = around(&puzzle.spec, &grid, &stops[moves * from / 8..=moves * to / 8], margin)?;
        (part.size().cells() < cells).then(|| puzzle.input_of(&part))
    })
}

/// The cells within a margin of the box around some waypoints, with the ends on the first and last.
fn around(spec: &Spec, grid: &Grid, stops: &[Pos], margin: usize) -> Option<Grid> {
    let floor = spec.plainest(Role::Floor)?;
    let mut moved =
        Grid::from_fn(grid.size(), |pos| if spec.is_marker(grid[pos]) { floor } else { grid[pos] });
    for (&pos, marker) in [stops.first()?, stops.last()?].into_iter().zip(spec.markers()) {
        moved[pos] = marker;
    }
    let (xs, ys) = (stops.iter().map(|pos| pos.x), stops.iter().map(|pos| pos.y));
    let corner = Pos::new(
        xs.clone().min()?.saturating_sub(margin),
        ys.clone().min()?.saturating_sub(margin),
    );
    let far = Pos::new(
        (xs.max()? + margin).min(grid.size().width - 1),
        (ys.max()? + margin).min(grid.size().height - 1),
    );
    Some(moved.cropped(corner, far))
}

/// A smaller board with as large an answer. Many mistakes need nothing else, and an oracle finds it
/// without a run of any program.
fn with_no_smaller_answer(puzzle: &Puzzle, input: &Input) -> Option<Input> {
    let answer = |input: &Input| Some(puzzle.legal_case(puzzle.grid_of(&input.0[0]))?.expected);
    let least = answer(input)?;
    let fails = |input: &Input| answer(input) >= Some(least);
    let mut shrinker = Shrinker::new(&puzzle.problem, input.clone(), &fails, CHEAP_EFFORT);
    shrinker.shrink();
    Some(shrinker.input)
}

/// Looks afresh among inputs of up to so many cells, for when cutting has got stuck on a larger one.
/// They are traps of the specimens if there are any, and else steered by their answers.
fn search_small(session: &Session<'_>, shrinker: &mut Shrinker<'_>, cells: usize, until: u32) {
    let puzzle = session.jury.puzzle;
    let rng =
        |number: u64| Rng::keyed([puzzle.spec.name, "judge small"], [session.options.seed, number]);
    let mut steering = session.list.steering(cells, rng(0));
    for first in (0..).step_by(TRAPS_AT_A_TIME as usize) {
        if shrinker.input.cells() <= cells || shrinker.spent() >= until || session.is_over() {
            return;
        }
        let inputs: Vec<Input> = if puzzle.specimens().next().is_some() {
            let numbers = (first..first + TRAPS_AT_A_TIME).into_par_iter();
            let traps: Vec<_> =
                numbers.filter_map(|number| tricky_case(puzzle, cells, &mut rng(number))).collect();
            traps
                .iter()
                .flat_map(|trap| turns(puzzle, trap))
                .map(|case| puzzle.to_input(&*case.board))
                .collect()
        } else {
            steering.batch().into_iter().map(|(_, test)| (*test.input).clone()).collect()
        };
        shrinker.offer(&mut inputs.into_iter().filter(|input| input.cells() <= cells), until);
    }
}
