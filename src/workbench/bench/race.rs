//! The timed runs of one workload, and the trait for deciding when they happen.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::noise::Noise;
use super::qualify::Disqualified;
use crate::model::Puzzle;
use crate::results::Sampling;
use crate::workbench::case::Case;
use crate::workbench::panics::catch;
use crate::workbench::{Contestant, Failure};

/// Decides how often, for how long and in which order the solvers of a race are timed.
pub trait Sampler {
    /// What the results file calls it.
    fn sampling(&self) -> Sampling;

    /// Whether to run the row named `puzzle/workload/size/solver` at all.
    fn wants(&self, _row_name: &str) -> bool {
        true
    }

    /// Returns, for each of [`Race::runners`], samples of the time for one board.
    fn sample(&mut self, race: &mut Race<'_>) -> Vec<Vec<Duration>>;
}

/// Solves a number of boards, starting with the one at an index. It returns their time, if it has
/// a better clock than the one around the call.
pub(super) type Laps<'a> = Box<dyn Fn(usize, u64) -> Result<Option<Duration>, Disqualified> + 'a>;

/// One solver in a race.
pub(super) struct Runner<'a> {
    name: String,
    pace: Duration,
    laps: Laps<'a>,
    pub(super) noise: Noise,
    /// Set if a timed answer was wrong, though the same board was answered rightly before.
    pub(super) fault: Option<Disqualified>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(name: String, pace: Duration, laps: Laps<'a>) -> Self {
        Self { name, pace, laps, noise: Noise::default(), fault: None }
    }

    pub(super) fn of_solver<P: Puzzle>(
        name: String,
        pace: Duration,
        solver: &'a dyn Contestant<P>,
        boards: &'a [Case<P>],
    ) -> Self {
        let laps = move |first: usize, count: u64| -> Result<Option<Duration>, Disqualified> {
            let mut index = first % boards.len();
            let outcome = catch(|| {
                for _ in 0..count {
                    let Case { board, expected } = &boards[index];
                    match solver.solve_plain(black_box(board)) {
                        Ok(got) if got == *expected => {}
                        Ok(got) => return Err(Failure::WrongAnswer(got)),
                        Err(_) => return Err(Failure::OverBudget),
                    }
                    index = if index + 1 == boards.len() { 0 } else { index + 1 };
                }
                Ok(())
            });
            let verdict = outcome.map_err(Failure::Panic).flatten();
            verdict.map(|()| None).map_err(|failure| Disqualified::by(&failure, index))
        };
        Self::new(name, pace, Box::new(laps))
    }
}

/// The solvers that qualified for one workload, ready to be timed.
pub struct Race<'a> {
    pub(super) runners: Vec<Runner<'a>>,
    pub(super) boards: usize,
    pub(super) stop: &'a AtomicBool,
}

impl Race<'_> {
    /// How many solvers run. The other methods take an index below this.
    pub fn runners(&self) -> usize {
        self.runners.len()
    }

    /// How many boards the workload has.
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The name of a solver's row, as `puzzle/workload/size/solver`.
    pub fn row_name(&self, runner: usize) -> &str {
        &self.runners[runner].name
    }

    /// A rough time for one board.
    pub fn pace(&self, runner: usize) -> Duration {
        self.runners[runner].pace
    }

    /// Whether the run was interrupted. The race is then thrown away, so a sampler may return.
    pub fn is_called_off(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Times `count` solves on this thread, going round the boards from the one numbered `first`.
    /// Every answer is checked.
    pub fn time(&mut self, runner: usize, first: u64, count: u64) -> Duration {
        let Runner { laps, noise, fault, .. } = &mut self.runners[runner];
        let (verdict, elapsed) = noise.time(|| laps(first as usize, count));
        let own_time = verdict.map_err(|disqualified| fault.get_or_insert(disqualified));
        own_time.ok().flatten().unwrap_or(elapsed)
    }
}
