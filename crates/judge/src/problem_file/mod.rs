//! Problem files: reading one, and drafting one from samples.

mod cells;
mod draft;
mod fields;
mod guess;
mod keys;
mod value;

use std::path::{Path, PathBuf};

pub use draft::Draft;
pub use guess::GuessError;
use slidebench_model::problem::{CellError, ExpressionError, LayoutError, Problem, Sizes};
use slidebench_model::{Place, decode};
use toml::de::DeTable;
use value::Table;

/// A mistake in a problem file, and its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    pub place: Place,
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
    #[error(
        "this is ambiguous: write [\"{first}..{last}\"] for every cell from {first} to {last}, or list \
         single cells in quotes, as in [{single}]"
    )]
    Ambiguous { first: String, last: String, single: String },
    #[error("`{key}` has {found} entries, and the limit is {limit}", limit = value::MOST_ENTRIES)]
    TooMany { key: String, found: usize },
    #[error("only the bounds under `numbers` and `count` may be expressions")]
    NoExpression,
    #[error("give either `checker` or `tolerance`; a checker has its own rule for real numbers")]
    CheckerAndTolerance,
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    #[error(transparent)]
    Cell(#[from] CellError),
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

/// The text of a problem file or of a sample, with line feeds for any kind of line end.
pub fn text_of(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads a problem file. Its `path` gives the default name, and the folder of its programs.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Problem, FileError> {
    let text = text_of(bytes);
    from_toml(&text, path).map_err(|Located { offset, cause }| {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        FileError { place: Place { line: 1 + before.matches('\n').count(), column }, cause }
    })
}

fn from_toml(text: &str, path: &Path) -> Result<Problem, Located> {
    let document = DeTable::parse(text).map_err(|error| Located {
        offset: error.span().map_or(0, |span| span.start),
        cause: Cause::Syntax(error.message().to_owned()),
    })?;
    let table = Table::new(document.get_ref(), 0).only(&keys::ALL)?;
    let mut problem = Problem { file: Some(path.to_owned()), ..keys::problem(&table, text)? };
    if problem.name.is_empty() {
        problem.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned().leak();
    }
    let beside = |program: &mut PathBuf| *program = path.with_file_name("").join(&*program);
    let Problem { validator, reference, checker, .. } = &mut problem;
    [validator, reference, checker].into_iter().flatten().for_each(beside);
    if problem.complete() { Ok(problem) } else { Err(blame(problem, &table)) }
}

/// The error for a file that allows no board. It drops the points, the counts and the numbers in turn,
/// and names the first key whose removal allows a board, or else `fixed`.
fn blame(problem: Problem, table: &Table<'_>) -> Located {
    let mut without_points = Problem { points: Vec::new(), ..problem };
    let mut without_counts = Problem { counts: Vec::new(), ..without_points.clone() };
    let mut without_numbers = Problem { numbers: Vec::new(), ..without_counts.clone() };
    let (key, what) = if without_points.complete() {
        ("points", "these points, on the cells that they may lie on")
    } else if without_counts.complete() {
        ("count", "these counts, beside any border and fixed cells")
    } else if without_numbers.complete() {
        ("numbers", "these numbers, since a range is always empty")
    } else {
        ("fixed", "these cells, since one lies on another or on the border")
    };
    Located {
        offset: table.get(key).map_or(0, |value| value.span.start),
        cause: Cause::NoRoom(what),
    }
}
