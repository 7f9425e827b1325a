//! What can be wrong with a board file, and where.

use std::fmt;

use crate::model::{Size, SizeError};

/// A place in a file, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The character in that line.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Why a file is no board. Each message starts with the place, where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each variant and field is")]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("{place}: expected the width and the height, such as \"5 3\"")]
    NoHeader { place: Place },
    #[error("{place}: {cause}")]
    BadSize { place: Place, cause: SizeError },
    #[error(
        "{place}: the header looks swapped: the width comes first, and this board is {} wide and \
         {} high", .actual.width, .actual.height
    )]
    SwappedHeader { place: Place, actual: Size },
    #[error("{place}: the row has {found} cells, not {wanted}")]
    RowLength { place: Place, found: usize, wanted: usize },
    #[error("{place}: {wanted} rows promised, {found} found")]
    RowCount { place: Place, found: usize, wanted: usize },
    #[error("{place}: the file holds more than one board; give each its own file")]
    SecondBoard { place: Place },
    #[error("{place}: {found:?} is not a cell; the {puzzle} cells are {cells}")]
    NotACell { place: Place, found: char, puzzle: &'static str, cells: String },
    #[error("{}", describe_markers(*symbol, *wanted, found))]
    MarkerCount { symbol: char, wanted: usize, found: Vec<Place> },
    #[error("{place}: found {} where the judge sends {}", name(*found), name(*wanted))]
    NotExact { place: Place, found: Option<char>, wanted: Option<char> },
}

fn describe_markers(symbol: char, wanted: usize, found: &[Place]) -> String {
    let rule = format!("a board has exactly {wanted}");
    let Some((last, earlier)) = found.split_last() else {
        return format!("there is no {symbol}; {rule}");
    };
    if found.len() < wanted {
        return format!("{last}: there is no {symbol} after this one; {rule}");
    }
    let nth = match found.len() {
        2 => "a second",
        3 => "a third",
        _ => "another",
    };
    let earlier: Vec<String> = earlier.iter().map(Place::to_string).collect();
    format!("{last}: {nth} {symbol}, after {}; {rule}", earlier.join(" and "))
}

fn name(found: Option<char>) -> String {
    match found {
        None => "the end of the file".into(),
        Some('\n') => "a line feed".into(),
        Some('\r') => "a carriage return".into(),
        Some(' ') => "a space".into(),
        Some('\u{feff}') => "a byte-order mark".into(),
        Some(other) => format!("{other:?}"),
    }
}
