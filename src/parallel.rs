//! Work on all the threads of the current rayon pool.
//!
//! Rayon's iterators are compiled afresh for every closure, which adds up to a noticeable part of
//! the build. These functions compile them once.

use std::sync::Mutex;

use rayon::prelude::*;

/// The result for each number below `count`, in order.
pub(crate) fn map_range<R: Send>(count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let slots: Vec<Mutex<Option<R>>> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each(count, &|index| {
        *slots[index].lock().expect("one thread fills a slot") = Some(work(index));
    });
    let filled = |slot: Mutex<Option<R>>| slot.into_inner().ok().flatten();
    slots.into_iter().map(|slot| filled(slot).expect("every slot was filled")).collect()
}

/// The result for each item, in order.
pub(crate) fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    map_range(items.len(), |index| work(&items[index]))
}

/// Runs a function once for each thread, for work that the threads share out among themselves.
pub(crate) fn on_each_thread<R: Send>(work: impl Fn() -> R + Sync) -> Vec<R> {
    map_range(rayon::current_num_threads(), |_| work())
}

/// The items often differ much in length, so any thread may take any one of them.
fn for_each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}
