//! A run from its start to its results: qualifying, timing, profiling and hunting.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use rayon::prelude::*;

use super::builds::Builds;
use super::entrant::Entrant;
use super::error::BenchError;
use super::goal::Goal;
use super::plan::Plan;
use super::profile::Profiles;
use super::race::Race;
use super::schedule::{self, Interleaved};
use super::worker::process::WorkerError;
use super::{describe, machine, showcase, worst};
use slidebench_results::{Clock, Results, Row, Sampling};
use slidebench_workbench::Puzzle;
use slidebench_workbench::heap::settle_allocator;

/// A guess, which is used only to report progress.
const TIME_OF_A_HUNT: Duration = Duration::from_millis(400);

/// Where a run stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The workload that starts now, as `puzzle/workload/size`.
    pub workload: &'a str,
    /// A guess at the share of the run that is done, from 0 to 1.
    pub share_done: f64,
}

/// What a run gives.
pub struct Finished {
    pub results: Results,
    /// Why some rounds were not timed in a fresh process, if they were meant to be.
    pub worker_failure: Option<WorkerError>,
    pub profiles: Profiles,
}

/// Runs a plan. Setting `stop` ends the run early, with the workloads that have samples.
pub fn run(
    plan: &Plan<'_>,
    sampler: &mut Interleaved,
    stop: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Results, BenchError> {
    run_watching_workers(plan, sampler, stop, on_progress).map(|finished| finished.results)
}

/// The same as [`run`], for the commands, which tell the user if a worker failed.
pub fn run_watching_workers(
    plan: &Plan<'_>,
    sampler: &mut Interleaved,
    stop: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Finished, BenchError> {
    Run { plan, time: sampler.time, goal: Goal::Ranking, baseline: None, stop }.finish(on_progress)
}

pub(crate) struct Run<'a> {
    pub(crate) plan: &'a Plan<'a>,
    /// From its start to the end of its last round.
    pub(crate) time: Duration,
    pub(crate) goal: Goal,
    pub(crate) baseline: Option<&'a Path>,
    pub(crate) stop: &'a AtomicBool,
}

impl Run<'_> {
    pub(crate) fn finish(
        self,
        on_progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Finished, BenchError> {
        let (Self { plan, time, goal, baseline, stop }, started) = (self, Instant::now());
        settle_allocator();
        let (mut results, hunts) = (empty_results(plan), hunts(plan));
        let mut tell = |workload: &str, end: Instant| {
            let whole = end.max(Instant::now()) - started;
            on_progress(Progress {
                workload,
                share_done: started.elapsed().div_duration_f64(whole),
            });
        };
        let (deadline, hunting) = (started + time, TIME_OF_A_HUNT * hunts.len() as u32);

        let mut builds = Builds::new(baseline, plan.budget_per_cell, stop);
        let (mut races, workloads): (Vec<Race>, Vec<_>) = (Vec::new(), plan.measured().collect());
        for &(part, workload) in &workloads {
            let so_far = started.elapsed() + schedule::time_owed(&races);
            let least = so_far * workloads.len() as u32 / races.len().max(1) as u32;
            tell(&part.name_of(workload), deadline.max(started + least) + hunting);
            let qualified = Race::qualified(part, workload, plan.seed, &races, &builds, stop);
            // Ctrl-C ends the workers too, which is no error.
            if stop.load(Ordering::Relaxed) {
                break;
            }
            // The first round comes at once, so that a run that is interrupted early has times.
            let mut race = qualified?;
            if race.is_open() {
                let round = race.draw_round();
                race.run_round(&round, &mut builds, goal);
            }
            races.extend((!stop.load(Ordering::Relaxed)).then_some(race));
        }
        if races.iter().all(|race| race.no_board.is_some())
            && let Some(error) = races.first_mut().and_then(|race| race.no_board.take())
        {
            return Err(error.into());
        }
        let mut on_round = |name: &str, end: Instant| tell(name, end + hunting);
        schedule::run_passes(&mut races, &mut builds, goal, deadline, stop, &mut on_round);
        builds.begin_pass();
        let mut profiles = Profiles::default();
        if let Some(profiling) = &plan.profiling {
            let wanted =
                races.iter_mut().filter(|at| at.is_headline || !profiling.is_only_headline);
            let (jobs, begun) = (wanted.flat_map(Race::profile_jobs).collect(), Instant::now());
            let mut on_done = |row: &str, share: f64| {
                tell(
                    &format!("valgrind on {row}"),
                    begun + begun.elapsed().div_f64(share) + hunting,
                )
            };
            let profiler;
            (profiler, profiles) = profiling.run(jobs, baseline, stop, &mut on_done);
            results.profiler = Some(profiler);
        }
        results.rows = races.into_iter().flat_map(|race| race.rows).collect();
        results.study_rows = study_rows(plan, &results.rows);
        results.rows.retain(|row| row.study.is_none());

        if !hunts.is_empty() && !stop.load(Ordering::Relaxed) {
            tell("the hunts for the worst boards", Instant::now() + hunting);
            let hunt = |&(puzzle, entrant): &(&Puzzle, &Entrant)| {
                worst::hunt(puzzle, entrant, results.seed, stop)
                    .filter(|_| !stop.load(Ordering::Relaxed))
            };
            results.worst_cases = hunts.par_iter().with_max_len(1).filter_map(hunt).collect();
        }
        results.complete = !stop.load(Ordering::Relaxed);
        let rows: Vec<&Row> = results.all_rows().collect();
        let puzzles = describe::merged(plan.puzzles.iter().filter_map(|part| part.describe(&rows)));
        results.replays =
            plan.puzzles.iter().filter_map(|part| showcase::replay(part, &results.rows)).collect();
        let results = Results { puzzles, ..results };
        Ok(Finished { results, worker_failure: builds.failure, profiles })
    }
}

/// The solvers whose worst boards are hunted.
fn hunts<'a>(plan: &'a Plan<'_>) -> Vec<(&'a Puzzle, &'a Entrant)> {
    let hunted = plan.puzzles.iter().filter(|part| {
        plan.hunts && part.study.is_none() && part.timer.clock() == Clock::InProcess
    });
    hunted.flat_map(|part| part.entrants.iter().map(|one| (part.timer.puzzle(), one))).collect()
}

/// The rows of the studies: their own, and copies of those that they share with the main race.
fn study_rows(plan: &Plan<'_>, measured: &[Row]) -> Vec<Row> {
    let by_name: HashMap<String, &Row> = measured.iter().map(|row| (row.name(), row)).collect();
    let mut rows: Vec<Row> = Vec::new();
    for (part, workload) in plan.workloads().filter(|(part, _)| part.study.is_some()) {
        let names = plan.shared_rows(part, workload).unwrap_or_else(|| part.row_names(workload));
        rows.extend(names.iter().filter_map(|name| by_name.get(name)).map(|&row| Row {
            study: workload.study.map(str::to_owned),
            label: workload.label(),
            ..row.clone()
        }));
    }
    rows
}

/// Checks the solvers on each workload of a plan, and hands those that pass to a harness that times
/// them in its own way, such as criterion. It returns the rows, which have no times. One whose
/// solver failed, before or while it was timed, says so in its status and its note.
pub fn each_race(
    plan: &Plan<'_>,
    time: &mut dyn FnMut(&mut Race<'_>),
) -> Result<Vec<Row>, BenchError> {
    settle_allocator();
    let (mut rows, stop) = (Vec::new(), AtomicBool::new(false));
    let builds = Builds::new(None, plan.budget_per_cell, &stop);
    for (part, workload) in plan.workloads() {
        // No row on a smaller size keeps a solver out.
        let mut race = Race::qualified(part, workload, plan.seed, &[], &builds, &stop)?;
        if race.runners() > 0 {
            time(&mut race);
        }
        rows.extend(race.rows);
    }
    Ok(rows)
}

/// The results of a run that begins now.
fn empty_results(plan: &Plan<'_>) -> Results {
    Results {
        format: Results::FORMAT,
        machine: machine::here(plan.build),
        started_at: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
        sampler: Sampling::Interleaved,
        seed: plan.seed,
        budget_per_cell: plan.budget_per_cell,
        complete: false,
        puzzles: Vec::new(),
        rows: Vec::new(),
        swept: plan.swept.clone(),
        study_rows: Vec::new(),
        worst_cases: Vec::new(),
        replays: Vec::new(),
        baseline: None,
        profiler: None,
    }
}
