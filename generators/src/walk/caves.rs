//! Caves, grown from noise by letting each cell follow the majority around it.

use super::ends::with_ends;
use super::{FREE, WALL};
use crate::GOAL;
use slidebench_model::{Family, Grid, NoBoard, Parameter, Pos, Rng, Size, Values};

/// Chambers and narrow passes with ragged walls, as on the map of a role-playing game.
pub const CAVES: Family = Family::with_parameters(
    "caves",
    "Winding caves with ragged walls, as in a role-playing game",
    Size::square(2),
    &[FILL, GOAL],
    draw,
);

const FILL: Parameter =
    Parameter::new("fill", "Walls before the smoothing, in per cent of the cells", 45, [0, 50]);
/// The noise comes in squares of this side, which sets how wide the caves are.
const GRAIN: usize = 3;
const SMOOTHINGS: usize = 3;

fn draw(size: Size, values: &Values, rng: &mut Rng) -> Result<Grid, NoBoard> {
    let coarse = Size::new(size.width.div_ceil(GRAIN), size.height.div_ceil(GRAIN));
    let fill = values.whole(FILL.name);
    let noise = Grid::from_fn(coarse, |_| if rng.chance(fill) { WALL } else { FREE });
    let noise = smoothed(noise);
    let terrain = Grid::from_fn(size, |pos| noise[Pos::new(pos.x / GRAIN, pos.y / GRAIN)]);
    Ok(with_ends(&smoothed(terrain), values, rng))
}

fn smoothed(terrain: Grid) -> Grid {
    (0..SMOOTHINGS).fold(terrain, |before, _| {
        let stride = before.stride();
        Grid::from_fn(before.size(), |pos| {
            let corner = before.cell(pos) - stride - 1;
            let around = (0..3).flat_map(|row| &before.framed()[corner + row * stride..][..3]);
            let lead: i32 =
                around.map(|&cell| i32::from(cell == WALL) - i32::from(cell == FREE)).sum();
            if lead > 0 { WALL } else { FREE }
        })
    })
}
