//! The cells of a panel as coloured pixels, at most one pixel for each cell.

use super::{Panel, Scene};
use slidebench_model::{KeyRole, Leg, Pos, Route, Size};

pub(super) type Colour = [u8; 3];

pub(super) const UNTOUCHED: Colour = [255, 255, 255];
/// The route is drawn in a colour that neither the tiles nor the heat scale has.
const ROUTE_ON_TILES: Colour = [213, 60, 0];
const ROUTE_ON_HEAT: Colour = [0, 90, 200];
/// From pale to dark, so that the order survives any colour blindness.
const HEAT_RAMP: [Colour; 5] =
    [[255, 245, 175], [254, 196, 90], [245, 115, 45], [190, 25, 45], [70, 0, 45]];
/// A route with more turns than this is painted into the cells, since a line would be a huge file.
const MOST_TURNS_OF_A_LINE: usize = 5000;

/// An obstacle's colour in a heat map. It is paler than its own, so that it is not taken for heat.
pub(super) fn paled(colour: Colour) -> Colour {
    colour.map(|channel| channel + (255 - channel) / 2)
}

pub(super) fn route_colour(scene: &Scene<'_>) -> Colour {
    if scene.hottest > 0 { ROUTE_ON_HEAT } else { ROUTE_ON_TILES }
}

pub(super) fn is_drawn_as_line(route: &Route) -> bool {
    route.waypoints().len() <= MOST_TURNS_OF_A_LINE
}

/// The colour of each band of the heat scale. Band `k` is the work from 2^k to just below 2^(k+1).
pub(super) fn heat_colours(hottest: u32) -> Vec<Colour> {
    let last = hottest.checked_ilog2().map_or(0, |band| band as usize);
    let colour = |band: usize| -> Colour {
        let along = 255 * (HEAT_RAMP.len() - 1) * band / last.max(1);
        let (from, share) = (along / 255, along % 255);
        let to = HEAT_RAMP[(from + 1).min(HEAT_RAMP.len() - 1)];
        [0, 1, 2].map(|at| {
            ((usize::from(HEAT_RAMP[from][at]) * (255 - share) + usize::from(to[at]) * share) / 255)
                as u8
        })
    };
    (0..=last).map(colour).collect()
}

pub(super) struct Raster {
    pub(super) size: Size,
    pub(super) pixels: Vec<Colour>,
}

impl Raster {
    /// The panel at one pixel for each cell, or at `most` pixels if that is fewer.
    pub(super) fn of(scene: &Scene<'_>, panel: &Panel<'_>, most: Size) -> Self {
        let (grid, cells) = (scene.grid, scene.grid.size());
        let size = Size::new(cells.width.min(most.width), cells.height.min(most.height));
        let pixel_of = |pos: Pos| {
            pos.y * size.height / cells.height * size.width + pos.x * size.width / cells.width
        };
        let tiles: [Option<(KeyRole, Colour)>; 256] = std::array::from_fn(|symbol| {
            scene.legend.key(symbol as u8).map(|key| (key.role, key.colour))
        });
        // Where cells share a pixel, it shows the last one's tile and the hottest one's heat.
        let mut pixels = vec![UNTOUCHED; size.cells()];
        let mut heat = vec![0; size.cells()];
        for pos in grid.positions() {
            let (cell, pixel) = (grid.cell(pos), pixel_of(pos));
            let Some((role, colour)) = tiles[usize::from(grid.framed()[cell])] else { continue };
            match panel.heat {
                None => pixels[pixel] = colour,
                Some(_) if role == KeyRole::Obstacle => pixels[pixel] = paled(colour),
                Some(work) => {
                    (pixels[pixel], heat[pixel]) = (UNTOUCHED, work[cell].max(heat[pixel]))
                }
            }
        }
        let scale = heat_colours(scene.hottest);
        for (pixel, work) in pixels.iter_mut().zip(heat) {
            if let Some(band) = work.checked_ilog2() {
                *pixel = scale[(band as usize).min(scale.len() - 1)];
            }
        }
        if let Some(route) = panel.route.filter(|route| !is_drawn_as_line(route)) {
            for pos in route.legs().into_iter().flatten().flat_map(Leg::cells) {
                pixels[pixel_of(pos)] = route_colour(scene);
            }
        }
        Self { size, pixels }
    }

    /// The pixel that is seen at a place when the raster is stretched to a size.
    pub(super) fn stretched(&self, to: Size, at: Pos) -> Colour {
        let (x, y) = (at.x * self.size.width / to.width, at.y * self.size.height / to.height);
        self.pixels[y * self.size.width + x]
    }
}
