//! The SVG canvas that a plot is drawn on.
//!
//! Plotters cannot label the elements that it draws. So each solver is drawn into a separate SVG,
//! which is added on top as a group with the solver's name. That lets a page hide a solver.

use std::cell::RefCell;
use std::ops::Deref;

use minijinja::HtmlEscape;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::style::{self, Align, FAINT, INK, label};
use crate::ReportError;
use crate::names::SIGNATURE;
use crate::text::{printable, shortened};

const END: &str = "</svg>\n";

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub(super) struct Canvas<'a> {
    area: Area<'a>,
    layers: RefCell<String>,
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
    let layers = {
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        let canvas = Canvas { area: backend.into_drawing_area(), layers: RefCell::default() };
        canvas.fill(&WHITE)?;
        let room = width as usize / 10;
        canvas.draw_text(&shortened(title, room), &label(17, INK, Align::Left), (12, 18))?;
        let subtitle = shortened(subtitle, room * 3 / 2);
        canvas.draw_text(&subtitle, &label(12, FAINT, Align::Left), (12, 39))?;
        draw(&canvas)?;
        canvas.present()?;
        canvas.layers.take()
    };
    // Plotters spells out these defaults, which make up a sixth of a plot.
    let svg = format!("{}{layers}{END}{SIGNATURE}\n", svg.trim_end_matches(END));
    let defaults = [r#" opacity="1""#, r#" stroke-width="1""#, r#" text-anchor="start""#];
    let svg = defaults.iter().fold(svg, |svg, default| svg.replace(default, ""));
    // Every text has the same font, which it can inherit.
    let font = format!(r#" font-family="{}""#, style::FONT);
    Ok(svg.replace(&font, "").replacen(" xmlns=", &format!("{font} xmlns="), 1))
}
