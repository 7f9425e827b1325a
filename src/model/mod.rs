//! The vocabulary: grids, puzzles, answers, solvers, probes and families.

mod family;
mod geometry;
mod grid;
mod probe;
mod puzzle;
mod question;
mod read;
mod rng;
mod route;
mod size;
mod solver;
mod symbols;
mod tile;

pub use family::{Family, GenerateError};
pub use geometry::{Heading, Pos, Symmetry};
pub use grid::Grid;
pub use probe::{Budget, Meter, Off, Probe, Stopped, Work};
pub use puzzle::{Answer, Illegal, Judge, Puzzle, Spec};
pub use question::Question;
pub use read::{Ends, Liberty, Place, ReadError, Reading, Strictness, read_board, read_noting};
pub(crate) use read::{MAX_TEXT_BYTES, check_extent, decode, excerpt, likeness};
pub use rng::Rng;
pub(crate) use rng::stable_hash;
pub use route::{Move, Route, RouteError};
pub use size::{Size, SizeError};
pub use solver::{Complexity, Info, Kind, Solver};
pub use tile::{BoardError, Role, Tile, find_markers};

/// Every vector back end that this processor can run.
#[cfg(test)]
pub(crate) fn every_level() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let vectors = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let vectors = [Some(best)];
    vectors.into_iter().flatten().chain([Level::fallback()]).collect()
}
