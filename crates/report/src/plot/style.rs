//! Fonts, and each solver's colour and marker.

use std::cell::RefCell;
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

/// The pixels that a text takes. A browser's font is seldom wider than the built-in one.
pub(super) fn text_width(text: &str, pixels: u32) -> i32 {
    register_font();
    font(pixels, INK).font.box_size(text).map_or(0, |(width, _)| width as i32)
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

/// Okabe and Ito's colours without the yellow, a grey, and nine of Paul Tol's. Both sets are made
/// to stay distinct with any common colour blindness. The last six are each close to an earlier one.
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
    RGBColor(238, 51, 119),
    RGBColor(170, 68, 153),
    RGBColor(102, 51, 51),
    RGBColor(17, 119, 51),
    RGBColor(204, 102, 119),
    RGBColor(68, 170, 153),
];
const UNLIKE_COLOURS: usize = 11;
/// What a solver without a colour of its own gets first. These stand out the most from the blue of
/// `dijkstra`, which nearly every plot has.
const SPARE_COLOURS: [usize; 6] = [4, 6, 3, 0, 8, 9];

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

/// How one solver looks.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) colour: RGBColor,
    pub(super) shape: &'static [(i32, i32)],
}

/// The looks of the solvers in one plot. Each has its usual colour unless another has taken it.
#[derive(Default)]
pub(crate) struct Palette(RefCell<Vec<(String, usize)>>);

impl Palette {
    pub(super) fn look(&self, standings: &Standings<'_>, solver: &str) -> Look {
        let unlisted =
            || SHAPES.len() + standings.solvers.iter().take_while(|&&name| name != solver).count();
        let style = standings.solver(solver).map_or_else(unlisted, |entry| entry.style);
        let mut taken = self.0.borrow_mut();
        let is_free = |colour: &usize| taken.iter().all(|(_, other)| other != colour);
        let own = taken.iter().find(|(name, _)| name == solver).map(|&(_, colour)| colour);
        let usual = (style < UNLIKE_COLOURS).then_some(style);
        let colour = own.or(usual.into_iter().chain(SPARE_COLOURS).chain(0..).find(is_free));
        let colour = colour.expect("there is no end of numbers");
        taken.extend(own.is_none().then(|| (solver.to_owned(), colour)));
        Look { colour: Look::numbered(colour).colour, ..Look::numbered(style) }
    }

    pub(crate) fn rgb(&self, standings: &Standings<'_>, solver: &str) -> [u8; 3] {
        let RGBColor(red, green, blue) = self.look(standings, solver).colour;
        [red, green, blue]
    }
}

impl Look {
    pub(super) fn numbered(number: usize) -> Self {
        // Steps of the golden angle keep any number of hues apart.
        let (red, green, blue) = HSLColor((0.382 * number as f64).fract(), 0.75, 0.4).rgb();
        let colour = COLOURS.get(number).copied().unwrap_or(RGBColor(red, green, blue));
        Self { colour, shape: SHAPES[number % SHAPES.len()] }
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

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench_results::made_up::{results, row};

    #[test]
    fn no_two_solvers_of_a_plot_share_a_colour() {
        let results =
            results((0..40).map(|number| row(&number.to_string(), "f", 9, &[5])).collect());
        let standings = &Standings::all_in(&results)[0];
        let colours = |names: &[&str]| -> std::collections::HashSet<[u8; 3]> {
            let palette = Palette::default();
            names.iter().chain(names).map(|name| palette.rgb(standings, name)).collect()
        };
        assert_eq!((colours(&standings.solvers).len(), colours(&["0", "11", "22"]).len()), (40, 3));
    }
}
