//! One plot of the size of a slide, with text that can be read across a room.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::axis::LogAxis;
use super::lines::ends_of;
use super::style::{Align, FAINT, GRID, INK, Look, Palette, label, register_font, text_width};
use crate::ReportError;
use crate::names::SLIDE_MARK;
use crate::picture::{Format, full_colour_png};
use crate::text::printable;
use slidebench_results::standings::Standings;
use slidebench_results::stats::Estimate;

/// The size in units, which is 16 to 9. A PNG has two pixels for each, so that it stays sharp.
const SIZE: (i32, i32) = (1280, 720);
const MARGIN: i32 = 40;
const TOP: i32 = 130;
const LEFT: i32 = 170;
const TEXT: u32 = 22;

/// One place along the bottom, at a share of the width.
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) share: f64,
}

/// One solver's value in each column, and whether it failed there.
pub(crate) struct Series {
    pub(crate) solver: String,
    pub(crate) values: Vec<Option<Estimate>>,
    pub(crate) failures: Vec<bool>,
}

pub(crate) struct Chart<'a> {
    pub(crate) standings: &'a Standings<'a>,
    pub(crate) title: String,
    pub(crate) subtitle: String,
    /// The titles of the two axes, and what a cross means.
    pub(crate) across: String,
    pub(crate) up: String,
    pub(crate) failure: String,
    pub(crate) tick: fn(f64) -> String,
    pub(crate) columns: Vec<Column>,
    /// Whether the columns lie along a scale, so that a line between them means something.
    pub(crate) has_lines: bool,
    pub(crate) series: Vec<Series>,
}

/// Draws in units on an area that has `zoom` pixels for each.
struct Pen<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    zoom: i32,
}

type Place = (i32, i32);

impl<B: DrawingBackend<ErrorType: 'static>> Pen<B> {
    fn at(&self, (x, y): Place) -> Place {
        (self.zoom * x, self.zoom * y)
    }

    fn line(&self, places: &[Place], colour: RGBColor, width: i32) -> Result<(), ReportError> {
        let path: Vec<Place> = places.iter().map(|&place| self.at(place)).collect();
        Ok(self
            .area
            .draw(&PathElement::new(path, colour.stroke_width((self.zoom * width) as u32)))?)
    }

    fn style(&self, pixels: u32, colour: RGBColor, align: Align) -> TextStyle<'static> {
        label(self.zoom as u32 * pixels, colour, align)
    }

    fn text(&self, text: &str, style: &TextStyle<'_>, place: Place) -> Result<(), ReportError> {
        Ok(self.area.draw_text(&printable(text), style, self.at(place))?)
    }

    fn mark(&self, look: Look, (x, y): Place) -> Result<(), ReportError> {
        let corners = look.shape.iter().map(|(dx, dy)| self.at((x + 2 * dx, y + 2 * dy)));
        Ok(self.area.draw(&Polygon::new(Vec::from_iter(corners), look.colour.filled()))?)
    }

    fn cross(&self, colour: RGBColor, (x, y): Place) -> Result<(), ReportError> {
        self.line(&[(x - 8, y - 8), (x + 8, y + 8)], colour, 4)?;
        self.line(&[(x - 8, y + 8), (x + 8, y - 8)], colour, 4)
    }
}

/// The largest height of letters, up to `most`, at which each of the texts fits in a width.
fn fitting<'t>(texts: impl IntoIterator<Item = &'t String>, most: u32, width: i32) -> u32 {
    let longest =
        texts.into_iter().map(|text| text_width(&printable(text), most)).fold(width, i32::max);
    (most * width as u32 / longest as u32).max(1)
}

impl Chart<'_> {
    /// The file's bytes, if there is any value to show.
    pub(crate) fn draw(&self, format: Format) -> Result<Option<Vec<u8>>, ReportError> {
        let ends =
            self.series.iter().flat_map(|own| &own.values).flatten().copied().flat_map(ends_of);
        let Some(axis) = LogAxis::closely_around(ends) else { return Ok(None) };
        let axis = if self.has_failure() { axis.with_headroom(0.08) } else { axis };
        let [width, height] = [SIZE.0, SIZE.1].map(|units| units as u32);
        register_font();
        Ok(Some(if format == Format::Svg {
            let mut svg = String::new();
            let area = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
            self.paint(&Pen { area, zoom: 1 }, &axis)?;
            format!("{svg}{SLIDE_MARK}\n").into_bytes()
        } else {
            let (size, mut pixels) =
                ((2 * width, 2 * height), vec![0; (12 * width * height) as usize]);
            let area = BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area();
            self.paint(&Pen { area, zoom: 2 }, &axis)?;
            full_colour_png(size, &pixels)?
        }))
    }

    fn has_failure(&self) -> bool {
        self.series.iter().any(|own| own.failures.contains(&true))
    }

    fn paint<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        pen: &Pen<B>,
        axis: &LogAxis,
    ) -> Result<(), ReportError> {
        pen.area.fill(&WHITE)?;
        for (text, most, colour, y) in
            [(&self.title, 38, INK, 48), (&self.subtitle, TEXT, FAINT, 94)]
        {
            let pixels = fitting([text], most, SIZE.0 - 2 * MARGIN);
            pen.text(text, &pen.style(pixels, colour, Align::Left), (MARGIN, y))?;
        }
        let palette = Palette::default();
        let looks: Vec<Look> =
            self.series.iter().map(|own| palette.look(self.standings, &own.solver)).collect();
        let right = self.legend(pen, &looks)?;
        let bottom = self.frame(pen, axis, right)?;

        let y_of = |value: f64| axis.map(&value, (bottom, TOP));
        // Without lines, the solvers stand side by side within a column.
        let count = self.series.len() as i32;
        let step = if self.has_lines {
            0
        } else {
            ((right - LEFT) * 3 / 4 / self.columns.len() as i32 / count).min(26)
        };
        for ((lane, series), &look) in (0..).zip(&self.series).zip(&looks) {
            let xs =
                self.columns.iter().map(|own| x_of(own, right) + step * (2 * lane + 1 - count) / 2);
            let points: Vec<(i32, Estimate)> =
                xs.clone().zip(&series.values).filter_map(|(x, own)| Some((x, (*own)?))).collect();
            if self.has_lines {
                pen.line(
                    &Vec::from_iter(points.iter().map(|&(x, own)| (x, y_of(own.value)))),
                    look.colour,
                    4,
                )?;
            }
            for (x, Estimate { value, interval }) in points {
                if let Some([low, high]) = interval.map(|range| [range.low, range.high].map(y_of)) {
                    for ends in [
                        [(x, low), (x, high)],
                        [(x - 7, low), (x + 7, low)],
                        [(x - 7, high), (x + 7, high)],
                    ] {
                        pen.line(&ends, look.colour, 2)?;
                    }
                }
                pen.mark(look, (x, y_of(value)))?;
            }
            for (x, _) in xs.zip(&series.failures).filter(|&(_, &has_failed)| has_failed) {
                pen.cross(look.colour, (x, TOP + 12))?;
            }
        }
        Ok(pen.area.present()?)
    }

    /// Names the solvers on the right, and returns where the chart may end.
    fn legend<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        pen: &Pen<B>,
        looks: &[Look],
    ) -> Result<i32, ReportError> {
        let failure = Some(&self.failure).filter(|_| self.has_failure());
        let names: Vec<&String> =
            self.series.iter().map(|own| &own.solver).chain(failure).collect();
        let line = ((SIZE.1 - TOP - MARGIN) / names.len() as i32).min(40);
        let pixels = fitting(names.iter().copied(), TEXT.min(line as u32 * 3 / 4), SIZE.0 / 3);
        let left = SIZE.0
            - MARGIN / 2
            - names.iter().map(|name| text_width(&printable(name), pixels)).max().unwrap_or(0);
        for (index, name) in names.into_iter().enumerate() {
            let y = TOP + 12 + line * index as i32;
            match looks.get(index) {
                Some(&look) => pen.mark(look, (left - 24, y))?,
                None => pen.cross(FAINT, (left - 24, y))?,
            }
            pen.text(name, &pen.style(pixels, INK, Align::Left), (left, y))?;
        }
        Ok(left - 64)
    }

    /// Draws the grid and the axes, and returns the height at which the chart ends.
    fn frame<B: DrawingBackend<ErrorType: 'static>>(
        &self,
        pen: &Pen<B>,
        axis: &LogAxis,
        right: i32,
    ) -> Result<i32, ReportError> {
        let names = || self.columns.iter().map(|own| &own.name);
        let room = (right - LEFT) / self.columns.len() as i32;
        let level = if self.has_lines { TEXT } else { fitting(names(), TEXT, (room - 8).max(1)) };
        // Names that would be too small side by side stand upright.
        let upright = (level < 15).then(|| fitting(names(), TEXT.min(room as u32), 220));
        let below = upright
            .map_or(70, |pixels| names().map(|name| text_width(name, pixels)).fold(0, i32::max));
        let bottom = SIZE.1 - MARGIN / 2 - below - 10;
        for tick in axis.ticks() {
            let y = axis.map(tick, (bottom, TOP));
            pen.line(&[(LEFT, y), (right, y)], GRID, 1)?;
            pen.text(&(self.tick)(*tick), &pen.style(TEXT, INK, Align::Right), (LEFT - 12, y))?;
        }
        let mut free_from = i32::MIN;
        for column in &self.columns {
            let (x, half) = (x_of(column, right), text_width(&column.name, level) / 2);
            let grid_x = if self.has_lines { x } else { x + room / 2 };
            pen.line(&[(grid_x, TOP), (grid_x, bottom)], GRID, 1)?;
            if let Some(pixels) = upright {
                let style = pen.style(pixels, INK, Align::Left).transform(FontTransform::Rotate90);
                pen.text(&column.name, &style, (x, bottom + 10))?;
            } else if x - half >= free_from {
                pen.text(&column.name, &pen.style(level, INK, Align::Centre), (x, bottom + 24))?;
                free_from = x + half + 4;
            }
        }
        pen.line(&[(LEFT, TOP), (LEFT, bottom), (right, bottom)], FAINT, 2)?;
        pen.text(
            &self.across,
            &pen.style(TEXT, FAINT, Align::Centre),
            ((LEFT + right) / 2, bottom + 62),
        )?;
        let up = pen.style(fitting([&self.up], TEXT, bottom - TOP), FAINT, Align::Centre);
        pen.text(
            &self.up,
            &up.transform(FontTransform::Rotate270),
            (MARGIN + 6, (TOP + bottom) / 2),
        )?;
        Ok(bottom)
    }
}

fn x_of(column: &Column, right: i32) -> i32 {
    LEFT + (column.share * f64::from(right - LEFT)).round() as i32
}
