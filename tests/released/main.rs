//! Programs that were written against the first release. They are never edited, and must still
//! compile and pass. CI holds them against `SHA256SUMS`.

#[expect(dead_code, reason = "its `main` is only compiled")]
mod own_solver;
mod third_puzzle;
