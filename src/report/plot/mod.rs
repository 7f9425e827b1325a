//! The plots of a report, as SVG.

mod axis;
mod kills;
mod lines;
mod measure;
mod progress;
mod ranking;
mod scaling;
pub(super) mod style;
mod sweep;
mod winners;

use plotters::coord::Shift;
use plotters::prelude::*;

pub(crate) use kills::kills;
pub(super) use measure::Measure;
pub(crate) use progress::{Aim, progress};
pub(super) use ranking::ranking;
pub(super) use scaling::scaling;
pub(super) use sweep::{Quantity, SweepPlot};
pub(super) use winners::{WinnerMap, winners};

use super::ReportError;
use super::names::SIGNATURE;
use super::text::shortened;
use style::{Align, FAINT, INK, label};

/// Two fit side by side on a wide page, and one stays readable on a phone.
const WIDTH: i32 = 560;
/// The height of the title and the line below it.
const HEADING: i32 = 54;
/// A solver's name is cut to this many characters.
const LONGEST_NAME: usize = 16;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A plot with a white ground and a heading, on which `draw` does the rest.
fn canvas(
    (width, height): (i32, i32),
    title: &str,
    subtitle: &str,
    draw: impl FnOnce(&Canvas<'_>) -> Result<(), ReportError>,
) -> Result<String, ReportError> {
    style::register_font();
    let mut svg = String::new();
    {
        let canvas =
            SVGBackend::with_string(&mut svg, (width as u32, height as u32)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let room = width as usize / 10;
        canvas.draw_text(&shortened(title, room), &label(17, INK, Align::Left), (12, 18))?;
        canvas.draw_text(
            &shortened(subtitle, room * 3 / 2),
            &label(12, FAINT, Align::Left),
            (12, 39),
        )?;
        draw(&canvas)?;
        canvas.present()?;
    }
    Ok(format!("{svg}{SIGNATURE}\n"))
}
