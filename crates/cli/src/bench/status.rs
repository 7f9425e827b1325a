//! Showing how far a benchmark is, and how long it has left.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::output;
use crate::progress::{self, STEPS};
use slidebench_bench::Progress;
use slidebench_report::text::printable;

/// Without a bar, a line tells the progress this often.
const NOTE_EVERY: Duration = Duration::from_secs(15);

/// A bar on a terminal, or else a line now and then.
pub(super) struct StatusLine {
    bar: Option<ProgressBar>,
    started: Instant,
    last_note: Instant,
}

impl StatusLine {
    pub(super) fn new() -> Self {
        let bar = io::stderr().is_terminal().then(|| progress::bar(STEPS, "{wide_msg}"));
        Self { bar, started: Instant::now(), last_note: Instant::now() }
    }

    pub(super) fn show(&mut self, Progress { workload, share_done, .. }: Progress<'_>) {
        let seconds_left = self.started.elapsed().as_secs_f64() * (1.0 - share_done) / share_done;
        let left = match Duration::try_from_secs_f64(seconds_left.ceil()) {
            Ok(left) if share_done > 0.02 => {
                format!("about {} left, ", humantime::format_duration(left))
            }
            _ => String::new(),
        };
        if let Some(bar) = &self.bar {
            bar.set_position((share_done * STEPS as f64) as u64);
            bar.set_message(format!("{left}now {}", printable(workload)));
        } else if self.last_note.elapsed() >= NOTE_EVERY {
            output::note(&format!("{:.0}% done, {left}now {workload}", 100.0 * share_done));
            self.last_note = Instant::now();
        }
    }
}

impl Drop for StatusLine {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
