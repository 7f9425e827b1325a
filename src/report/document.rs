//! A report before it is Markdown or HTML. All text here is plain; each renderer escapes it.

use serde::Serialize;

use super::text::{grouped_digits, printable};

#[derive(Debug)]
pub(super) struct Document {
    pub(super) title: String,
    pub(super) sections: Vec<Section>,
}

impl Document {
    pub(super) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.sections.iter().flat_map(|section| &section.blocks).flat_map(|block| match block {
            Block::Figures(figures) => figures.as_slice(),
            _ => &[],
        })
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Section {
    /// 2 or 3. The title is the only heading of level 1.
    pub(super) level: usize,
    pub(super) heading: String,
    pub(super) tags: Tags,
    pub(super) blocks: Vec<Block>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub(super) enum Block {
    Paragraph(String),
    List(Vec<String>),
    Table(Table),
    Figures(Vec<Figure>),
}

#[derive(Debug, Serialize)]
pub(super) struct Figure {
    /// Within the run's folder.
    pub(super) path: String,
    pub(super) description: String,
    pub(super) svg: String,
}

/// What a section or a row is about, so that the page can filter it.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Tags {
    pub(super) puzzle: Option<String>,
    pub(super) family: Option<String>,
    pub(super) solver: Option<String>,
}

impl Tags {
    pub(super) fn solver(name: &str) -> Self {
        Self { solver: Some(name.to_owned()), ..Self::default() }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Table {
    pub(super) headers: Vec<String>,
    pub(super) rows: Vec<TableRow>,
}

#[derive(Debug, Serialize)]
pub(super) struct TableRow {
    pub(super) tags: Tags,
    pub(super) cells: Vec<Cell>,
}

impl Table {
    pub(crate) fn new(headers: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            headers: headers.into_iter().map(|header| header.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.push_tagged(Tags::default(), cells);
    }

    pub(super) fn push_tagged(&mut self, tags: Tags, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(TableRow { tags, cells: cells.into_iter().collect() });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a column holds numbers, which are aligned to the right.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.cells[column].number.is_some())
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Cell {
    pub(super) text: String,
    /// What the page sorts by, where that is not the text.
    pub(super) number: Option<f64>,
}

impl Cell {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self { text: printable(&text.to_string()), number: None }
    }

    pub(crate) fn number(text: impl ToString, number: f64) -> Self {
        Self { number: Some(number), ..Self::text(text) }
    }

    /// A number, or a dash where none was measured.
    pub(crate) fn optional(number: Option<f64>, show: impl Fn(f64) -> String) -> Self {
        number.map_or_else(|| Self::text("-"), |number| Self::number(show(number), number))
    }

    pub(crate) fn count(count: Option<u64>) -> Self {
        count.map_or_else(
            || Self::text("-"),
            |count| Self::number(grouped_digits(count), count as f64),
        )
    }
}
