//! Letting criterion decide how a solver is sampled.

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use slidebench::results::Sampling;
use slidebench::workbench::bench::{Race, Sampler};

use crate::invocation::Invocation;

/// A multiple of the number of boards in a large workload, where a sample is one board.
pub const SAMPLE_SIZE: usize = 12;
/// A board that takes longer than this fills a sample alone, and needs no more warming up.
const SLOW: Duration = Duration::from_millis(2);

pub struct CriterionSampler {
    criterion: Criterion,
    invocation: Invocation,
}

impl CriterionSampler {
    pub fn new(criterion: Criterion, invocation: Invocation) -> Self {
        Self { criterion, invocation }
    }

    /// Has criterion time a function of the first board and a number of solves.
    ///
    /// Criterion has no way to ask for its samples. It calls the function to warm up and then
    /// once for each sample, so they are the last calls.
    pub fn sample_one(
        &mut self,
        name: &str,
        pace: Duration,
        mut time: impl FnMut(u64, u64) -> Duration,
    ) -> Vec<Duration> {
        let (workload, solver) = name.rsplit_once('/').expect("a row's name has four parts");
        let mut group = self.criterion.benchmark_group(workload);
        group.sampling_mode(SamplingMode::Flat);
        // Criterion warns of every benchmark that has one iteration to a sample. So it is given
        // room for several, of which a slow solver runs one, and is told that one's time for each.
        let is_slow = pace > SLOW && self.invocation.has_default_times;
        if is_slow {
            group.warm_up_time(Duration::from_nanos(1));
            group.measurement_time(pace * 8 * self.invocation.samples as u32);
        }
        let (mut calls, mut next_board): (Vec<Duration>, u64) = Default::default();
        group.bench_function(solver, |bencher| {
            bencher.iter_custom(|iterations| {
                let solves = if is_slow { 1 } else { iterations };
                let elapsed = time(next_board, solves);
                next_board += solves;
                calls.push(elapsed.div_f64(solves as f64));
                elapsed * (iterations / solves) as u32
            });
        });
        calls.split_off(calls.len().saturating_sub(self.invocation.samples))
    }
}

impl Sampler for CriterionSampler {
    fn sampling(&self) -> Sampling {
        Sampling::Criterion
    }

    fn wants(&self, row_name: &str) -> bool {
        self.invocation.selects(row_name)
    }

    fn sample(&mut self, race: &mut Race<'_>) -> Vec<Vec<Duration>> {
        let mut samples: Vec<Vec<Duration>> = Vec::new();
        for runner in 0..race.runners() {
            if race.is_called_off() {
                break;
            }
            let (name, pace) = (race.row_name(runner).to_owned(), race.pace(runner));
            samples.push(
                self.sample_one(&name, pace, |first, solves| race.time(runner, first, solves)),
            );
        }
        samples
    }
}
