//! Bands in which a staircase feeds a stop into a long corridor at every fourth column.
//!
//! Each band is the mirror image of the one above, and is entered where that one is left.
//!
//! ```text
//! stairs             relabel
//! RT............R    RT999999999999R
//! R.RRR.RRR.RRR.R    R0RRR0RRR0RRR0R
//! R.R...R...R...R    R0R000R000R000R
//! R...R...R...R.R    R000R000R000R0R
//! RRRRRRRRRRRRR.R    RRRRRRRRRRRRR.R
//! R.............R    R...R...R...R.R
//! R.RRR.RRR.RRR.R    R.R...R...R...R
//! ```

use super::{Costs, MAX_COST, MIN_COST};
use super::{EXIT, ROCK, START};
use crate::flipped;
use slidebench_model::{Family, Grid, Parameter, Pos, Rng, Size, Values};

/// Every stop in a corridor slides its whole length again.
pub const STAIRS: Family = Family::with_parameters(
    "stairs",
    "Many stops share long corridors, and sliding on the fly crosses each again and again",
    SMALLEST,
    &[CORRIDOR, MIN_COST, MAX_COST],
    |size, values, rng| Ok(draw(size, values, Costs::of(values)?, rng, [Band::Corridor; 2])),
)
.slow_case();

/// Each later stop in the first corridor is a cheaper way into the rest of the board, which a
/// search by number of moves then goes through once more.
pub const RELABEL: Family = Family::with_parameters(
    "relabel",
    "Later ways in are cheaper: a FIFO queue improves the same stops over and over",
    SMALLEST,
    &[CORRIDOR],
    |size, values, rng| {
        Ok(draw(size, values, Costs::ALL, rng, [Band::CostlyCorridor, Band::StaircaseOnly]))
    },
)
.slow_case();

const SMALLEST: Size = Size::new(7, 7);
const PERIOD: usize = 4;
const CORRIDOR: Parameter = Parameter::new(
    "corridor",
    "The length in cells at which a rock ends a corridor, rounded down to a multiple of 4",
    Size::MAX_SIDE as u32,
    [PERIOD as u32, Size::MAX_SIDE as u32],
);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Band {
    Corridor,
    CostlyCorridor,
    StaircaseOnly,
}

impl Band {
    /// Which columns of each period are open, row by row, above the row with the way out.
    fn rows(self) -> &'static [[bool; PERIOD]] {
        const ROWS: [[bool; PERIOD]; 4] = [
            [true, true, true, true],
            [true, false, false, false],
            [true, false, true, true],
            [true, true, true, false],
        ];
        if self == Band::StaircaseOnly { &ROWS[2..] } else { &ROWS }
    }

    fn ice(self, row: usize, costs: Costs, rng: &mut Rng) -> u8 {
        match (self, row) {
            (Band::CostlyCorridor, 0) => b'9',
            (Band::CostlyCorridor, _) => b'0',
            _ => costs.any_ice(rng),
        }
    }
}

fn draw(
    size: Size,
    values: &Values,
    costs: Costs,
    rng: &mut Rng,
    [first, others]: [Band; 2],
) -> Grid {
    let corridor = values.whole(CORRIDOR.name) / PERIOD * PERIOD;
    let mut grid = Grid::filled(size, ROCK);
    let last_column = (size.width - 3) / PERIOD * PERIOD;
    let start = Pos::new(1, 1);
    let (mut band, mut top, mut is_mirrored, mut way_out) = (first, 1, false, start);
    while top + band.rows().len() < size.height - 1 {
        let x_of = |column: usize| 1 + if is_mirrored { last_column - column } else { column };
        for (row, is_open) in band.rows().iter().enumerate() {
            for column in (0..=last_column).filter(|column| is_open[column % PERIOD]) {
                grid[Pos::new(x_of(column), top + row)] = band.ice(row, costs, rng);
            }
        }
        if band != Band::StaircaseOnly {
            // These rocks stand between two ways in, so the staircase always leads past them.
            for column in (corridor - 1..last_column).step_by(corridor) {
                grid[Pos::new(x_of(column), top)] = ROCK;
            }
        }
        way_out = Pos::new(x_of(last_column), top + band.rows().len());
        grid[way_out] = costs.any_ice(rng);
        (band, top, is_mirrored) = (others, way_out.y + 1, !is_mirrored);
    }
    grid[start] = START;
    grid[way_out] = EXIT;
    flipped(&grid, rng)
}
