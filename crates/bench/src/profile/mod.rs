//! Counting instructions, misses and branches, once the times have been taken.
//!
//! Each row gets a process of its own, so its counts do not depend on which other solvers ran.

mod callgrind;
mod valgrind;

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use rayon::prelude::*;

pub(crate) use valgrind::Counted;
pub use valgrind::{ProfileError, Valgrind};

use crate::entrant::Entrant;
use crate::timer::Loaded;
use crate::worker::this_binary;
use slidebench_results::{Clock, Profiler, Row};
use slidebench_workbench::Puzzle;

/// Which rows of a plan are profiled, and with what.
#[derive(Debug)]
pub struct Profiling {
    pub valgrind: Valgrind,
    /// Whether only the workloads of the main ranking are.
    pub is_only_headline: bool,
}

/// A row that is to be profiled.
pub(crate) struct Job<'j, 'a> {
    pub(crate) row: &'j mut Row,
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) entrant: &'a Entrant,
    pub(crate) boards: &'j (dyn Loaded<'a> + 'a),
}

/// What profiling leaves, beside the counts in the rows.
#[derive(Default)]
pub struct Profiles {
    /// Callgrind's files, each with the name that it should get.
    pub files: Vec<(String, String)>,
    /// The rows that should have a profile and have none, each with the reason.
    pub failures: Vec<(String, ProfileError)>,
}

impl Profiling {
    /// Runs the jobs on all cores, since counts do not depend on what else runs. `on_done` gets the
    /// name of each row that is done, and the share of all that are.
    pub(crate) fn run(
        &self,
        mut jobs: Vec<Job<'_, '_>>,
        baseline: Option<&Path>,
        stop: &AtomicBool,
        on_done: &mut dyn FnMut(&str, f64),
    ) -> (Profiler, Profiles) {
        // Under valgrind, /proc/self/exe would be valgrind.
        let own = this_binary().and_then(|_| std::env::current_exe().ok());
        let (all, done, mut profiles) = (jobs.len(), AtomicUsize::new(0), Profiles::default());
        let (sender, outcomes) = mpsc::channel();
        let one = |sender: &mut mpsc::Sender<_>, job: &mut Job| {
            let binary = if job.entrant.in_baseline { baseline } else { own.as_deref() };
            if !stop.load(Ordering::Relaxed) {
                let outcome = self.fill_in(job, binary);
                let share = (done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / all as f64;
                let _ = sender.send((job.row.name(), file_name(job.row), outcome, share));
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| jobs.par_iter_mut().with_max_len(1).for_each_with(sender, one));
            for (row, file, outcome, share) in outcomes {
                on_done(&row, share);
                match outcome {
                    Ok(text) => profiles.files.extend(text.map(|text| (file, text))),
                    // Ctrl-C ends valgrind too.
                    Err(_) if stop.load(Ordering::Relaxed) => {}
                    Err(error) => profiles.failures.push((row, error)),
                }
            }
        });
        profiles.files.sort();
        profiles.failures.sort_by(|a, b| a.0.cmp(&b.0));
        (self.valgrind.describe(own.as_deref()), profiles)
    }

    /// Returns callgrind's file, unless the row is of a kind that has no profile.
    fn fill_in(
        &self,
        job: &mut Job<'_, '_>,
        binary: Option<&Path>,
    ) -> Result<Option<String>, ProfileError> {
        let solver = job.entrant.solver;
        let counted = match job.boards.request().zip(binary) {
            Some((load, binary)) => {
                let boards = job.row.boards as u64;
                Some(self.valgrind.count_solver(binary, (job.puzzle, solver), &load, boards)?)
            }
            None => job.boards.count_process(solver, &self.valgrind)?,
        };
        Ok(counted.map(|Counted { costs, text, solves }| {
            (job.row.profile, job.row.functions) =
                (Some(costs.profile(solves)), costs.functions(solves));
            text
        }))
    }
}

/// The words of a file's name. The caller makes them safe.
fn file_name(row: &Row) -> String {
    let clock = if row.clock == Clock::WholeProcess { " process" } else { "" };
    format!("{} {} {} {}{clock}", row.puzzle, row.label, row.size(), row.solver)
}
