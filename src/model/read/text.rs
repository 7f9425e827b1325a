//! From the bytes of a file to its lines.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{Place, ReadError};
use crate::model::Size;

/// More bytes than any board within the limits takes, with a separator after each cell or as UTF-16.
pub(crate) const MAX_TEXT_BYTES: usize = 4 * Size::MAX_CELLS;
/// Room for CR LF and a blank line after each row, and for text around the board.
const MAX_LINE_ENDS: usize = 5 * Size::MAX_SIDE;
const MAX_LINE_BYTES: usize = 20 * Size::MAX_SIDE;
const DETECTED_BYTES: usize = 1 << 20;

/// Refuses text that no board within the limits can be, or start with.
pub(crate) fn check_extent(text: &[u8]) -> Result<(), ReadError> {
    let mut lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).enumerate();
    let is_endless = text.len() > MAX_TEXT_BYTES
        || lines.any(|(index, line)| index > MAX_LINE_ENDS || line.len() > MAX_LINE_BYTES);
    if is_endless { Err(ReadError::TooLong) } else { Ok(()) }
}

/// The text of a file, and its encoding. A byte-order mark overrules the detector, and is removed.
///
/// `country` is the top-level domain of the country whose encoding should win a close call.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    country: Option<&str>,
) -> (Cow<'a, str>, &'static Encoding) {
    let encoding = match bytes {
        // The detector does not know UTF-16, which users may have saved without a mark.
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // It is slow on what is not ASCII, and a large board gives it nothing more to go by.
            let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
            detector.feed(&bytes[..end], end == bytes.len());
            detector.guess(country.map(str::as_bytes), Utf8Detection::Allow)
        }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    (text, encoding)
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
#[cfg(feature = "cli")]
pub(crate) fn excerpt(bytes: &[u8], place: Place) -> Option<(String, usize)> {
    const REACH: usize = 35;
    let text = decode(bytes, None).0;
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
        assert_eq!(decode("\u{feff}// 거울".as_bytes(), None).0, "// 거울");
        assert_eq!(decode(b"// \xb0\xc5\xbf\xef", None).0, "// 거울");
        assert_eq!(
            [&b"\xff\xfea\0b\0"[..], b"a\0b\0", b"\0a\0b"].map(|bytes| decode(bytes, None).0),
            ["ab"; 3]
        );
        assert_eq!(decode(b"int \xb4\xe4;", Some("kr")).0, "int 답;");
        assert_eq!(decode(b"T\xa01\xa0E", None).0, "T\u{a0}1\u{a0}E");
        assert_eq!(decode(b"caf\xe9 x", None).0, "café x");
    }
}
