//! The weighted ice maze (Baekjoon 20926).
//!
//! A move slides up, down, left or right until a rock stops it or it touches the exit. It costs
//! the digits of the cells that it enters. A slide into a hole or off the board is no move. The
//! answer is the least total time from `T` to `E`.
//!
//! ```
//! use slidebench::model::{Answer, Off, Solver, Strictness, read_board};
//! use slidebench::puzzles::ice::{Ice, solvers::Simd};
//!
//! let board: Ice = read_board(b"4 2\nT57R\nH0E0\n", Strictness::Exact)?;
//! assert_eq!(Simd::default().solve(&board, &mut Off)?, Answer::Cost(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod roster;
pub(crate) mod rules;
pub mod solvers;
pub(crate) mod specimens;
mod statement;

pub use board::Ice;
pub(crate) use board::{EXIT, HOLE, MOST_TIME, ROCK, time_of};
pub use roster::roster;
