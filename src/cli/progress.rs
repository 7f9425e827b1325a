//! Showing how far a long run is, and letting Ctrl-C end it in good order.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

/// A bar on standard error, which shows on a terminal only. `details` is an indicatif template.
pub(super) fn bar(len: u64, details: &str) -> ProgressBar {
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
pub(super) enum SecondSignal {
    /// A solver in this process may take long to notice the first.
    EndsAtOnce,
    /// Outside programs are stopped promptly, and their scratch folders must still be removed.
    IsIgnored,
}

/// A flag that Ctrl-C sets.
pub(super) fn stop_flag(second: SecondSignal) -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Where a handler cannot be set, the signal keeps its usual effect.
        if second == SecondSignal::EndsAtOnce {
            let _ =
                signal_hook::flag::register_conditional_shutdown(signal, 130, Arc::clone(&flag));
        }
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
}

/// Reads a time such as `500ms`, `10s` or `2m`.
pub(super) fn parse_time(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err("a time is above zero and has a unit, such as 500ms, 10s or 2m".to_owned()),
    }
}
