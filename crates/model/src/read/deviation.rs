//! What the lenient reader did to a file, so that the user can be told.

use std::fmt;

use crate::{Pos, Size};

/// One way in which a file departs from the judge's exact format. It is displayed as a clause,
/// such as "skipped blank lines".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Deviation {
    /// It is in the encoding of this name, which is not UTF-8.
    Encoding(&'static str),
    /// It starts with a byte-order mark.
    ByteOrderMark,
    /// Its lines end in something other than a line feed.
    LineEnds,
    /// It has blank lines.
    BlankLines,
    /// It has spaces or invisible characters where the judge sends none.
    Spaces,
    /// Its cells have spaces, tabs, commas, semicolons, bars, quotes or brackets between them.
    Separators,
    /// It has letters in the other case.
    LetterCase,
    /// There is text or a code fence above the board, which starts on this line.
    TextAbove(usize),
    /// There is text or a code fence below the board, which ends on this line.
    TextBelow(usize),
    /// It has no header, and rows of this size.
    NoHeader(Size),
    /// It is a Moving AI map, and the ends were put here.
    Map([Pos; 2]),
}

impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Encoding(name) => write!(f, "read it as {name}"),
            Self::ByteOrderMark => f.write_str("skipped a byte-order mark"),
            Self::LineEnds => f.write_str("took line ends other than LF"),
            Self::BlankLines => f.write_str("skipped blank lines"),
            Self::Spaces => f.write_str("skipped stray or invisible spaces"),
            Self::Separators => f.write_str("skipped the separators between cells"),
            Self::LetterCase => f.write_str("took letters in either case"),
            Self::TextAbove(line) => write!(f, "skipped the text above line {line}"),
            Self::TextBelow(line) => write!(f, "skipped the text below line {line}"),
            Self::NoHeader(size) => write!(f, "found no header, and took the rows as {size}"),
            Self::Map([from, to]) => {
                write!(f, "read a map, with --ends {},{}:{},{}", from.x, from.y, to.x, to.y)
            }
        }
    }
}
