//! Trying a problem's own programs on its tests, with no program to judge.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use crate::schedule::{FixedList, Schedule};

/// After so many numbers in a row without a legal input, there are taken to be no more.
const MOST_MISSES: u64 = 1000;

/// What was tried.
#[derive(Clone, Copy)]
pub struct Checked {
    pub answered: u64,
    /// The inputs on which the reference was too slow.
    pub unanswered: u64,
}

/// Tries tests until `wants_more`, which is given their number so far, returns false. It uses as
/// many threads as the current rayon pool has. The jury records any fault.
pub fn self_check(
    list: &FixedList<'_>,
    seed: u64,
    wants_more: &(dyn Fn(u64) -> bool + Sync),
) -> Checked {
    let (jury, schedule, next) =
        (list.jury, Schedule::new(&[], list, false, seed), AtomicUsize::new(0));
    let [begun, answered, unanswered] = [0; 3].map(AtomicU64::new);
    let next_test = || schedule.test(next.fetch_add(1, Ordering::Relaxed));
    let work = || {
        while wants_more(begun.fetch_add(1, Ordering::Relaxed)) {
            let mut tries = (0..MOST_MISSES).take_while(|_| !jury.is_over());
            let Some((_, test)) = tries.find_map(|_| next_test()) else { return };
            let answer = test.expected().inspect(|answer| jury.check_own_answer(&test, answer));
            (if answer.is_some() { &answered } else { &unanswered })
                .fetch_add(1, Ordering::Relaxed);
        }
    };
    std::thread::scope(|scope| {
        (0..rayon::current_num_threads()).for_each(|_| drop(scope.spawn(work)))
    });
    Checked { answered: answered.into_inner(), unanswered: unanswered.into_inner() }
}
