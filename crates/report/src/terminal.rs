//! Tables, lists, boards and a program's own lines, as text for a terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, presets};

use super::document::Table;
use super::text::printable;
use slidebench_model::Size;

pub const BOLD: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// A board with more cells than this is left to its file, and so is its route.
pub const PRINTED_CELLS: usize = 2000;

const ERROR_LINES: usize = 8;
const LONGEST_LINE: usize = 200;

pub fn table(content: &Table) -> String {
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
pub fn list(sentences: &[String]) -> String {
    sentences.iter().map(|sentence| format!("  - {}\n", printable(sentence))).collect()
}

/// Every line of a text, moved right.
pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// A board's text, indented. One that is large and has been saved is left to its file.
pub fn board_text(board: &str, size: Size, is_saved: bool) -> String {
    if board.len() <= PRINTED_CELLS || !is_saved {
        return indented(board);
    }
    format!("    (a board of {size}; see the file)\n")
}

/// Lines of a program's own, made safe for a terminal.
pub fn quoted<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let line = |line: &str| {
        printable(&line.replace('\t', "    ").chars().take(LONGEST_LINE).collect::<String>())
    };
    lines.map(|text| format!("    | {}\n", line(text))).collect()
}

/// The last lines of a program's standard error, if it wrote any.
pub fn last_errors(errors: &str) -> String {
    let last = quoted(errors.lines().skip(errors.lines().count().saturating_sub(ERROR_LINES)));
    if last.is_empty() { last } else { format!("  The end of its standard error:\n{last}") }
}
