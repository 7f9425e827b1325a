//! Pictures of a board: its route, and where solvers spent their work on it.

mod encode;
mod layout;
mod overlay;
mod raster;

mod stored;
mod terminal;

pub use encode::{animate, frame, png, svg};
pub(super) use encode::{full_colour_png, thumbnail};

pub(super) use stored::{example, heat_maps};
pub use terminal::text;

use crate::names::{RASTER_SIGNATURE, SHARP_PIXELS};
use crate::text::grouped_digits;
use slidebench_model::{Direction, Grid, Legend, Route, Size};
use slidebench_results::atomic::Replaces;

/// The kinds of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Png,
    Gif,
}

impl Format {
    /// How an earlier picture of this format is known.
    pub fn replaces(self) -> Replaces {
        Replaces::Marked(if matches!(self, Self::Svg) { SHARP_PIXELS } else { RASTER_SIGNATURE })
    }
}

/// One board, drawn once for each panel.
#[derive(Clone)]
pub struct Scene<'a> {
    /// It may be empty.
    pub title: String,
    legend: Legend,
    grid: &'a Grid,
    panels: Vec<Panel<'a>>,
    /// The top of the scale that all panels share. Zero if none has a heat map.
    hottest: u32,
    /// The pixels for the longer side of the board in each panel.
    room: usize,
}

impl<'a> Scene<'a> {
    pub fn new(title: String, legend: Legend, grid: &'a Grid, panels: Vec<Panel<'a>>) -> Self {
        let most =
            |heat: &[u32]| grid.positions().map(|pos| heat[grid.cell(pos)]).fold(1, u32::max);
        let hottest = panels.iter().filter_map(|panel| panel.heat).map(most).max().unwrap_or(0);
        let room = if panels.len() == 1 || is_flat(grid.size()) { 1000 } else { 500 };
        Self { title, legend, grid, panels, hottest, room }
    }

    pub fn panels(&self) -> &[Panel<'a>] {
        &self.panels
    }

    /// The same scene at an earlier moment, on the same scale of heat.
    pub fn with_panels(&self, panels: Vec<Panel<'a>>) -> Self {
        Self { panels, ..self.clone() }
    }
}

/// Whether a board is so long and low that its panels go below each other.
fn is_flat(size: Size) -> bool {
    size.width >= 100.max(4 * size.height)
}

#[derive(Clone)]
pub struct Panel<'a> {
    pub title: String,
    pub caption: String,
    /// The work on each cell, by its index in [`Grid::framed`].
    pub heat: Option<&'a [u32]>,
    pub route: Option<&'a Route>,
}

impl<'a> Panel<'a> {
    /// The board's own cells, with a route if there is one.
    pub fn of_route(route: Option<&'a Route>) -> Self {
        Self { title: String::new(), caption: String::new(), heat: None, route }
    }
}

/// How a mirror stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    Rising,
    Falling,
}

impl Mirror {
    /// The mirror that turns one direction into another.
    pub fn between(from: Direction, to: Direction) -> Self {
        use Direction::{Down, Left, Right, Up};
        match (from, to) {
            (Right, Up) | (Up, Right) | (Left, Down) | (Down, Left) => Self::Rising,
            _ => Self::Falling,
        }
    }

    pub fn symbol(self) -> char {
        if self == Self::Rising { '/' } else { '\\' }
    }
}

/// A plus sign marks a count that lacks what a library hides.
pub fn steps(count: u64, is_whole: bool) -> String {
    format!("{}{} steps", grouped_digits(count), if is_whole { "" } else { "+" })
}
