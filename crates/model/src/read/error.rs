//! What can be wrong with a board file, and where.

use std::fmt;

use crate::problem::Violation;
use crate::{BoardError, Pos, Size, SizeError};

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
    #[error("{place}: the row has {found} cell{}, not {wanted}", if *found == 1 { "" } else { "s" })]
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
    #[error(
        "the text is past the limit: it has more lines or bytes than a board of {} cells a side and {} in all",
        Size::MAX_SIDE,
        Size::MAX_CELLS
    )]
    TooLong,
    #[error("{place}: a cell is missing between two separators")]
    EmptyField { place: Place },
    #[error(
        "{place}: this line touches the board and has only empty fields; fill in its cells, remove it, \
         or give the board a header"
    )]
    EmptyRow { place: Place },
    #[error(
        "{place}: the cells of this row are set apart, but these two are not; a cell is one character"
    )]
    JoinedCells { place: Place },
    #[error("{place}: {wanted} rows promised, {} found; if this line is the answer, remove it or put a label above it", wanted + 1)]
    RowOrAnswer { place: Place, wanted: usize },
    #[error(
        "{place}: this looks like a row, but is apart from the board or has other text in it; mend it or remove it"
    )]
    StrayRow { place: Place },
    #[error("{cause}")]
    Invalid { cause: BoardError },
    #[error("{place}: the text is not UTF-8; save the file as UTF-8")]
    NotUtf8 { place: Place },
    #[error("{place}: expected {wanted}")]
    Expected { place: Place, wanted: String },
    #[error("the input ends where {wanted} should be")]
    Incomplete { wanted: String },
    #[error("{place}: {word:?} is not a cell")]
    UnknownWord { place: Place, word: String },
    #[error(transparent)]
    Rule(#[from] Violation),
    #[error("a map cannot be read as {puzzle}")]
    NotForMaps { puzzle: &'static str },
    #[error(
        "{place}: the header of this map is not whole: expected the lines \"height H\", \"width W\" and \"map\""
    )]
    NoMapHeader { place: Place },
    #[error("the map has no two open cells that are joined")]
    NoRoomForEnds,
    #[error("the ends are X,Y:X,Y, such as 0,0:12,5")]
    MalformedEnds,
    #[error("the ends need two open cells of the {size} map, and {},{} is not one; they are X,Y from 0", pos.x, pos.y)]
    BadEnd { pos: Pos, size: Size },
    #[error("the two ends are equal: both are {},{}, and a board needs two open cells", pos.x, pos.y)]
    EqualEnds { pos: Pos },
}

impl ReadError {
    /// Where in the file the fault is, if it is in one place.
    pub fn place(&self) -> Option<Place> {
        match self {
            Self::NoHeader { place }
            | Self::BadSize { place, .. }
            | Self::SwappedHeader { place, .. }
            | Self::RowLength { place, .. }
            | Self::RowCount { place, .. }
            | Self::SecondBoard { place }
            | Self::NotACell { place, .. }
            | Self::NotExact { place, .. }
            | Self::EmptyField { place }
            | Self::EmptyRow { place }
            | Self::JoinedCells { place }
            | Self::RowOrAnswer { place, .. }
            | Self::StrayRow { place }
            | Self::NotUtf8 { place }
            | Self::Expected { place, .. }
            | Self::UnknownWord { place, .. }
            | Self::NoMapHeader { place } => Some(*place),
            Self::MarkerCount { found, .. } => found.last().copied(),
            Self::Empty
            | Self::TooLong
            | Self::Invalid { .. }
            | Self::Incomplete { .. }
            | Self::Rule(_)
            | Self::NotForMaps { .. }
            | Self::NoRoomForEnds
            | Self::MalformedEnds
            | Self::BadEnd { .. }
            | Self::EqualEnds { .. } => None,
        }
    }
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
