//! The careful reader, for the boards of any puzzle as people save and paste them.
//!
//! It finds the rows, and then reads their cells. Most layouts say line by line what comes next.
//! Where there is only a size and a grid, the rows are also found among other text.

use std::collections::{BTreeSet, HashMap, VecDeque};

use encoding_rs::{Encoding, UTF_8};

use super::locate::locate;
use super::row::{Row, Symbols};
use super::text::{self, Line, is_line_end, is_unseen};
use super::{Deviation, Place, ReadError};
use crate::problem::{Board, Cell, Field, Input, Matrix, Piece, Problem, Template};
use crate::{Pos, Size};

/// How many characters of a word an error quotes.
const QUOTED: usize = 40;

pub(super) struct Reader<'a> {
    problem: &'a Problem,
    symbols: Option<&'a Symbols>,
    pub(super) deviations: BTreeSet<Deviation>,
    /// The rows of the last board.
    rows: Vec<Line<'a>>,
}

/// The lines that are not blank and have yet to be read.
struct Lines<'a>(VecDeque<Line<'a>>);

impl<'a> Reader<'a> {
    pub(super) fn new(problem: &'a Problem, symbols: Option<&'a Symbols>) -> Self {
        Self { problem, symbols, deviations: BTreeSet::new(), rows: Vec::new() }
    }

    /// Reads the `text` of some `bytes`. The input has the problem's layout and cells, and need
    /// keep no other rule.
    pub(super) fn read(&mut self, bytes: &[u8], text: &'a str) -> Result<Input, ReadError> {
        self.deviations.extend(Encoding::for_bom(bytes).map(|(encoding, _)| match encoding {
            own if own == UTF_8 => Deviation::ByteOrderMark,
            other => Deviation::Encoding(other.name()),
        }));
        self.note(text.contains(|c| c != '\n' && is_line_end(c)), Deviation::LineEnds);
        let input = match self.symbols {
            Some(symbols) if self.problem.is_only_a_grid() => {
                text::check_extent(bytes)?;
                self.among_text(text, symbols).map(|board| Input(vec![board]))
            }
            _ => self.by_layout(text),
        };
        input.map_err(|error| text::with_encoding_as_cause(error, text))
    }

    /// Where a cell of the last board stands in the file.
    pub(super) fn place(&self, pos: Pos) -> Place {
        let line = self.rows[pos.y];
        let mark = self.symbols.and_then(|symbols| symbols.marks(line).nth(pos.x));
        line.place(mark.map_or(1, |(column, _)| column))
    }

    fn note(&mut self, is_there: bool, deviation: Deviation) {
        self.deviations.extend(is_there.then_some(deviation));
    }

    fn among_text(&mut self, text: &'a str, symbols: &Symbols) -> Result<Board, ReadError> {
        let mut lines: Vec<Row> = text::lines(text).map(|line| symbols.row(line)).collect();
        let blank: Vec<Row> = lines.extract_if(.., |line| line.len == 0).collect();
        if lines.is_empty() {
            return Err(ReadError::Empty);
        }
        let location = locate(&lines, &blank, symbols).map_err(|error| match error {
            ReadError::NoHeader { place } | ReadError::SwappedHeader { place, .. }
                if symbols.is_height_first =>
            {
                ReadError::Expected { place, wanted: "the height and then the width".to_owned() }
            }
            error => error,
        })?;
        let (top, rows) = (lines[location.top()].line, &lines[location.rows.clone()]);
        let mut cells: Vec<Cell> = Vec::with_capacity(location.size.cells());
        rows.iter().for_each(|row| self.add_row(row, symbols, &mut cells));

        let has_gaps = top.text.matches(|c: char| !c.is_ascii_digit()).count() > 1
            && !self.deviations.contains(&Deviation::Separators);
        let last = rows[rows.len() - 1].line.number;
        self.note(location.has_header && has_gaps, Deviation::Spaces);
        self.note(!location.has_header, Deviation::NoHeader(location.size));
        self.note(!blank.is_empty(), Deviation::BlankLines);
        self.note(location.top() > 0, Deviation::TextAbove(top.number));
        self.note(location.rows.end < lines.len(), Deviation::TextBelow(last));
        Ok(Board::of_cells(Matrix::from_rows(location.size.width, cells)))
    }

    fn add_row(&mut self, row: &Row<'a>, symbols: &Symbols, cells: &mut Vec<Cell>) {
        self.deviations.extend(symbols.deviations(row));
        cells.extend(row.line.text.chars().filter_map(|c| symbols.cell(c)));
        self.rows.push(row.line);
    }

    fn by_layout(&mut self, text: &'a str) -> Result<Input, ReadError> {
        let has_spaces = self.problem.alphabet.cell(" ").is_some();
        let is_filled = |line: &Line| line.text.contains(|c| has_spaces || !is_unseen(c));
        let mut lines = Lines(text::lines(text).filter(is_filled).collect());
        let mut boards: Vec<Board> = Vec::new();
        match self.problem.cases.as_ref().map(|cases| &cases.end) {
            None => boards.push(self.board(&mut lines)?),
            Some(None) => {
                let wanted = "the number of cases";
                let line = lines.next(wanted)?;
                let count = line.text.trim_matches(is_unseen).parse::<usize>();
                for _ in 0..count.map_err(|_| expected(line, wanted))? {
                    boards.push(self.board(&mut lines)?);
                }
            }
            Some(Some(end)) => {
                let is_end = |line: &Line| words(line.text).eq(words(end));
                while lines.0.front().is_some_and(|line| !is_end(line)) {
                    boards.push(self.board(&mut lines)?);
                }
                lines.next(&format!("the line {end:?}"))?;
            }
        }
        match lines.0.front() {
            Some(&line) => Err(expected(line, "the end of the input")),
            None => Ok(Input(boards)),
        }
    }

    fn board(&mut self, lines: &mut Lines<'a>) -> Result<Board, ReadError> {
        let (problem, mut values) = (self.problem, HashMap::new());
        lines.fields(&problem.layout.above, &mut values)?;
        let stated = |field: Field| {
            values.get(&field).or(values.get(&Field::Side)).map(|&side| side as usize)
        };
        let below = problem.layout.below.iter().filter(|line| !line.pieces.is_empty()).count();
        let height = match stated(Field::Height) {
            Some(height) => height,
            None if problem.cases.is_some() => problem.sizes.smallest.height,
            None => lines.0.len().saturating_sub(below).max(1),
        };
        let (mut width, mut cells) = (stated(Field::Width), Vec::new());
        self.rows.clear();
        for _ in 0..height {
            width = Some(self.row(lines.next("a row of the grid")?, width, &mut cells)?);
        }
        let cells = Matrix::from_rows(cells.len() / height, cells);

        // A size that comes after the grid must be the grid's.
        let Size { width, height } = cells.size();
        let sizes = [(Field::Width, width), (Field::Side, width), (Field::Height, height)];
        values.extend(sizes.map(|(field, side)| (field, side as i64)));
        lines.fields(&problem.layout.below, &mut values)?;
        let index = |field: Field| {
            usize::try_from(values[&field].saturating_sub(problem.origin)).unwrap_or(usize::MAX)
        };
        let point = |point: usize| Pos::new(index(Field::Column(point)), index(Field::Row(point)));
        let number = |number: usize| values[&Field::Number(number)];
        Ok(Board {
            cells,
            numbers: (0..problem.numbers.len()).map(number).collect(),
            points: (0..problem.points.len()).map(point).collect(),
        })
    }

    /// Adds the cells of a row, and returns their number. That must be `width`, if it is known.
    fn row(
        &mut self,
        line: Line<'a>,
        width: Option<usize>,
        cells: &mut Vec<Cell>,
    ) -> Result<usize, ReadError> {
        let before = cells.len();
        if let Some(symbols) = self.symbols {
            let row = symbols.row(line);
            symbols.check(&row, width.unwrap_or(row.len).max(1), true)?;
            self.add_row(&row, symbols, cells);
            return Ok(row.len);
        }
        let Problem { alphabet, separator, .. } = self.problem;
        let has_spaces = alphabet.cell(" ").is_some();
        let mut add = |word: &str| -> Result<(), ReadError> {
            let place = line.start();
            let unknown =
                || ReadError::UnknownWord { place, word: word.chars().take(QUOTED).collect() };
            alphabet.cell(word).map(|cell| cells.push(cell)).ok_or_else(unknown)
        };
        match separator.trim() {
            "" if separator.is_empty() => (line.text.split_inclusive(|_| true))
                .filter(|word| has_spaces || !word.contains(is_unseen))
                .try_for_each(add),
            "" => words(line.text).try_for_each(add),
            mark => line.text.split(mark).try_for_each(|word| match word.trim_matches(is_unseen) {
                "" if word.contains(' ') => add(" "),
                word => add(word),
            }),
        }?;
        match (cells.len() - before, width) {
            (found, Some(wanted)) if found != wanted => {
                Err(ReadError::RowLength { place: line.start(), found, wanted })
            }
            (found, _) => Ok(found),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_unseen).filter(|word| !word.is_empty())
}

fn expected(line: Line<'_>, wanted: &str) -> ReadError {
    ReadError::Expected { place: line.start(), wanted: wanted.to_owned() }
}

impl<'a> Lines<'a> {
    fn next(&mut self, wanted: &str) -> Result<Line<'a>, ReadError> {
        self.0.pop_front().ok_or_else(|| ReadError::Incomplete { wanted: wanted.to_owned() })
    }

    /// Reads the fields of some lines of the layout.
    fn fields(
        &mut self,
        templates: &[Template],
        values: &mut HashMap<Field, i64>,
    ) -> Result<(), ReadError> {
        for template in templates.iter().filter(|template| !template.pieces.is_empty()) {
            let wanted = format!("`{}`", template.text);
            let line = self.next(&wanted)?;
            read_fields(template, line.text, values).ok_or_else(|| expected(line, &wanted))?;
        }
        Ok(())
    }
}

fn read_fields(
    template: &Template,
    mut text: &str,
    values: &mut HashMap<Field, i64>,
) -> Option<()> {
    for piece in &template.pieces {
        match *piece {
            Piece::Text(ref own) => {
                for c in own.chars().filter(|c| !c.is_whitespace()) {
                    text = text.trim_start_matches(is_unseen).strip_prefix(c)?;
                }
            }
            Piece::Field(field) => {
                text = text.trim_start_matches(is_unseen);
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
    text.chars().all(is_unseen).then_some(())
}
