//! Any bytes are refused or are results, and results read back as they are written.

#![no_main]

use std::path::Path;

use slidebench::results::Results;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parse = |bytes: &[u8]| Results::parse(bytes, Path::new("results.json")).ok();
    if let Some(results) = parse(bytes) {
        assert_eq!(parse(results.to_json().as_bytes()), Some(results));
    }
});
