//! Trying boards in order, on several threads, until one fails. The fixed list is tried
//! to its end, and fresh boards after it while there is time.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::session::{Failing, LONG_RUN, Progress, Session};
use crate::model::Size;
use crate::program::{Ending, Verdict};
use crate::workbench::TestSource;
use crate::workbench::boards::Origin;
use crate::workbench::runner::Attempt;

/// A failure is tried this many times more, to see whether it repeats.
pub(super) const REPEATS: usize = 3;

/// No further run is begun to confirm a time limit, once those so far have taken this long.
const TIME_TO_CONFIRM: Duration = Duration::from_millis(4500);

/// What was tried.
#[derive(Clone, Debug, Default)]
pub(crate) struct Covered {
    pub(crate) origins: BTreeMap<Origin, u64>,
    pub(crate) largest: Option<Size>,
    /// Of the runs that passed, the one that came nearest to each limit.
    pub(crate) slowest: Option<Attempt>,
    pub(crate) peak_bytes: u64,
    /// Runs that were over a limit beside others, and within it alone.
    pub(crate) near_misses: u64,
    /// Whether the whole fixed list was got through.
    pub(crate) is_complete: bool,
    /// The boards whose right answer was not known, and the largest of the others.
    pub(crate) uncompared: u64,
    pub(crate) largest_compared: Option<Size>,
    /// The numbers of the boards. After a near miss, those that followed it are tried again.
    numbers: HashSet<usize>,
}

impl Covered {
    pub(crate) fn cases(&self) -> u64 {
        self.origins.values().sum()
    }
}

/// Numbered test cases: those of a fixed list, and fresh ones after them.
pub(super) trait Schedule<C>: Sync {
    fn is_listed(&self, number: usize) -> bool;

    /// The length of the list. It is `None` while part of the list has not been made yet.
    fn listed(&self) -> Option<usize>;

    /// It is `None` if the board of this number is not legal.
    fn case(&self, number: usize) -> Option<(Origin, C)>;
}

pub(super) struct Search<'a, S: TestSource> {
    session: &'a Session<'a, S>,
    schedule: &'a dyn Schedule<S::Case>,
    /// The number of the next board.
    next: usize,
    covered: Mutex<Covered>,
    first_passed: OnceLock<S::Case>,
    started: Instant,
}

impl<'a, S: TestSource> Search<'a, S> {
    pub(super) fn new(session: &'a Session<'a, S>, schedule: &'a dyn Schedule<S::Case>) -> Self {
        let (covered, first_passed) = Default::default();
        Self { session, schedule, next: 0, covered, first_passed, started: Instant::now() }
    }

    /// What was tried, and the first board on which the program was right.
    pub(super) fn covered(self) -> (Covered, Option<S::Case>) {
        let is_complete =
            self.schedule.listed().is_some_and(|len| self.next >= len) && !self.session.is_over();
        let covered = self.covered.into_inner().expect("no thread panicked");
        (Covered { is_complete, ..covered }, self.first_passed.into_inner())
    }

    pub(super) fn until_failure(&mut self) -> Option<Failing<S::Case>> {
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
    fn measure_alone(&self, failing: &Failing<S::Case>) -> Option<Attempt> {
        let source = self.session.source;
        let is_small = 4 * source.size_of(&failing.case).cells() < source.largest().cells();
        let (mut runs, mut spent) = (0, Duration::ZERO);
        loop {
            let attempt = self.session.attempt(&failing.case, self.session.timeout())?;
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
    fn until_unconfirmed_failure(&mut self) -> Option<Failing<S::Case>> {
        let (session, options) = (self.session, self.session.options);
        let (next, first_failed) = (AtomicUsize::new(self.next), AtomicUsize::new(usize::MAX));
        // A run that is cut short here gets its whole time when it is measured alone.
        let timeout = session.timeout().min(LONG_RUN);
        let work = || -> Option<(usize, Failing<S::Case>)> {
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let is_unwanted = || first_failed.load(Ordering::Relaxed) < number;
                let has_time = !options.only_first && self.started.elapsed() < options.time;
                if session.is_over()
                    || is_unwanted()
                    || (!has_time && !self.schedule.is_listed(number))
                {
                    return None;
                }
                let Some((origin, case)) = self.schedule.case(number) else { continue };
                let attempt = session.attempt_unless(&case, timeout, &is_unwanted)?;
                self.count(number, origin, &case, &attempt);
                if attempt.verdict != Verdict::Passed {
                    first_failed.fetch_min(number, Ordering::Relaxed);
                    return Some((number, Failing { origin, case, attempt }));
                }
            }
        };
        let found = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..options.jobs).map(|_| scope.spawn(work)).collect();
            let results =
                workers.into_iter().filter_map(|worker| worker.join().expect("no thread panicked"));
            results.min_by_key(|(number, _)| *number)
        });
        self.next = found.as_ref().map_or(next.into_inner(), |(number, _)| number + 1);
        found.map(|(_, failing)| failing)
    }

    fn count(&self, number: usize, origin: Origin, case: &S::Case, attempt: &Attempt) {
        let (source, mut covered) =
            (self.session.source, self.covered.lock().expect("no thread panicked"));
        let larger = |old: Option<Size>| {
            old.into_iter().chain([source.size_of(case)]).max_by_key(|size| size.cells())
        };
        let added = u64::from(covered.numbers.insert(number));
        *covered.origins.entry(origin).or_default() += added;
        covered.largest = larger(covered.largest);
        match source.expected(case) {
            Some(_) => covered.largest_compared = larger(covered.largest_compared),
            None => covered.uncompared += added,
        }
        if attempt.verdict == Verdict::Passed {
            self.first_passed.get_or_init(|| case.clone());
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
