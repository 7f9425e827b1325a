//! A run from its start to its results: qualifying, timing and hunting.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use super::admission::{Admission, AlwaysTimed};
use super::entrant::Entrant;
use super::error::BenchError;
use super::passes::Passes;
use super::plan::{Plan, PuzzlePlan};
use super::race::Race;
use super::sampler::Sampler;
use super::timer::Prepared;
use super::worker::{FreshWorkers, WorkerFailure};
use super::workload::WorkloadPlan;
use super::{describe, rows, showcase};
use crate::results::{Machine, Results, Row, Sampling};
use crate::workbench::heap::settle_allocator;

/// A hunt's share of the running time, in the unit of a workload's weight.
const HUNT_WEIGHT: f64 = 23.0;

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
pub(crate) struct Finished {
    pub(crate) results: Results,
    /// Why some passes were not timed in a fresh process, if they were meant to be.
    pub(crate) worker_failure: Option<WorkerFailure>,
}

/// Runs a plan. Setting `stop` ends the run early, with the workloads that have samples.
pub fn run(
    plan: &Plan<'_>,
    sampler: &mut dyn Sampler,
    stop: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Results, BenchError> {
    run_watching_workers(plan, sampler, stop, on_progress).map(|finished| finished.results)
}

/// The same as [`run`], for the commands, which tell the user if a worker failed.
pub(crate) fn run_watching_workers(
    plan: &Plan<'_>,
    sampler: &mut dyn Sampler,
    stop: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Finished, BenchError> {
    settle_allocator();
    let mut results = empty_results(plan, sampler.sampling());
    let hunted = plan.puzzles.iter().filter(|puzzle| plan.hunts && puzzle.study.is_none());
    let hunts: Vec<(&PuzzlePlan, &Entrant)> =
        hunted.flat_map(|puzzle| puzzle.entrants.iter().map(move |one| (puzzle, one))).collect();
    let first_weight: f64 = plan.workloads().map(|(_, workload)| workload.weight()).sum();
    let later_weight = first_weight * sampler.schedule().map_or(0.0, |at| at.later_passes_weight);
    let total_weight = first_weight + later_weight + HUNT_WEIGHT * hunts.len() as f64;
    let mut tell = |workload: &str, weight_done: f64| {
        on_progress(Progress { workload, share_done: weight_done / total_weight });
    };

    let mut passes = sampler.schedule().map(Passes::start);
    let workers = passes.as_ref().and_then(|_| FreshWorkers::of_this_binary());
    let mut races: Vec<Race> = Vec::new();
    let mut weight_done = 0.0;
    for (puzzle, workload) in plan.workloads() {
        tell(&puzzle.name_of(workload), weight_done);
        let mut race =
            prepare(plan, puzzle, workload, &results.rows, sampler, workers.as_ref(), stop)?;
        if let Some(passes) = &mut passes {
            passes.first_pass(&mut race);
        } else if race.runners() > 0 {
            let samples = sampler.sample(&mut race);
            race.set_sampled(samples);
        }
        if race.is_called_off() {
            break;
        }
        results.rows.extend(race.rows());
        races.extend(passes.is_some().then_some(race));
        weight_done += workload.weight();
    }
    if let Some(passes) = passes {
        let mut on_visit = |name: &str, share: f64| tell(name, weight_done + share * later_weight);
        passes.finish(&mut races.iter_mut().collect::<Vec<&mut Race>>(), &mut on_visit);
        results.rows = races.into_iter().flat_map(|race| race.rows()).collect();
        weight_done += later_weight;
    }

    for (puzzle, entrant) in hunts.into_iter().take_while(|_| !stop.load(Ordering::Relaxed)) {
        tell(&format!("{}/hunt/{}", puzzle.timer.name(), entrant.name), weight_done);
        let worst = puzzle.timer.worst_case(entrant, plan.seed, stop);
        results.worst_cases.extend(worst.filter(|_| !stop.load(Ordering::Relaxed)));
        weight_done += HUNT_WEIGHT;
    }
    results.complete = !stop.load(Ordering::Relaxed);
    let entries = plan.puzzles.iter().filter_map(|at| at.describe(&at.entrants, &results.rows));
    results.puzzles = describe::merged(entries);
    results.replays =
        plan.puzzles.iter().filter_map(|at| showcase::replay(at, &results.rows)).collect();
    results.study_rows = results.rows.extract_if(.., |row| row.study.is_some()).collect();
    // Ctrl-C ends the worker too, and that is no news.
    let worker_failure = workers.filter(|_| results.complete).and_then(|all| all.failure());
    Ok(Finished { results, worker_failure })
}

/// The results of a run that begins now.
pub(super) fn empty_results(plan: &Plan<'_>, sampler: Sampling) -> Results {
    Results {
        format: Results::FORMAT,
        machine: Machine::here(),
        started_at: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
        sampler,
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
    }
}

/// Draws a workload's boards, and has every solver qualify that the `earlier` rows do not rule out.
fn prepare<'a>(
    plan: &Plan<'_>,
    puzzle: &'a PuzzlePlan<'_>,
    workload: &WorkloadPlan,
    earlier: &[Row],
    sampler: &dyn Sampler,
    workers: Option<&Rc<FreshWorkers>>,
    stop: &'a AtomicBool,
) -> Result<Race<'a>, BenchError> {
    struct Entry<'e> {
        entrant: &'e Entrant,
        row: Row,
        is_run: bool,
    }
    let always_timed = sampler
        .schedule()
        .map_or(AlwaysTimed::TwoFastest, |_| AlwaysTimed::ThreeFastestOfEachGroup);
    let admission = Admission {
        earlier,
        entrants: &puzzle.entrants,
        slow_limit: puzzle.slow_limit,
        always_timed,
    };
    let mut entries: Vec<Entry> = Vec::new();
    for entrant in puzzle.entrants_on(workload) {
        let mut row = rows::blank(puzzle.timer.as_ref(), workload, &entrant.name);
        if sampler.wants(&row.name()) {
            entries.push(Entry { entrant, is_run: !admission.rules_out(&mut row), row });
        }
    }
    let solvers: Vec<usize> =
        entries.iter().filter(|entry| entry.is_run).map(|entry| entry.entrant.solver).collect();
    if solvers.is_empty() {
        let mut race = Race::new(puzzle.name_of(workload), None, stop);
        entries.into_iter().for_each(|entry| race.add_row(entry.row));
        return Ok(race);
    }
    let Prepared { facts, mut loaded, request } =
        puzzle.timer.prepare(workload, plan.seed, stop)?;
    let mut race = Race::new(puzzle.name_of(workload), Some(facts), stop);
    if let Some((workers, request)) = workers.zip(request) {
        loaded = workers.timing(&*puzzle.timer, request, loaded);
    }
    let mut qualifications = loaded.qualify(&solvers, plan.budget_per_cell)?.into_iter();
    for Entry { entrant, row, is_run } in entries {
        match is_run.then(|| qualifications.next()).flatten() {
            Some(qualification) => race.enter(row, entrant, &loaded, qualification),
            None => race.add_row(row),
        }
    }
    Ok(race)
}
