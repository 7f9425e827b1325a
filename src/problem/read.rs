//! Reading an input in a problem's layout, as people save and paste it.

use std::collections::HashMap;

use super::layout::{Field, Line, Piece};
use super::matrix::Matrix;
use super::{Board, Cell, Input, Problem, Violation};
use crate::model::{Pos, decode};

/// How many characters of a line an error quotes.
const QUOTED: usize = 40;

/// Why a text is no legal input.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("the input ends where {wanted} should be")]
    Ends { wanted: String },
    #[error("line {line} should be {wanted}, and is {found:?}")]
    Line { line: usize, wanted: String, found: String },
    #[error("line {line}: {word:?} is not a cell")]
    NotACell { line: usize, word: String },
    #[error("line {line} has {found} cells, and the board is {wanted} wide")]
    RowLength { line: usize, found: usize, wanted: i64 },
    #[error("line {line} comes after the end of the input")]
    Surplus { line: usize },
    #[error("line {line} is {found:?}, and in the exact layout it is {wanted:?}")]
    Inexact { line: usize, found: String, wanted: String },
    #[error("it is not saved as plain UTF-8")]
    Encoding,
    #[error(transparent)]
    Illegal(#[from] Violation),
}

/// A file's text, with line feeds for any kind of line end.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    decode(bytes, None).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn quoted(line: &str) -> String {
    let start: String = line.chars().take(QUOTED).collect();
    if start.len() < line.len() { start + "…" } else { start }
}

/// The lines that are not blank, each with its number.
struct Lines<'a>(std::vec::IntoIter<(usize, &'a str)>);

impl<'a> Lines<'a> {
    fn next(&mut self, wanted: &str) -> Result<(usize, &'a str), InputError> {
        self.0.next().ok_or_else(|| InputError::Ends { wanted: wanted.to_owned() })
    }

    /// Reads the fields of some lines of the layout.
    fn fields(
        &mut self,
        lines: &[Line],
        values: &mut HashMap<Field, i64>,
    ) -> Result<(), InputError> {
        for layout in lines.iter().filter(|line| !line.pieces.is_empty()) {
            let wanted = format!("`{}`", layout.template);
            let (line, text) = self.next(&wanted)?;
            let found = quoted(text);
            read_fields(layout, text, values).ok_or(InputError::Line { line, wanted, found })?;
        }
        Ok(())
    }
}

fn read_fields(layout: &Line, mut text: &str, values: &mut HashMap<Field, i64>) -> Option<()> {
    for piece in &layout.pieces {
        match *piece {
            Piece::Text(ref own) => {
                for c in own.chars().filter(|c| !c.is_whitespace()) {
                    text = text.trim_start().strip_prefix(c)?;
                }
            }
            Piece::Field(field) => {
                text = text.trim_start();
                let rest =
                    text.strip_prefix('-').unwrap_or(text).trim_start_matches(char::is_numeric);
                let value: i64 = text[..text.len() - rest.len()].parse().ok()?;
                let is_size = matches!(field, Field::Width | Field::Height | Field::Side);
                if *values.entry(field).or_insert(value) != value || (is_size && value < 1) {
                    return None;
                }
                text = rest;
            }
        }
    }
    text.trim().is_empty().then_some(())
}

impl Problem {
    /// Reads an input that keeps the file's rules. Line ends, spaces and blank lines may differ.
    pub(crate) fn read(&self, bytes: &[u8]) -> Result<Input, InputError> {
        let text = text_of(bytes);
        let has_spaces = self.alphabet.cell(" ").is_some();
        let lines = text.lines().map(|line| if has_spaces { line } else { line.trim() });
        let lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
        let mut lines = Lines(lines.collect::<Vec<(usize, &str)>>().into_iter());
        let mut boards: Vec<Board> = Vec::new();
        match self.cases.as_ref().map(|cases| &cases.end) {
            None => boards.push(self.read_board(&mut lines)?),
            Some(None) => {
                let wanted = "the number of cases".to_owned();
                let (line, text) = lines.next(&wanted)?;
                let malformed = |_| InputError::Line { line, wanted, found: quoted(text) };
                for _ in 0..text.trim().parse::<usize>().map_err(malformed)? {
                    boards.push(self.read_board(&mut lines)?);
                }
            }
            Some(Some(end)) => {
                let is_end =
                    |&(_, line): &(usize, &str)| line.split_whitespace().eq(end.split_whitespace());
                while lines.0.as_slice().first().is_some_and(|line| !is_end(line)) {
                    boards.push(self.read_board(&mut lines)?);
                }
                lines.next(&format!("the line {end:?}"))?;
            }
        }
        if let Some((line, _)) = lines.0.next() {
            return Err(InputError::Surplus { line });
        }
        let input = Input(boards);
        self.check(&input)?;
        Ok(input)
    }

    /// Checks that an input was read from the very bytes that a judge would send.
    pub(crate) fn check_exact(&self, input: &Input, bytes: &[u8]) -> Result<(), InputError> {
        let (exact, found) =
            (self.text(input), str::from_utf8(bytes).or(Err(InputError::Encoding))?);
        let [mut wanted, mut found] =
            [exact.as_str(), found].map(|text| text.split_inclusive('\n'));
        let pairs = std::iter::from_fn(|| Some([wanted.next(), found.next()]));
        let mut pairs = (1..).zip(pairs.take_while(|pair| *pair != [None, None]));
        let Some((line, pair)) = pairs.find(|(_, [a, b])| a != b) else { return Ok(()) };
        // The difference is often at the end of a long line.
        let [wanted, found] = pair.map(Option::unwrap_or_default);
        let same = wanted.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
        let skipped = same.saturating_sub(QUOTED / 2);
        let [wanted, found] = [wanted, found].map(|text| {
            let shown = quoted(&text.chars().skip(skipped).collect::<String>());
            if skipped > 0 { format!("…{shown}") } else { shown }
        });
        Err(InputError::Inexact { line, found, wanted })
    }

    fn read_board(&self, lines: &mut Lines<'_>) -> Result<Board, InputError> {
        let mut values: HashMap<Field, i64> = HashMap::new();
        lines.fields(&self.layout.above, &mut values)?;
        let stated = |field: Field| values.get(&field).or(values.get(&Field::Side)).copied();
        let below = self.layout.below.iter().filter(|line| !line.pieces.is_empty()).count();
        let height = match stated(Field::Height) {
            Some(height) => height as usize,
            None if self.cases.is_some() => self.sizes.smallest.height,
            None => lines.0.len().saturating_sub(below).max(1),
        };
        let (mut width, mut cells) = (stated(Field::Width), Vec::new());
        for _ in 0..height {
            let (line, text) = lines.next("a row of the grid")?;
            let before = cells.len();
            self.read_row(text, &mut cells).map_err(|word| InputError::NotACell { line, word })?;
            let found = cells.len() - before;
            let wanted = *width.get_or_insert(found as i64);
            if found as i64 != wanted {
                return Err(InputError::RowLength { line, found, wanted });
            }
        }
        let width = cells.len() / height;
        // A size that comes after the grid must be the grid's.
        let sizes = [(Field::Width, width), (Field::Side, width), (Field::Height, height)];
        values.extend(sizes.map(|(field, side)| (field, side as i64)));
        lines.fields(&self.layout.below, &mut values)?;
        let index = |field: Field| {
            usize::try_from(values[&field].saturating_sub(self.origin)).unwrap_or(usize::MAX)
        };
        let point = |at: usize| Pos::new(index(Field::Column(at)), index(Field::Row(at)));
        Ok(Board {
            cells: Matrix::from_rows(width, cells),
            numbers: (0..self.numbers.len()).map(|at| values[&Field::Number(at)]).collect(),
            points: (0..self.points.len()).map(point).collect(),
        })
    }

    /// Adds the cells of a row, which is not blank. The error is a word that is no cell.
    fn read_row(&self, text: &str, cells: &mut Vec<Cell>) -> Result<(), String> {
        let mut add = |word: &str| -> Result<(), String> {
            cells.push(self.alphabet.cell(word).ok_or_else(|| quoted(word))?);
            Ok(())
        };
        let has_spaces = self.alphabet.cell(" ").is_some();
        match self.separator.trim() {
            "" if self.separator.is_empty() => text
                .split_inclusive(|_| true)
                .filter(|word| has_spaces || !word.trim().is_empty())
                .try_for_each(add),
            "" => text.split_whitespace().try_for_each(add),
            mark => text.split(mark).try_for_each(|word| match word.trim() {
                "" if word.contains(' ') => add(" "),
                word => add(word),
            }),
        }
    }
}
