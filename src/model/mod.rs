//! The vocabulary: grids, puzzles, answers, solvers, probes and families.

mod board;
mod complexity;
mod decimal;
mod family;
mod geometry;
mod grid;
mod parameter;
mod probe;
mod puzzle;
mod question;
mod read;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the commands record"))]
mod recording;
mod rng;
mod route;
mod setting;
mod size;
mod solver;
#[cfg(feature = "cli")]
mod statement;
mod study;
mod symbols;
mod tile;

pub(crate) use board::Board;
pub use complexity::Complexity;
pub use decimal::{Decimal, DecimalError};
pub use family::{Family, GenerateError, NoBoard};
pub use geometry::{Heading, Pos, Symmetry};
pub use grid::Grid;
pub use parameter::{Parameter, ParameterError, Values};
pub use probe::{Budget, Meter, Off, Probe, Stopped, Work};
pub use puzzle::{Answer, BoardType, Constraints, Illegal, Spec};
pub use question::Question;
pub use read::{Deviation, Ends, Place, ReadError, Reading, Strictness, read_board, read_noting};
pub use rng::Rng;
pub use route::{Move, Route, RouteError};
pub use setting::{Setting, SettingError, Sweep};
pub use size::{Size, SizeError};
pub use solver::{Info, Kind, Solver};
pub use study::Study;
pub use tile::{BoardError, Role, Tile, find_markers};
// Other names for the same items, which programs may use.
#[cfg(all(test, feature = "cli"))]
pub(crate) use puzzle::Number;
pub use {BoardType as Puzzle, Constraints as Judge, Deviation as Liberty};
#[cfg(feature = "cli")]
pub(crate) use {
    grid::as_rows,
    read::{
        MAX_TEXT_BYTES, Pair, Scenario, ScenarioError, check_extent, decode, excerpt, read_with,
        resemblance,
    },
    recording::Recording,
    rng::stable_hash,
    setting::label,
    statement::{Edit, Rejected, Statement},
};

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
