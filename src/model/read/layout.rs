//! Which lines of a file are the board.
//!
//! Text above and below is skipped only where it cannot be a row or another board. Whatever may be
//! a row with a slip in it is taken for one, and so is refused and not dropped.

use std::ops::Range;

use super::row::{Alphabet, Row};
use super::{Place, ReadError};
use crate::model::Size;

pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) has_header: bool,
    /// The indices of the rows. The header, if there is one, is right before them.
    pub(super) rows: Range<usize>,
}

impl Layout {
    /// `lines` are those that are not blank, and there is at least one.
    pub(super) fn of(lines: &[Row<'_>], alphabet: &Alphabet<'_>) -> Result<Self, ReadError> {
        let holds_marker = |line: &Row| line.is_all_cells() && line.markers > 0;
        let markers_in =
            |line: &Row| if holds_marker(line) && !line.is_word() { line.markers } else { 0 };
        // Two numbers among or after the rows of a whole board are no header of it.
        let mut unseen = alphabet.spec.markers().count();
        let mut before_the_board = lines.iter().take_while(|line| {
            unseen = unseen.saturating_sub(markers_in(line));
            unseen > 0
        });
        let layout = match before_the_board.position(|line| line.as_header().is_some()) {
            Some(header) if !is_among_rows(lines, header) => {
                Self::under_header(lines, header, alphabet)?
            }
            _ => {
                let anchor = lines.iter().position(holds_marker);
                let anchor = anchor.or_else(|| {
                    lines.iter().position(|line| !line.is_digits && line.resembles_row(line.len))
                });
                Self::around(
                    lines,
                    anchor.ok_or(ReadError::NoHeader { place: lines[0].line.start() })?,
                    alphabet,
                )?
            }
        };
        layout.check_rest(lines)?;
        Ok(layout)
    }

    fn under_header(
        lines: &[Row<'_>],
        header: usize,
        alphabet: &Alphabet<'_>,
    ) -> Result<Self, ReadError> {
        let place = lines[header].line.start();
        let size = lines[header]
            .as_header()
            .expect("it is a header")
            .map_err(|cause| ReadError::BadSize { place, cause })?;
        let below = &lines[header + 1..];
        let count_of = |width: usize| {
            below.iter().take_while(|line| line.is_all_cells() && line.len == width).count()
        };
        if size.width != size.height && count_of(size.height) == size.width {
            return Err(ReadError::SwappedHeader {
                place,
                actual: Size::new(size.height, size.width),
            });
        }
        for y in 0..size.height {
            // Plain text ends the rows, unless more of them follow it.
            let is_row = |y: usize| {
                below.get(y).is_some_and(|line| {
                    line.resembles_row(size.width) && !line.is_digits
                        || line.len == size.width && !line.is_fence()
                })
            };
            if !is_row(y)
                && !is_row(y + 1)
                && below.get(y).is_none_or(|line| y > 0 && !line.is_all_cells())
            {
                let place = Place { line: lines[header + y].line.number + 1, column: 1 };
                return Err(ReadError::RowCount { place, found: y, wanted: size.height });
            }
            alphabet.check(&below[y], size.width, true)?;
        }
        Ok(Self { size, has_header: true, rows: header + 1..header + 1 + size.height })
    }

    /// The rows around one that surely is one.
    fn around(
        lines: &[Row<'_>],
        anchor: usize,
        alphabet: &Alphabet<'_>,
    ) -> Result<Self, ReadError> {
        let width = lines[anchor].len;
        let first = anchor
            - lines[..anchor].iter().rev().take_while(|line| line.resembles_row(width)).count();
        let mut end = anchor
            + 1
            + lines[anchor + 1..].iter().take_while(|line| line.resembles_row(width)).count();
        // A blank line sets a number apart from rows that have none between them.
        let is_solid =
            |from: usize, to: usize| lines[to].line.number - lines[from].line.number == to - from;
        let last = end - 1;
        let is_apart = |number: usize, from: usize, to: usize| {
            lines[number].is_digits && is_solid(from, to) && !is_solid(first, last)
        };
        if last > anchor && is_apart(last, first, last - 1) {
            if lines[last].len != width {
                end = last;
            } else if last > first + 1 {
                return Err(ReadError::StrayRow { place: lines[last].line.start() });
            }
        } else if first < anchor && last > first + 1 && is_apart(first, first + 1, last) {
            return Err(ReadError::StrayRow { place: lines[first].line.start() });
        }
        let is_broken_header =
            |line: &&Row| line.resembles_header() && !(line.is_all_cells() && line.len == width);
        if let Some(line) = lines[first.saturating_sub(1)..=first].iter().find(is_broken_header) {
            return Err(ReadError::NoHeader { place: line.line.start() });
        }
        lines[first..end].iter().try_for_each(|row| alphabet.check(row, width, false))?;
        let size = Size::new(width, end - first).checked();
        let size =
            size.map_err(|cause| ReadError::BadSize { place: lines[first].line.start(), cause })?;
        // With no header to count the rows, none may be lost in the text around them.
        let (above, below) = (&lines[..first], &lines[end..]);
        if let Some(line) =
            above.iter().chain(below).find(|line| alphabet.hides_row(line, &lines[anchor]))
        {
            return Err(ReadError::StrayRow { place: line.line.start() });
        }
        match above
            .last()
            .filter(|line| line.trailing_size().is_some_and(|promised| promised != size))
        {
            Some(line) => Err(ReadError::NoHeader { place: line.line.start() }),
            None => Ok(Self { size, has_header: false, rows: first..end }),
        }
    }

    /// The index of the board's first line.
    pub(super) fn top(&self) -> usize {
        self.rows.start - usize::from(self.has_header)
    }

    /// Checks that no line outside the board may be part of it, or of another.
    fn check_rest(&self, lines: &[Row<'_>]) -> Result<(), ReadError> {
        let Size { width, height } = self.size;
        for index in (0..self.top()).chain(self.rows.end..lines.len()) {
            let (line, place) = (&lines[index], lines[index].line.start());
            let is_next = index == self.rows.end;
            let opens_board = line.as_header().and_then(Result::ok).is_some_and(|size| {
                lines.get(index + 1).is_some_and(|next| next.len == size.width)
            });
            let is_full_row = line.len == width && line.is_all_cells();
            if opens_board && index >= self.rows.end {
                return Err(ReadError::SecondBoard { place });
            } else if is_next && is_full_row && line.is_digits && index + 1 == lines.len() {
                return Err(ReadError::RowOrAnswer { place, wanted: height });
            } else if is_next
                && line.resembles_row(width)
                && (is_full_row || (!line.is_digits && 4 * line.cells >= 3 * line.len))
            {
                let extra = lines[index + 1..]
                    .iter()
                    .take_while(|line| line.len == width && line.is_all_cells())
                    .count();
                return Err(ReadError::RowCount {
                    place,
                    found: height + 1 + extra,
                    wanted: height,
                });
            }
            // Right under a label, a number is what the label says. Above a header, it is a title.
            let is_labelled =
                if index < self.top() { self.has_header } else { !lines[index - 1].is_all_cells() };
            let may_be_answer = line.is_digits
                && is_labelled
                && lines
                    .get(index + 1)
                    .is_none_or(|next| !next.is_all_cells() || index < self.top());
            let is_title = index < self.top() && self.has_header && line.is_word();
            if is_full_row && !may_be_answer && !is_title {
                return Err(ReadError::StrayRow { place });
            }
            if line.is_all_cells()
                && line.markers > 0
                && !line.line.text.contains(char::is_lowercase)
            {
                return Err(ReadError::SecondBoard { place });
            }
        }
        Ok(())
    }
}

/// Whether two numbers are a row of two cells, like the line above them.
fn is_among_rows(lines: &[Row<'_>], index: usize) -> bool {
    let is_pair = |line: &Row| line.len == 2 && line.is_all_cells();
    index > 0 && is_pair(&lines[index]) && is_pair(&lines[index - 1]) && !lines[index - 1].is_digits
}
