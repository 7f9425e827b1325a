//! Rocks and holes scattered at random, with the exit on the cell that is reached last,
//! or as much sooner as `goal` says.
//!
//! ```text
//! random        cliffs
//! RRRRRRRRRR    52R1H7049R
//! R3T71R405R    0T38R21H66
//! R90R2618ER    H4R17903E2
//! R15840H73R    81H5R4R270
//! RRRRRRRRRR    3R6902H15R
//! ```

use super::reach::{self, Reach};
use super::{Costs, MAX_COST, MIN_COST, depth};
use super::{EXIT, HOLE, ROCK, START};
use crate::{GOAL, with_a_real_search};
use slidebench_model::{
    Decimal, Family, Grid, Heading, NoBoard, Parameter, Pos, Rng, Size, Values,
};

/// The everyday board.
pub const RANDOM: Family = Family::with_parameters(
    "random",
    "Rock border, 10% rocks and a few holes; the exit is the last cell to be reached",
    Size::square(4),
    &parameters(Mix { rocks: 100, ..USUAL }),
    draw::<1>,
);

/// Few stops and long slides.
pub const SPARSE: Family = Family::with_parameters(
    "sparse",
    "Like random with 2% rocks: few stops and long slides",
    Size::square(4),
    &parameters(Mix { rocks: 20, holes: 1, ..USUAL }),
    draw::<1>,
);

/// Many stops and short slides.
pub const DENSE: Family = Family::with_parameters(
    "dense",
    "Like random with 20% rocks: many stops and short slides",
    Size::square(4),
    &parameters(Mix { rocks: 200, ..USUAL }),
    draw::<1>,
);

/// Ties and cycles that cost nothing.
pub const ZEROS: Family = Family::with_parameters(
    "zeros",
    "Like random with 90% free ice: ties, and cycles that cost nothing",
    Size::square(4),
    &parameters(Mix { zeros: 900, ..USUAL }),
    draw::<1>,
);

/// Many slides that are no move.
pub const CLIFFS: Family = Family::with_parameters(
    "cliffs",
    "No border and 3% holes: many slides are no move",
    Size::square(2),
    &parameters(Mix { rocks: 130, holes: 30, zeros: 0 }),
    draw::<0>,
);

const ROCKS: Parameter =
    Parameter::new("rocks", "Rocks, in per cent of the cells", 0, [0, 60]).with_tenths();
const HOLES: Parameter =
    Parameter::new("holes", "Holes, in per cent of the cells", 0, [0, 30]).with_tenths();
const FREE_ICE: Parameter =
    Parameter::new("zeros", "Per cent of the ice that is free, whatever min-cost is", 0, [0, 100])
        .with_tenths();

/// Each is so many in a thousand.
struct Mix {
    rocks: usize,
    holes: usize,
    zeros: usize,
}

const USUAL: Mix = Mix { rocks: 100, holes: 3, zeros: 0 };

const fn parameters(default: Mix) -> [Parameter; 6] {
    [
        ROCKS.with_default(Decimal::tenths(default.rocks as u32)),
        HOLES.with_default(Decimal::tenths(default.holes as u32)),
        FREE_ICE.with_default(Decimal::tenths(default.zeros as u32)),
        MIN_COST,
        MAX_COST,
        GOAL,
    ]
}

/// `BORDER` is the thickness of the rock border.
fn draw<const BORDER: usize>(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let [rocks, holes, zeros] = [ROCKS, HOLES, FREE_ICE].map(|at| values.tenths(at.name));
    let (mix, costs) = (Mix { rocks, holes, zeros }, Costs::of(values)?);
    let is_inside = |pos: Pos| depth(pos, size) >= BORDER;
    let mut terrain = || -> ((Grid, Reach), usize) {
        let grid =
            Grid::from_fn(size, |pos| if is_inside(pos) { mix.cell(costs, rng) } else { ROCK });
        let reach = reach::widest(&grid, rng, |rng| {
            let x = rng.between(BORDER, size.width - 1 - BORDER);
            Pos::new(x, rng.between(BORDER, size.height - 1 - BORDER))
        });
        let reached = reach.touched;
        ((grid, reach), reached)
    };
    // The default mix has a board at every size, however thin.
    let (mut grid, reach) = if values.is_default(ROCKS.name) && values.is_default(HOLES.name) {
        terrain().0
    } else {
        let advice = if rocks < 10 * holes.max(2) && rocks < 100 {
            "more rocks or fewer holes"
        } else {
            "fewer rocks or holes"
        };
        with_a_real_search(size, terrain).ok_or(NoBoard::NoSearch(advice))?
    };
    let exit = reach.goal(&grid, values.whole(GOAL.name)).or_else(|| {
        let mut neighbours = Heading::ALL.into_iter().map(|way| reach.start.step(way));
        neighbours.find(|&pos| grid.contains(pos) && is_inside(pos))
    });
    grid[reach.start] = START;
    grid[exit.expect("the inside is at least 2x2")] = EXIT;
    Ok(grid)
}

impl Mix {
    #[inline(always)]
    fn cell(&self, costs: Costs, rng: &mut Rng) -> u8 {
        match rng.below(1000) {
            roll if roll < self.rocks => ROCK,
            roll if roll < self.rocks + self.holes => HOLE,
            _ if rng.below(1000) < self.zeros => b'0',
            _ => costs.any_ice(rng),
        }
    }
}
