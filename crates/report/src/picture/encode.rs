//! Pictures as files. Cells are always indexed pixels, which keeps a large board a small file.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::prelude::*;

use super::Scene;
use super::layout::Layout;
use super::overlay::Overlay;
use super::raster::{self, Colour, Raster};
use crate::ReportError;
use crate::names::{RASTER_SIGNATURE, SHARP_PIXELS, SIGNATURE};
use crate::plot::style::{self, Align, FAINT, INK, label};
use crate::text::shortened;
use slidebench_model::{Pos, Size};
use slidebench_results::TileEntry;

/// Hundredths of a second for each frame, and for the last one.
const FRAME_DELAY: u16 = 12;
const FINAL_DELAY: u16 = 300;

/// A picture with at most 256 colours.
pub struct Frame {
    size: Size,
    palette: Vec<Colour>,
    indices: Vec<u8>,
}

impl Frame {
    /// Indexes pixels. The colours of `exact` are kept as they are. Others are kept while there is
    /// room, and then become the nearest; those are only the soft edges of letters.
    fn of(size: Size, pixels: &[Colour], exact: &[Colour]) -> Self {
        let mut palette: Vec<Colour> = Vec::new();
        let mut known: HashMap<Colour, u8> = HashMap::new();
        let mut last: Option<(Colour, u8)> = None;
        let mut index_of = |&colour: &Colour| -> u8 {
            if let Some((_, index)) = last.filter(|(before, _)| *before == colour) {
                return index;
            }
            let index = *known.entry(colour).or_insert_with(|| {
                if palette.len() < 256 {
                    palette.push(colour);
                }
                let distance = |other: Colour| {
                    (0..3).map(|at| u32::from(other[at].abs_diff(colour[at])).pow(2)).sum::<u32>()
                };
                (0..palette.len()).min_by_key(|&index| distance(palette[index])).unwrap_or(0) as u8
            });
            last = Some((colour, index));
            index
        };
        let indices = exact
            .iter()
            .chain(pixels)
            .map(&mut index_of)
            .collect::<Vec<u8>>()
            .split_off(exact.len());
        Self { size, palette, indices }
    }

    fn to_png(&self, comment: Option<&str>) -> Result<Vec<u8>, ReportError> {
        let mut bytes = Vec::new();
        let mut encoder =
            ::png::Encoder::new(&mut bytes, self.size.width as u32, self.size.height as u32);
        encoder.set_color(::png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        // Filters predict a pixel from its neighbours, which means nothing for indices.
        encoder.set_filter(::png::Filter::NoFilter);
        if let Some(comment) = comment {
            let added = encoder.add_text_chunk("Comment".to_owned(), comment.to_owned());
            added.map_err(ReportError::drawing)?;
        }
        let mut writer = encoder.write_header().map_err(ReportError::drawing)?;
        writer
            .write_image_data(&self.indices)
            .and_then(|()| writer.finish())
            .map_err(ReportError::drawing)?;
        Ok(bytes)
    }
}

/// A PNG of pixels with three bytes each.
pub(crate) fn full_colour_png(
    (width, height): (u32, u32),
    pixels: &[u8],
) -> Result<Vec<u8>, ReportError> {
    let write = |bytes: &mut Vec<u8>| -> Result<(), ::png::EncodingError> {
        let mut encoder = ::png::Encoder::new(bytes, width, height);
        encoder.set_color(::png::ColorType::Rgb);
        encoder.add_text_chunk("Comment".to_owned(), RASTER_SIGNATURE.to_owned())?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels).and_then(|()| writer.finish())
    };
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| bytes).map_err(ReportError::drawing)
}

/// An SVG element that shows a raster with sharp edges.
fn svg_image(
    raster: &Raster,
    (x, y): (i32, i32),
    Size { width, height }: Size,
) -> Result<String, ReportError> {
    let data = BASE64_STANDARD.encode(Frame::of(raster.size, &raster.pixels, &[]).to_png(None)?);
    Ok(format!(
        "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" \
         {SHARP_PIXELS} href=\"data:image/png;base64,{data}\"/>\n"
    ))
}

pub fn svg(scene: &Scene<'_>) -> Result<String, ReportError> {
    let layout = Layout::of(scene);
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (layout.width as u32, layout.height as u32));
    Overlay { canvas: canvas.into_drawing_area(), scene, layout: &layout }.draw()?;

    let mut ground = "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n".to_owned();
    for (panel, &corner) in scene.panels.iter().zip(&layout.corners) {
        ground += &svg_image(&Raster::of(scene, panel, layout.board), corner, layout.board)?;
    }
    // Plotters would write a raster as a rectangle for each pixel. So it goes in by hand, right
    // after the opening tag, under everything else.
    svg.insert_str(svg.find('\n').map_or(0, |end| end + 1), &ground);
    Ok(svg)
}

pub fn frame(scene: &Scene<'_>) -> Result<Frame, ReportError> {
    let layout = Layout::of(scene);
    let size = Size::new(layout.width as usize, layout.height as usize);
    let mut pixels: Vec<Colour> = vec![[255; 3]; size.cells()];
    for (panel, &(left, top)) in scene.panels.iter().zip(&layout.corners) {
        let raster = Raster::of(scene, panel, layout.board);
        for y in 0..layout.board.height {
            let line = &mut pixels[(top as usize + y) * size.width + left as usize..]
                [..layout.board.width];
            for (x, pixel) in line.iter_mut().enumerate() {
                *pixel = raster.stretched(layout.board, Pos::new(x, y));
            }
        }
    }
    let canvas = BitMapBackend::with_buffer(
        pixels.as_flattened_mut(),
        (size.width as u32, size.height as u32),
    );
    Overlay { canvas: canvas.into_drawing_area(), scene, layout: &layout }.draw()?;

    let mut exact = raster::heat_colours(scene.hottest);
    exact.extend([raster::UNTOUCHED, raster::route_colour(scene)]);
    exact.extend(
        scene.legend.keys.iter().flat_map(|tile| [tile.colour, raster::paled(tile.colour)]),
    );
    Ok(Frame::of(size, &pixels, &exact))
}

pub fn png(scene: &Scene<'_>) -> Result<Vec<u8>, ReportError> {
    frame(scene)?.to_png(Some(RASTER_SIGNATURE))
}

/// A GIF that shows the frames in a loop.
pub fn animate(frames: &[Frame]) -> Result<Vec<u8>, ReportError> {
    let size = frames.first().map_or(Size::square(1), |frame| frame.size);
    let side = |pixels: usize| u16::try_from(pixels).map_err(ReportError::drawing);
    let (width, height) = (side(size.width)?, side(size.height)?);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &[]).map_err(ReportError::drawing)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(ReportError::drawing)?;
    encoder
        .write_raw_extension(gif::Extension::Comment.into(), &[RASTER_SIGNATURE.as_bytes()])
        .map_err(ReportError::drawing)?;
    for (index, frame) in frames.iter().enumerate() {
        let palette = frame.palette.as_flattened();
        let mut image =
            gif::Frame::from_palette_pixels(width, height, frame.indices.as_slice(), palette, None);
        image.delay = if index + 1 == frames.len() { FINAL_DELAY } else { FRAME_DELAY };
        encoder.write_frame(&image).map_err(ReportError::drawing)?;
    }
    encoder.into_inner().map_err(ReportError::drawing)
}

/// A small board as SVG, if it has any cells.
pub(crate) fn thumbnail(
    rows: &[String],
    tiles: &[TileEntry],
    caption: Option<&str>,
) -> Result<Option<String>, ReportError> {
    const CELL: usize = 7;
    const CAPTION_HEIGHT: i32 = 24;
    let size = Size::new(rows.first().map_or(0, |row| row.chars().count()), rows.len());
    let colour = |symbol: char| {
        tiles
            .iter()
            .find(|tile| tile.symbol == symbol)
            .map_or(raster::UNTOUCHED, |tile| tile.colour)
    };
    let pixels: Vec<Colour> = rows.iter().flat_map(|row| row.chars().map(colour)).collect();
    if pixels.is_empty() || pixels.len() != size.cells() {
        return Ok(None);
    }
    let shown = Size::new(size.width * CELL, size.height * CELL);
    let top = if caption.is_some() { CAPTION_HEIGHT } else { 0 };
    let (right, bottom) = (shown.width as i32 + 2, shown.height as i32 + 2 + top);
    style::register_font();
    let mut svg = String::new();
    {
        let canvas =
            SVGBackend::with_string(&mut svg, (right as u32, bottom as u32)).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw(&Rectangle::new([(0, top), (right, bottom)], FAINT.filled()))?;
        if let Some(caption) = caption {
            canvas.draw_text(
                &shortened(caption, 30),
                &label(14, INK, Align::Left),
                (0, top / 2),
            )?;
        }
        canvas.present()?;
    }
    let image = svg_image(&Raster { size, pixels }, (1, 1 + top), shown)?;
    svg.insert_str(svg.rfind("</svg>").unwrap_or(0), &image);
    Ok(Some(format!("{svg}{SIGNATURE}\n")))
}
