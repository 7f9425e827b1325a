//! The cells that a problem has: words such as `#`, and ranges of numbers such as `1..10000`.

use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::Rng;

/// A range of up to this many numbers is stored as one word for each number.
const SHORT_RANGE: u64 = 10;

/// A cell, as its index in the alphabet. A lower index counts as plainer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub u32);

/// Some cells of an alphabet.
#[derive(Clone, Debug, Default)]
pub struct CellSet(pub Vec<RangeInclusive<Cell>>);

/// One word, or one long range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellKind {
    Word(String),
    Numbers { least: i64, most: i64 },
}

#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    /// Each kind, with its cells.
    kinds: Vec<(CellKind, RangeInclusive<Cell>)>,
}

/// Why an entry cannot be a cell, or a range of cells.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    #[error("the range {0:?} is empty; its least comes first")]
    Backwards(String),
    #[error("{0:?} cannot be a cell, since it is empty or has a line end or a space in it")]
    Unwritable(String),
    #[error("the cell {0:?} is listed twice")]
    Twice(String),
    #[error("there are more than 4,294,967,295 different cells, which is the limit")]
    TooMany,
    #[error("{word:?} is not among the `cells`")]
    Unknown { word: String },
}

/// The number that a word is, if it is written in the usual way.
pub fn whole_number(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_usual = word == "0" || digits.starts_with(|c: char| matches!(c, '1'..='9'));
    word.parse().ok().filter(|_| is_usual)
}

impl CellKind {
    /// The kinds that an entry of a list stands for.
    pub fn all_in(entry: &str) -> Result<Vec<Self>, CellError> {
        let letter = |text: &str| text.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        let (from, to) = entry.split_once("..").unwrap_or_default();
        let to = to.trim_start_matches('=');
        let kinds: Vec<Self> =
            match (whole_number(from), whole_number(to), letter(from), letter(to)) {
                (Some(least), Some(most), ..)
                    if least < most && least.abs_diff(most) >= SHORT_RANGE =>
                {
                    vec![Self::Numbers { least, most }]
                }
                (Some(least), Some(most), ..) => {
                    (least..=most).map(|number| Self::Word(number.to_string())).collect()
                }
                (.., Some(first), Some(last)) => {
                    (first..=last).map(|c| Self::Word(c.into())).collect()
                }
                _ if entry != " " && (entry.is_empty() || entry.contains(char::is_whitespace)) => {
                    return Err(CellError::Unwritable(entry.to_owned()));
                }
                _ => vec![Self::Word(entry.to_owned())],
            };
        if kinds.is_empty() { Err(CellError::Backwards(entry.to_owned())) } else { Ok(kinds) }
    }

    /// Its first and its last word.
    fn ends(&self) -> [String; 2] {
        match self {
            Self::Word(word) => [word.clone(), word.clone()],
            Self::Numbers { least, most } => [least.to_string(), most.to_string()],
        }
    }

    /// The index of a word within this kind, if it belongs to it.
    fn offset_of(&self, word: &str) -> Option<u32> {
        match *self {
            Self::Word(ref own) => (own == word).then_some(0),
            Self::Numbers { least, most } => whole_number(word)
                .filter(|number| (least..=most).contains(number))
                .map(|number| number.abs_diff(least) as u32),
        }
    }
}

impl Alphabet {
    pub fn add(&mut self, kind: CellKind) -> Result<(), CellError> {
        let within = |one: &CellKind, other: &CellKind| {
            one.ends().into_iter().find(|word| other.offset_of(word).is_some())
        };
        let shared = |(old, _): &(CellKind, _)| within(&kind, old).or_else(|| within(old, &kind));
        if let Some(word) = self.kinds.iter().find_map(shared) {
            return Err(CellError::Twice(word));
        }
        let first = self.kinds.last().map_or(0, |(_, cells)| u64::from(cells.end().0) + 1);
        let last = match kind {
            CellKind::Word(_) => first,
            CellKind::Numbers { least, most } => first.saturating_add(most.abs_diff(least)),
        };
        let cell = |place: u64| u32::try_from(place).map(Cell).map_err(|_| CellError::TooMany);
        self.kinds.push((kind, cell(first)?..=cell(last)?));
        Ok(())
    }

    pub fn cell(&self, word: &str) -> Option<Cell> {
        self.kinds.iter().find_map(|(kind, at)| Some(Cell(at.start().0 + kind.offset_of(word)?)))
    }

    /// The cells that a kind in another key of the file names. They are several ranges if the
    /// alphabet lists other cells between its numbers.
    pub fn cells_of(&self, kind: &CellKind) -> Result<Vec<RangeInclusive<Cell>>, CellError> {
        if let Some(word) = kind.ends().into_iter().find(|word| self.cell(word).is_none()) {
            return Err(CellError::Unknown { word });
        }
        let mut ranges: Vec<RangeInclusive<Cell>> = Vec::new();
        for (own, _) in &self.kinds {
            let ends = own.ends().into_iter().chain(kind.ends());
            let shared =
                ends.filter(|word| own.offset_of(word).and(kind.offset_of(word)).is_some());
            let cells: Vec<Cell> = shared.filter_map(|word| self.cell(&word)).collect();
            let Some((&first, &last)) = cells.iter().min().zip(cells.iter().max()) else {
                continue;
            };
            let before = ranges.pop_if(|range| range.end().0 + 1 == first.0);
            ranges.push(before.map_or(first, |range| *range.start())..=last);
        }
        Ok(ranges)
    }

    pub fn write(&self, cell: Cell, text: &mut String) {
        match &self.kinds[self.kinds.partition_point(|(_, cells)| *cells.end() < cell)] {
            (CellKind::Word(word), _) => text.push_str(word),
            (CellKind::Numbers { least, .. }, cells) => {
                let number = least + i64::from(cell.0 - cells.start().0);
                write!(text, "{number}").expect("a string takes any text");
            }
        }
    }

    pub fn word(&self, cell: Cell) -> String {
        let mut word = String::new();
        self.write(cell, &mut word);
        word
    }

    /// The cells of each word and of each range.
    pub fn ranges(&self) -> impl Iterator<Item = RangeInclusive<Cell>> {
        self.kinds.iter().map(|(_, cells)| cells.clone())
    }

    /// Every word, and the two ends of every range.
    pub fn notable(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.ranges().flat_map(|at| [*at.start(), *at.end()]).collect();
        cells.dedup();
        cells
    }

    /// The symbol of each cell, if every one is a visible ASCII character.
    pub fn symbols(&self) -> Option<Vec<u8>> {
        let symbol = |(kind, _): &(CellKind, _)| match kind {
            CellKind::Word(word) => word.parse::<char>().ok().filter(char::is_ascii_graphic),
            CellKind::Numbers { .. } => None,
        };
        self.kinds.iter().map(|kind| symbol(kind).map(|c| c as u8)).collect()
    }

    /// Whether every cell is one character.
    pub fn is_of_characters(&self) -> bool {
        self.kinds
            .iter()
            .all(|(kind, _)| matches!(kind, CellKind::Word(at) if at.chars().count() == 1))
    }

    /// Whether a cell is a weight above zero, with the next lower and the next higher among the cells too.
    pub(crate) fn is_middle_weight(&self, cell: Cell) -> bool {
        let has = |number: i64| self.cell(&number.to_string()).is_some();
        let weight =
            whole_number(&self.word(cell)).filter(|&number| (1..i64::MAX).contains(&number));
        weight.is_some_and(|number| has(number - 1) && has(number + 1)) && self.has_weights()
    }

    /// Whether so many cells are numbers that they are likely to be weights.
    pub fn has_weights(&self) -> bool {
        let numbers = self.kinds.iter().filter(|(kind, _)| whole_number(&kind.ends()[0]).is_some());
        numbers.map(|(_, cells)| u64::from(cells.end().0 - cells.start().0) + 1).sum::<u64>() >= 5
    }
}

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.iter().any(|range| range.contains(&cell))
    }

    /// The first cell of each of its ranges.
    pub fn firsts(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|range| *range.start())
    }

    /// A cell of any of its ranges, each range being as likely as another. It must not be empty.
    pub fn random(&self, rng: &mut Rng) -> Cell {
        let range = rng.pick(&self.0);
        Cell(rng.between(range.start().0 as usize, range.end().0 as usize) as u32)
    }
}
