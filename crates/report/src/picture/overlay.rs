//! What lies on top of the cells: the route, the ends, the captions and the legend.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::layout::{Layout, MARGIN, SCALE_HEIGHT};
use super::raster::{self, Colour};
use super::{Mirror, Panel, Scene};
use crate::ReportError;
use crate::plot::style::{self, Align, FAINT, INK, label};
use crate::text::{printable, round_number, shortened};
use slidebench_model::{Key, KeyRole, Route};

/// Cells of at least this many pixels have room for a digit, and for a mirror.
const ROOM_FOR_TEXT: i32 = 16;
const ROOM_FOR_MIRROR: i32 = 8;

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

pub(super) struct Overlay<'a, B: DrawingBackend> {
    pub(super) canvas: DrawingArea<B, Shift>,
    pub(super) scene: &'a Scene<'a>,
    pub(super) layout: &'a Layout,
}

impl<B: DrawingBackend<ErrorType: 'static>> Overlay<'_, B> {
    pub(super) fn draw(self) -> Result<(), ReportError> {
        style::register_font();
        self.canvas.draw_text(&self.scene.title, &label(17, INK, Align::Left), (MARGIN, 20))?;
        for (panel, &corner) in self.scene.panels.iter().zip(&self.layout.corners) {
            self.panel(panel, corner)?;
        }
        self.legend()?;
        Ok(self.canvas.present()?)
    }

    fn panel(&self, panel: &Panel<'_>, (left, top): (i32, i32)) -> Result<(), ReportError> {
        let Self { canvas, scene, layout } = self;
        if panel.heat.is_some() {
            canvas.draw_text(
                &shortened(&panel.title, 24),
                &label(15, INK, Align::Left),
                (left, top - 30),
            )?;
            canvas.draw_text(&panel.caption, &label(12, FAINT, Align::Left), (left, top - 12))?;
        }
        let far = (left + layout.board.width as i32, top + layout.board.height as i32);
        canvas.draw(&Rectangle::new([(left - 1, top - 1), far], FAINT))?;
        if let Some(route) = panel.route.filter(|route| raster::is_drawn_as_line(route)) {
            self.route(route, (left, top))?;
        }
        let floors = scene.legend.keys.iter().filter(|tile| tile.role == KeyRole::Floor).count();
        let names_floors = floors > 1 && panel.heat.is_none() && layout.cell() >= ROOM_FOR_TEXT;
        let cell = layout.cell();
        for pos in scene.grid.positions() {
            let is_named = |tile: &&Key| names_floors || tile.role == KeyRole::Marker;
            let Some(tile) = scene.legend.key(scene.grid[pos]).filter(is_named) else { continue };
            let (centre, symbol) =
                (layout.centre((left, top), pos), printable(&tile.symbol.to_string()));
            if tile.role == KeyRole::Marker {
                let radius = (cell * 2 / 5).max(8);
                canvas.draw(&Circle::new(centre, radius + 1, INK.filled()))?;
                canvas.draw(&Circle::new(centre, radius, rgb(tile.colour).filled()))?;
                canvas.draw_text(
                    &symbol,
                    &label(radius as u32 * 3 / 2, BLACK, Align::Centre),
                    centre,
                )?;
            } else if tile.role == KeyRole::Floor {
                // In a corner, clear of the route through the middle.
                let place = (centre.0 - cell * 3 / 10, centre.1 - cell / 4);
                canvas.draw_text(
                    &symbol,
                    &label((cell as u32 / 3).max(8), INK, Align::Centre),
                    place,
                )?;
            }
        }
        Ok(())
    }

    fn route(&self, route: &Route, corner: (i32, i32)) -> Result<(), ReportError> {
        let Self { canvas, scene, layout } = self;
        let (colour, cell) = (rgb(raster::route_colour(scene)), layout.cell());
        let thickness = (cell / 9).clamp(if scene.hottest > 0 && cell < 4 { 1 } else { 2 }, 4);
        let moves = route.legs().unwrap_or_default();
        let line: Vec<(i32, i32)> =
            route.waypoints().iter().map(|&pos| layout.centre(corner, pos)).collect();
        canvas.draw(&PathElement::new(line, colour.stroke_width(thickness as u32)))?;
        for pair in moves.windows(2).filter(|_| cell >= ROOM_FOR_MIRROR && scene.hottest == 0) {
            let ((x, y), arm) = (layout.centre(corner, pair[0].to), cell * 2 / 5);
            if scene.legend.pays_for_turns {
                let rise =
                    if Mirror::between(pair[0].direction, pair[1].direction) == Mirror::Rising {
                        arm
                    } else {
                        -arm
                    };
                canvas.draw(&PathElement::new(
                    [(x - arm, y + rise), (x + arm, y - rise)],
                    INK.stroke_width(2),
                ))?;
            } else {
                canvas.draw(&Circle::new((x, y), thickness + 1, colour.filled()))?;
            }
        }
        Ok(())
    }

    fn legend(&self) -> Result<(), ReportError> {
        let Self { canvas, scene, layout } = self;
        let mut keys: Vec<(&str, Colour)> = Vec::new();
        let mut top = layout.legend_top;
        if scene.hottest > 0 {
            self.heat_scale(top)?;
            top += SCALE_HEIGHT;
            let obstacles = scene.legend.keys.iter().filter(|tile| tile.role == KeyRole::Obstacle);
            keys.push(("untouched", raster::UNTOUCHED));
            keys.extend(obstacles.map(|tile| (&*tile.name, raster::paled(tile.colour))));
        } else {
            // Of several tiles with one name, the last is the most strongly coloured.
            keys.extend(scene.legend.keys.iter().rev().map(|tile| (&*tile.name, tile.colour)));
            keys.dedup_by_key(|(name, _)| *name);
            keys.reverse();
        }
        let has_route = scene.panels.iter().any(|panel| panel.route.is_some());
        keys.extend(has_route.then(|| ("route", raster::route_colour(scene))));
        let mut left = MARGIN;
        for (name, colour) in keys {
            let swatch = [(left, top + 2), (left + 12, top + 14)];
            canvas.draw(&Rectangle::new(swatch, rgb(colour).filled()))?;
            canvas.draw(&Rectangle::new(swatch, FAINT))?;
            let name = shortened(name, 20);
            canvas.draw_text(&name, &label(12, INK, Align::Left), (left + 18, top + 8))?;
            left += 34 + 7 * name.chars().count() as i32;
        }
        Ok(())
    }

    fn heat_scale(&self, top: i32) -> Result<(), ReportError> {
        const CAPTION_WIDTH: i32 = 110;
        let colours = raster::heat_colours(self.scene.hottest);
        let width =
            ((self.layout.width - 2 * MARGIN - CAPTION_WIDTH) / colours.len() as i32).min(44);
        self.canvas.draw_text("work on a cell", &label(12, INK, Align::Left), (MARGIN, top + 6))?;
        for (band, colour) in (0..).zip(colours) {
            let left = MARGIN + CAPTION_WIDTH + band * width;
            self.canvas.draw(&Rectangle::new(
                [(left, top), (left + width, top + 12)],
                rgb(colour).filled(),
            ))?;
            if width >= 40 || band % 3 == 0 {
                let least = round_number(2_f64.powi(band));
                self.canvas.draw_text(
                    &least,
                    &label(11, FAINT, Align::Centre),
                    (left, top + 22),
                )?;
            }
        }
        Ok(())
    }
}
