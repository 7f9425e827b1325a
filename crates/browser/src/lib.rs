//! The module that the explorer runs. `.ci/module` builds it.
//!
//! A page writes a request as JSON to the place that `reserve` returns, calls `respond`, and reads
//! that many bytes of JSON from `place`.

// To export a function counts as unsafe, since its name could clash with another symbol's.
#![expect(unsafe_code)]

mod requests;

use std::cell::RefCell;

thread_local! {
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of so many bytes, and returns where it goes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(bytes: usize) -> *mut u8 {
    MESSAGE.set(vec![0; bytes]);
    place()
}

/// Puts the reply in place of the request, and returns its length.
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> usize {
    MESSAGE.set(requests::reply_to(&MESSAGE.take()));
    MESSAGE.with_borrow(Vec::len)
}

/// Where the request or the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn place() -> *mut u8 {
    MESSAGE.with_borrow_mut(Vec::as_mut_ptr)
}
