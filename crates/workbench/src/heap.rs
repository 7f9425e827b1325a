//! Measuring the heap memory that a solver holds.
//!
//! An allocator cannot be written without `unsafe`. This one only passes each call on to the
//! system's, unchanged. The crates that do the same count at all times, or with atomics, and
//! that would be on the clock.

#![expect(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

/// The system's allocator, which a benchmark can ask to count on one thread for a while. At all
/// other times it adds one test of a thread-local flag to each call.
///
/// Without it, results have no peak memory:
/// ```
/// #[global_allocator]
/// static ALLOCATOR: slidebench::workbench::CountingAllocator =
///     slidebench::workbench::CountingAllocator;
/// # fn main() {}
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

#[derive(Clone, Copy, Default)]
struct Gauge {
    held: isize,
    peak: isize,
}

thread_local! {
    // Constant and without a destructor, so that using it never allocates.
    static GAUGE: Cell<Option<Gauge>> = const { Cell::new(None) };
}

#[inline]
fn count(bytes: isize) {
    if let Some(Gauge { held, peak }) = GAUGE.get() {
        let held = held.saturating_add(bytes);
        GAUGE.set(Some(Gauge { held, peak: peak.max(held) }));
    }
}

// SAFETY: every method hands its arguments to `System` and returns its result, so it keeps the
// contract as `System` does. `count` neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the contract of `alloc_zeroed`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the contract of `realloc`, and the block came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the contract of `dealloc`, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs a function, and returns the most bytes that it held at once on this thread. Those are
/// `None` if the program does not use [`CountingAllocator`].
pub fn with_peak_bytes<T>(run: impl FnOnce() -> T) -> (T, Option<u64>) {
    let (_, trial_bytes) = gauged(|| drop(black_box(Box::new(0_u8))));
    let (value, bytes) = gauged(run);
    (value, (trial_bytes > 0).then_some(bytes))
}

/// The bytes that this thread has taken and not freed, within [`with_peak_bytes`].
pub fn held_bytes() -> u64 {
    GAUGE.get().map_or(0, |gauge| gauge.held.max(0) as u64)
}

fn gauged<T>(run: impl FnOnce() -> T) -> (T, u64) {
    GAUGE.set(Some(Gauge::default()));
    let value = run();
    (value, GAUGE.take().map_or(0, |gauge| gauge.peak as u64))
}

/// Makes the allocator treat every solver alike.
///
/// glibc maps each large block afresh, at a page fault for every 4 KiB, until a block of that size
/// has once been freed. So a solver's time would depend on which solvers ran before it. Freeing
/// the largest block that glibc learns from puts it in its final state from the start.
pub fn settle_allocator() {
    drop(black_box(Vec::<u8>::with_capacity((32 << 20) - (64 << 10))));
}

/// Touches so many bytes, or as many as glibc keeps once they are freed, so that the first solver in
/// a fresh process does not pay the page faults for all.
pub fn warm_heap(bytes: usize) {
    drop(black_box([(); 2].map(|()| vec![1_u8; (bytes / 2).min(30 << 20)])));
}
