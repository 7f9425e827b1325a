//! A run from its start to its results: qualifying, timing and hunting.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use super::admission::Admission;
use super::entrant::Entrant;
use super::error::BenchError;
use super::passes::Passes;
use super::plan::{Plan, PuzzlePlan};
use super::race::Race;
use super::sampler::Interleaved;
use super::timer::Prepared;
use super::worker::{FreshWorkers, WorkerFailure};
use super::workload::WorkloadPlan;
use super::{describe, machine, rows, showcase};
use slidebench_results::{Results, Row, Sampling};
use slidebench_workbench::heap::settle_allocator;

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
pub struct Finished {
    pub results: Results,
    /// Why some passes were not timed in a fresh process, if they were meant to be.
    pub worker_failure: Option<WorkerFailure>,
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
    settle_allocator();
    let mut results = empty_results(plan);
    let hunted = plan.puzzles.iter().filter(|puzzle| plan.hunts && puzzle.study.is_none());
    let hunts: Vec<(&PuzzlePlan, &Entrant)> =
        hunted.flat_map(|puzzle| puzzle.entrants.iter().map(move |one| (puzzle, one))).collect();
    let first_weight: f64 = plan.workloads().map(|(_, workload)| workload.weight()).sum();
    let later_weight = first_weight * sampler.schedule.later_passes_weight;
    let total_weight = first_weight + later_weight + HUNT_WEIGHT * hunts.len() as f64;
    let mut tell = |workload: &str, weight_done: f64| {
        on_progress(Progress { workload, share_done: weight_done / total_weight });
    };

    let mut passes = Passes::start(sampler.schedule);
    let workers = FreshWorkers::of_this_binary();
    let mut races: Vec<Race> = Vec::new();
    let mut weight_done = 0.0;
    for (puzzle, workload) in plan.workloads() {
        tell(&puzzle.name_of(workload), weight_done);
        let mut race = prepare(plan, puzzle, workload, &results.rows, workers.as_ref(), stop)?;
        passes.first_pass(&mut race);
        if race.is_called_off() {
            break;
        }
        results.rows.extend(race.rows());
        races.push(race);
        weight_done += workload.weight();
    }

    let mut on_visit = |name: &str, share: f64| tell(name, weight_done + share * later_weight);
    passes.finish(&mut races.iter_mut().collect::<Vec<&mut Race>>(), &mut on_visit);
    results.rows = races.into_iter().flat_map(|race| race.rows()).collect();
    weight_done += later_weight;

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

/// Checks the solvers on each workload of a plan, and hands those that pass to a harness that times
/// them in its own way, such as criterion. It returns the rows, which have no times. One whose
/// solver failed, before or while it was timed, says so in its status and its note.
pub fn each_race(
    plan: &Plan<'_>,
    time: &mut dyn FnMut(&mut Race<'_>),
) -> Result<Vec<Row>, BenchError> {
    settle_allocator();
    let (mut rows, stop) = (Vec::new(), AtomicBool::new(false));
    for (puzzle, workload) in plan.workloads() {
        // No row on a smaller size keeps a solver out.
        let mut race = prepare(plan, puzzle, workload, &[], None, &stop)?;
        if race.runners() > 0 {
            time(&mut race);
        }
        rows.extend(race.rows());
    }
    Ok(rows)
}

/// The results of a run that begins now.
pub(crate) fn empty_results(plan: &Plan<'_>) -> Results {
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
    }
}

/// Draws a workload's boards, and has every solver qualify that the `earlier` rows do not rule out.
fn prepare<'a>(
    plan: &Plan<'_>,
    puzzle: &'a PuzzlePlan<'_>,
    workload: &WorkloadPlan,
    earlier: &[Row],

    workers: Option<&Rc<FreshWorkers>>,
    stop: &'a AtomicBool,
) -> Result<Race<'a>, BenchError> {
    struct Entry<'e> {
        entrant: &'e Entrant,
        row: Row,
        is_run: bool,
    }

    let admission =
        Admission { earlier, entrants: &puzzle.entrants, slow_limit: puzzle.slow_limit };
    let mut entries: Vec<Entry> = Vec::new();
    for entrant in puzzle.entrants_on(workload) {
        let mut row = rows::blank(puzzle.timer.as_ref(), workload, &entrant.name);
        entries.push(Entry { entrant, is_run: !admission.rules_out(&mut row), row });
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
