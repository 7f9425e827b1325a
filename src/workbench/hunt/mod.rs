//! Hunting: a search for the board that costs a solver or a program the most.
//!
//! It starts from random cells, and if asked from what earlier hunts found. It knows nothing of the
//! families, which only serve for comparison.

mod evolution;
mod pattern;
mod problem;
mod target;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use evolution::{Evolution, Record};
pub(crate) use pattern::Pattern;
pub(crate) use problem::{ProblemOptions, hunt_problem};
use target::Evaluator;
pub(crate) use target::{Cost, Target};

use super::puzzle::Puzzle;
use super::trace::Tracer;
use crate::model::{Answer, Board, Budget, Grid, Illegal, Route, Size, Spec};
use crate::program::{Output, ProgramError};
use crate::results::Legend;

/// The steps for each cell at which a solver is stopped, unless a hunt says otherwise.
pub(crate) const BUDGET_PER_CELL: u64 = 2000;
/// A hunt solves thousands of boards, some of them very slowly.
const MOST_CELLS: usize = 4_000_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HuntError {
    #[error("no legal board of {0} turned up; choose a larger --size, or hunt for longer")]
    NoBoard(Size),
    #[error("{0} is past the limit for a hunt, which is {MOST_CELLS} cells")]
    TooLarge(Size),
    #[error(
        "no legal board of {size} exists: a board needs {least} cells for its ends; choose a larger --size"
    )]
    TooSmall { size: Size, least: usize },
    #[error("programs get legal boards only, but {0}")]
    Illegal(#[from] Illegal),
    #[error(transparent)]
    Program(#[from] ProgramError),
}

/// When a hunt ends, unless it finds a board that cannot be outdone.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Until {
    Cases(u64),
    Time(Duration),
    /// After about this many steps in all. That bounds the time, and gives the same result each
    /// run.
    Steps(u64),
}

pub(crate) struct Options<'a> {
    pub(crate) target: Target<'a>,
    pub(crate) size: Size,
    pub(crate) seed: u64,
    pub(crate) until: Until,
    pub(crate) budget_per_cell: u64,
    /// Whether the worst boards that are known for the puzzle take part from the start.
    pub(crate) uses_known: bool,
    pub(crate) stop: &'a AtomicBool,
    /// Told of the boards so far, and of the worst among those of the full size.
    pub(crate) on_progress: &'a (dyn Fn(u64, Option<&Cost>) + Sync),
}

impl<'a> Options<'a> {
    /// A hunt for one solver, without reports of its progress.
    pub(crate) fn quiet(
        solver: usize,
        size: Size,
        seed: u64,
        until: Until,
        stop: &'a AtomicBool,
    ) -> Self {
        let target = Target::Solver { index: solver, against: None };
        Self {
            target,
            size,
            seed,
            until,
            budget_per_cell: BUDGET_PER_CELL,
            uses_known: false,
            stop,
            on_progress: &|_, _| {},
        }
    }
}

/// The board of seed 0 of a family, at the size of the hunt.
#[derive(Clone, Debug)]
pub(crate) struct FamilyCost {
    pub(crate) family: &'static str,
    pub(crate) cost: Cost,
}

/// The worst board that a hunt found.
pub(crate) struct WorstBoard {
    pub(crate) size: Size,
    /// The board as a program reads it.
    pub(crate) input: String,
    /// It is `None` if the right answer is not known.
    pub(crate) expected: Option<Output>,
    /// What its picture shows.
    pub(crate) grid: Grid,
    pub(crate) legend: Legend,
    /// For a puzzle, what it was drawn from.
    pub(crate) pattern: Option<Pattern>,
    pub(crate) route: Option<Route>,
    pub(crate) cost: Cost,
    /// For a solver, its work on each cell.
    pub(crate) heat: Option<Vec<u32>>,
    pub(crate) cases: u64,
    pub(crate) history: Vec<Record>,
    /// The puzzle's first family, which is its everyday one, and the one that costs the most.
    pub(crate) random: Option<FamilyCost>,
    pub(crate) hardest: Option<FamilyCost>,
    /// For a solver on a large square, the power of the cells with which the worst work grew.
    pub(crate) growth: Option<f64>,
}

impl WorstBoard {
    /// The everyday family, and the hardest if that is another.
    pub(crate) fn family_costs(&self) -> Vec<&FamilyCost> {
        let mut family_costs: Vec<&FamilyCost> = self.random.iter().chain(&self.hardest).collect();
        family_costs.dedup_by_key(|one| one.family);
        family_costs
    }
}

fn search<'a>(
    evaluator: &'a Evaluator<'a>,
    options: &Options<'a>,
    started: Instant,
) -> Result<Evolution<'a>, HuntError> {
    let mut evolution = Evolution::new(evaluator, options.target, options.size, options.seed);
    if options.uses_known {
        evolution.start_from(&Pattern::all_in(evaluator.puzzle.known_worst))?;
    }
    let is_over = || {
        options.stop.load(Ordering::Relaxed)
            || matches!(options.until, Until::Time(time) if started.elapsed() >= time)
    };
    while !evolution.best().is_some_and(|best| best.cost.is_final()) {
        let left = match options.until {
            Until::Cases(cases) => cases - evolution.cases,
            Until::Steps(steps) if evolution.spent() >= steps => 0,
            _ => u64::MAX,
        };
        // The first generation is tried however short the time, so that there is a board to show.
        let is_first = evolution.cases == 0;
        if left == 0 || (!is_first && is_over()) {
            evolution.finish()?;
            break;
        }
        evolution.advance(left, &|| !is_first && is_over())?;
        (options.on_progress)(evolution.cases, evolution.best().map(|best| &best.cost));
    }
    Ok(evolution)
}

/// The board that [`hunt`] finds, without all that it finds out about it.
pub(super) fn worst_board(puzzle: &Puzzle, options: &Options<'_>) -> Option<Board> {
    let evaluator = Evaluator { puzzle, budget_per_cell: options.budget_per_cell };
    Some(
        search(&evaluator, options, Instant::now())
            .ok()?
            .best()?
            .pattern
            .draw(&puzzle.spec, options.size),
    )
}

/// Checks that a hunt can find a board of this size.
pub(crate) fn check_size(spec: &Spec, size: Size, is_for_program: bool) -> Result<(), HuntError> {
    let least = spec.markers().count();
    if size.cells() > MOST_CELLS {
        Err(HuntError::TooLarge(size))
    } else if size.cells() < least {
        Err(HuntError::TooSmall { size, least })
    } else if is_for_program {
        Ok(spec.judge.check(size, Answer::Cost(0))?)
    } else {
        Ok(())
    }
}

/// Hunts on the current rayon pool.
pub(crate) fn hunt(puzzle: &Puzzle, options: &Options<'_>) -> Result<WorstBoard, HuntError> {
    let Options { target, size, budget_per_cell, .. } = *options;
    check_size(&puzzle.spec, size, matches!(target, Target::Program(_)))?;
    let (evaluator, started) = (Evaluator { puzzle, budget_per_cell }, Instant::now());
    let (random, hardest) = family_costs(&evaluator, options)?;
    let mut evolution = search(&evaluator, options, started)?;
    let best = evolution.best().ok_or(HuntError::NoBoard(size))?.clone();
    let board = best.pattern.draw(&puzzle.spec, size);
    let case = puzzle.case(board.clone()).ok_or(HuntError::NoBoard(size))?;
    let mut worst = WorstBoard {
        route: puzzle.best_route(&case),
        size,
        input: board.text(&puzzle.spec),
        expected: Some(case.expected.into()),
        grid: board.grid,
        legend: Legend::of(&puzzle.spec),
        pattern: Some(best.pattern.clone()),
        cost: best.cost,
        heat: None,
        cases: evolution.cases,
        history: std::mem::take(&mut evolution.history),
        random,
        hardest,
        growth: None,
    };
    if let Target::Solver { index, against } = target {
        // The search only counted steps, so the answer and the route are checked now.
        let tracer = Tracer::new(puzzle, &case);
        let trace = tracer.trace(index, Budget::per_cell(budget_per_cell, size));
        worst.cost.fault = trace.fault().map(ToString::to_string);
        worst.heat = Some(trace.run.meter.heat().to_vec());
        let (smaller, most_work) = evolution.below_top();
        let redrawn = evaluator.cost_of(target, best.pattern.draw(&puzzle.spec, smaller), 0.0)?;
        let most_work = most_work.max(redrawn.map_or(0, |cost| cost.work));
        let cells = size.cells() as f64 / smaller.cells() as f64;
        // A claim is about squares, and a solver that was stopped has only a lower bound.
        let is_telling = size.width == size.height
            && cells >= 4.0
            && most_work > 0
            && against.is_none()
            && !worst.cost.is_final();
        worst.growth = is_telling.then(|| (worst.cost.work as f64 / most_work as f64).log(cells));
    }
    Ok(worst)
}

fn family_costs(
    evaluator: &Evaluator<'_>,
    options: &Options<'_>,
) -> Result<(Option<FamilyCost>, Option<FamilyCost>), HuntError> {
    let mut all: Vec<Option<FamilyCost>> = Vec::new();
    for family in &evaluator.puzzle.families {
        // Running a program takes long, so it gets only the families that are built to be slow.
        let is_wanted = all.is_empty()
            || family.is_slow_case
            || matches!(options.target, Target::Solver { .. });
        let board =
            is_wanted.then(|| family.draw(&evaluator.puzzle.spec, options.size, 0).ok()).flatten();
        let cost = board.map(|board| evaluator.cost_of(options.target, board, 0.0)).transpose()?;
        all.push(cost.flatten().map(|cost| FamilyCost { family: family.name, cost }));
    }
    let hardest = all
        .iter()
        .flatten()
        .max_by(|a, b| a.cost.slowness().total_cmp(&b.cost.slowness()))
        .cloned();
    Ok((all.into_iter().next().flatten(), hardest))
}
