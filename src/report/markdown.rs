//! A report as Markdown.

use super::document::{Block, Document, Table};
use super::names::{PAGE_NAME, SIGNATURE};
use super::text::printable;

pub(super) fn render(document: &Document) -> String {
    let mut text = format!(
        "{SIGNATURE}\n# {}\n\n[{PAGE_NAME}]({PAGE_NAME}) has the same with tables that sort and \
         filter, and [results.csv](results.csv) has every row.\n",
        escaped(&document.title)
    );
    for section in &document.sections {
        text += &format!("\n{} {}\n", "#".repeat(section.level), escaped(&section.heading));
        for block in &section.blocks {
            text.push('\n');
            text += &match block {
                Block::Paragraph(paragraph) => escaped(paragraph) + "\n",
                Block::List(items) => {
                    items.iter().map(|item| format!("- {}\n", escaped(item))).collect()
                }
                Block::Table(content) => table(content),
                Block::Figures(figures) => figures
                    .iter()
                    .map(|figure| format!("![{}]({})\n", escaped(&figure.description), figure.path))
                    .collect(),
            };
        }
    }
    text
}

pub(super) fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column: usize| if table.is_numeric(column) { "--:" } else { "---" }.to_owned();
    let mut text = line(table.headers.iter().map(|header| escaped(header)).collect());
    text += &line((0..table.headers.len()).map(rule).collect());
    for row in &table.rows {
        text += &line(row.cells.iter().map(|cell| escaped(&cell.text)).collect());
    }
    text
}

/// Text that Markdown shows as it is: no markup, HTML, maths, emoji, link or list comes of it.
pub(super) fn escaped(text: &str) -> String {
    let text = printable(text);
    let text = text.trim_start();
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let opens_list = after.starts_with(' ') && before.bytes().all(|byte| byte.is_ascii_digit());
        let is_special = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' => true,
            ':' => !after.is_empty() && !after.starts_with(' '),
            '.' => opens_list || before.to_ascii_lowercase().ends_with("www"),
            '-' | '+' | ')' => opens_list,
            _ => false,
        };
        match c {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            _ if is_special => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn markup_stays_text() {
        assert_eq!(escaped("ray-bfs: 1.5 ms (1.00)"), "ray-bfs: 1.5 ms (1.00)");
        assert_eq!(escaped("a|b<i>[x](y)*`"), r"a\|b&lt;i&gt;\[x\](y)\*\`");
        assert_eq!(escaped("http://a www.b"), r"http\://a www\.b");
        assert_eq!(
            [escaped("1. a"), escaped("- a"), escaped("a\n# b")],
            [r"1\. a", r"\- a", r"a\\n\# b"]
        );
    }
}
