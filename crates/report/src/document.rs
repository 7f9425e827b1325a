//! A report before it is Markdown or HTML. All text here is plain; each renderer escapes it.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::text::{grouped_digits, printable};

#[derive(Debug)]
pub struct Document {
    /// One line on where and when the run was made.
    pub origin: String,
    pub(crate) sections: Vec<Section>,
}

impl Document {
    pub(crate) const TITLE: &str = "slidebench report";

    /// Whether a link leads to the section with this id.
    pub(crate) fn links_to(&self, id: &str) -> bool {
        let blocks = self.sections.iter().flat_map(Section::all).flat_map(|at| &at.blocks);
        let is_it = |link: &Link| matches!(&link.target, Target::Section(other) if other == id);
        blocks.flat_map(Block::links).any(is_it)
    }

    /// A figure that is shown twice comes twice.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections.iter().flat_map(Section::figures)
    }
}

#[derive(Debug, Serialize)]
pub struct Section {
    /// Its name in links. It has only letters, digits, hyphens and full stops.
    pub id: String,
    pub heading: String,
    /// A few words beside the heading, which tell a reader whether to unfold it.
    pub(crate) gist: String,
    pub style: SectionStyle,
    pub blocks: Vec<Block>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SectionStyle {
    Plain,
    /// It is collapsed until the reader clicks on it.
    Folded,
    /// Its sections stand side by side where there is room.
    Gallery,
}

impl Section {
    pub fn new(id: impl Into<String>, heading: impl Into<String>, blocks: Vec<Block>) -> Self {
        let (id, heading, gist) = (id.into(), heading.into(), String::new());
        Self { id, heading, gist, style: SectionStyle::Plain, blocks, sections: Vec::new() }
    }

    pub(crate) fn folded(self, gist: impl Into<String>) -> Self {
        Self { style: SectionStyle::Folded, gist: gist.into(), ..self }
    }

    pub fn holding(self, sections: Vec<Section>) -> Self {
        Self { sections, ..self }
    }

    /// This section and all within it, in reading order.
    pub fn all(&self) -> Vec<&Section> {
        [self].into_iter().chain(self.sections.iter().flat_map(Self::all)).collect()
    }

    pub fn figures(&self) -> Vec<&Figure> {
        self.all()
            .into_iter()
            .flat_map(|section| &section.blocks)
            .flat_map(Block::figures)
            .collect()
    }
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub enum Block {
    Paragraph(String),
    /// A paragraph in smaller print.
    Note(String),
    List(Vec<String>),
    /// What the names nearby mean.
    Terms(Vec<Term>),
    Highlights(Vec<Highlight>),
    Table(Table),
    Figures(Vec<Figure>),
    Map(Map),
    Links(Vec<Link>),
    /// Side by side where there is room.
    Columns([Vec<Block>; 2]),
}

impl Block {
    /// Nothing, if there are no items.
    pub fn list(items: Vec<String>) -> Option<Self> {
        (!items.is_empty()).then_some(Self::List(items))
    }

    /// Sentences in small print, or nothing.
    pub(crate) fn notes(sentences: Vec<String>) -> Option<Self> {
        (!sentences.is_empty()).then(|| Self::Note(sentences.join(" ")))
    }

    /// Nothing, if there are no terms.
    pub(crate) fn terms(terms: Vec<Term>) -> Option<Self> {
        (!terms.is_empty()).then_some(Self::Terms(terms))
    }

    fn links(&self) -> Vec<&Link> {
        match self {
            Self::Links(links) => links.iter().collect(),
            Self::Columns(columns) => columns.iter().flatten().flat_map(Self::links).collect(),
            _ => Vec::new(),
        }
    }

    fn figures(&self) -> Vec<&Figure> {
        match self {
            Self::Figures(figures) => figures.iter().collect(),
            Self::Map(map) => vec![&map.figure],
            Self::Columns(columns) => columns.iter().flatten().flat_map(Self::figures).collect(),
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Term {
    pub name: String,
    pub meaning: String,
}

/// The answer to a question, in one sentence.
#[derive(Debug, Serialize)]
pub struct Highlight {
    pub claim: String,
    /// The figures behind it. It may be empty.
    pub evidence: String,
}

impl fmt::Display for Highlight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.claim, self.evidence).trim_end())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Link {
    pub text: String,
    pub target: Target,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// A section's id.
    Section(String),
    /// A path within the run's folder.
    File(String),
}

#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    /// Within the run's folder.
    pub path: String,
    pub description: String,
    pub svg: String,
    /// Whether it shows a board. Its colours have a meaning, and so stay the same in dark mode.
    pub(crate) is_picture: bool,
}

/// Who wins where. The page has it as a table, which fits a phone and links to each family.
#[derive(Debug, Serialize)]
pub struct Map {
    pub figure: Figure,
    /// The name and the colour of each solver, as JSON for the page's script.
    pub(crate) solvers: String,
    pub columns: Vec<String>,
    pub lines: Vec<MapLine>,
}

#[derive(Debug, Serialize)]
pub struct MapLine {
    pub name: String,
    pub about: String,
    /// The id of the section with its details.
    pub(crate) section: Option<String>,
    pub cells: Vec<Option<super::plot::Lead>>,
}

/// What a row is about, so that the page can filter it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tags {
    pub puzzle: Option<String>,
    pub family: Option<String>,
    pub solver: Option<String>,
}

impl Tags {
    pub fn solver(name: &str) -> Self {
        Self { solver: Some(name.to_owned()), ..Self::default() }
    }
}

#[derive(Debug)]
pub struct Table {
    pub headers: Vec<String>,
    pub rows: Vec<TableRow>,
    /// Whether each column but the first is a solver's, so that the page can hide it.
    has_solver_columns: bool,
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numeric: Vec<bool> = (0..self.headers.len()).map(|at| self.is_numeric(at)).collect();
        let mut table = serializer.serialize_struct("Table", 4)?;
        table.serialize_field("has_solver_columns", &self.has_solver_columns)?;
        table.serialize_field("headers", &self.headers)?;
        table.serialize_field("numeric", &numeric)?;
        table.serialize_field("rows", &self.rows)?;
        table.end()
    }
}

#[derive(Debug, Serialize)]
pub struct TableRow {
    pub(crate) tags: Tags,
    pub cells: Vec<Cell>,
}

impl Table {
    pub fn new(headers: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            headers: headers.into_iter().map(|header| header.to_string()).collect(),
            rows: Vec::new(),
            has_solver_columns: false,
        }
    }

    /// A table with a line for some boards, and a column for each solver.
    pub(crate) fn of_solvers(solvers: &[&str]) -> Self {
        Self { has_solver_columns: true, ..Self::new(["boards"].iter().chain(solvers)) }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.push_tagged(Tags::default(), cells);
    }

    pub(crate) fn push_tagged(&mut self, tags: Tags, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(TableRow { tags, cells: cells.into_iter().collect() });
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a column holds numbers, which are aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.cells[column].number.is_some())
    }
}

#[derive(Debug, Serialize)]
pub struct Cell {
    pub text: String,
    /// What the page sorts by, where that is not the text.
    pub number: Option<f64>,
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self { text: printable(&text.to_string()), number: None }
    }

    pub fn number(text: impl ToString, number: f64) -> Self {
        Self { number: Some(number), ..Self::text(text) }
    }

    /// A number, or a dash where none was measured.
    pub fn optional(number: Option<f64>, show: impl Fn(f64) -> String) -> Self {
        number.map_or_else(|| Self::text("-"), |number| Self::number(show(number), number))
    }

    pub fn count(count: Option<u64>) -> Self {
        count.map_or_else(
            || Self::text("-"),
            |count| Self::number(grouped_digits(count), count as f64),
        )
    }
}
