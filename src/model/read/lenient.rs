//! The careful reader, for files that are not in the exact format or not boards at all.

use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};

use super::locate::locate;
use super::row::{Alphabet, Row};
use super::text::{self, is_line_end};
use super::{Deviation, Ends, ReadError, Reading, map};
use crate::model::{BoardError, Grid, Pos, Spec};

pub(super) fn read<B>(
    spec: &Spec,
    bytes: &[u8],
    ends: Ends,
    validate: impl Fn(Grid) -> Result<B, BoardError>,
) -> Result<Reading<B>, ReadError> {
    text::check_extent(bytes)?;
    let (text, encoding) = text::decode(bytes, None);
    let alphabet = Alphabet::of(spec);
    if map::is_map(&text, spec) {
        let Reading { board: grid, liberties } = map::read(spec, &text, ends)?;
        return Ok(Reading {
            board: validate(grid).map_err(|cause| ReadError::Invalid { cause })?,
            liberties,
        });
    }
    let mut deviations: BTreeSet<Deviation> = BTreeSet::new();
    if encoding != UTF_8 {
        deviations.insert(Deviation::Encoding(encoding.name()));
    } else if Encoding::for_bom(bytes).is_some() {
        deviations.insert(Deviation::ByteOrderMark);
    }
    deviations
        .extend(text.contains(|c| c != '\n' && is_line_end(c)).then_some(Deviation::LineEnds));
    let mut lines: Vec<Row> = text::lines(&text).map(|line| alphabet.row(line)).collect();
    deviations.extend(lines.iter().any(|line| line.len == 0).then_some(Deviation::BlankLines));
    let blank: Vec<Row> = lines.extract_if(.., |line| line.len == 0).collect();
    if lines.is_empty() {
        return Err(ReadError::Empty);
    }

    let location = locate(&lines, &blank, &alphabet)?;
    let (size, top, rows) = (location.size, &lines[location.top()], &lines[location.rows.clone()]);
    deviations.extend(rows.iter().flat_map(|row| alphabet.deviations(row)));
    if !location.has_header {
        deviations.insert(Deviation::NoHeader(size));
    } else if top.line.text.matches(|c: char| !c.is_ascii_digit()).count() > 1
        && !deviations.contains(&Deviation::Separators)
    {
        deviations.insert(Deviation::Spaces);
    }
    deviations.extend((location.top() > 0).then_some(Deviation::TextAbove(top.line.number)));
    deviations.extend(
        (location.rows.end < lines.len())
            .then(|| Deviation::TextBelow(rows[size.height - 1].line.number)),
    );

    let grid = Grid::framing(size, |framed| {
        for row in rows {
            framed.extend(row.line.text.chars().filter_map(|c| alphabet.symbol(c)));
            framed.push(Grid::EDGE);
        }
    });
    let place = |pos: Pos| {
        let line = rows[pos.y].line;
        line.place(alphabet.marks(line).nth(pos.x).map_or(1, |(column, _)| column))
    };
    match validate(grid) {
        Ok(board) => Ok(Reading { board, liberties: deviations.into_iter().collect() }),
        Err(BoardError::MarkerCount { symbol, wanted, found }) => Err(ReadError::MarkerCount {
            symbol: symbol.into(),
            wanted,
            found: found.into_iter().map(place).collect(),
        }),
        Err(cause) => Err(ReadError::Invalid { cause }),
    }
}
