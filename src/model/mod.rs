//! The vocabulary: grids, puzzles, answers, solvers, probes and families.

mod family;
mod geometry;
mod grid;
mod probe;
mod puzzle;
mod read;
mod rng;
mod route;
mod size;
mod solver;
mod tile;

pub use family::{Family, GenerateError};
pub use geometry::{Heading, Pos, Symmetry};
pub use grid::Grid;
pub use probe::{Budget, Meter, Off, Probe, Stopped, Work};
pub use puzzle::{Answer, Illegal, Judge, Puzzle, Spec};
pub(crate) use read::{MAX_TEXT_BYTES, likeliest_puzzle};
pub use read::{Place, ReadError, Strictness, read_board};
pub use rng::Rng;
pub(crate) use rng::stable_hash;
pub use route::{Move, Route, RouteError};
pub use size::{Size, SizeError};
pub use solver::{Complexity, Info, Kind, Solver};
pub use tile::{BoardError, Role, Tile, find_markers};
