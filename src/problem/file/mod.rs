//! Reading a problem file.

mod keys;
mod value;

use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::alphabet::CellError;
use super::layout::LayoutError;
use super::{Problem, Recipe, Sizes};
use crate::model::{Place, Size};
use value::Table;

/// A file is refused if no board can be drawn at this many sizes, tried from the smallest up.
const SIZES_TRIED: usize = 40;

/// A mistake in a problem file, and its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub(crate) struct FileError {
    pub(crate) place: Place,
    cause: Cause,
}

/// The same, with the place in bytes.
struct Located {
    offset: usize,
    cause: Cause,
}

#[derive(Clone, Debug, thiserror::Error)]
enum Cause {
    #[error("this is not TOML: {0}")]
    Syntax(String),
    #[error("unknown key `{key}`; did you mean `{nearest}`?")]
    Misspelt { key: String, nearest: &'static str },
    #[error("unknown key `{key}`; the keys here are {known}")]
    UnknownKey { key: String, known: String },
    #[error("the key `{0}` is missing")]
    Missing(&'static str),
    #[error("`{key}` takes {wanted}")]
    Type { key: String, wanted: &'static str },
    #[error("`{key}` must be from {least} to {most}")]
    OutOfRange { key: String, least: i64, most: i64 },
    #[error("this range is empty; it is written [least, most]")]
    Backwards,
    #[error("give either `side`, or `width` and `height`")]
    SideAndWidth,
    #[error(
        "an input could have {0} cells, and the limit is {limit}; lower the sizes, or set `max_cells`",
        limit = Sizes::MOST_CELLS
    )]
    TooLarge(usize),
    #[error("no input can satisfy this: the smallest has {0} cells")]
    BelowSmallest(usize),
    #[error("cells of more than one character need a `separator`, such as \" \"")]
    NoSeparator,
    #[error("the separator must be on one line, and no part of a cell")]
    BadSeparator,
    #[error(
        "`{0}` cannot be a name: it is taken, or has other characters than letters, digits and _"
    )]
    BadName(String),
    #[error(
        "rows and columns are counted from 1, or from -1 at the far side, within the largest board"
    )]
    NoSuchLine,
    #[error("no input can satisfy this: at no size is there room for {0}")]
    NoRoom(&'static str),
    #[error(transparent)]
    Cell(#[from] CellError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

impl Problem {
    /// Reads a problem file. Its `path` gives the default name, and the folder of its programs.
    pub(crate) fn parse(bytes: &[u8], path: &Path) -> Result<Self, FileError> {
        let text = super::text_of(bytes);
        Self::from_toml(&text, path).map_err(|Located { offset, cause }| {
            let before = &text[..text.floor_char_boundary(offset)];
            let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
            FileError { place: Place { line: 1 + before.matches('\n').count(), column }, cause }
        })
    }

    fn from_toml(text: &str, path: &Path) -> Result<Self, Located> {
        let document = DeTable::parse(text).map_err(|error| Located {
            offset: error.span().map_or(0, |span| span.start),
            cause: Cause::Syntax(error.message().to_owned()),
        })?;
        let table = Table::new(document.get_ref(), 0).only(&keys::ALL)?;
        let mut problem = keys::problem(&table, text)?;
        if problem.name.is_empty() {
            problem.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        let beside = |program: &mut PathBuf| *program = path.with_file_name("").join(&*program);
        let Self { validator, reference, checker, .. } = &mut problem;
        [validator, reference, checker].into_iter().flatten().for_each(beside);
        problem.least = problem.least_size().ok_or_else(|| problem.blame(&table))?;
        Ok(problem)
    }

    /// The size with the fewest cells at which a board can be drawn.
    fn least_size(&self) -> Option<Size> {
        let mut fewest_cells = 0;
        let sizes = std::iter::from_fn(|| {
            // Each size has over an eighth more cells than the last, so the steps grow.
            let size = self.first_with_room(fewest_cells)?;
            fewest_cells = size.cells() + 1 + size.cells() / 8;
            Some(size)
        });
        let has_board = |&size: &Size| {
            (0..4).any(|seed| {
                Recipe::seeded(self, &super::FAMILIES[0], seed).board(self, size, 0).is_some()
            })
        };
        sizes.take(SIZES_TRIED).find(has_board)
    }

    /// Of the sizes that have room and at least so many cells, one with the fewest.
    fn first_with_room(&self, fewest_cells: usize) -> Option<Size> {
        let Sizes { smallest, largest, is_square, max_cells } = self.sizes;
        let needed: usize = self.counts.iter().map(|count| count.times.start()).sum();
        let fewest_cells = fewest_cells.max(needed);
        // A board that lacks room with `margin` spare rows or columns also lacks it with more.
        let farthest =
            self.fixed.iter().map(|at| at.row.unsigned_abs().max(at.column.unsigned_abs()));
        let margin = 2 * farthest.max().unwrap_or(0) as usize + needed + self.points.len() + 3;
        let (mut best, mut most_cells): (Option<Size>, usize) = (None, max_cells);
        let last_height = smallest.height.max(fewest_cells).saturating_add(margin);
        for height in smallest.height..=largest.height.min(last_height) {
            let first = if is_square { height } else { smallest.width };
            let first = first.max(fewest_cells.div_ceil(height));
            let last = if is_square { height } else { largest.width.min(first + margin) };
            let mut sizes = (first..=last.min(most_cells / height)).map(|at| Size::new(at, height));
            if let Some(size) = sizes.find(|&size| self.has_room(size)) {
                (best, most_cells) = (Some(size), size.cells() - 1);
            }
        }
        best
    }

    /// The error for a file that allows no board. It drops the points and then the counts, and
    /// names the first key whose removal allows a board, or else `fixed`.
    fn blame(&self, table: &Table<'_>) -> Located {
        let without_points = Self { points: Vec::new(), ..self.clone() };
        let without_counts = Self { counts: Vec::new(), ..without_points.clone() };
        let (key, what) = if without_points.least_size().is_some() {
            ("points", "these points, on the cells that they may lie on")
        } else if without_counts.least_size().is_some() {
            ("count", "these counts, beside any border and fixed cells")
        } else {
            ("fixed", "these cells, since one lies on another or on the border")
        };
        Located { offset: table.get(key).map_or(0, |at| at.span.start), cause: Cause::NoRoom(what) }
    }
}
