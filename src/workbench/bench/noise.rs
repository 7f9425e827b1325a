//! Watching the machine while solvers are timed, so that two runs can be compared later.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::results::stats;

/// The yardstick is measured again after this much timed work.
const YARDSTICK_EVERY: Duration = Duration::from_millis(2);

/// How the machine behaved during one solver's samples.
#[derive(Debug, Default)]
pub(super) struct Noise {
    yardsticks_ns: Vec<u64>,
    since_yardstick: Duration,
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
        self.since_yardstick += elapsed;
        if self.yardsticks_ns.is_empty() || self.since_yardstick >= YARDSTICK_EVERY {
            self.yardsticks_ns.push(yardstick_ns());
            self.since_yardstick = Duration::ZERO;
        }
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

/// Times a fixed computation that keeps the core as busy as a solver does, and so suffers as much
/// from a lower clock or a neighbour on the same core. It must never change: results files hold
/// its times.
fn yardstick_ns() -> u64 {
    let mut table = black_box([0_u32; 1024]);
    let mut lanes = black_box([1_u32, 2, 3, 4, 5, 6]);
    let started = Instant::now();
    for _ in 0..10_000 {
        for lane in &mut lanes {
            *lane = lane.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let slot = &mut table[(*lane >> 22) as usize];
            *slot = slot.rotate_left(5) ^ *lane;
        }
    }
    black_box(&table);
    started.elapsed().as_nanos() as u64
}
