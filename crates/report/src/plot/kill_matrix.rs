//! The kill matrix: which test catches which mistake.

use plotters::prelude::*;

use super::style::{Align, FAINT, GRID, INK, label, text_width};
use super::{HEADING, WIDTH, canvas};
use crate::ReportError;
use crate::text::printable;

const NAMES_WIDTH: i32 = 230;
const NAMES_HEIGHT: i32 = 170;
const CELL: i32 = 20;
const NOTES_WIDTH: i32 = 110;
const CAUGHT: RGBColor = RGBColor(0, 114, 178);
const MISSED: RGBColor = RGBColor(213, 94, 0);

/// A line of the matrix.
pub struct TestLine<'a> {
    pub name: &'a str,
    pub remark: &'a str,
}

/// A column of the matrix.
pub struct MistakeColumn<'a> {
    pub name: &'a str,
    /// For each test, whether it catches the mistake.
    pub caught_by: &'a [bool],
}

pub fn kill_matrix(
    tests: &[TestLine<'_>],
    mistakes: &[MistakeColumn<'_>],
    title: &str,
) -> Result<String, ReportError> {
    let left = |column: usize| NAMES_WIDTH + CELL * column as i32;
    let widths = mistakes.iter().map(|mistake| text_width(&printable(mistake.name), 12) + 6);
    let names_height = widths.fold(NAMES_HEIGHT, i32::max);
    let top = |line: usize| HEADING + names_height + CELL * line as i32;
    let (right, bottom) = (left(mistakes.len()), top(tests.len()));
    let subtitle = "A blue square is a catch; an orange column is one that no test catches";
    canvas((WIDTH.max(right + NOTES_WIDTH), bottom + 12), title, subtitle, |canvas| {
        for (column, mistake) in mistakes.iter().enumerate() {
            let (ink, ground) = if mistake.caught_by.contains(&true) {
                (INK, GRID.mix(0.6))
            } else {
                (MISSED, MISSED.mix(0.25))
            };
            let style = label(12, ink, Align::Left).transform(FontTransform::Rotate270);
            canvas.draw_text(
                &printable(mistake.name),
                &style,
                (left(column) + CELL / 2, top(0) - 6),
            )?;
            for (line, &catches) in mistake.caught_by.iter().enumerate() {
                let corners =
                    [(left(column) + 1, top(line) + 1), (left(column + 1) - 1, top(line + 1) - 1)];
                canvas.draw(&Rectangle::new(
                    corners,
                    if catches { CAUGHT.filled() } else { ground.filled() },
                ))?;
            }
        }
        for (line, test) in tests.iter().enumerate() {
            let y = top(line) + CELL / 2;
            canvas.name(canvas, test.name, (12, INK, Align::Right), (NAMES_WIDTH - 8, y))?;
            canvas.draw_text(test.remark, &label(11, FAINT, Align::Left), (right + 8, y))?;
        }
        Ok(())
    })
}
