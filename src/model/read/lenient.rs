//! The careful reader, for files that are not in the exact format or not boards at all.

use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};

use super::layout::Layout;
use super::row::{Alphabet, Row};
use super::text::{self, is_line_end};
use super::{Ends, Liberty, ReadError, Reading, map};
use crate::model::{BoardError, Grid, Pos, Puzzle};

pub(super) fn read<P: Puzzle>(bytes: &[u8], ends: Ends) -> Result<Reading<P>, ReadError> {
    text::check_extent(bytes)?;
    let (text, encoding) = text::decode(bytes);
    let alphabet = Alphabet::of(&P::SPEC);
    if map::is_map(&text) {
        return map::read(&text, ends);
    }
    let mut liberties: BTreeSet<Liberty> = BTreeSet::new();
    if encoding != UTF_8 {
        liberties.insert(Liberty::Encoding(encoding.name()));
    } else if Encoding::for_bom(bytes).is_some() {
        liberties.insert(Liberty::ByteOrderMark);
    }
    liberties.extend(text.contains(|c| c != '\n' && is_line_end(c)).then_some(Liberty::LineEnds));
    let mut lines: Vec<Row> = text::lines(&text).map(|line| alphabet.row(line)).collect();
    liberties.extend(lines.iter().any(|line| line.len == 0).then_some(Liberty::BlankLines));
    lines.retain(|line| line.len > 0);
    if lines.is_empty() {
        return Err(ReadError::Empty);
    }

    let layout = Layout::of(&lines, &alphabet)?;
    let (size, top, rows) = (layout.size, &lines[layout.top()], &lines[layout.rows.clone()]);
    liberties.extend(rows.iter().flat_map(|row| alphabet.liberties(row)));
    if !layout.has_header {
        liberties.insert(Liberty::NoHeader(size));
    } else if top.line.text.matches(|c: char| !c.is_ascii_digit()).count() > 1
        && !liberties.contains(&Liberty::Separators)
    {
        liberties.insert(Liberty::Spaces);
    }
    liberties.extend((layout.top() > 0).then_some(Liberty::TextAbove(top.line.number)));
    liberties.extend(
        (layout.rows.end < lines.len())
            .then(|| Liberty::TextBelow(rows[size.height - 1].line.number)),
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
    match P::from_grid(grid) {
        Ok(board) => Ok(Reading { board, liberties: liberties.into_iter().collect() }),
        Err(BoardError::MarkerCount { symbol, wanted, found }) => Err(ReadError::MarkerCount {
            symbol: symbol.into(),
            wanted,
            found: found.into_iter().map(place).collect(),
        }),
        Err(cause) => Err(ReadError::Invalid { cause }),
    }
}
