//! Walking in eight directions, by the rules of Moving AI's benchmarks and of the GPPC.
//!
//! A straight step costs 1 and a diagonal one the square root of 2. A diagonal step needs both cells
//! beside it free. The answer is the length of a shortest route from `S` to `G`.
//!
//! ```
//! use slidebench::model::{Answer, Off, Solver, Strictness, read_board};
//! use slidebench::puzzles::walk::{Walk, solvers::Jps};
//!
//! let board: Walk = read_board(b"3 2\nS.#\n..G\n", Strictness::Exact)?;
//! assert_eq!(Jps.solve(&board, &mut Off)?, Answer::Cost(Walk::DIAGONAL + Walk::STRAIGHT));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod near_ties;
mod roster;
mod rules;
pub mod solvers;
mod specimens;

pub use board::Walk;
pub use roster::roster;
