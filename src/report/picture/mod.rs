//! Pictures of a board: its route, and where solvers spent their work on it.

mod encode;
mod layout;
mod overlay;
mod raster;
mod searches;
mod stored;
mod terminal;

pub(super) use encode::thumbnail;
pub(crate) use encode::{png, svg};
pub(super) use raster::{OBSTACLE, ROUTE_ON_HEAT, UNTOUCHED, heat_colours};
pub(crate) use searches::{panel, race};
pub(super) use stored::{example, heat_maps};
pub(crate) use terminal::text;

use crate::model::{Grid, Heading, Route, Size};
use crate::report::names::{RASTER_SIGNATURE, SHARP_PIXELS};
use crate::results::Legend;
use crate::results::atomic::Replaces;

/// The kinds of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    /// How an earlier picture of this format is known.
    pub(crate) fn replaces(self) -> Replaces {
        Replaces::Marked(if matches!(self, Self::Svg) { SHARP_PIXELS } else { RASTER_SIGNATURE })
    }
}

/// One board, drawn once for each panel.
#[derive(Clone)]
pub(crate) struct Scene<'a> {
    /// It may be empty.
    pub(crate) title: String,
    legend: Legend,
    grid: &'a Grid,
    panels: Vec<Panel<'a>>,
    /// The top of the scale that all panels share. Zero if none has a heat map.
    hottest: u32,
    /// The pixels for the longer side of the board in each panel.
    room: usize,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(
        title: String,
        legend: Legend,
        grid: &'a Grid,
        panels: Vec<Panel<'a>>,
    ) -> Self {
        let most =
            |heat: &[u32]| grid.positions().map(|pos| heat[grid.cell(pos)]).fold(1, u32::max);
        let hottest = panels.iter().filter_map(|panel| panel.heat).map(most).max().unwrap_or(0);
        let room = if panels.len() == 1 || is_flat(grid.size()) { 1000 } else { 500 };
        Self { title, legend, grid, panels, hottest, room }
    }
}

/// Whether a board is so long and low that its panels go below each other.
pub(super) fn is_flat(size: Size) -> bool {
    size.width >= 100.max(4 * size.height)
}

#[derive(Clone)]
pub(crate) struct Panel<'a> {
    pub(crate) title: String,
    pub(crate) caption: String,
    /// The work on each cell, by its index in [`Grid::framed`].
    pub(crate) heat: Option<&'a [u32]>,
    pub(crate) route: Option<&'a Route>,
}

impl<'a> Panel<'a> {
    /// The board's own cells, with a route if there is one.
    pub(crate) fn of_route(route: Option<&'a Route>) -> Self {
        Self { title: String::new(), caption: String::new(), heat: None, route }
    }
}

/// How a mirror stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mirror {
    Rising,
    Falling,
}

impl Mirror {
    /// The mirror that turns one heading into another.
    pub(crate) fn between(from: Heading, to: Heading) -> Self {
        use Heading::{Down, Left, Right, Up};
        match (from, to) {
            (Right, Up) | (Up, Right) | (Left, Down) | (Down, Left) => Self::Rising,
            _ => Self::Falling,
        }
    }

    pub(crate) fn symbol(self) -> char {
        if self == Self::Rising { '/' } else { '\\' }
    }
}
