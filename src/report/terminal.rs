//! Tables and lists as plain text.

use comfy_table::{CellAlignment, presets};

use super::document::Table;
use super::text::printable;

pub(crate) fn table(content: &Table) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(&content.headers);
    for row in &content.rows {
        table.add_row(row.cells.iter().map(|cell| &cell.text));
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if content.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

/// Sentences as an indented list.
pub(super) fn list(sentences: &[String]) -> String {
    sentences.iter().map(|sentence| format!("  - {}\n", printable(sentence))).collect()
}
