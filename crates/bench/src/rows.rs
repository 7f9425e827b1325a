//! Writing down what happened to a solver on a workload. A failure is a row like any other.

use std::time::Duration;

use super::qualification::{Disqualified, Qualified};
use super::timer::{BoardFacts, Loaded, Timer};
use super::workload::WorkloadPlan;
use slidebench_results::{Clock, Counts, Row, Status, stats};
use slidebench_workbench::clock::Timing;

pub fn blank(timer: &dyn Timer, workload: &WorkloadPlan, solver: &str) -> Row {
    Row {
        puzzle: timer.puzzle().spec.name.to_owned(),
        workload: workload.name.clone(),
        source: workload.source(),
        parameters: Some(workload.parameters()),
        study: workload.study.map(str::to_owned),
        label: workload.label(),
        width: workload.size.width,
        height: workload.size.height,
        solver: solver.to_owned(),
        clock: timer.clock(),
        status: Status::Skipped,
        note: None,
        boards: workload.board_count(),
        boards_hash: None,
        median_ns: None,
        samples_ns: Vec::new(),
        queries: workload.queries,
        prepare_ns: None,
        prepare_samples_ns: Vec::new(),
        index_bytes: None,
        raw_samples: Vec::new(),
        is_of_format_1: false,
        yardstick_ns: None,
        waited_percent: None,
        startup_ns: None,
        peak_bytes: None,
        work: Counts::default(),
        work_total: Counts::default(),
        largest_queue: None,
        profile: None,
        functions: Vec::new(),
    }
}

/// Notes that a row is not run, if its solver is among those `stopped` on a smaller size.
pub(crate) fn skip_after(row: &mut Row, stopped: &[&Row]) {
    let is_smaller = |other: &&&Row| {
        other.solver == row.solver && other.shares_curve(row) && other.size().fits_in(row.size())
    };
    row.note =
        stopped.iter().find(is_smaller).map(|over| format!("over budget at {}", over.size()));
}

pub(crate) fn disqualify(row: &mut Row, fault: &Disqualified, boards: &dyn Loaded<'_>) {
    let BoardFacts { name, answer } = boards.facts(fault.board);
    (row.status, row.median_ns, row.samples_ns) = (fault.status, None, Vec::new());
    (row.prepare_ns, row.prepare_samples_ns) = (None, Vec::new());
    row.note = Some(match answer {
        Some(expected) => format!("{name} has the answer {}, and {}", expected.brief(), fault.what),
        None => format!("on {name}, {}", fault.what),
    });
}

pub(crate) fn set_work(row: &mut Row, qualified: &Qualified) {
    let boards = row.boards as u64;
    let mean = |total: Option<u64>| total.map(|total| (total + boards / 2) / boards);
    let [scanned, expanded, pushed] = qualified.work_total.each().map(mean);
    row.work_total = qualified.work_total;
    row.work = Counts { scanned, expanded, pushed };
    row.largest_queue = qualified.largest_queue;
    row.peak_bytes = qualified.peak_bytes;
    row.startup_ns = qualified.startup_ns;
    row.index_bytes = qualified.index_bytes;
}

/// Makes a sample of the last `turns` of a row's timings, each of which had so many solves.
pub(crate) fn add_sample(row: &mut Row, timings: &[Timing], turns: usize, solves: u64) {
    // A program's waits cannot be told from a short sleep, which counts as its own time.
    let own_time = |timing: &Timing| match (row.clock, timing.waited) {
        (Clock::InProcess, Some(waited)) => timing.elapsed.saturating_sub(waited),
        _ => timing.elapsed,
    };
    let time: Duration = timings[timings.len() - turns..].iter().map(own_time).sum();
    row.samples_ns.push((time.as_nanos() as u64 / (turns as u64 * solves)).max(1));
    (row.status, row.median_ns) = (Status::Ok, stats::median_ns(&row.samples_ns));
    let preparing = timings.last().and_then(|timing| timing.preparing);
    row.prepare_samples_ns.extend(preparing.map(|time| (time.as_nanos() as u64).max(1)));
    row.prepare_ns = stats::median_ns(&row.prepare_samples_ns);
    let yardsticks: Vec<u64> = timings.iter().map(|timing| timing.yardstick_ns).collect();
    row.yardstick_ns = stats::median_ns(&yardsticks);
    let elapsed: Duration = timings.iter().map(|timing| timing.elapsed).sum();
    let waited = timings.iter().filter_map(|timing| timing.waited).reduce(|a, b| a + b);
    row.waited_percent = waited.map(|waited| (100.0 * waited.div_duration_f64(elapsed)) as u8);
}
