//! Letting criterion decide how a solver is sampled.

use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

use slidebench::workbench::bench::Race;

use crate::invocation::Invocation;
pub use crate::invocation::SAMPLE_SIZE;

pub const WARM_UP_TIME: Duration = Duration::from_millis(10);
pub const MEASUREMENT_TIME: Duration = Duration::from_millis(60);
const LONGEST_MEASUREMENT: Duration = Duration::from_secs(8);
/// A solver that takes longer for a board needs no more warming up than one board.
const SLOW: Duration = Duration::from_millis(2);

pub struct CriterionSampler {
    criterion: Criterion,
    invocation: Invocation,
}

impl CriterionSampler {
    pub fn new(criterion: Criterion, invocation: Invocation) -> Self {
        Self { criterion, invocation }
    }

    /// Has criterion time one benchmark, in a group of its own.
    pub fn sample_one(
        &mut self,
        name: &str,
        pace: Duration,
        time: impl FnMut(u64, u64) -> Duration,
    ) {
        let mut group = self.criterion.benchmark_group(split(name).0);
        measure(&mut group, &self.invocation, name, pace, time);
    }

    /// A workload is one group, since `cargo criterion` compares the benchmarks of a group.
    pub fn sample(&mut self, race: &mut Race<'_>) {
        let mut group = self.criterion.benchmark_group(split(race.row_name(0)).0);
        for runner in 0..race.runners() {
            let (name, pace) = (race.row_name(runner).to_owned(), race.pace(runner));
            let time = |first: u64, solves: u64| race.time(runner, first, solves);
            measure(&mut group, &self.invocation, &name, pace, time);
        }
    }
}

/// A row's name as that of its workload and that of its solver.
pub fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('/').expect("a row's name has four parts")
}

/// Has criterion time a function of the first board and a number of solves.
fn measure(
    group: &mut BenchmarkGroup<'_, WallTime>,
    invocation: &Invocation,
    name: &str,
    pace: Duration,
    mut time: impl FnMut(u64, u64) -> Duration,
) {
    group.sampling_mode(SamplingMode::Flat);
    if invocation.has_default_times {
        // Criterion warns of a benchmark with one board to a sample, so there is room for two
        // unless that would be a long wait.
        let two_a_sample = pace.mul_f64(1.9 * invocation.samples as f64);
        group.measurement_time(two_a_sample.clamp(MEASUREMENT_TIME, LONGEST_MEASUREMENT));
        group.warm_up_time(if pace > SLOW { Duration::from_nanos(1) } else { WARM_UP_TIME });
    }
    let mut next_board: u64 = 0;
    group.bench_function(split(name).1, |bencher| {
        bencher.iter_custom(|solves| {
            let elapsed = time(next_board, solves);
            next_board += solves;
            elapsed
        });
    });
}
