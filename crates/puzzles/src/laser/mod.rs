//! Fewest-mirror laser routing (Baekjoon 6087).
//!
//! A beam leaves one `C` in any of the four directions. A mirror on a free cell turns it by 90
//! degrees, and a wall stops it. The answer is the fewest mirrors that bring it to the other `C`.
//!
//! ```
//! use slidebench::model::{Answer, Off, Solver, Strictness, read_board};
//! use slidebench::puzzles::laser::{Laser, solvers::Bitboard};
//!
//! let board: Laser = read_board(b"3 2\nC*C\n...\n", Strictness::Exact)?;
//! assert_eq!(Bitboard::default().solve(&board, &mut Off)?, Answer::Cost(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod roster;
pub(crate) mod rules;
pub mod solvers;
pub(crate) mod specimens;
mod statement;

pub(crate) use board::FREE;
pub use board::Laser;
pub use roster::roster;
