//! Fewest-mirror laser routing (Baekjoon 6087).
//!
//! A beam leaves one `C` in any of the four directions. A mirror on a free cell turns it by 90
//! degrees, and a wall stops it. The answer is the fewest mirrors that bring it to the other `C`.

mod board;
pub(crate) mod problem;
pub(crate) mod rules;
pub mod solvers;
pub(crate) mod specimens;

pub use board::Laser;
pub(crate) use board::{END, FREE, WALL};
