//! A report as Markdown.

use super::document::{
    Block, Document, Figure, Highlight, Link, Section, SectionStyle, Table, Target, Term,
};
use super::names::{CSV_NAME, DETAILS_NAME, PAGE_NAME, RATIOS_CSV_NAME, README_NAME, SIGNATURE};
use super::text::printable;

/// A README that would be longer leaves its folded sections to a second file.
const MOST_LINES: usize = 150;

pub struct Files {
    pub readme: String,
    pub details: Option<String>,
}

pub(crate) fn render(document: &Document) -> Files {
    let whole = Writer { document, moved: Vec::new() }.readme();
    if whole.lines().count() <= MOST_LINES {
        return Files { readme: whole, details: None };
    }
    let all = document.sections.iter().flat_map(Section::all);
    let writer =
        Writer { document, moved: all.filter(|at| at.style == SectionStyle::Folded).collect() };
    Files { readme: writer.readme(), details: Some(writer.details()) }
}

/// A document that is no run's report, and so has no files to link to.
pub(crate) fn plain(title: &str, document: &Document) -> String {
    let sections = Writer { document, moved: Vec::new() }.sections(&document.sections, 2);
    format!("{SIGNATURE}\n# {title}\n{}\n{sections}", escaped(&document.origin))
}

struct Writer<'a> {
    document: &'a Document,
    /// The sections that are in the second file.
    moved: Vec<&'a Section>,
}

impl Writer<'_> {
    fn readme(&self) -> String {
        format!(
            "{SIGNATURE}\n# {}\n{} [{PAGE_NAME}]({PAGE_NAME}) has the same as a page to explore. \
             [{RATIOS_CSV_NAME}]({RATIOS_CSV_NAME}) has the ratios, and [{CSV_NAME}]({CSV_NAME}) every row.\n{}",
            Document::TITLE,
            escaped(&self.document.origin),
            self.sections(&self.document.sections, 2)
        )
    }

    fn details(&self) -> String {
        let entry = |at: &&Section| format!("- [{}](#{})\n", escaped(&at.heading), at.id);
        format!(
            "{SIGNATURE}\n# The details of the [{}]({README_NAME})\n{}{}",
            Document::TITLE,
            self.moved.iter().map(entry).collect::<String>(),
            self.moved.iter().map(|section| self.section(section, 2)).collect::<String>()
        )
    }

    fn is_moved(&self, id: &str) -> bool {
        self.moved.iter().any(|section| section.id == id)
    }

    /// Consecutive sections that were moved to the second file are replaced by one line of links.
    fn sections(&self, sections: &[Section], level: usize) -> String {
        let link = |at: &Section| Link {
            text: at.heading.clone(),
            target: Target::Section(at.id.clone()),
        };
        let run = |run: &[Section]| match self.is_moved(&run[0].id) {
            true => format!("\n{}", self.block(&Block::Links(run.iter().map(link).collect()))),
            false => self.section(&run[0], level),
        };
        sections.chunk_by(|a, b| self.is_moved(&a.id) && self.is_moved(&b.id)).map(run).collect()
    }

    fn section(&self, section: &Section, level: usize) -> String {
        let Section { id, heading, gist, blocks, sections, .. } = section;
        let gist = (!gist.is_empty()).then(|| escaped(gist) + ".\n");
        let body: Vec<String> =
            gist.into_iter().chain(blocks.iter().map(|at| self.block(at))).collect();
        let is_linked = self.is_moved(id) || self.document.links_to(id);
        let anchor = if is_linked { format!(" <a id=\"{id}\"></a>") } else { String::new() };
        format!(
            "\n{} {}{anchor}\n{}{}",
            "#".repeat(level),
            escaped(heading),
            body.join("\n"),
            self.sections(sections, level + 1)
        )
    }

    fn block(&self, block: &Block) -> String {
        let image = |at: &Figure| format!("![{}]({})\n", escaped(&at.description), at.path);
        let highlight = |Highlight { claim, evidence }: &Highlight| {
            format!("- **{}** {}", escaped(claim), escaped(evidence)).trim_end().to_owned() + "\n"
        };
        match block {
            Block::Paragraph(text) | Block::Note(text) => escaped(text) + "\n",
            Block::List(items) => items.iter().map(|at| format!("- {}\n", escaped(at))).collect(),
            Block::Terms(terms) => {
                let term =
                    |at: &Term| format!("**{}**: {}.", escaped(&at.name), escaped(&at.meaning));
                terms.iter().map(term).collect::<Vec<String>>().join(" ") + "\n"
            }
            Block::Highlights(all) => all.iter().map(highlight).collect(),
            Block::Table(content) => table(content),
            Block::Figures(figures) => figures.iter().map(image).collect(),
            Block::Map(map) => image(&map.figure),
            Block::Links(links) => {
                links.iter().map(|at| self.link(at)).collect::<Vec<String>>().join(" · ") + "\n"
            }
            Block::Columns(columns) => {
                let blocks = columns.iter().flatten().map(|at| self.block(at));
                blocks.collect::<Vec<String>>().join("\n")
            }
        }
    }

    fn link(&self, Link { text, target }: &Link) -> String {
        let place = match target {
            Target::File(path) => path.clone(),
            Target::Section(id) if self.is_moved(id) => format!("{DETAILS_NAME}#{id}"),
            Target::Section(id) => format!("#{id}"),
        };
        format!("[{}]({place})", escaped(text))
    }
}

pub fn table(table: &Table) -> String {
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
pub(crate) fn escaped(text: &str) -> String {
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
