//! Trying boards in order, on several threads, until one fails. The fixed list is tried
//! to its end, and fresh boards after it while there is time.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::session::{Extent, Failing, LONG_RUN, Progress, Session};
use crate::jury::{Answered, Test};
use crate::program::{Ending, Verdict};
use crate::runner::Attempt;
use crate::schedule::Schedule;
use slidebench_model::Size;
use slidebench_workbench::boards::Origin;

/// A failure is tried this many times more, to see whether it repeats.
pub(super) const REPEATS: usize = 3;

/// No further run is begun to confirm a time limit, once those so far have taken this long.
const TIME_TO_CONFIRM: Duration = Duration::from_millis(4500);

/// What was tried.
#[derive(Clone, Debug, Default)]
pub struct Covered {
    pub origins: BTreeMap<Origin, u64>,
    pub largest: Option<Size>,
    /// Of the runs that passed, the one that came nearest to each limit.
    pub slowest: Option<Attempt>,
    pub peak_bytes: u64,
    /// Runs that were over a limit beside others, and within it alone.
    pub near_misses: u64,
    /// Whether the whole fixed list was got through.
    pub is_complete: bool,
    pub answered: Answered,
    /// The numbers of the boards. After a near miss, those that followed it are tried again.
    numbers: HashSet<usize>,
}

impl Covered {
    pub fn cases(&self) -> u64 {
        self.origins.values().sum()
    }
}

pub(super) struct Search<'a> {
    session: &'a Session<'a>,
    schedule: &'a Schedule<'a>,
    /// The number of the next board.
    next: usize,
    covered: Mutex<Covered>,
    first_passed: OnceLock<Test>,
    started: Instant,
}

impl<'a> Search<'a> {
    pub(super) fn new(session: &'a Session<'a>, schedule: &'a Schedule<'a>) -> Self {
        let (covered, first_passed) = Default::default();
        Self { session, schedule, next: 0, covered, first_passed, started: Instant::now() }
    }

    /// What was tried, and the first board on which the program was right.
    pub(super) fn covered(self) -> (Covered, Option<Test>) {
        let is_complete =
            self.schedule.listed().is_some_and(|len| self.next >= len) && !self.session.is_over();
        let covered = self.covered.into_inner().expect("no thread panicked");
        (Covered { is_complete, ..covered }, self.first_passed.into_inner())
    }

    pub(super) fn until_failure(&mut self) -> Option<Failing> {
        loop {
            let mut failing = self.until_unconfirmed_failure()?;
            let first = &failing.attempt;
            let was_over = first.verdict == Verdict::MemoryLimit
                || first.run.usage.charged() > self.session.time_limit();
            if failing.attempt.verdict.is_exhaustion() {
                failing.attempt = self.measure_alone(&failing)?;
            }
            if failing.attempt.verdict != Verdict::Passed {
                return Some(failing);
            }
            let covered = self.covered.get_mut().expect("no thread panicked");
            covered.near_misses += u64::from(was_over);
            note_pass(covered, failing.attempt);
        }
    }

    /// Runs the board again with no other run at the same time, and repeats that a few times while
    /// it exceeds the time limit. One run is enough if it is far over the limit.
    fn measure_alone(&self, failing: &Failing) -> Option<Attempt> {
        let is_small = 4 * failing.test.size().cells() < self.session.jury.puzzle.largest().cells();
        let (mut runs, mut spent) = (0, Duration::ZERO);
        loop {
            let attempt = self.session.attempt(&failing.test, self.session.timeout())?;
            (runs, spent) = (runs + 1, spent + attempt.run.usage.charged());
            let enough = match attempt.run.usage.ending {
                Ending::Exited(_) => REPEATS,
                Ending::OutOfTime if !is_small => 2,
                _ => 1,
            };
            if attempt.verdict != Verdict::TimeLimit || runs >= enough || spent > TIME_TO_CONFIRM {
                return Some(attempt);
            }
        }
    }

    /// The failing board with the lowest number, so that the threads' timing does not choose.
    fn until_unconfirmed_failure(&mut self) -> Option<Failing> {
        let (session, options) = (self.session, self.session.options);
        let (next, first_failed) = (AtomicUsize::new(self.next), AtomicUsize::new(usize::MAX));
        // A run that is cut short here gets its whole time when it is measured alone.
        let timeout = session.timeout().min(LONG_RUN);
        let work = || -> Option<(usize, Failing)> {
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let is_unwanted = || first_failed.load(Ordering::Relaxed) < number;
                let is_past_end = |fresh: usize| match options.extent {
                    Extent::OnlyGiven => true,
                    Extent::Time(time) => self.started.elapsed() >= time,
                    Extent::Cases(cases) => fresh as u64 >= cases,
                };
                if session.is_over()
                    || is_unwanted()
                    || self.schedule.fresh_before(number).is_some_and(is_past_end)
                {
                    return None;
                }
                let Some((origin, test)) = self.schedule.test(number) else { continue };
                let attempt = session.attempt_unless(&test, timeout, &is_unwanted)?;
                self.count(number, origin, &test, &attempt);
                if attempt.verdict != Verdict::Passed {
                    first_failed.fetch_min(number, Ordering::Relaxed);
                    return Some((number, Failing { origin, test, attempt }));
                }
            }
        };
        let found = std::thread::scope(|scope| {
            let workers: Vec<_> =
                (0..rayon::current_num_threads()).map(|_| scope.spawn(work)).collect();
            let results =
                workers.into_iter().filter_map(|worker| worker.join().expect("no thread panicked"));
            results.min_by_key(|(number, _)| *number)
        });
        self.next = found.as_ref().map_or(next.into_inner(), |(number, _)| number + 1);
        found.map(|(_, failing)| failing)
    }

    fn count(&self, number: usize, origin: Origin, test: &Test, attempt: &Attempt) {
        let mut covered = self.covered.lock().expect("no thread panicked");
        let sizes = covered.largest.into_iter().chain([test.size()]);
        covered.largest = sizes.max_by_key(|size| size.cells());
        if covered.numbers.insert(number) {
            *covered.origins.entry(origin).or_default() += 1;
            covered.answered.add(self.session.jury, test);
        }
        if attempt.verdict == Verdict::Passed {
            self.first_passed.get_or_init(|| test.clone());
            note_pass(&mut covered, attempt.clone());
        }
        (self.session.options.on_progress)(Progress::Searching(covered.cases()));
    }
}

fn note_pass(covered: &mut Covered, attempt: Attempt) {
    covered.peak_bytes = covered.peak_bytes.max(attempt.run.usage.peak_bytes);
    covered.slowest = covered
        .slowest
        .take()
        .into_iter()
        .chain([attempt])
        .max_by_key(|one| one.run.usage.charged());
}
