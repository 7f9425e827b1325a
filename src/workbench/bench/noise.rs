//! Watching the machine while solvers are timed, so that two runs can be compared later.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::results::stats;

/// How the machine behaved during one solver's samples.
#[derive(Debug, Default)]
pub(super) struct Noise {
    yardsticks_ns: Vec<u64>,
    timed: Duration,
    waited: Option<Duration>,
}

impl Noise {
    /// Times a function. All the watching happens before the clock starts or after it stops.
    pub(super) fn time<T>(&mut self, run: impl FnOnce() -> T) -> (T, Duration) {
        let waited_before = time_waited();
        let started = Instant::now();
        let value = run();
        let elapsed = started.elapsed();
        if let (Some(before), Some(after)) = (waited_before, time_waited()) {
            *self.waited.get_or_insert_default() += after.saturating_sub(before);
        }
        self.timed += elapsed;
        self.yardsticks_ns.push(yardstick_ns());
        (value, elapsed)
    }

    pub(super) fn yardstick_ns(&self) -> Option<u64> {
        stats::median_ns(&self.yardsticks_ns)
    }

    pub(super) fn waited_percent(&self) -> Option<u8> {
        Some((100 * self.waited?.as_nanos() / self.timed.as_nanos().max(1)).min(100) as u8)
    }
}

/// How long this thread has been ready to run with no core free. Only Linux tells.
fn time_waited() -> Option<Duration> {
    let fields = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    Some(Duration::from_nanos(fields.split(' ').nth(1)?.parse().ok()?))
}

/// Times a fixed computation. It must never change: results files hold its times.
///
/// It is short loops whose every branch is predicted, which keep the whole core busy. Such code
/// suffers most from a neighbour on the same core, so no solver should be slowed more than it is.
#[inline(never)]
fn yardstick_ns() -> u64 {
    let walk = |laps: usize| {
        let mut marks = [0_u8; 64];
        for _ in 0..laps {
            let mut cells = black_box(b"12.3..456.7.12.3..456.7.12.3..456.7.12.3..456.7.").iter();
            for mark in &mut marks[..20] {
                let run = cells.by_ref().take_while(|&&cell| cell != b'.');
                *mark = run.fold(*mark, |sum, cell| sum.wrapping_add(*cell));
            }
            black_box(&mut marks);
        }
    };
    walk(black_box(100));
    let started = Instant::now();
    walk(black_box(1000));
    started.elapsed().as_nanos() as u64
}
