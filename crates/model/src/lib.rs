//! The vocabulary of slidebench: grids, problems, answers, solvers, probes and families, and the
//! reader of boards. The crate `slidebench` gives users their part of it as `slidebench::model`.

mod complexity;
mod decimal;
mod family;
mod geometry;
mod grid;
mod legend;
mod output;
mod parameter;
mod probe;
pub mod problem;
mod puzzle;
mod question;
mod read;
mod recording;
mod replay;
mod rng;
mod route;
pub mod search;
mod setting;
mod size;
mod solver;
mod statement;
mod study;
mod symbols;
mod tile;

pub use complexity::Complexity;
pub use decimal::{Decimal, DecimalError};
pub use family::{Family, GenerateError, NoBoard};
pub use geometry::{Direction, Heading, Pos, Symmetry};
pub use grid::{Grid, as_rows};
pub use legend::{Key, KeyRole, Legend};
pub use output::Output;
pub use parameter::{Parameter, ParameterError, Values};
pub use probe::{Budget, Meter, Off, Probe, Stopped, Work};
pub use puzzle::{Answer, BoardType, Constraints, Illegal, Query, Spec};
pub use question::Question;
pub use read::{
    Deviation, Ends, Listed, MAX_TEXT_BYTES, Pair, Place, ReadError, Reading, Scenario,
    ScenarioError, Strictness, check_extent, decode, excerpt, read_board, read_noting, read_with,
    resemblance,
};
pub use recording::Recording;
pub use replay::{Replay, Search};
pub use rng::{Rng, stable_hash};
pub use route::{Leg, Move, Route, RouteError};
pub use setting::{Setting, SettingError, Sweep, label};
pub use size::{Size, SizeError};
pub use solver::{Info, Kind, Prepared, Solver};
pub use statement::{Edit, Rejected, Statement};
pub use study::Study;
pub use tile::{BoardError, Role, Tile, find_markers};

/// Every vector back end that this processor can run.
pub fn every_level() -> Vec<fearless_simd::Level> {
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
    let levels = vectors.into_iter().flatten();
    #[cfg(feature = "fallback")]
    let levels = levels.chain([Level::fallback()]);
    levels.collect()
}
