//! The careful reader, for files that are not in the exact format or not boards at all.

use super::{Place, ReadError};
use crate::model::{BoardError, Grid, Pos, Puzzle, Size, SizeError, Spec};

/// A line that is not blank, without the spaces around it.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: Place,
    text: &'a [u8],
}

impl Line<'_> {
    fn place(&self, offset: usize) -> Place {
        Place { column: self.start.column + offset, ..self.start }
    }

    fn as_size(&self) -> Result<Size, SizeError> {
        let text = str::from_utf8(self.text).map_err(|_| SizeError::Malformed)?;
        let mut words = text.split_ascii_whitespace();
        match (words.next(), words.next(), words.next()) {
            (Some(width), Some(height), None) => Size::from_digits(width, height),
            _ => Err(SizeError::Malformed),
        }
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    text.split(|&byte| byte == b'\n').enumerate().filter_map(|(index, raw)| {
        let column = 1 + raw.len() - raw.trim_ascii_start().len();
        let line = Line { start: Place { line: index + 1, column }, text: raw.trim_ascii() };
        (!line.text.is_empty()).then_some(line)
    })
}

pub(super) fn read<P: Puzzle>(text: &[u8]) -> Result<P, ReadError> {
    let mut rows = lines(text);
    let header = rows.next().ok_or(ReadError::Empty)?;
    let size = header.as_size().map_err(|cause| match cause {
        SizeError::Malformed => ReadError::NoHeader { place: header.start },
        cause => ReadError::BadSize { place: header.start, cause },
    })?;
    check_shape(header, size, rows.clone(), &P::SPEC)?;

    let rows: Vec<Line> = rows.collect();
    let place = |pos: Pos| rows[pos.y].place(pos.x);
    let grid = Grid::from_fn(size, |pos| rows[pos.y].text[pos.x]);
    P::from_grid(grid).map_err(|error| match error {
        BoardError::NotACell { pos, .. } => not_a_cell(rows[pos.y], pos.x, &P::SPEC),
        BoardError::MarkerCount { symbol, wanted, found } => ReadError::MarkerCount {
            symbol: symbol.into(),
            wanted,
            found: found.into_iter().map(place).collect(),
        },
    })
}

/// Checks that the rows are as many and as long as the header promises.
fn check_shape<'a>(
    header: Line<'a>,
    size: Size,
    rows: impl Iterator<Item = Line<'a>> + Clone,
    spec: &Spec,
) -> Result<(), ReadError> {
    let found = rows.clone().count();
    let is_swapped = found == size.width && rows.clone().all(|row| row.text.len() == size.height);
    if is_swapped && size.width != size.height {
        let actual = Size::new(size.height, size.width);
        return Err(ReadError::SwappedHeader { place: header.start, actual });
    }
    let row_count = |place: Place| ReadError::RowCount { place, found, wanted: size.height };
    let mut last = header;
    for (y, row) in rows.enumerate() {
        if y == size.height {
            let is_header = row.as_size().is_ok();
            let place = row.start;
            return Err(if is_header {
                ReadError::SecondBoard { place }
            } else {
                row_count(place)
            });
        }
        let (found, wanted) = (row.text.len(), size.width);
        if found != wanted {
            // A stray character is the likelier cause, and may be several bytes long.
            return Err(match row.text.iter().position(|&byte| spec.tile(byte).is_none()) {
                Some(offset) => not_a_cell(row, offset, spec),
                None => ReadError::RowLength { place: row.place(found.min(wanted)), found, wanted },
            });
        }
        last = row;
    }
    if found < size.height {
        return Err(row_count(Place { line: last.start.line + 1, column: 1 }));
    }
    Ok(())
}

fn not_a_cell(row: Line<'_>, offset: usize, spec: &Spec) -> ReadError {
    let cells: Vec<String> = spec.tiles.iter().map(|tile| char::from(tile.symbol).into()).collect();
    ReadError::NotACell {
        place: row.place(offset),
        found: first_char(&row.text[offset..]).unwrap_or(char::REPLACEMENT_CHARACTER),
        puzzle: spec.name,
        cells: cells.join(" "),
    }
}

/// The character that the bytes start with, or a replacement if they are not UTF-8.
pub(super) fn first_char(bytes: &[u8]) -> Option<char> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(4)]).chars().next()
}
