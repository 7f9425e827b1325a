//! The solvers of one workload, from their qualifying to their last round.
//!
//! In a round each solver takes one sample on the same boards, one right after the other. The order
//! is shuffled, so that no solver always finds the caches as one particular other left them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;

use super::builds::{Builds, Job};
use super::entrant::Entrant;
use super::error::BenchError;
use super::goal::Goal;
use super::plan::PuzzlePlan;
use super::profile;
use super::qualification::Disqualified;
use super::rows;
use super::timer::{Loaded, Round};
use super::workload::WorkloadPlan;
use slidebench_model::GenerateError;
use slidebench_results::{Row, Status};
use slidebench_workbench::Puzzle;
use slidebench_workbench::clock::Timing;
use slidebench_workbench::timing::Batch;

/// In a shorter sample, the cost of reading the clock would distort the time.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(2);
/// A solver that takes less than this for a board is warmed up first. Otherwise much of its time
/// would go on fetching its code.
const WARM_UP_BELOW: Duration = Duration::from_millis(1);

/// A solver that qualified.
struct Runner<'a> {
    entrant: &'a Entrant,
    name: String,
    /// The index of its row in the race.
    row: usize,
    pace: Duration,
    /// Its usual time to prepare a map.
    preparing: Duration,
    timings: Vec<Timing>,
    /// Once it has left the rounds it never returns, so samples of one index stay paired.
    has_left: bool,
}

/// The solvers that qualified for one workload, ready to be timed.
pub struct Race<'a> {
    /// As `puzzle/workload/size`.
    pub name: String,
    puzzle: &'a Puzzle,
    runners: Vec<Runner<'a>>,
    /// Of every solver that was entered, also of those that do not run.
    pub(crate) rows: Vec<Row>,
    /// The boards on which work is counted. There are none if no solver was to run.
    counted: Option<Box<dyn Loaded<'a> + 'a>>,
    pub(crate) no_board: Option<GenerateError>,
    pub(crate) rounds: u32,
    /// On its rounds, with the drawing of their boards.
    pub(crate) spent: Duration,
    /// Whether it is of the main ranking.
    pub(crate) is_headline: bool,
    stop: &'a AtomicBool,
}

impl Race<'_> {
    /// How many solvers run. The other methods take an index below this.
    pub fn runners(&self) -> usize {
        self.runners.len()
    }

    /// How many boards [`Race::time`] goes round.
    pub fn boards(&self) -> usize {
        self.rows[0].boards
    }

    /// The name of a solver's row, as `puzzle/workload/size/solver`.
    pub fn row_name(&self, runner: usize) -> &str {
        &self.runners[runner].name
    }

    /// A rough time for one board.
    pub fn pace(&self, runner: usize) -> Duration {
        self.runners[runner].pace
    }

    /// Times `count` solves on this thread, going round the boards from the one numbered `first`.
    /// Every answer is checked.
    pub fn time(&mut self, runner: usize, first: u64, count: u64) -> Duration {
        let (started, Runner { entrant, row, .. }) = (Instant::now(), &self.runners[runner]);
        let boards = self.counted.as_deref().expect("a race with runners has boards");
        match boards.time(entrant.solver, Batch { warm_up: 0, first, count, repeats: 1 }) {
            Ok(timing) => timing.elapsed,
            Err(fault) => {
                rows::disqualify(&mut self.rows[*row], &fault, boards);
                started.elapsed()
            }
        }
    }
}

impl<'a> Race<'a> {
    /// Has every solver qualify, but for those that went over budget on a smaller size in one of
    /// the `earlier` races.
    pub(crate) fn qualified(
        plan: &'a PuzzlePlan<'_>,
        workload: &'a WorkloadPlan,
        seed: u64,
        earlier: &[Race<'_>],
        builds: &Builds<'_>,
        stop: &'a AtomicBool,
    ) -> Result<Self, BenchError> {
        let (entrants, puzzle) = (plan.entrants_on(workload), plan.timer.puzzle());
        let blank = |entrant: &&Entrant| rows::blank(plan.timer.as_ref(), workload, &entrant.name);
        let mut race = Self {
            name: plan.name_of(workload),
            puzzle,
            runners: Vec::new(),
            rows: entrants.iter().map(blank).collect(),
            counted: None,
            no_board: None,
            rounds: 0,
            spent: Duration::ZERO,
            is_headline: workload.study.is_none() && workload.size == puzzle.largest(),
            stop,
        };
        let stopped = earlier.iter().flat_map(|race| &race.rows);
        let stopped: Vec<&Row> = stopped.filter(|row| row.status == Status::OverBudget).collect();
        race.rows.iter_mut().for_each(|row| rows::skip_after(row, &stopped));
        let (indices, admitted): (Vec<usize>, Vec<&Entrant>) = entrants
            .into_iter()
            .enumerate()
            .filter(|&(row, _)| race.rows[row].note.is_none())
            .unzip();
        if admitted.is_empty() {
            return Ok(race);
        }
        let boards = match plan.timer.load(workload, seed, stop) {
            // One point of a sweep must not cost all the others.
            Err(BenchError::Generate(error)) => {
                for row in &mut race.rows {
                    (row.status, row.note) = (Status::NoBoard, Some(error.to_string()));
                }
                return Ok(Self { no_board: Some(error), ..race });
            }
            boards => boards?,
        };
        let hash = boards.hash();
        race.rows.iter_mut().for_each(|row| row.boards_hash = Some(hash.clone()));
        let outcomes = builds.qualify(puzzle, &admitted, &*boards)?;
        for ((row, entrant), outcome) in indices.into_iter().zip(admitted).zip(outcomes) {
            match outcome {
                Err(fault) => rows::disqualify(&mut race.rows[row], &fault, &*boards),
                Ok(qualified) => {
                    rows::set_work(&mut race.rows[row], &qualified);
                    let (name, pace) =
                        (race.rows[row].name(), qualified.pace.max(Duration::from_nanos(1)));
                    let timings = Vec::new();
                    race.runners.push(Runner {
                        entrant,
                        name,
                        row,
                        pace,
                        preparing: qualified.preparing,
                        timings,
                        has_left: false,
                    });
                }
            }
        }
        Ok(Self { counted: Some(boards), ..race })
    }

    /// One for each of its rows that was timed.
    pub(crate) fn profile_jobs(&mut self) -> Vec<profile::Job<'_, 'a>> {
        let Self { puzzle, runners, rows, counted, .. } = self;
        let (puzzle, runners, boards) = (*puzzle, &*runners, counted.as_deref());
        let job = |(index, row)| {
            let Runner { entrant, .. } = runners.iter().find(|runner| runner.row == index)?;
            Some(profile::Job { row, puzzle, entrant, boards: boards? })
        };
        rows.iter_mut()
            .enumerate()
            .filter(|(_, row)| row.time().is_some())
            .filter_map(job)
            .collect()
    }

    /// Whether any solver wants another round.
    pub(crate) fn is_open(&self) -> bool {
        self.runners.iter().any(|runner| !runner.has_left)
    }

    pub(crate) fn draw_round(&mut self) -> Round<'a> {
        let started = Instant::now();
        let round =
            self.counted.as_ref().expect("an open race has boards").round(self.rounds.into());
        self.spent += started.elapsed();
        round
    }

    pub(crate) fn run_round(&mut self, round: &Round<'_>, builds: &mut Builds<'_>, goal: Goal) {
        let started = Instant::now();
        builds.begin_round(&*round.boards);
        let running = (0..self.runners.len()).filter(|&runner| !self.runners[runner].has_left);
        let running: Vec<usize> = running.collect();
        // Against a baseline, each solver is compared only with its twin, which follows it.
        let is_compared = |&a: &usize, &b: &usize| {
            let [own, next] = [a, b].map(|runner| self.runners[runner].entrant);
            matches!(goal, Goal::Ranking) || (next.in_baseline && next.solver == own.solver)
        };
        let groups: Vec<&[usize]> = running.chunk_by(is_compared).collect();
        for group in groups {
            self.take_samples(group, round, builds, goal);
            let rows: Vec<&Row> =
                group.iter().map(|&one| &self.rows[self.runners[one].row]).collect();
            for &runner in group {
                let runner = &mut self.runners[runner];
                runner.has_left |= !goal.wants_more(&self.rows[runner.row], &rows);
            }
        }
        self.rounds += 1;
        self.spent += started.elapsed();
    }

    /// Gives each runner of a group one more sample, or disqualifies it.
    fn take_samples(
        &mut self,
        group: &[usize],
        round: &Round<'_>,
        builds: &mut Builds<'_>,
        goal: Goal,
    ) {
        let first_pace = self.runners[group[0]].pace;
        let turns =
            goal.turns(self.runners[group[0]].preparing + first_pace.mul_f64(round.timed as f64));
        let mut order = group.to_vec();
        for turn in 1..=turns {
            order.shuffle(&mut rand::rng());
            for &runner in &order {
                let Runner { entrant, row, pace, preparing, timings, has_left, .. } =
                    &mut self.runners[runner];
                if *has_left || self.stop.load(Ordering::Relaxed) {
                    continue;
                }
                // Twins must be warmed up and repeated alike, or that would be their difference.
                let batch = batch(if entrant.in_baseline { first_pace } else { *pace }, round);
                let outcome: Result<Timing, Disqualified> = builds.time(
                    &*round.boards,
                    Job { puzzle: self.puzzle, entrant, batch, pace: *pace, preparing: *preparing },
                );
                match outcome {
                    Ok(timing) => timings.push(timing),
                    // A process that Ctrl-C has ended is not at fault.
                    Err(_) if self.stop.load(Ordering::Relaxed) => return,
                    Err(fault) => {
                        rows::disqualify(&mut self.rows[*row], &fault, &*round.boards);
                        *has_left = true;
                    }
                }
                if turn == turns && !*has_left {
                    rows::add_sample(&mut self.rows[*row], timings, turns, batch.solves());
                }
            }
        }
    }
}

/// A board that is solved again is up to a third faster, because the branch predictor has learnt
/// it. So a sample repeats its boards only if it must.
fn batch(pace: Duration, round: &Round<'_>) -> Batch {
    let solves = SHORTEST_SAMPLE.as_nanos().div_ceil(pace.as_nanos()) as u64;
    Batch {
        warm_up: if pace < WARM_UP_BELOW { round.warm_up } else { 0 },
        first: round.warm_up,
        count: round.timed,
        repeats: solves.div_ceil(round.timed),
    }
}
