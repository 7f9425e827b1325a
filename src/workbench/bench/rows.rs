//! Writing down what happened to a solver on a workload. A failure is a row like any other.

use std::time::Duration;

use super::WorkloadPlan;
use super::noise::Noise;
use super::qualify::{Disqualified, Qualified};
use crate::model::{Answer, Info};
use crate::results::{Clock, Counts, Row, Source, Status, stats};

pub(super) fn blank(puzzle: &str, workload: &WorkloadPlan, solver: &str, clock: Clock) -> Row {
    Row {
        puzzle: puzzle.to_owned(),
        workload: workload.name.clone(),
        source: workload.source(),
        width: workload.size.width,
        height: workload.size.height,
        solver: solver.to_owned(),
        clock,
        status: Status::Skipped,
        note: None,
        boards: workload.board_count(),
        median_ns: None,
        samples_ns: Vec::new(),
        yardstick_ns: None,
        waited_percent: None,
        startup_ns: None,
        peak_bytes: None,
        work: Counts::default(),
        work_total: Counts::default(),
        largest_queue: None,
    }
}

/// Marks a row as not run if the solver's rows on smaller sizes say so, and returns whether they
/// do. `patience` is the most that one board may be expected to take.
pub(super) fn rule_out(row: &mut Row, earlier: &[Row], patience: Option<Duration>) -> bool {
    let smaller: Vec<&Row> = earlier
        .iter()
        .filter(|other| other.solver == row.solver && other.shares_series(row))
        .filter(|other| other.size().fits_in(row.size()))
        .collect();
    // The two fastest always go on, so that every size has a race.
    let is_behind = |own: &&Row| -> bool {
        let is_faster = |other: &&Row| other.time().is_some() && other.time() < own.time();
        earlier.iter().filter(|other| other.shares_workload(own)).filter(is_faster).count() >= 2
    };
    let last_timed = smaller.iter().copied().rfind(|own| own.time().is_some());
    let growth = |own: &Row| row.size().cells() as f64 / own.size().cells() as f64;
    let expected_ns =
        last_timed.filter(is_behind).and_then(|own| Some(own.time()? * growth(own))).unwrap_or(0.0);
    let (status, note) = if let Some(over) =
        smaller.iter().find(|at| at.status == Status::OverBudget)
    {
        (Status::Skipped, format!("over budget at {}", over.size()))
    } else if let Some(patience) = patience.filter(|limit| expected_ns > limit.as_nanos() as f64) {
        (Status::TooSlow, format!("a board would take over {patience:?}; naming the size runs it"))
    } else {
        return false;
    };
    (row.status, row.note) = (status, Some(note));
    true
}

pub(super) fn disqualify(row: &mut Row, fault: &Disqualified, expected: Answer, seed: u64) {
    row.status = fault.status;
    let board = match row.source {
        Source::Family => format!("the board of seed {}", seed.wrapping_add(fault.board as u64)),
        Source::File => "this board".to_owned(),
    };
    row.note = Some(format!("{board} has the answer {expected}, and {}", fault.what));
}

pub(super) fn set_work(row: &mut Row, qualified: &Qualified, info: Info) {
    let (work, boards) = (qualified.work, row.boards as u64);
    let counts = |of: &dyn Fn(u64) -> u64| Counts {
        scanned: Some(of(work.scanned)),
        expanded: info.counts_expansions.then(|| of(work.expanded)),
        pushed: info.counts_queue.then(|| of(work.pushed)),
    };
    row.work_total = counts(&|total| total);
    row.work = counts(&|total| (total + boards / 2) / boards);
    row.largest_queue = info.counts_queue.then_some(work.largest_queue);
    row.peak_bytes = qualified.peak_bytes;
}

pub(super) fn set_times(row: &mut Row, samples: &[Duration], noise: &Noise) {
    row.samples_ns = samples.iter().map(|sample| (sample.as_nanos() as u64).max(1)).collect();
    row.median_ns = stats::median_ns(&row.samples_ns);
    row.yardstick_ns = noise.yardstick_ns();
    row.waited_percent = noise.waited_percent();
    if row.median_ns.is_some() {
        row.status = Status::Ok;
    }
}
