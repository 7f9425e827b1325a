//! Writing down what happened to a solver on a workload. A failure is a row like any other.

use std::time::Duration;

use super::qualification::{Disqualified, Qualified};
use super::timer::Timer;
use super::workload::{BoardFacts, WorkloadPlan, dealt};
use slidebench_results::{Clock, Counts, Row, Source, Status, stats};
use slidebench_workbench::clock::Timing;

pub fn blank(timer: &dyn Timer, workload: &WorkloadPlan, solver: &str) -> Row {
    Row {
        puzzle: timer.name().to_owned(),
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
        raw_samples: Vec::new(),
        yardstick_ns: None,
        waited_percent: None,
        startup_ns: None,
        peak_bytes: None,
        work: Counts::default(),
        work_total: Counts::default(),
        largest_queue: None,
    }
}

pub(crate) fn disqualify(row: &mut Row, fault: &Disqualified, facts: &BoardFacts) {
    let BoardFacts { answers, seed, .. } = facts;
    row.status = fault.status;
    let board = match row.source {
        Source::Family => format!("the board of seed {}", seed.wrapping_add(fault.board as u64)),
        Source::File if answers.len() == 1 => "this board".to_owned(),
        Source::File if row.clock == Clock::WholeProcess => "one of its boards".to_owned(),
        Source::File => {
            let index = dealt(answers.len()).nth(fault.board).unwrap_or_default();
            format!("pair {} of the scenario", index + 1)
        }
    };
    row.note = Some(match &answers[fault.board % answers.len()] {
        Some(expected) => {
            format!("{board} has the answer {}, and {}", expected.brief(), fault.what)
        }
        None => format!("on {board}, {}", fault.what),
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
}

pub(crate) fn set_times(row: &mut Row, samples_ns: Vec<u64>, timings: &[Timing]) {
    row.median_ns = stats::median_ns(&samples_ns);
    row.samples_ns = samples_ns;
    let yardsticks: Vec<u64> = timings.iter().map(|timing| timing.yardstick_ns).collect();
    row.yardstick_ns = stats::median_ns(&yardsticks);
    let elapsed: Duration = timings.iter().map(|timing| timing.elapsed).sum();
    let waited = timings.iter().filter_map(|timing| timing.waited).reduce(|a, b| a + b);
    row.waited_percent = waited.map(|waited| (100.0 * waited.div_duration_f64(elapsed)) as u8);
    if row.median_ns.is_some() {
        row.status = Status::Ok;
    }
}
