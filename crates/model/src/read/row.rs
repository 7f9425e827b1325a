//! One line, looked at as a header or as a row of cells.

use super::text::{Line, is_unseen};
use super::{Deviation, ReadError};
use crate::problem::{Cell, Count, Field, Problem};
use crate::{Size, SizeError};

/// What editors and input methods make of dots and stars.
const CHANGED_CELLS: &str = "…‥．。＊∗";
/// A spreadsheet turns a row of digits into a number of this length, such as `1E+05`.
const SCIENTIFIC_LEN: usize = 5;

/// What spreadsheets, tables and lists put between cells.
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '|')
}

/// Whether a character may stand between cells, or around one.
pub(super) fn is_filler(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (is_unseen(c) || is_separator(c) || matches!(c, '"' | '\'' | '[' | ']'))
}

/// The cell that each ASCII character means, if any, for a problem whose rows are such characters.
pub(super) struct Symbols {
    puzzle: &'static str,
    /// The symbol of each cell, in the order of the alphabet.
    all: Vec<u8>,
    cells: [Option<Cell>; 128],
    /// The symbols of which a board has a fixed number, and how many cells those are in all.
    markers: Vec<u8>,
    pub(super) marker_count: usize,
    pub(super) is_height_first: bool,
}

/// What a line is, judged by itself. Fillers do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    /// Digits alone: an answer, a title or a header, or a row of a puzzle with such cells.
    Number,
    /// Cells that spell a word with a capital, as "Here" does in the ice maze.
    Word,
    /// Cells alone.
    Cells,
    /// `-1`, which is an answer and never a row.
    NoRoute,
    /// A code fence of Markdown.
    Fence,
    /// Anything else, which may be a row with a slip in it.
    Text,
}

/// A line, and what it is made of apart from fillers.
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    pub(super) kind: LineKind,
    pub(super) len: usize,
    /// How many of the `len` characters are cells.
    pub(super) cells: usize,
    pub(super) markers: usize,
    /// The size that it gives, if it is two numbers.
    pub(super) header: Option<Result<Size, SizeError>>,
}

impl Symbols {
    /// It is `None` if the cells are words or spaces, or have a separator between them.
    pub(super) fn of(problem: &Problem) -> Option<Self> {
        let all = problem.alphabet.symbols().filter(|_| problem.separator.is_empty())?;
        let cells = std::array::from_fn(|code| {
            let typed = code as u8;
            let cases = [typed, typed.to_ascii_uppercase(), typed.to_ascii_lowercase()];
            let index = cases.iter().find_map(|symbol| all.iter().position(|own| own == symbol));
            index.map(|index| Cell(index as u32))
        });
        let is_fixed = |count: &&Count| count.times.start() == count.times.end();
        let fixed = || problem.counts.iter().filter(is_fixed);
        Some(Self {
            puzzle: problem.name,
            markers: fixed().map(|count| all[count.cell.0 as usize]).collect(),
            marker_count: fixed().map(|count| count.times.start()).sum(),
            is_height_first: problem.layout.is_only([Field::Height, Field::Width]),
            all,
            cells,
        })
    }

    pub(super) fn cell(&self, c: char) -> Option<Cell> {
        *self.cells.get(c as usize)?
    }

    pub(super) fn symbol(&self, c: char) -> Option<u8> {
        self.cell(c).map(|cell| self.all[cell.0 as usize])
    }

    /// The characters of a line that are no fillers, each with its column.
    pub(super) fn marks<'t>(&'t self, line: Line<'t>) -> impl Iterator<Item = (usize, char)> + 't {
        (1..).zip(line.text.chars()).filter(|&(_, c)| self.symbol(c).is_some() || !is_filler(c))
    }

    /// Classifies a line.
    pub(super) fn row<'t>(&self, line: Line<'t>) -> Row<'t> {
        let (mut len, mut cells, mut markers, mut digits) = (0, 0, 0, 0);
        for (_, c) in self.marks(line) {
            let symbol = self.symbol(c);
            len += 1;
            cells += usize::from(symbol.is_some());
            markers += usize::from(symbol.is_some_and(|symbol| self.markers.contains(&symbol)));
            digits += usize::from(c.is_ascii_digit());
        }
        let text = line.text.trim_matches(is_filler);
        let mut letters = text.chars();
        let is_word = len > 2
            && letters.next().is_some_and(char::is_uppercase)
            && letters.all(char::is_lowercase);
        let kind = match text {
            "-1" => LineKind::NoRoute,
            _ if digits == len => LineKind::Number,
            _ if cells == len && is_word => LineKind::Word,
            _ if cells == len => LineKind::Cells,
            _ if text.starts_with("```") || text.starts_with("~~~") => LineKind::Fence,
            _ => LineKind::Text,
        };
        Row { line, kind, len, cells, markers, header: header(line.text, self.is_height_first) }
    }

    /// Checks that a row is `width` cells, and spelt in a way that leaves no doubt of them.
    /// Without a header to confirm their number, stray spaces do leave doubt.
    pub(super) fn check(
        &self,
        row: &Row<'_>,
        width: usize,
        has_header: bool,
    ) -> Result<(), ReadError> {
        let line = row.line;
        if row.cells < row.len
            && let Some((column, found)) = self.marks(line).find(|&(_, c)| self.symbol(c).is_none())
        {
            let cells: Vec<String> =
                self.all.iter().map(|&symbol| char::from(symbol).into()).collect();
            return Err(ReadError::NotACell {
                place: line.place(column),
                found,
                puzzle: self.puzzle,
                cells: cells.join(" "),
            });
        }
        if row.len < line.text.len() {
            self.check_gaps(line, has_header)?;
        }
        if row.len != width {
            let mut columns = self.marks(line).map(|(column, _)| column);
            let column = if row.len > width {
                columns.nth(width)
            } else {
                columns.last().map(|last| last + 1)
            };
            return Err(ReadError::RowLength {
                place: line.place(column.unwrap_or(1)),
                found: row.len,
                wanted: width,
            });
        }
        Ok(())
    }

    fn check_gaps(&self, line: Line<'_>, has_header: bool) -> Result<(), ReadError> {
        let (mut has_begun, mut is_apart, mut separators) = (false, false, 0);
        let (mut first_joined, mut is_split): (Option<usize>, bool) = (None, false);
        for (column, c) in (1..).zip(line.text.chars()) {
            if self.symbol(c).is_none() {
                separators += usize::from(is_separator(c));
                is_apart |= is_separator(c) || (c.is_whitespace() && !has_header);
                continue;
            }
            if has_begun && separators > 1 {
                return Err(ReadError::EmptyField { place: line.place(column - 1) });
            }
            is_split |= has_begun && is_apart;
            first_joined = first_joined.or((has_begun && !is_apart).then_some(column));
            (has_begun, is_apart, separators) = (true, false, 0);
        }
        match first_joined.filter(|_| is_split) {
            Some(column) => Err(ReadError::JoinedCells { place: line.place(column) }),
            None => Ok(()),
        }
    }

    /// Whether a line of text has a whole row in it, as `Input: C..C` has, or is the labels of a
    /// table's columns. `sample` is a true row, which shows the case that the letters have.
    pub(super) fn hides_row(&self, line: &Row<'_>, sample: &Row<'_>) -> bool {
        let any_case = sample.line.text.contains(char::is_lowercase);
        let is_cell =
            |c: &char| self.symbol(*c).is_some_and(|symbol| any_case || char::from(symbol) == *c);
        let marks: Vec<char> = self.marks(line.line).map(|(_, c)| c).collect();
        // A digit or two are in most titles and answers, and a letter or two in most words.
        let is_row = |run: &[char]| {
            run.len() >= sample.len
                && (run.len() > 2 || !run.iter().all(char::is_ascii_alphanumeric))
        };
        let fields = line
            .line
            .text
            .split(is_separator)
            .filter(|field| field.contains(|c| !is_filler(c)))
            .count();
        let is_labels = fields > 1 && fields == line.len && fields.abs_diff(sample.len) <= 1;
        is_labels || (line.kind != LineKind::Number && marks.split(|c| !is_cell(c)).any(is_row))
    }

    /// Whether a line is neither words nor an answer, and is short enough to have been a row.
    pub(super) fn may_be_changed_row(&self, row: &Row<'_>, width: usize) -> bool {
        let marks: Vec<char> = self.marks(row.line).map(|(_, c)| c).collect();
        let mut letters = marks.iter().filter(|&&c| c.is_alphabetic() && self.symbol(c).is_none());
        // One letter again and again is a cell that was mistyped, unless it is a word by itself.
        let is_word_alone = |c: char| !c.is_lowercase() && !c.is_uppercase();
        let has_words = letters
            .next()
            .is_some_and(|&first| is_word_alone(first) || letters.any(|&c| c != first))
            || marks.windows(3).any(|three| {
                three[0].is_uppercase() && three[1..].iter().all(|c| c.is_lowercase())
            })
            || marks.contains(&':');
        // A remark may follow the row.
        let empty_fields =
            row.line.text.chars().take_while(|&c| is_filler(c)).filter(|&c| is_separator(c));
        let starts_as_row = marks.first().is_some_and(|&c| CHANGED_CELLS.contains(c))
            || empty_fields.count() >= width.max(2);
        match row.kind {
            _ if starts_as_row => true,
            LineKind::NoRoute | LineKind::Fence => false,
            LineKind::Number => row.len == width && width > 2,
            _ => !has_words && row.len <= width.max(SCIENTIFIC_LEN) + 2,
        }
    }

    /// How a line of the board departs from the exact format.
    pub(super) fn deviations(&self, row: &Row<'_>) -> impl Iterator<Item = Deviation> + use<> {
        let text = row.line.text;
        let has_fillers = row.len < text.len();
        let is_separated =
            row.len > 1 && text.trim_matches(is_filler).chars().count() >= 2 * row.len - 1;
        let has_other_case =
            text.chars().any(|c| self.symbol(c).is_some_and(|symbol| char::from(symbol) != c));
        let spacing = if is_separated || text.contains(|c| is_filler(c) && !is_unseen(c)) {
            Deviation::Separators
        } else {
            Deviation::Spaces
        };
        [has_fillers.then_some(spacing), has_other_case.then_some(Deviation::LetterCase)]
            .into_iter()
            .flatten()
    }
}

impl Row<'_> {
    pub(super) fn is_all_cells(&self) -> bool {
        self.cells == self.len
    }

    /// Whether it may be meant as a row of this width, though perhaps with a slip in it.
    pub(super) fn resembles_row(&self, width: usize) -> bool {
        let is_near = 2 * self.cells >= self.len && self.len.abs_diff(width) <= 2;
        self.kind != LineKind::NoRoute && (is_near || 10 * self.cells >= 9 * self.len)
    }

    /// Whether it is a flawless row of this width.
    pub(super) fn is_row(&self, width: usize) -> bool {
        self.is_all_cells() && self.len == width
    }

    /// Whether a blank line has as many fields as `sample`, which is a true row, or more.
    pub(super) fn is_empty_fields(&self, sample: &Row<'_>) -> bool {
        let count = |row: &Row| row.line.text.matches(|c| is_separator(c) || c == '\t').count();
        let is_split = sample.len > 1
            && sample.line.text.trim_matches(is_filler).contains(|c| is_separator(c) || c == '\t');
        is_split && count(self) + 1 >= sample.len && !self.line.text.trim_start().starts_with(']')
    }

    /// Whether it is cells alone, with a marker among them.
    pub(super) fn has_marker(&self) -> bool {
        self.is_all_cells() && self.markers > 0
    }

    /// The size that a line ends with, as `Input: 3 2` does.
    pub(super) fn trailing_size(&self) -> Option<Size> {
        let mut words = self
            .line
            .text
            .rsplit(|c: char| is_filler(c) || matches!(c, 'x' | '×' | ':'))
            .filter(|word| !word.is_empty());
        let (height, width) = (words.next()?, words.next()?);
        Size::from_digits(width, height).ok()
    }

    /// Whether it may be meant as a header: it starts with a number, and has no word in it.
    pub(super) fn resembles_header(&self) -> bool {
        let text =
            self.line.text.trim_start_matches(|c| is_filler(c) || matches!(c, '-' | '+' | '('));
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.chars().filter(|c| c.is_alphabetic()).count() < 2
    }
}

/// The size that a line gives, if it is two numbers.
fn header(text: &str, is_height_first: bool) -> Option<Result<Size, SizeError>> {
    let words =
        text.split(|c: char| c.is_whitespace() || is_separator(c) || matches!(c, 'x' | 'X' | '×'));
    let words = words.map(|word| word.replace(is_filler, "")).filter(|word| !word.is_empty());
    let [first, second]: [String; 2] = words.take(3).collect::<Vec<String>>().try_into().ok()?;
    let [width, height] = if is_height_first { [second, first] } else { [first, second] };
    Some(Size::from_digits(&width, &height)).filter(|size| *size != Err(SizeError::Malformed))
}
