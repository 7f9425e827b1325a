//! Timing a piece of work, and watching the machine while it runs.

use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Seek};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// One timing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Timing {
    pub elapsed: Duration,
    /// The part of it in which another process had the core, where the system tells.
    pub waited: Option<Duration>,
    /// The time of the fixed computation, right afterwards.
    pub yardstick_ns: u64,
    /// If queries were timed, how long it took to prepare their map, without any waiting.
    #[serde(default)]
    pub preparing: Option<Duration>,
}

/// Times a function. All the watching happens before the clock starts or after it stops.
pub fn time<T>(run: impl FnOnce() -> T) -> (T, Timing) {
    let waited_before = time_waited();
    let started = Instant::now();
    let value = run();
    let elapsed = started.elapsed();
    let waited = time_waited().zip(waited_before).map(|(now, before)| now.saturating_sub(before));
    // A wait at least as long as the timing must have happened just before or after it, so it is
    // ignored.
    let waited = waited.map(|waited| if waited < elapsed { waited } else { Duration::ZERO });
    (value, Timing { elapsed, waited, yardstick_ns: yardstick_ns(), preparing: None })
}

/// How long this thread has been ready to run with no core free. Only Linux tells.
fn time_waited() -> Option<Duration> {
    thread_local! {
        // Opening it for every sample would cool the caches that the sample needs.
        static SCHEDSTAT: Option<File> = File::open("/proc/thread-self/schedstat").ok();
    }
    SCHEDSTAT.with(|file| {
        let (mut file, mut bytes) = (file.as_ref()?, [0; 80]);
        file.rewind().ok()?;
        let len = file.read(&mut bytes).ok()?;
        let waited = str::from_utf8(&bytes[..len]).ok()?.split(' ').nth(1)?;
        Some(Duration::from_nanos(waited.parse().ok()?))
    })
}

/// Times a fixed computation. It must never change: results files hold its times.
///
/// It consists of short loops with predictable branches, which keep the whole core busy. Such code
/// is slowed the most by another process on the same core, so no solver should be slowed more.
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
