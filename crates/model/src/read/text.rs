//! From the bytes of a file to its lines.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::{Place, ReadError};
use crate::Size;

/// More bytes than any board within the limits takes, with a separator after each cell or as UTF-16.
pub const MAX_TEXT_BYTES: usize = 4 * Size::MAX_CELLS;
/// Room for CR LF and a blank line after each row, and for text around the board.
const MAX_LINE_ENDS: usize = 5 * Size::MAX_SIDE;
const MAX_LINE_BYTES: usize = 20 * Size::MAX_SIDE;

/// Refuses text that no board within the limits can be, or start with.
pub fn check_extent(text: &[u8]) -> Result<(), ReadError> {
    let mut lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).enumerate();
    let is_endless = text.len() > MAX_TEXT_BYTES
        || lines.any(|(index, line)| index > MAX_LINE_ENDS || line.len() > MAX_LINE_BYTES);
    if is_endless { Err(ReadError::TooLong) } else { Ok(()) }
}

/// The text of a file: UTF-8, or UTF-16 if it has a byte-order mark. Other bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// An error on a line that could not be decoded gets that as its cause.
pub(super) fn with_encoding_as_cause(error: ReadError, text: &str) -> ReadError {
    let line = error.place().and_then(|place| lines(text).nth(place.line - 1));
    let is_undecoded = |c: char| matches!(c, '\0' | char::REPLACEMENT_CHARACTER);
    let place =
        line.and_then(|line| Some(line.place(1 + line.text.chars().position(is_undecoded)?)));
    place.map_or(error, |place| ReadError::NotUtf8 { place })
}

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether a character leaves no mark: a space of any kind, or one of those that web pages and
/// editors slip in.
pub(super) fn is_unseen(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{feff}')
}

/// One line of a file, without its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
}

impl Line<'_> {
    pub(super) fn place(&self, column: usize) -> Place {
        Place { line: self.number, column }
    }

    /// The place of the first character that shows.
    pub(super) fn start(&self) -> Place {
        self.place(1 + self.text.chars().take_while(|&c| is_unseen(c)).count())
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut rest = text;
    (1..).map_while(move |number| {
        let end = rest.find(is_line_end).unwrap_or(rest.len());
        let (text, after) = rest.split_at(end);
        let line = (!rest.is_empty()).then_some(Line { number, text });
        // Two carriage returns come of converting a Windows file to Windows once more.
        let windows = after.strip_prefix("\r\n").or_else(|| after.strip_prefix("\r\r\n"));
        rest = windows.or_else(|| after.strip_prefix(is_line_end)).unwrap_or(after);
        line
    })
}

/// The part of a line around a place, and how many of its characters come before the place.
pub fn excerpt(bytes: &[u8], place: Place) -> Option<(String, usize)> {
    const REACH: usize = 35;
    let text = decode(bytes);
    let line = lines(&text).nth(place.line.checked_sub(1)?)?;
    let before = place.column.saturating_sub(1);
    let skipped = before.saturating_sub(REACH);
    let plain = |c: char| if is_unseen(c) { ' ' } else { c };
    Some((line.text.chars().skip(skipped).take(2 * REACH).map(plain).collect(), before - skipped))
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn decodes_what_editors_save() {
        assert_eq!(decode("\u{feff}// 거울".as_bytes()), "// 거울");
        assert_eq!([&b"\xff\xfea\0b\0"[..], b"\xfe\xff\0a\0b"].map(decode), ["ab"; 2]);
        assert_eq!(decode(b"caf\xe9 x"), "caf\u{fffd} x");
    }
}
