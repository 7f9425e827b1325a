//! One solver body, two probes: [`Off`] is what gets timed, and [`Meter`] counts.

use super::recording::{Recorder, Step};
use super::{Complexity, Grid, Route, Size};

/// What a solver tells about its search. A `cell` is an index in
/// [`Grid::framed`].
pub trait Probe: sealed::Sealed + 'static {
    /// Whether the probe listens. Test it to skip bookkeeping that only the probe needs.
    const ON: bool;

    /// The solver looked at one cell.
    fn scan(&mut self, cell: usize);

    /// The solver looked at `count` cells in a line: `first`, and each `step` after the one before.
    fn scan_line(&mut self, first: usize, step: isize, count: usize);

    /// The solver looked at every cell of a grid once. Fails if that spends the budget.
    #[inline]
    fn scan_all(&mut self, grid: &Grid) -> Result<(), Stopped> {
        for row in grid.body().step_by(grid.stride()) {
            self.scan_line(row, 1, grid.size().width);
        }
        self.check()
    }

    /// The solver took a state from its queue to work on it. Fails once the budget is spent.
    fn expand(&mut self, cell: usize) -> Result<(), Stopped>;

    /// The solver queued a state, and its queue now holds `queued` of them.
    fn push(&mut self, queued: usize);

    /// The solver took an entry from its queue, which now holds `queued`. This is no step, and only
    /// the explorer uses it. Without it, each expansion is taken to remove one entry.
    fn pop(&mut self, queued: usize);

    /// Fails once the budget is spent. For long loops that expand nothing.
    fn check(&mut self) -> Result<(), Stopped>;

    /// The solver reached the goal. `trace` is called only if the probe listens.
    fn route(&mut self, trace: impl FnOnce() -> Route);
}

mod sealed {
    /// Keeps the set of probes closed, so that [`Probe`](super::Probe) can gain methods.
    pub trait Sealed {}
    impl Sealed for super::Off {}
    impl Sealed for super::Meter {}
}

/// A solver was stopped at its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solver went over its work budget")]
#[non_exhaustive]
pub struct Stopped;

/// The probe that compiles to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Off;

impl Probe for Off {
    const ON: bool = false;

    #[inline(always)]
    fn scan(&mut self, _cell: usize) {}

    #[inline(always)]
    fn scan_line(&mut self, _first: usize, _step: isize, _count: usize) {}

    #[inline(always)]
    fn expand(&mut self, _cell: usize) -> Result<(), Stopped> {
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, _queued: usize) {}

    #[inline(always)]
    fn pop(&mut self, _queued: usize) {}

    #[inline(always)]
    fn check(&mut self) -> Result<(), Stopped> {
        Ok(())
    }

    #[inline(always)]
    fn route(&mut self, _trace: impl FnOnce() -> Route) {}
}

/// Exact counts of what a solver did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Cells looked at.
    pub scanned: u64,
    /// States taken from the queue and worked on.
    pub expanded: u64,
    /// States put in the queue.
    pub pushed: u64,
    /// The most states that the queue held at once.
    pub largest_queue: u64,
}

impl Work {
    /// Scans, expansions and pushes together. This is "the work", and what a budget limits.
    pub fn steps(&self) -> u64 {
        self.scanned + self.expanded + self.pushed
    }
}

/// How much a solver may do on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    steps: u64,
    queue: u64,
}

impl Budget {
    /// No limit.
    pub const UNLIMITED: Budget = Budget { steps: u64::MAX, queue: u64::MAX };
    /// The steps for each cell at which a benchmark or a picture stops a solver, unless told otherwise.
    #[doc(hidden)]
    pub const USUAL_PER_CELL: u64 = 400;

    /// Granted on top of a budget that depends on the size, since tiny boards are all overhead.
    const ALLOWANCE: u64 = 10_000;

    /// A number of steps.
    pub const fn steps(steps: u64) -> Self {
        Self { steps, queue: u64::MAX }
    }

    /// A number of steps for each cell. The queue is limited as well, to 16 states a cell, so
    /// that a runaway solver is stopped before it fills the memory.
    pub fn per_cell(steps: u64, size: Size) -> Self {
        let cells = size.cells() as u64;
        Self {
            steps: steps.saturating_mul(cells).saturating_add(Self::ALLOWANCE),
            queue: 16 * cells + Self::ALLOWANCE,
        }
    }

    /// Far more than a solver needs if its claim is true.
    pub fn for_claim(complexity: Complexity, size: Size) -> Self {
        let (cells, side) = (size.cells() as u64, (size.width + size.height) as u64);
        let per_cell = match complexity {
            Complexity::Linear | Complexity::Linearithmic => 0,
            Complexity::CellsTimesSide => side,
            Complexity::Quadratic => cells,
            Complexity::QuadraticTimesSide => cells * side,
        };
        Self::per_cell(100 + 8 * per_cell, size)
    }
}

/// The probe that counts work, keeps the route, and stops a solver at a budget.
///
/// ```
/// use slidebench::generators::ice::STAIRS;
/// use slidebench::model::{Budget, Meter, Size, Solver};
/// use slidebench::puzzles::ice::{Ice, solvers::Dijkstra};
///
/// let board: Ice = STAIRS.generate(Size::square(100), 0)?;
/// let mut meter = Meter::new(Budget::UNLIMITED);
/// Dijkstra.solve(&board, &mut meter)?;
/// assert!(meter.work().scanned > 10_000 && meter.recorded_route().is_some());
/// assert!(Dijkstra.solve(&board, &mut Meter::new(Budget::steps(100))).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    work: Work,
    route: Option<Route>,
    watcher: Option<Box<Watcher>>,
}

/// What only pictures and pages need. It is apart, so that any other run pays one test for a step.
#[derive(Clone, Debug, Default)]
struct Watcher {
    heat: Vec<u32>,
    recorder: Option<Recorder>,
}

impl Watcher {
    /// Kept out of line, since every counting solver would otherwise hold many copies of it.
    #[cold]
    #[inline(never)]
    fn add(&mut self, step: Step) {
        if let Step::Scan { cell } | Step::Expand { cell } = step
            && let Some(heat) = self.heat.get_mut(cell)
        {
            *heat = heat.saturating_add(1);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.add(step);
        }
    }
}

impl Meter {
    /// A meter at zero.
    pub fn new(budget: Budget) -> Self {
        Self { budget, work: Work::default(), route: None, watcher: None }
    }

    /// The same meter, which also counts the scans and expansions of each cell below `cells`.
    pub fn with_heat(mut self, cells: usize) -> Self {
        self.watcher.get_or_insert_default().heat = vec![0; cells];
        self
    }

    /// The same meter, which also records the search on this grid.
    pub fn recording(mut self, grid: &Grid, steps_per_tick: u32) -> Self {
        self.watcher.get_or_insert_default().recorder = Some(Recorder::new(grid, steps_per_tick));
        self
    }

    /// The search so far, if [`Meter::recording`] asked for it. One that found no route `ran_dry`.
    pub fn take_recording(&mut self, ran_dry: bool) -> Option<super::Recording> {
        Some(self.watcher.as_mut()?.recorder.take()?.finish(ran_dry))
    }

    /// The counts so far.
    pub fn work(&self) -> Work {
        self.work
    }

    /// The route, if the solver gave one.
    pub fn recorded_route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    pub fn into_route(self) -> Option<Route> {
        self.route
    }

    /// The scans and expansions of each cell, if [`Meter::with_heat`] asked for them.
    pub fn heat(&self) -> &[u32] {
        self.watcher.as_ref().map_or(&[], |watcher| &watcher.heat)
    }

    #[inline]
    fn record(&mut self, step: Step) {
        if let Some(watcher) = &mut self.watcher {
            watcher.add(step);
        }
    }
}

impl Probe for Meter {
    const ON: bool = true;

    #[inline]
    fn scan(&mut self, cell: usize) {
        self.work.scanned += 1;
        self.record(Step::Scan { cell });
    }

    #[inline]
    fn scan_line(&mut self, first: usize, step: isize, count: usize) {
        self.work.scanned += count as u64;
        if let Some(watcher) = &mut self.watcher {
            for passed in 0..count as isize {
                watcher.add(Step::Scan { cell: first.wrapping_add_signed(passed * step) });
            }
        }
    }

    #[inline]
    fn expand(&mut self, cell: usize) -> Result<(), Stopped> {
        self.work.expanded += 1;
        self.record(Step::Expand { cell });
        self.check()
    }

    #[inline]
    fn push(&mut self, queued: usize) {
        self.work.pushed += 1;
        self.record(Step::Push { queued });
        self.work.largest_queue = self.work.largest_queue.max(queued as u64);
    }

    #[inline]
    fn pop(&mut self, queued: usize) {
        self.record(Step::Pop { queued });
    }

    #[inline]
    fn check(&mut self) -> Result<(), Stopped> {
        let spent =
            self.work.steps() > self.budget.steps || self.work.largest_queue > self.budget.queue;
        if spent { Err(Stopped) } else { Ok(()) }
    }

    fn route(&mut self, trace: impl FnOnce() -> Route) {
        self.route = Some(trace());
    }
}
