//! The SVG canvas that a plot is drawn on.
//!
//! Plotters cannot label the elements that it draws. So each solver is drawn into a separate SVG,
//! which is added on top as a group with the solver's name. That lets a page hide a solver.

use std::cell::{Cell, RefCell};
use std::ops::Deref;

use minijinja::HtmlEscape;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::style::{self, Align, FAINT, INK, Palette, label};
use crate::ReportError;
use crate::names::SIGNATURE;
use crate::text::printable;

const END: &str = "</svg>\n";

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) struct Canvas<'a> {
    area: Area<'a>,
    layers: RefCell<String>,
    pub(super) palette: Palette,
    /// How far its names reach to the left and to the right.
    reach: Cell<(i32, i32)>,
}

/// A tooltip at one point of the plot.
pub(super) struct Tooltip {
    pub(super) place: (i32, i32),
    pub(super) text: String,
}

impl<'a> Deref for Canvas<'a> {
    type Target = Area<'a>;

    fn deref(&self) -> &Area<'a> {
        &self.area
    }
}

impl Canvas<'_> {
    /// Writes a name in full, on the canvas or on one of its layers. The plot grows to hold it.
    pub(super) fn name(
        &self,
        area: &Area<'_>,
        name: &str,
        (pixels, colour, align): (u32, RGBColor, Align),
        (x, y): (i32, i32),
    ) -> Result<(), ReportError> {
        let name = printable(name);
        // The built-in font lacks some scripts, whose letters are about as wide as they are high.
        let wide = name.chars().filter(|&c| c > '\u{2e80}').count() as i32 * pixels as i32 / 2;
        let width = style::text_width(&name, pixels) + wide;
        let start = match align {
            Align::Left => x,
            Align::Centre => x - width / 2,
            Align::Right => x - width,
        };
        let (left, right) = self.reach.get();
        self.reach.set((left.min(start - 2), right.max(start + width + 2)));
        Ok(area.draw_text(&name, &label(pixels, colour, align), (x, y))?)
    }

    /// Adds what `draw` draws as belonging to one solver.
    pub(super) fn layer(
        &self,
        solver: &str,
        draw: impl FnOnce(&Area<'_>) -> Result<Vec<Tooltip>, ReportError>,
    ) -> Result<(), ReportError> {
        let mut svg = String::new();
        let tooltips = {
            let area = SVGBackend::with_string(&mut svg, self.dim_in_pixel()).into_drawing_area();
            let tooltips = draw(&area)?;
            area.present()?;
            tooltips
        };
        let drawn = svg.split_once('\n').map_or("", |(_, rest)| rest.trim_end_matches(END));
        let mut layers = self.layers.borrow_mut();
        *layers += &format!("<g data-solver=\"{}\">\n{drawn}", HtmlEscape(&printable(solver)));
        for Tooltip { place: (x, y), text } in tooltips {
            *layers += &format!(
                "<circle class=\"point\" cx=\"{x}\" cy=\"{y}\" r=\"8\" fill-opacity=\"0\">\
                 <title>{}</title></circle>\n",
                HtmlEscape(&printable(&text))
            );
        }
        *layers += "</g>\n";
        Ok(())
    }
}

/// A plot with a white ground and a heading, on which `draw` does the rest.
pub(super) fn canvas(
    (width, height): (i32, i32),
    title: &str,
    subtitle: &str,
    draw: impl FnOnce(&Canvas<'_>) -> Result<(), ReportError>,
) -> Result<String, ReportError> {
    style::register_font();
    let mut svg = String::new();
    let (layers, (left, right)) = {
        let area =
            SVGBackend::with_string(&mut svg, (width as u32, height as u32)).into_drawing_area();
        let (layers, palette) = Default::default();
        let canvas = Canvas { area, layers, palette, reach: Cell::new((0, width)) };
        canvas.name(&canvas, title, (17, INK, Align::Left), (12, 18))?;
        canvas.name(&canvas, subtitle, (12, FAINT, Align::Left), (12, 39))?;
        draw(&canvas)?;
        canvas.present()?;
        (canvas.layers.take(), canvas.reach.get())
    };
    let (width, drawn) = (right - left, svg.split_once('\n').map_or("", |(_, rest)| rest));
    let svg = format!(
        "<svg width=\"{width}\" height=\"{height}\" viewBox=\"{left} 0 {width} {height}\" \
         xmlns=\"http://www.w3.org/2000/svg\">\n\
         <rect x=\"{left}\" width=\"{width}\" height=\"{height}\" fill=\"#FFFFFF\"/>\n{drawn}"
    );
    // Plotters spells out these defaults, which make up a sixth of a plot.
    let svg = format!("{}{layers}{END}{SIGNATURE}\n", svg.trim_end_matches(END));
    let defaults = [r#" opacity="1""#, r#" stroke-width="1""#, r#" text-anchor="start""#];
    let svg = defaults.iter().fold(svg, |svg, default| svg.replace(default, ""));
    // Every text has the same font, which it can inherit.
    let font = format!(r#" font-family="{}""#, style::FONT);
    Ok(svg.replace(&font, "").replacen(" xmlns=", &format!("{font} xmlns="), 1))
}
