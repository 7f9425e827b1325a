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
