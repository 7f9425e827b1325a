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

use slidebench_model::{NoBoard, Parameter, Pos, Rng, Size, Values};

/// The patterns of the worst boards that long hunts have found, one on each line.
#[doc(hidden)]
pub const KNOWN_WORST: &str = include_str!("../../known-worst/ice.jsonl");

const START: u8 = b'T';
const EXIT: u8 = b'E';
const ROCK: u8 = b'R';
const HOLE: u8 = b'H';
/// The time of the slowest ice.
const MOST_TIME: u32 = 9;

/// The time to slide onto a cell, if it is ice.
fn time_of(symbol: u8) -> Option<u32> {
    symbol.is_ascii_digit().then(|| u32::from(symbol - b'0'))
}

const MIN_COST: Parameter = Parameter::new("min-cost", "The time of the fastest ice", 0, [0, 9]);
const MAX_COST: Parameter = Parameter::new("max-cost", "The time of the slowest ice", 9, [0, 9]);

/// The range of times that ice may have.
#[derive(Clone, Copy)]
struct Costs {
    min: usize,
    max: usize,
}

impl Costs {
    const ALL: Self = Self { min: 0, max: 9 };

    fn of(values: &Values) -> Result<Self, NoBoard> {
        let [min, max] = [MIN_COST, MAX_COST].map(|parameter| values.whole(parameter.name));
        if min > max {
            return Err(NoBoard::Reversed(MIN_COST.name, MAX_COST.name));
        }
        Ok(Self { min, max })
    }

    fn any_ice(self, rng: &mut Rng) -> u8 {
        b'0' + rng.between(self.min, self.max) as u8
    }
}

/// How many cells lie between a cell and the nearest edge of the board.
fn depth(pos: Pos, size: Size) -> usize {
    pos.x.min(pos.y).min(size.width - 1 - pos.x).min(size.height - 1 - pos.y)
}
