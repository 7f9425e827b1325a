//! The families of laser boards. Every board has a route.

mod chain;
mod ends;
mod maze;
mod rooms;
mod scatter;
mod zigzag;

pub use chain::CHAIN;
pub use maze::MAZE;
pub use rooms::ROOMS;
pub use scatter::{DENSE, RANDOM, SPARSE};
pub use zigzag::ZIGZAG;

/// The patterns of the worst boards that long hunts have found, one on each line.
#[doc(hidden)]
pub const KNOWN_WORST: &str = include_str!("../../known-worst/laser.jsonl");

const FREE: u8 = b'.';
const WALL: u8 = b'*';
const END: u8 = b'C';
