//! Hunting: a search for the board that costs a solver or a program the most.
//!
//! It starts from random cells and knows nothing of the families, which only serve as yardsticks.

mod design;
mod ladder;
mod quarry;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ladder::Ladder;
use quarry::Scales;
pub(crate) use quarry::{Quarry, Toll};

use super::case::Case;
use super::verify::check_route;
use super::{Failure, Roster};
use crate::model::{Answer, Grid, Illegal, Puzzle, Route, Size};
use crate::program::ProgramError;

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
    /// After about this many steps in all. That bounds the time, and still repeats.
    Steps(u64),
}

pub(crate) struct Options<'a> {
    pub(crate) quarry: Quarry<'a>,
    pub(crate) size: Size,
    pub(crate) seed: u64,
    pub(crate) until: Until,
    pub(crate) budget_per_cell: u64,
    pub(crate) stop: &'a AtomicBool,
    /// Told of the boards so far, and of the worst among those of the full size.
    pub(crate) on_progress: &'a (dyn Fn(u64, Option<&Toll>) + Sync),
}

impl<'a> Options<'a> {
    /// A hunt for one solver that tells nobody of its progress.
    pub(crate) fn quiet(
        solver: usize,
        size: Size,
        seed: u64,
        until: Until,
        stop: &'a AtomicBool,
    ) -> Self {
        let quarry = Quarry::Solver { index: solver, against: None };
        Self {
            quarry,
            size,
            seed,
            until,
            budget_per_cell: BUDGET_PER_CELL,
            stop,
            on_progress: &|_, _| {},
        }
    }
}

/// A record: [`Toll::value`] of the worst board after some cases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) cases: u64,
    pub(crate) value: f64,
}

/// The board of seed 0 of a family, at the size of the hunt.
#[derive(Clone, Debug)]
pub(crate) struct Yardstick {
    pub(crate) family: &'static str,
    pub(crate) toll: Toll,
}

/// The worst board that a hunt found.
pub(crate) struct Catch {
    pub(crate) board: Grid,
    pub(crate) expected: Answer,
    pub(crate) route: Option<Route>,
    pub(crate) toll: Toll,
    /// For a solver, its work on each cell.
    pub(crate) heat: Option<Vec<u32>>,
    pub(crate) cases: u64,
    pub(crate) history: Vec<Mark>,
    /// The puzzle's first family, which is its everyday one, and the one that costs the most.
    pub(crate) random: Option<Yardstick>,
    pub(crate) hardest: Option<Yardstick>,
    /// For a solver on a large square, the power of the cells with which the worst work grew.
    pub(crate) growth: Option<f64>,
}

impl Catch {
    /// The everyday family, and the hardest if that is another.
    pub(crate) fn yardsticks(&self) -> Vec<&Yardstick> {
        let mut yardsticks: Vec<&Yardstick> = self.random.iter().chain(&self.hardest).collect();
        yardsticks.dedup_by_key(|one| one.family);
        yardsticks
    }
}

fn search<'a, P: Puzzle>(
    scales: &'a Scales<'a, P>,
    options: &Options<'a>,
    started: Instant,
) -> Result<Ladder<'a, P>, HuntError> {
    let mut ladder = Ladder::new(scales, options.quarry, options.size, options.seed);
    let is_over = || {
        options.stop.load(Ordering::Relaxed)
            || matches!(options.until, Until::Time(time) if started.elapsed() >= time)
    };
    while !ladder.best().is_some_and(|best| best.toll.is_final()) {
        let left = match options.until {
            Until::Cases(cases) => cases - ladder.cases,
            Until::Steps(steps) if ladder.spent() >= steps => 0,
            _ => u64::MAX,
        };
        // The first generation is tried however short the time, so that there is a board to show.
        let is_first = ladder.cases == 0;
        if left == 0 || (!is_first && is_over()) {
            ladder.finish()?;
            break;
        }
        ladder.advance(left, &|| !is_first && is_over())?;
        (options.on_progress)(ladder.cases, ladder.best().map(|best| &best.toll));
    }
    Ok(ladder)
}

/// The board that [`hunt`] finds, without all that it finds out about it.
pub(super) fn worst_board<P: Puzzle>(roster: &Roster<P>, options: &Options<'_>) -> Option<Grid> {
    let scales = Scales { roster, budget_per_cell: options.budget_per_cell };
    Some(search(&scales, options, Instant::now()).ok()?.best()?.design.draw(&P::SPEC, options.size))
}

/// Hunts on the current rayon pool.
pub(crate) fn hunt<P: Puzzle>(
    roster: &Roster<P>,
    options: &Options<'_>,
) -> Result<Catch, HuntError> {
    let Options { quarry, size, budget_per_cell, .. } = *options;
    if size.cells() > MOST_CELLS {
        return Err(HuntError::TooLarge(size));
    }
    if let Quarry::Program(_) = quarry {
        P::SPEC.judge.check(size, Answer::Cost(0))?;
    }
    let (scales, started) = (Scales { roster, budget_per_cell }, Instant::now());
    let (random, hardest) = yardsticks(&scales, options)?;
    let mut ladder = search(&scales, options, started)?;
    let best = ladder.best().ok_or(HuntError::NoBoard(size))?.clone();
    let board = best.design.draw(&P::SPEC, size);
    let case = Case::of(roster, board.clone()).expect("it was weighed as a board");
    let mut catch = Catch {
        route: roster.best_route(&case.board, case.expected),
        expected: case.expected,
        board,
        toll: best.toll,
        heat: None,
        cases: ladder.cases,
        history: std::mem::take(&mut ladder.history),
        random,
        hardest,
        growth: None,
    };
    if let Quarry::Solver { index, against } = quarry {
        examine(&scales, index, &case, &mut catch);
        let (smaller, most_work) = ladder.below_top();
        let redrawn = scales.weigh(quarry, best.design.draw(&P::SPEC, smaller), 0.0)?;
        let most_work = most_work.max(redrawn.map_or(0, |toll| toll.work));
        let cells = size.cells() as f64 / smaller.cells() as f64;
        // A claim is about squares, and a solver that was stopped has only a lower bound.
        let is_telling = size.width == size.height
            && cells >= 4.0
            && most_work > 0
            && against.is_none()
            && !catch.toll.is_final();
        catch.growth = is_telling.then(|| (catch.toll.work as f64 / most_work as f64).log(cells));
    }
    Ok(catch)
}

/// Runs the solver on the catch once more, for its heat map and to check its answer and route.
fn examine<P: Puzzle>(scales: &Scales<'_, P>, index: usize, case: &Case<P>, catch: &mut Catch) {
    let solver = &scales.roster.contestants[index];
    let mut meter = scales.meter(&case.board).with_heat(catch.board.framed().len());
    let verdict = solver.attempt(&case.board, Some(&mut meter)).and_then(|got| {
        if got != case.expected {
            return Err(Failure::WrongAnswer(got));
        }
        check_route(&case.board, got, meter.recorded_route(), solver.info().gives_route)
    });
    catch.toll.fault =
        verdict.err().filter(|why| *why != Failure::OverBudget).map(|why| why.to_string());
    catch.heat = Some(meter.heat().to_vec());
}

fn yardsticks<P: Puzzle>(
    scales: &Scales<'_, P>,
    options: &Options<'_>,
) -> Result<(Option<Yardstick>, Option<Yardstick>), HuntError> {
    let mut all: Vec<Option<Yardstick>> = Vec::new();
    for family in &scales.roster.families {
        // A program's runs are dear, so it gets only the families that are built to be slow.
        let is_wanted = all.is_empty()
            || family.is_slow_case
            || matches!(options.quarry, Quarry::Solver { .. });
        let board = is_wanted.then(|| family.generate::<P>(options.size, 0).ok()).flatten();
        let toll =
            board.map(|board| scales.weigh(options.quarry, board.to_grid(), 0.0)).transpose()?;
        all.push(toll.flatten().map(|toll| Yardstick { family: family.name, toll }));
    }
    let hardest =
        all.iter().flatten().max_by(|a, b| a.toll.weight().total_cmp(&b.toll.weight())).cloned();
    Ok((all.into_iter().next().flatten(), hardest))
}
