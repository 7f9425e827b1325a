//! The plots of a report, as SVG.

mod axis;
mod canvas;
mod history;
mod kill_matrix;
mod lines;
mod measure;
mod preparing;
mod profiles;
mod progress;
mod ranking;
mod ratios;
mod scaling;
pub(super) mod slide;
pub(super) mod style;
mod sweep;
mod winners;

pub(super) use history::history;
pub use kill_matrix::{MistakeColumn, TestLine, kill_matrix};
pub(super) use lines::{MOST_LINES, has_failed, in_plots};
pub(super) use measure::Measure;
pub(super) use preparing::{Price, front, totals};
pub(super) use profiles::profiles;
pub use progress::{Aim, Progress, progress};
pub(super) use ranking::ranking;
pub(super) use ratios::ratios;
pub(super) use scaling::scaling;
pub(super) use sweep::{Quantity, Spacing, SweepPlot, axis_title};
pub(super) use winners::{Lead, Line, WinnerMap, winners};

use canvas::{Area, Canvas, canvas};

/// The width of a plot. Two fit side by side on a wide page, and one stays readable on a phone.
const WIDTH: i32 = 560;
/// The height of the title and the line below it.
const HEADING: i32 = 54;
