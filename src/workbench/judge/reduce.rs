//! Shrinking a board for an outside program, where every trial is dear.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::likeness::turns;
use super::session::{Attempt, Failing, Session};
use crate::model::{Grid, Pos, Puzzle, Rng, Role};
use crate::program::Verdict;
use crate::workbench::Roster;
use crate::workbench::case::Case;
use crate::workbench::shrink::{self, Rationed, Trial};
use crate::workbench::traps::sharpened;

/// A board of up to this many cells can be taken in at a glance.
const SMALL_ENOUGH: usize = 20;
/// How long shrinking may take: for a wrong answer or a crash (less if the program starts
/// fast), while the board is still so large that no small one can be hoped for, and for a program
/// that must be waited for on every failing board.
const TIME: Duration = Duration::from_secs(10);
const TIME_IF_LARGE: Duration = Duration::from_secs(4);
const TIME_IF_EXHAUSTED: Duration = Duration::from_secs(2);
const LARGE: usize = 300;
/// For so long, even a board that is small enough is made smaller still.
const CHEAP_POLISH: Duration = Duration::from_millis(500);

struct Reducer<'a, P> {
    session: &'a Session<'a, P>,
    verdict: Verdict,
    patience: Duration,
    /// Each board that was tried, with its run if that failed in the same way.
    tried: HashMap<Grid, Option<Attempt>>,
    smallest: usize,
    started: Instant,
}

impl<P: Puzzle> Reducer<'_, P> {
    fn time(&self) -> Duration {
        let is_fast = self.session.short_patience() < Duration::from_millis(90);
        match self.smallest {
            _ if self.verdict.is_exhaustion() => TIME_IF_EXHAUSTED,
            LARGE.. => TIME_IF_LARGE,
            _ if is_fast => TIME * 7 / 10,
            _ => TIME,
        }
    }
}

impl<P: Puzzle> Trial for Reducer<'_, P> {
    fn fails(&mut self, grid: &Grid) -> bool {
        if let Some(known) = self.tried.get(grid) {
            return known.is_some();
        }
        let Some(case) = Case::legal(self.session.roster, grid.clone()) else { return false };
        let is_same = |attempt: &Attempt| {
            attempt.verdict == self.verdict
                || (attempt.verdict.is_exhaustion() && self.verdict.is_exhaustion())
        };
        let attempt = self.session.attempt(&case, self.patience).filter(is_same);
        if attempt.is_some() {
            self.smallest = self.smallest.min(grid.size().cells());
        }
        self.tried.entry(grid.clone()).or_insert(attempt).is_some()
    }

    fn may_go_on(&self) -> bool {
        self.started.elapsed() < self.time() && !self.session.is_over()
    }

    fn may_wander(&self) -> bool {
        // Some time is kept back, to tidy the board afterwards.
        let time = if self.smallest > SMALL_ENOUGH { self.time() * 4 / 5 } else { CHEAP_POLISH };
        self.started.elapsed() < time && !self.verdict.is_exhaustion()
    }
}

/// Replaces the board by the smallest one found, and returns whether shrinking got to its end.
pub(super) fn shrink<P: Puzzle>(session: &Session<'_, P>, failing: &mut Failing<P>) -> bool {
    let Attempt { verdict, run } = &failing.attempt;
    let usual = if verdict.is_exhaustion() { Duration::ZERO } else { 3 * run.usage.charged() };
    let mut reducer = Reducer {
        session,
        verdict: *verdict,
        patience: session.short_patience() + usual,
        tried: HashMap::new(),
        smallest: failing.case.board.size().cells(),
        started: Instant::now(),
    };
    let mut grid = failing.case.board.to_grid();
    while let Some(part) = failing_part(&mut reducer, &grid) {
        grid = part;
    }
    grid = shrink::cut(&P::SPEC, grid, &mut reducer);
    if grid.size().cells() > SMALL_ENOUGH && !verdict.is_exhaustion() {
        let compact =
            with_same_answer(session.roster, &grid).filter(|compact| reducer.fails(compact));
        grid = compact.or_else(|| fresh_and_small(&mut reducer)).unwrap_or(grid);
    }
    let shrunk = shrink::shrink(&P::SPEC, grid, &mut reducer);
    let Some(attempt) = reducer.tried.remove(&shrunk.grid).flatten() else {
        return shrunk.is_minimal;
    };
    let case = Case::of(session.roster, shrunk.grid).expect("it was run");
    // A short wait proves nothing against the real limit.
    let confirmed = match attempt.verdict {
        Verdict::TimeLimit => session
            .attempt(&case, session.options.limits.time)
            .filter(|again| again.verdict.is_exhaustion()),
        _ => Some(attempt),
    };
    let Some(attempt) = confirmed else { return false };
    (failing.case, failing.attempt) = (case, attempt);
    shrunk.is_minimal
}

/// A smaller board with as large an answer. Many mistakes need nothing else, and it is found in
/// this process, where trials cost nothing.
fn with_same_answer<P: Puzzle>(roster: &Roster<P>, grid: &Grid) -> Option<Grid> {
    let least = Case::of(roster, grid.clone())?.expected;
    let fails =
        |grid: &Grid| Case::legal(roster, grid.clone()).is_some_and(|case| case.expected >= least);
    let compact =
        shrink::shrink(&P::SPEC, grid.clone(), &mut Rationed { effort: &mut 3_000_000, fails })
            .grid;
    (compact.size().cells() < grid.size().cells()).then_some(compact)
}

/// A small failing board found afresh, for when cutting has got stuck on a larger one.
fn fresh_and_small<P: Puzzle>(reducer: &mut Reducer<'_, P>) -> Option<Grid> {
    let (session, verdict, patience) = (reducer.session, reducer.verdict, reducer.patience);
    let deadline = reducer.started + reducer.time() * 3 / 5;
    let has_time = || Instant::now() < deadline && !session.is_over();
    let fails = |case: &Case<P>| {
        session.attempt(case, patience).is_some_and(|attempt| attempt.verdict == verdict)
    };
    let found = (0..).take_while(|_| has_time()).par_bridge().find_map_any(|number| {
        let mut rng = Rng::keyed([P::SPEC.name, "judge small"], [session.options.seed, number]);
        turns(&sharpened(session.roster, SMALL_ENOUGH, &mut rng)?).find(fails)
    });
    found.map(|case| case.board.to_grid()).filter(|grid| reducer.fails(grid))
}

/// A smaller board that still fails, made of the surroundings of one stretch of the best route.
///
/// Cutting lines rarely keeps a long route whole, while this halves the board in two or three runs.
fn failing_part<P: Puzzle>(reducer: &mut Reducer<'_, P>, grid: &Grid) -> Option<Grid> {
    let roster = reducer.session.roster;
    let case = Case::of(roster, grid.clone()).filter(|_| grid.size().cells() > 2 * SMALL_ENOUGH)?;
    let route = roster.best_route(&case.board, case.expected)?;
    let (stops, moves) = (route.waypoints(), route.waypoints().len() - 1);
    // In eighths of the route: halves first, then the larger parts that a cut may have spoilt.
    let stretches = [(0, 4), (4, 8), (2, 6), (0, 6), (2, 8), (0, 7), (1, 8), (0, 8)];
    let parts = [2, 6].into_iter().flat_map(|margin| {
        stretches
            .map(|(from, to)| around::<P>(grid, &stops[moves * from / 8..=moves * to / 8], margin))
    });
    let is_smaller = |part: &Grid| part.size().cells() < grid.size().cells();
    parts.flatten().find(|part| reducer.may_go_on() && is_smaller(part) && reducer.fails(part))
}

/// The cells within a margin of the box around some waypoints, with the ends on the first and last.
fn around<P: Puzzle>(grid: &Grid, stops: &[Pos], margin: usize) -> Option<Grid> {
    let floor = P::SPEC.plainest(Role::Floor)?;
    let mut moved =
        Grid::from_fn(
            grid.size(),
            |pos| if P::SPEC.is_marker(grid[pos]) { floor } else { grid[pos] },
        );
    for (&pos, marker) in [stops.first()?, stops.last()?].into_iter().zip(P::SPEC.markers()) {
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
