//! Shrinking a board for an outside program, where every try costs a run of it.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::session::{Failing, LONG_RUN, Session};
use super::suspects::turns;
use crate::model::{Board, Grid, Pos, Rng, Role, Spec};
use crate::parallel;
use crate::program::Verdict;
use crate::workbench::Puzzle;
use crate::workbench::case::Case;
use crate::workbench::runner::Attempt;
use crate::workbench::shrink::{self, FailureTest, WithinEffort};
use crate::workbench::traps::tricky_case;

/// A board of up to this many cells can be taken in at a glance.
const SMALL_ENOUGH: usize = 20;
/// How long shrinking may take for a wrong answer or a crash. It is less if the program starts fast.
const TIME: Duration = Duration::from_secs(10);
/// The same while the board is still so large that no small one can be hoped for.
const TIME_IF_LARGE: Duration = Duration::from_secs(4);
/// The same for a program that must be waited for on every failing board.
const TIME_IF_EXHAUSTED: Duration = Duration::from_secs(2);
/// If the failure was found late, shrinking is cut short to leave this long for finding its cause.
const TIME_KEPT_BACK: Duration = Duration::from_secs(6);
const LARGE: usize = 300;
/// For this long, even a board that is small enough is made smaller still.
const CHEAP_POLISH: Duration = Duration::from_millis(500);

struct Reducer<'a> {
    session: &'a Session<'a>,
    verdict: Verdict,
    timeout: Duration,
    /// Each board that was tried, with its run if that failed in the same way.
    tried: HashMap<Board, Option<Attempt>>,
    smallest: usize,
    started: Instant,
    most_time: Duration,
}

impl Reducer<'_> {
    fn time(&self) -> Duration {
        let is_fast = self.session.short_timeout() < Duration::from_millis(90);
        match self.smallest {
            _ if self.verdict.is_exhaustion() => TIME_IF_EXHAUSTED,
            LARGE.. => TIME_IF_LARGE,
            _ if is_fast => self.most_time.min(TIME * 7 / 10),
            _ => self.most_time,
        }
    }
}

impl FailureTest for Reducer<'_> {
    fn fails(&mut self, board: &Board) -> bool {
        if let Some(known) = self.tried.get(board) {
            return known.is_some();
        }
        let Some(case) = self.session.source.legal_case(board.clone()) else { return false };
        let is_same = |attempt: &Attempt| attempt.failed_by(self.verdict);
        let attempt = self.session.attempt(&case, self.timeout).filter(is_same);
        if attempt.is_some() {
            self.smallest = self.smallest.min(board.size().cells());
        }
        self.tried.entry(board.clone()).or_insert(attempt).is_some()
    }

    fn may_go_on(&self) -> bool {
        self.started.elapsed() < self.time() && !self.session.is_over()
    }

    fn may_perturb(&self) -> bool {
        // Some time is kept back, to tidy the board afterwards.
        let time = if self.smallest > SMALL_ENOUGH { self.time() * 4 / 5 } else { CHEAP_POLISH };
        self.started.elapsed() < time && !self.verdict.is_exhaustion()
    }
}

/// Replaces the board by the smallest one found, and returns whether shrinking got to its end.
pub(super) fn shrink(session: &Session<'_>, failing: &mut Failing) -> bool {
    let puzzle = session.source;
    let verdict = &failing.attempt.verdict;
    // Confirming a smaller board takes a whole time limit, so shrinking is skipped if that is long
    // and little time is left.
    let wait = session.time_limit() + 2 * TIME_IF_EXHAUSTED;
    if *verdict == Verdict::TimeLimit
        && session.time_limit() > LONG_RUN
        && session.time_left() < wait
    {
        return false;
    }
    let mut reducer = Reducer {
        session,
        verdict: *verdict,
        timeout: session.short_timeout_after(&failing.attempt),
        tried: HashMap::new(),
        smallest: failing.case.size().cells(),
        started: Instant::now(),
        most_time: session.time_left().saturating_sub(TIME_KEPT_BACK).clamp(TIME_IF_LARGE, TIME),
    };
    let mut board = failing.case.to_board();
    while let Some(part) = failing_part(&mut reducer, &board) {
        board = part;
    }
    board = shrink::cut(&puzzle.spec, board, &mut reducer);
    if board.size().cells() > SMALL_ENOUGH && !verdict.is_exhaustion() {
        let compact =
            with_no_smaller_answer(session.source, &board).filter(|compact| reducer.fails(compact));
        board = compact.or_else(|| fresh_and_small(&mut reducer)).unwrap_or(board);
    }
    let shrunk = shrink::shrink(&puzzle.spec, board, &mut reducer);
    let Some(attempt) = reducer.tried.remove(&shrunk.board).flatten() else {
        return shrunk.is_minimal;
    };
    let case = session.source.case(shrunk.board).expect("it was run");
    // Shrinking used a short timeout, so a timeout must be confirmed at the real limit.
    let confirmed = match attempt.verdict {
        Verdict::TimeLimit => session
            .attempt(&case, session.time_limit())
            .filter(|again| again.verdict.is_exhaustion()),
        _ => Some(attempt),
    };
    let Some(attempt) = confirmed else { return false };
    (failing.case, failing.attempt) = (case, attempt);
    shrunk.is_minimal
}

/// A smaller board with as large an answer. Many mistakes need nothing else, and it is found in
/// this process, where trials cost nothing.
fn with_no_smaller_answer(puzzle: &Puzzle, board: &Board) -> Option<Board> {
    let least = puzzle.case(board.clone()).filter(|_| !puzzle.oracle.is_slow)?.expected;
    let fails = &mut |board: &Board| {
        puzzle.legal_case(board.clone()).is_some_and(|case| case.expected >= least)
    };
    let compact = shrink::shrink(
        &puzzle.spec,
        board.clone(),
        &mut WithinEffort { effort: &mut 3_000_000, fails },
    )
    .board;
    (compact.size().cells() < board.size().cells()).then_some(compact)
}

/// A small failing board found afresh, for when cutting has got stuck on a larger one.
fn fresh_and_small(reducer: &mut Reducer<'_>) -> Option<Board> {
    let (session, verdict, timeout) = (reducer.session, reducer.verdict, reducer.timeout);
    let deadline = reducer.started + reducer.time() * 3 / 5;
    let has_time = || Instant::now() < deadline && !session.is_over();
    let fails = |case: &Case| {
        session.attempt(case, timeout).is_some_and(|attempt| attempt.verdict == verdict)
    };
    let (next_number, found): (AtomicU64, OnceLock<Case>) = Default::default();
    let failing = |number: u64| {
        let mut rng =
            Rng::keyed([session.source.spec.name, "judge small"], [session.options.seed, number]);
        turns(session.source, &tricky_case(session.source, SMALL_ENOUGH, &mut rng)?).find(fails)
    };
    parallel::on_each_thread(|| {
        while has_time() && found.get().is_none() {
            if let Some(case) = failing(next_number.fetch_add(1, Ordering::Relaxed)) {
                found.get_or_init(|| case);
            }
        }
    });
    found.get().map(Case::to_board).filter(|board| reducer.fails(board))
}

/// A smaller board that still fails, made of the surroundings of one stretch of the best route.
///
/// Cutting lines rarely keeps a long route whole, while this halves the board in two or three runs.
fn failing_part(reducer: &mut Reducer<'_>, board: &Board) -> Option<Board> {
    let puzzle = reducer.session.source;
    let case = puzzle.case(board.clone()).filter(|_| board.size().cells() > 2 * SMALL_ENOUGH)?;
    let route = puzzle.best_route(&case)?;
    let (stops, moves) = (route.waypoints(), route.waypoints().len() - 1);
    // In eighths of the route: halves first, then the larger parts that a cut may have spoilt.
    let stretches = [(0, 4), (4, 8), (2, 6), (0, 6), (2, 8), (0, 7), (1, 8), (0, 8)];
    let parts = [2, 6].into_iter().flat_map(|margin| {
        stretches.map(|(from, to)| {
            around(&puzzle.spec, board, &stops[moves * from / 8..=moves * to / 8], margin)
        })
    });
    let is_smaller = |part: &Board| part.size().cells() < board.size().cells();
    parts.flatten().find(|part| reducer.may_go_on() && is_smaller(part) && reducer.fails(part))
}

/// The cells within a margin of the box around some waypoints, with the ends on the first and last.
fn around(spec: &Spec, board: &Board, stops: &[Pos], margin: usize) -> Option<Board> {
    let grid = &board.grid;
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
    let moved_in = |pos: &Pos| {
        Pos::new(pos.x.clamp(corner.x, far.x) - corner.x, pos.y.clamp(corner.y, far.y) - corner.y)
    };
    let points = board.points.iter().map(moved_in).collect();
    Some(Board { grid: moved.cropped(corner, far), numbers: board.numbers.clone(), points })
}
