//! Turning a solver's panic into a value.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LAST_MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs a function, and returns the message and place of its panic instead of printing them.
/// Panics outside such a call are reported as usual.
pub fn catch<T>(run: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                return usual(info);
            }
            let message = info.payload_as_str().unwrap_or("no message");
            let place = info.location().map(|at| format!(" ({}:{})", at.file(), at.line()));
            LAST_MESSAGE.set(Some(format!("{message}{}", place.unwrap_or_default())));
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|_| LAST_MESSAGE.take().unwrap_or_else(|| "no message".to_owned()))
}
