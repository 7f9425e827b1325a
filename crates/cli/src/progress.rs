//! Showing how far a long run is, and letting Ctrl-C end it in good order.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

/// The length of a bar that shows a share.
pub(crate) const STEPS: u64 = 1000;

/// How far along [`STEPS`] a run is that ends after some cases, or else after some time.
pub(crate) fn position(
    done: u64,
    cases: Option<u64>,
    started: Instant,
    time: Option<Duration>,
) -> u64 {
    let by_time = || time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
    (cases.map_or_else(by_time, |cases| done as f64 / cases as f64) * STEPS as f64) as u64
}

/// A bar on standard error, which shows on a terminal only. `details` is an indicatif template.
pub(crate) fn bar(len: u64, details: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(&format!("{{bar:24}} {{percent:>3}}% {details}"));
    let bar = ProgressBar::new(len).with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// What a second Ctrl-C does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SecondSignal {
    /// A solver in this process may take long to notice the first.
    EndsAtOnce,
    /// Outside programs are stopped promptly, and their scratch folders must still be removed.
    IsIgnored,
}

/// `timeout` and a closed terminal send their signal twice. So one that follows this soon is the same.
const SAME_SIGNAL: Duration = Duration::from_secs(1);

/// Set together with every flag of [`stop_flag`].
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub(crate) fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A flag that is set by Ctrl-C, by `kill`, and when the terminal is closed.
pub(crate) fn stop_flag(second: SecondSignal) -> Arc<AtomicBool> {
    let [flag, may_end] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        // Where a handler cannot be set, the signal keeps its usual effect.
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 130, Arc::clone(&may_end));
        let _ = signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    if second == SecondSignal::EndsAtOnce {
        thread::spawn(move || {
            while !was_interrupted() {
                thread::sleep(SAME_SIGNAL / 2);
            }
            thread::sleep(SAME_SIGNAL);
            may_end.store(true, Ordering::Relaxed);
        });
    }
    flag
}

/// The signal of a closed terminal, unless `nohup` has said that the run should outlive that.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_ignored = match mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & 1 << (SIGHUP - 1) != 0,
        // Only Linux tells. `nohup` also takes the terminal away.
        None => !io::stderr().is_terminal(),
    };
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}

/// Reads a time such as `500ms`, `10s` or `2m`.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err("a time is above zero and has a unit, such as 500ms, 10s or 2m".to_owned()),
    }
}

/// A sign of life on standard error, on a terminal only, for work of no known length.
pub(crate) fn spinner(doing: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(doing);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
