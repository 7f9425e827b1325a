//! Fonts, and each solver's colour and marker.

use std::sync::Once;

use plotters::chart::MeshStyle;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::ReportError;
use slidebench_results::standings::Standings;

pub(crate) const INK: RGBColor = RGBColor(28, 32, 36);
pub(crate) const FAINT: RGBColor = RGBColor(96, 104, 112);
pub(super) const GRID: RGBColor = RGBColor(228, 231, 234);

pub(super) const FONT: &str = "sans-serif";

/// Makes the built-in font known, so that no system font is needed.
pub(crate) fn register_font() {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(|| {
        let registered =
            plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        assert!(registered.is_ok(), "the built-in font is valid");
    });
}

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// Text of a height in pixels, centred vertically on its place.
pub(crate) fn label(pixels: u32, colour: RGBColor, align: Align) -> TextStyle<'static> {
    let across = match align {
        Align::Left => HPos::Left,
        Align::Centre => HPos::Center,
        Align::Right => HPos::Right,
    };
    font(pixels, colour).pos(Pos::new(across, VPos::Center))
}

pub(super) fn font(pixels: u32, colour: RGBColor) -> TextStyle<'static> {
    // Plotters takes the height of a line, and draws letters 1.24 times smaller.
    (FONT, f64::from(pixels) * 1.24).into_font().color(&colour)
}

/// Gives a chart's grid, axes and labels the look that all plots share.
pub(super) fn styled_mesh<'m, 'a, 'b, X, Y, B>(
    mesh: &'m mut MeshStyle<'a, 'b, X, Y, B>,
) -> &'m mut MeshStyle<'a, 'b, X, Y, B>
where
    X: Ranged,
    Y: Ranged,
    B: DrawingBackend,
{
    mesh.bold_line_style(GRID)
        .axis_style(FAINT)
        .label_style(font(12, INK))
        .axis_desc_style(font(12, FAINT))
}

/// Okabe and Ito's colours without the yellow, a grey, and nine of Paul Tol's. Both sets
/// are made to stay distinct with any common colour blindness.
const COLOURS: [RGBColor; 17] = [
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(51, 34, 136),
    RGBColor(204, 121, 167),
    RGBColor(136, 136, 136),
    RGBColor(0, 0, 0),
    RGBColor(153, 153, 51),
    RGBColor(136, 34, 85),
    RGBColor(204, 102, 119),
    RGBColor(17, 119, 51),
    RGBColor(170, 68, 153),
    RGBColor(68, 170, 153),
    RGBColor(238, 51, 119),
    RGBColor(102, 51, 51),
];

/// The corners of each marker, in pixels from its centre.
const SHAPES: [&[(i32, i32)]; 8] = [
    &[(0, -5), (5, 4), (-5, 4)],
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, 5), (5, -4), (-5, -4)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
    &[(0, -7), (2, -2), (7, -2), (3, 1), (4, 6), (0, 3), (-4, 6), (-3, 1), (-7, -2), (-2, -2)],
    &[(5, 0), (-4, 5), (-4, -5)],
    &[(-5, 0), (4, 5), (4, -5)],
];

/// How one solver looks in every plot. The numbers of colours and shapes share no factor, so no
/// pair repeats among the first 136 styles.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) colour: RGBColor,
    shape: &'static [(i32, i32)],
}

impl Look {
    pub(super) fn of(standings: &Standings<'_>, solver: &str) -> Self {
        let unlisted =
            || SHAPES.len() + standings.solvers.iter().take_while(|&&name| name != solver).count();
        Self::numbered(standings.solver(solver).map_or_else(unlisted, |entry| entry.style))
    }

    pub(super) fn numbered(style: usize) -> Self {
        Self { colour: COLOURS[style % COLOURS.len()], shape: SHAPES[style % SHAPES.len()] }
    }

    pub(super) fn mark(
        self,
        canvas: &super::Area<'_>,
        (x, y): (i32, i32),
    ) -> Result<(), ReportError> {
        let corners: Vec<(i32, i32)> = self.shape.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
        Ok(canvas.draw(&Polygon::new(corners, self.colour.filled()))?)
    }
}
