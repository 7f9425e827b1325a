//! The timed runs of one workload.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::entrant::Entrant;
use super::qualification::{Disqualified, Qualification};
use super::rows;
use super::timer::Loaded;
use super::workload::BoardFacts;
use slidebench_model::Kind;
use slidebench_results::correction::corrected_ns;
use slidebench_results::raw::RawSample;
use slidebench_results::slowdown::{self, RowSamples};
use slidebench_results::{Clock, Row};
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

/// One solver in a race.
pub struct TimedSolver<'a> {
    loaded: Rc<dyn Loaded + 'a>,
    solver: usize,
    name: String,
    /// The index of its row in the race.
    row: usize,
    pub kind: Kind,
    pub pace: Duration,
    timings: Vec<Timing>,

    pub raw_samples: Vec<RawSample>,

    /// Set if a timed answer was wrong, though the same board was answered rightly before.
    pub fault: Option<Disqualified>,
}

/// The solvers that qualified for one workload, ready to be timed.
pub struct Race<'a> {
    /// As `puzzle/workload/size`.
    pub name: String,
    pub runners: Vec<TimedSolver<'a>>,
    /// Of every solver that was entered, also of those that do not run.
    rows: Vec<Row>,
    /// It has no boards if no solver will run.
    facts: BoardFacts,
    /// The yardstick's time at the speed that the samples are corrected to, once they are.
    full_speed_ns: Option<u64>,
    stop: &'a AtomicBool,
}

impl Race<'_> {
    /// How many solvers run. The other methods take an index below this.
    pub fn runners(&self) -> usize {
        self.runners.len()
    }

    /// How many boards the workload has.
    pub fn boards(&self) -> usize {
        self.facts.answers.len()
    }

    /// The name of a solver's row, as `puzzle/workload/size/solver`.
    pub fn row_name(&self, runner: usize) -> &str {
        &self.runners[runner].name
    }

    /// A rough time for one board.
    pub fn pace(&self, runner: usize) -> Duration {
        self.runners[runner].pace
    }

    /// Whether the run was interrupted.
    pub(crate) fn is_called_off(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    /// Times `count` solves on this thread, going round the boards from the one numbered `first`.
    /// Every answer is checked.
    pub fn time(&mut self, runner: usize, first: u64, count: u64) -> Duration {
        let started = Instant::now();
        let timing = self.time_batch(runner, Batch { warm_up: 0, first, count, repeats: 1 });
        timing.map_or_else(|| started.elapsed(), |timing| timing.elapsed)
    }
}

impl<'a> Race<'a> {
    /// A race with no solvers yet. It needs no boards if none will run.
    pub fn new(name: String, facts: Option<BoardFacts>, stop: &'a AtomicBool) -> Self {
        let (runners, rows) = Default::default();
        Self { name, runners, rows, facts: facts.unwrap_or_default(), full_speed_ns: None, stop }
    }

    /// Adds the row of a solver that is not run.
    pub fn add_row(&mut self, mut row: Row) {
        if self.boards() > 0 {
            (row.boards, row.boards_hash) = (self.boards(), Some(self.facts.hash.clone()));
        }
        self.rows.push(row);
    }

    /// Adds a solver's row, and the solver itself if it qualified.
    pub fn enter(
        &mut self,
        row: Row,
        entrant: &Entrant,
        loaded: &Rc<dyn Loaded + 'a>,
        qualification: Qualification,
    ) {
        let index = self.rows.len();
        self.add_row(row);
        let row = &mut self.rows[index];
        match qualification {
            Err(fault) => rows::disqualify(row, &fault, &self.facts),
            Ok(qualified) => {
                rows::set_work(row, &qualified);
                self.runners.push(TimedSolver {
                    loaded: Rc::clone(loaded),
                    solver: entrant.solver,
                    name: row.name(),
                    row: index,
                    kind: entrant.kind,
                    pace: qualified.pace.max(Duration::from_nanos(1)),
                    timings: Vec::new(),
                    raw_samples: Vec::new(),

                    fault: None,
                });
            }
        }
    }

    pub(crate) fn begin_round(&self, pass: u32) {
        self.runners.iter().for_each(|runner| runner.loaded.begin_round(pass));
    }

    /// It is `None` if the solver failed.
    pub(crate) fn time_batch(&mut self, runner: usize, batch: Batch) -> Option<Timing> {
        let TimedSolver { loaded, solver, timings, fault, .. } = &mut self.runners[runner];
        match loaded.time(*solver, batch) {
            Ok(timing) => {
                timings.push(timing);
                Some(timing)
            }
            // A process that Ctrl-C has ended is not at fault.
            Err(_) if self.stop.load(Ordering::Relaxed) => None,
            Err(disqualified) => {
                fault.get_or_insert(disqualified);
                None
            }
        }
    }

    /// Each runner's samples of the time for one board.
    pub fn samples_ns(&self) -> Vec<Vec<u64>> {
        let raw: Vec<&[RawSample]> = self.runners.iter().map(|at| &at.raw_samples[..]).collect();
        corrected_ns(&raw)
    }

    /// The rows, with the samples so far.
    pub fn rows(&self) -> Vec<Row> {
        let mut all = self.rows.clone();
        for (runner, samples_ns) in self.runners.iter().zip(self.samples_ns()) {
            let row = &mut all[runner.row];
            if let Some(fault) = &runner.fault {
                rows::disqualify(row, fault, &self.facts);
            } else {
                rows::set_times(row, samples_ns, &runner.timings);
                row.yardstick_ns = self.full_speed_ns.or(row.yardstick_ns);
                row.raw_samples.clone_from(&runner.raw_samples);
            }
        }
        all
    }
}

/// Corrects the samples of a run to the machine's full speed. A whole process may run on another
/// core than the yardstick, so its samples stay as they are.
pub(crate) fn take_out_slowdowns(races: &mut [&mut Race<'_>]) {
    let is_in_process = |race: &Race| race.rows.iter().all(|row| row.clock == Clock::InProcess);
    let mut races: Vec<&mut &mut Race> =
        races.iter_mut().filter(|race| is_in_process(race)).collect();
    let mut workloads: Vec<Vec<RowSamples>> = Vec::new();
    for race in &mut races {
        let Race { rows, runners, .. } = &mut ***race;
        let row_samples =
            runners.iter_mut().map(|TimedSolver { row, raw_samples, .. }| RowSamples {
                solver: format!("{}/{}", rows[*row].puzzle, rows[*row].solver),
                workload: &rows[*row].workload,
                samples: raw_samples,
            });
        workloads.push(row_samples.collect());
    }
    let full_speed_ns = slowdown::take_out(&mut workloads);
    races.into_iter().for_each(|race| race.full_speed_ns = full_speed_ns);
}
