//! The families of boards.
//!
//! Puzzle, family, size and seed name one board for ever, so nothing here may change what it
//! draws, nor depend on a solver. `tests/library/families.rs` pins the boards with hashes.
//!
//! ```
//! use slidebench::generators::laser::CHAIN;
//! use slidebench::model::{BoardType, Size};
//! use slidebench::puzzles::laser::Laser;
//!
//! let board: Laser = CHAIN.generate(Size::new(100, 7), 1)?;
//! assert!(board.to_grid().to_string().starts_with("100 7\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ice;
pub mod laser;

use crate::model::{Grid, Rng, Symmetry};

/// The grid flipped at random, so that no family favours a solver that tries one heading first.
fn flipped(grid: &Grid, rng: &mut Rng) -> Grid {
    grid.turned(Symmetry::numbered(rng.below(4)))
}
