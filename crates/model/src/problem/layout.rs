//! The text of one case as the key `input` gives it, and writing an input in that way.

use super::{Board, Input, Number, Point, Problem};

/// The lines above the grid and those below it.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub above: Vec<Template>,
    pub below: Vec<Template>,
}

/// One line of a layout.
#[derive(Clone, Debug)]
pub struct Template {
    /// As the file has it.
    pub text: String,
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(String),
    Field(Field),
}

/// A number in the text. Numbers and points are named by their index in the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Width,
    Height,
    Side,
    Number(usize),
    Row(usize),
    Column(usize),
}

/// Why a text is no layout.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LayoutError {
    #[error("`input` needs `{{grid}}` once, on a line of its own")]
    Grid,
    #[error("this brace is not closed; write `{{{{` for a brace that is part of the input")]
    Unclosed { line: String },
    #[error("there is no field `{{{name}}}`; the fields are {known}")]
    UnknownField { name: String, known: String },
    #[error("`input` lacks `{{{0}}}`")]
    Unused(String),
    #[error("two fields need something between them, such as a space")]
    Touching { line: String },
    #[error("with `cases`, `input` needs the height above the grid, to tell where a case ends")]
    NoHeight,
}

impl LayoutError {
    /// The text in the layout that is at fault, if there is one.
    pub fn culprit(&self) -> Option<String> {
        match self {
            Self::Unclosed { line } | Self::Touching { line } => Some(line.clone()),
            Self::UnknownField { name, .. } => Some(format!("{{{name}")),
            _ => None,
        }
    }
}

impl Layout {
    /// Whether it has nothing beside the grid but one line above, with these two fields.
    pub(crate) fn is_only(&self, fields: [Field; 2]) -> bool {
        matches!((&self.above[..], &self.below[..]), ([line], [])
            if matches!(&line.pieces[..], [Piece::Field(first), Piece::Text(gap), Piece::Field(second)]
                if [*first, *second] == fields && gap == " "))
    }

    pub fn parse(
        text: &str,
        is_square: bool,
        numbers: &[Number],
        points: &[Point],
    ) -> Result<Self, LayoutError> {
        let mut needed: Vec<(String, Field)> = Vec::new();
        needed.extend((0..).zip(numbers).map(|(at, one)| (one.name.to_owned(), Field::Number(at))));
        for (index, Point { name, .. }) in points.iter().enumerate() {
            needed.push((format!("{name}.row"), Field::Row(index)));
            needed.push((format!("{name}.column"), Field::Column(index)));
        }
        let mut fields = vec![("width".to_owned(), Field::Width), ("height".into(), Field::Height)];
        fields.extend(is_square.then(|| ("side".to_owned(), Field::Side)));
        fields.extend(needed.iter().cloned());

        // People indent the lines of a string, and its closing quotes.
        let lines: Vec<&str> = text.trim_end_matches([' ', '\t']).lines().map(str::trim).collect();
        let grid = lines.iter().position(|&line| line == "{grid}").ok_or(LayoutError::Grid)?;
        let parsed = |lines: &[&str]| -> Result<Vec<Template>, LayoutError> {
            lines.iter().map(|line| Template::parse(line, &fields)).collect()
        };
        let layout = Self { above: parsed(&lines[..grid])?, below: parsed(&lines[grid + 1..])? };
        let is_used =
            |field: Field| layout.above.iter().chain(&layout.below).any(|at| at.has(field));
        match needed.into_iter().find(|&(_, field)| !is_used(field)) {
            Some((name, _)) => Err(LayoutError::Unused(name)),
            None => Ok(layout),
        }
    }
}

impl Template {
    fn parse(line: &str, fields: &[(String, Field)]) -> Result<Self, LayoutError> {
        let (mut pieces, mut rest): (Vec<Piece>, &str) = (Vec::new(), line);
        while !rest.is_empty() {
            let text_end = rest.find('{').unwrap_or(rest.len());
            if let Some(after) = rest.strip_prefix("{{") {
                pieces.push(Piece::Text("{".to_owned()));
                rest = after;
            } else if text_end > 0 {
                pieces.push(Piece::Text(rest[..text_end].replace("}}", "}")));
                rest = &rest[text_end..];
            } else if matches!(pieces.last(), Some(Piece::Field(_))) {
                return Err(LayoutError::Touching { line: line.to_owned() });
            } else {
                let unclosed = || LayoutError::Unclosed { line: line.to_owned() };
                let (name, after) = rest[1..].split_once('}').ok_or_else(unclosed)?;
                pieces.push(Piece::Field(field_named(name, fields)?));
                rest = after;
            }
        }
        Ok(Self { text: line.to_owned(), pieces })
    }

    pub fn has(&self, field: Field) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Field(own) if *own == field))
    }
}

fn field_named(name: &str, fields: &[(String, Field)]) -> Result<Field, LayoutError> {
    let known = || fields.iter().map(|(name, _)| format!("{{{name}}}")).collect::<Vec<String>>();
    match fields.iter().find(|(other, _)| other == name.trim()) {
        Some(&(_, field)) => Ok(field),
        None if name == "grid" => Err(LayoutError::Grid),
        None => Err(LayoutError::UnknownField { name: name.to_owned(), known: known().join(", ") }),
    }
}

impl Problem {
    /// An input as a program reads it.
    pub fn text(&self, input: &Input) -> String {
        let mut text = String::with_capacity(input.cells() * (1 + self.separator.len()) + 64);
        let end = self.cases.as_ref().map(|cases| &cases.end);
        if end == Some(&None) {
            text += &format!("{}\n", input.0.len());
        }
        for board in &input.0 {
            self.write_lines(&self.layout.above, board, &mut text);
            for row in board.cells.rows() {
                for (x, &cell) in row.iter().enumerate() {
                    text += if x > 0 { &self.separator } else { "" };
                    self.alphabet.write(cell, &mut text);
                }
                text.push('\n');
            }
            self.write_lines(&self.layout.below, board, &mut text);
        }
        if let Some(Some(line)) = end {
            text += &format!("{line}\n");
        }
        text
    }

    fn write_lines(&self, lines: &[Template], board: &Board, text: &mut String) {
        for line in lines {
            for piece in &line.pieces {
                match piece {
                    Piece::Text(own) => *text += own,
                    Piece::Field(field) => *text += &self.value(*field, board).to_string(),
                }
            }
            text.push('\n');
        }
    }

    fn value(&self, field: Field, board: &Board) -> i64 {
        match field {
            Field::Width | Field::Side => board.size().width as i64,
            Field::Height => board.size().height as i64,
            Field::Number(index) => board.numbers[index],
            Field::Row(index) => board.points[index].y as i64 + self.origin,
            Field::Column(index) => board.points[index].x as i64 + self.origin,
        }
    }
}
