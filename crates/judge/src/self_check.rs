//! Trying a problem's own programs on its tests, with no program to judge.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use crate::jury::{Answered, Shortfall};
use crate::schedule::{FixedList, Schedule};

/// After so many numbers in a row without a legal input, there are taken to be no more.
const MOST_MISSES: u64 = 1000;

/// What was tried, and why that is too little, if it is.
#[derive(Default)]
pub struct Checked {
    pub answered: Answered,
    pub shortfall: Option<Shortfall>,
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
    let (begun, answered) = (AtomicU64::new(0), Mutex::new(Answered::default()));
    let next_test = || schedule.test(next.fetch_add(1, Ordering::Relaxed));
    let work = || {
        while wants_more(begun.fetch_add(1, Ordering::Relaxed)) {
            let mut tries = (0..MOST_MISSES)
                .take_while(|_| !jury.is_over() && jury.fault_when_large().is_none());
            let Some((_, test)) = tries.find_map(|_| next_test()) else { return };
            if jury.is_reference_sound_on(&test) {
                answered.lock().expect("no thread panicked").add(jury, &test);
            }
        }
    };
    std::thread::scope(|scope| {
        (0..rayon::current_num_threads()).for_each(|_| drop(scope.spawn(work)))
    });
    let answered = answered.into_inner().expect("no thread panicked");
    Checked { shortfall: answered.shortfall(jury, false), answered }
}
