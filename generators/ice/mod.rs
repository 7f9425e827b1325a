//! The families of ice mazes.

mod reach;
mod scatter;
mod sealed;
mod snake;
mod stairs;

pub use scatter::{CLIFFS, DENSE, RANDOM, SPARSE, ZEROS};
pub use sealed::SEALED;
pub use snake::SNAKE;
pub use stairs::{RELABEL, STAIRS};

use crate::model::{Pos, Rng, Size};

fn any_ice(rng: &mut Rng) -> u8 {
    b'0' + rng.below(10) as u8
}

/// How many cells lie between a cell and the nearest edge of the board.
fn depth(pos: Pos, size: Size) -> usize {
    pos.x.min(pos.y).min(size.width - 1 - pos.x).min(size.height - 1 - pos.y)
}
