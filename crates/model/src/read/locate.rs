//! Which lines of a file are the board, where the layout is just a size and a grid.
//!
//! Each line has been classified once, as a [`Row`]. Three steps then decide:
//! 1. A header says where the rows are. Without one, they are the lines around a marker.
//! 2. Every one of those lines must be a flawless row.
//! 3. No other line may look like a row or like another board, since it would be lost.

use std::ops::Range;

use super::row::LineKind::{Fence, Number, Word};
use super::row::{Row, Symbols};
use super::{Place, ReadError};
use crate::{Size, SizeError};

/// Where the board is among the lines.
pub(super) struct Location {
    pub(super) size: Size,
    pub(super) has_header: bool,
    /// The indices of the rows. The header, if there is one, is right before them.
    pub(super) rows: Range<usize>,
}

impl Location {
    /// The index of the board's first line.
    pub(super) fn top(&self) -> usize {
        self.rows.start - usize::from(self.has_header)
    }
}

/// `lines` are those that are not blank, and there is at least one.
pub(super) fn locate(
    lines: &[Row<'_>],
    blank: &[Row<'_>],
    symbols: &Symbols,
) -> Result<Location, ReadError> {
    let location = match header(lines, symbols.marker_count) {
        Some((index, size)) => under_header(lines, index, size, symbols)?,
        None => around_marker(lines, symbols)?,
    };
    (0..location.top()).try_for_each(|index| check_above(&lines[index], &location))?;
    (location.rows.end..lines.len()).try_for_each(|index| check_below(lines, index, &location))?;
    if !location.has_header {
        check_touching(lines, blank, &location, symbols)?;
    }
    Ok(location)
}

/// With no header to count the rows, a line that touches them may be one that an editor has
/// changed: `...` into `…`, or cells into empty fields.
fn check_touching(
    lines: &[Row<'_>],
    blank: &[Row<'_>],
    board: &Location,
    symbols: &Symbols,
) -> Result<(), ReadError> {
    let (rows, width) = (&lines[board.rows.clone()], board.size.width);
    // Some files have a blank line after every line.
    let spacing = rows.get(1).map_or(2, |second| second.line.number - rows[0].line.number);
    let near =
        rows[0].line.number.saturating_sub(spacing)..=rows[rows.len() - 1].line.number + spacing;
    if let Some(row) =
        blank.iter().find(|row| near.contains(&row.line.number) && row.is_empty_fields(&rows[0]))
    {
        return Err(ReadError::EmptyRow { place: row.line.start() });
    }
    let neighbours = lines[..board.rows.start].last().into_iter().chain(lines.get(board.rows.end));
    match neighbours
        .filter(|row| near.contains(&row.line.number))
        .find(|row| symbols.may_be_changed_row(row, width))
    {
        Some(row) => symbols.check(row, width, false),
        None => Ok(()),
    }
}

/// The first line of two numbers, unless a whole board comes before it, or it is a row of two cells.
fn header(
    lines: &[Row<'_>],
    mut unseen_markers: usize,
) -> Option<(usize, Result<Size, SizeError>)> {
    for (index, line) in lines.iter().enumerate() {
        if line.has_marker() && line.kind != Word {
            unseen_markers = unseen_markers.checked_sub(line.markers).filter(|&left| left > 0)?;
        }
        if let Some(size) = line.header.clone() {
            let follows_row =
                lines[..index].last().is_some_and(|above| above.is_row(2) && above.kind != Number);
            return (!(line.is_row(2) && follows_row)).then_some((index, size));
        }
    }
    None
}

fn under_header(
    lines: &[Row<'_>],
    header: usize,
    size: Result<Size, SizeError>,
    symbols: &Symbols,
) -> Result<Location, ReadError> {
    let (place, below) = (lines[header].line.start(), &lines[header + 1..]);
    let size @ Size { width, height } =
        size.map_err(|cause| ReadError::BadSize { place, cause })?;
    if width != height && below.iter().take_while(|line| line.is_row(height)).count() == width {
        return Err(ReadError::SwappedHeader { place, actual: Size::new(height, width) });
    }
    let is_meant_as_row = |line: &Row| {
        (line.resembles_row(width) && line.kind != Number)
            || (line.len == width && line.kind != Fence)
    };
    for y in 0..height {
        // Plain text ends the rows, unless more of them follow it.
        let is_text = below.get(y).is_none_or(|line| y > 0 && !line.is_all_cells());
        if is_text && !below[y..].iter().take(2).any(is_meant_as_row) {
            let place = Place { line: lines[header + y].line.number + 1, column: 1 };
            return Err(ReadError::RowCount { place, found: y, wanted: height });
        }
        symbols.check(&below[y], width, true)?;
    }
    Ok(Location { size, has_header: true, rows: header + 1..header + 1 + height })
}

/// With no header to count the rows, anything near them that may be a row or a header is refused.
fn around_marker(lines: &[Row<'_>], symbols: &Symbols) -> Result<Location, ReadError> {
    let no_header = |line: &Row| ReadError::NoHeader { place: line.line.start() };
    let any_row =
        || lines.iter().position(|line| line.kind != Number && line.resembles_row(line.len));
    let anchor =
        lines.iter().position(Row::has_marker).or_else(any_row).ok_or(no_header(&lines[0]))?;
    let width = lines[anchor].len;
    let is_near = |line: &&Row| line.resembles_row(width);
    let first = anchor - lines[..anchor].iter().rev().take_while(is_near).count();
    let end = anchor + 1 + lines[anchor + 1..].iter().take_while(is_near).count();
    let rows = first..first + without_answer(&lines[first..end], width)?.len();

    let is_broken_header = |line: &&Row| line.resembles_header() && !line.is_row(width);
    if let Some(line) = lines[first.saturating_sub(1)..=first].iter().find(is_broken_header) {
        return Err(no_header(line));
    }
    lines[rows.clone()].iter().try_for_each(|row| symbols.check(row, width, false))?;
    let size = Size::new(width, rows.len()).checked();
    let size =
        size.map_err(|cause| ReadError::BadSize { place: lines[first].line.start(), cause })?;
    let (above, below) = (&lines[..first], &lines[rows.end..]);
    if let Some(line) =
        above.iter().chain(below).find(|line| symbols.hides_row(line, &lines[anchor]))
    {
        return Err(stray(line));
    }
    match above.last().filter(|line| line.trailing_size().is_some_and(|promised| promised != size))
    {
        Some(line) => Err(no_header(line)),
        None => Ok(Location { size, has_header: false, rows }),
    }
}

/// A number that a blank line sets apart from rows with none between them is no row. Below them and
/// of another length it is the answer, and is dropped. Otherwise it could be either.
fn without_answer<'r, 't>(rows: &'r [Row<'t>], width: usize) -> Result<&'r [Row<'t>], ReadError> {
    let has_no_blank =
        |rows: &[Row]| rows.windows(2).all(|two| two[0].line.number + 1 == two[1].line.number);
    let is_apart = |number: &Row, rest: &[Row]| {
        number.kind == Number && number.markers == 0 && has_no_blank(rest) && !has_no_blank(rows)
    };
    match (rows, rows) {
        ([rest @ .., last], _) if is_apart(last, rest) && last.len != width => Ok(rest),
        ([rest @ .., last], _) if is_apart(last, rest) && rest.len() > 1 => Err(stray(last)),
        (_, [first, rest @ ..]) if is_apart(first, rest) && rest.len() > 1 => Err(stray(first)),
        _ => Ok(rows),
    }
}

fn check_above(line: &Row<'_>, board: &Location) -> Result<(), ReadError> {
    let is_title = board.has_header && matches!(line.kind, Number | Word);
    check_outside(line, board, is_title)
}

fn check_below(lines: &[Row<'_>], index: usize, board: &Location) -> Result<(), ReadError> {
    let (line, next, Size { width, height }) = (&lines[index], lines.get(index + 1), board.size);
    let place = line.line.start();
    if let (Some(Ok(size)), Some(next)) = (&line.header, next)
        && next.len == size.width
    {
        return Err(ReadError::SecondBoard { place });
    }
    if index == board.rows.end {
        if line.is_row(width) && line.kind == Number && next.is_none() {
            return Err(ReadError::RowOrAnswer { place, wanted: height });
        }
        let is_mostly_cells = line.kind != Number && 4 * line.cells >= 3 * line.len;
        if line.resembles_row(width) && (line.is_row(width) || is_mostly_cells) {
            let more = lines[index + 1..].iter().take_while(|line| line.is_row(width)).count();
            return Err(ReadError::RowCount { place, found: height + 1 + more, wanted: height });
        }
    }
    // Right under a label, and with no row after it, a number is what the label says.
    let is_labelled = line.kind == Number && !lines[index - 1].is_all_cells();
    check_outside(line, board, is_labelled && !next.is_some_and(Row::is_all_cells))
}

/// `is_explained` if the line has a reason to be there even when it has the form of a row.
fn check_outside(line: &Row<'_>, board: &Location, is_explained: bool) -> Result<(), ReadError> {
    if line.is_row(board.size.width) && !is_explained {
        Err(stray(line))
    } else if line.has_marker() && !line.line.text.contains(char::is_lowercase) {
        Err(ReadError::SecondBoard { place: line.line.start() })
    } else {
        Ok(())
    }
}

fn stray(line: &Row<'_>) -> ReadError {
    ReadError::StrayRow { place: line.line.start() }
}
