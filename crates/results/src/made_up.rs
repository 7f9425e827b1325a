//! Results with chosen times, for tests.

use super::{Clock, Counts, Machine, Results, Row, Sampling, Source, Status, stats};

pub fn results(rows: Vec<Row>) -> Results {
    Results {
        format: Results::FORMAT,
        machine: Machine {
            processor: "abacus".to_owned(),
            cores: 2,
            vectors: "none".to_owned(),
            target: "toy".to_owned(),
            compiler: "rustc".to_owned(),
            profile: "release".to_owned(),
            version: "0.1.0".to_owned(),
            commit: "unknown".to_owned(),
        },
        started_at: None,
        sampler: Sampling::Interleaved,
        seed: 0,
        budget_per_cell: 400,
        complete: true,
        puzzles: Vec::new(),
        rows,
        swept: Vec::new(),
        study_rows: Vec::new(),
        worst_cases: Vec::new(),
        replays: Vec::new(),
        baseline: None,
        profiler: None,
    }
}

/// A row with these samples, or one that is over budget if there are none.
pub fn row(solver: &str, family: &str, side: usize, samples: &[u64]) -> Row {
    let work = Counts { scanned: Some(1000), expanded: Some(100), pushed: Some(100) };
    Row {
        puzzle: "toy".to_owned(),
        workload: family.to_owned(),
        source: Source::Family,
        parameters: None,
        study: None,
        label: family.to_owned(),
        width: side,
        height: side,
        solver: solver.to_owned(),
        clock: Clock::InProcess,
        status: if samples.is_empty() { Status::OverBudget } else { Status::Ok },
        note: None,
        boards: 1,
        boards_hash: None,
        median_ns: stats::median_ns(samples),
        samples_ns: samples.to_vec(),
        queries: None,
        prepare_ns: None,
        prepare_samples_ns: Vec::new(),
        index_bytes: None,
        raw_samples: Vec::new(),
        is_of_format_1: false,
        yardstick_ns: Some(1000),
        waited_percent: Some(0),
        startup_ns: None,
        peak_bytes: Some(64),
        work,
        work_total: work,
        largest_queue: Some(4),
        profile: None,
        functions: Vec::new(),
    }
}

/// A row of the family `f` at 10x10, with samples around a time and with these parameters.
pub fn swept_row(solver: &str, settings: &[(&str, u32)], ns: u64) -> Row {
    let each = || settings.iter().map(|&(name, value)| slidebench_model::Setting::new(name, value));
    Row {
        parameters: Some(each().map(|setting| (setting.name, setting.value)).collect()),
        label: slidebench_model::label("f", each()),
        ..row(solver, "f", 10, &if ns == 0 { Vec::new() } else { around(ns) })
    }
}

/// The same row with these four counts.
pub fn profiled(row: Row, counts: [u64; 4]) -> Row {
    let [instructions, l1_misses, last_level_misses, mispredictions] = counts;
    Row {
        profile: Some(super::Profile {
            instructions,
            l1_misses,
            last_level_misses,
            mispredictions,
        }),
        ..row
    }
}

/// Twelve samples within 1% of a time.
pub fn around(ns: u64) -> Vec<u64> {
    (0..12).map(|index| ns * (995 + index * 7 % 12) / 1000).collect()
}
