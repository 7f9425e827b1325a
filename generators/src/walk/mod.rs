//! The families of maps for walking. All the free cells of a map are joined, so every query has a
//! route, as in the public scenarios.

mod caves;
mod ends;
mod maze;
mod rooms;
mod scatter;

pub use caves::CAVES;
pub use maze::MAZE;
pub use rooms::ROOMS;
pub use scatter::{OPEN, RANDOM};

/// The patterns of the worst boards that long hunts have found, one on each line.
#[doc(hidden)]
pub const KNOWN_WORST: &str = include_str!("../../known-worst/walk.jsonl");

const FREE: u8 = b'.';
const WALL: u8 = b'#';
