//! A report as one HTML page, and what that page shares with the explorer's.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

use super::document::{Block, Document, Link, Section, Target};
use super::names::{CSV_NAME, RATIOS_CSV_NAME};
use super::text::printable;
use super::{ReportError, tables};
use slidebench_results::standings::Standings;

/// The sources of a page, which all go into one file.
pub struct Template {
    pub html: &'static str,
    pub style: &'static str,
    /// Modules, each after those that it imports from.
    pub scripts: &'static [&'static str],
}

const REPORT: Template = Template {
    html: include_str!("web/report.html"),
    style: include_str!("web/report.css"),
    scripts: &[include_str!("web/choosing.js"), include_str!("web/report.js")],
};

impl Template {
    pub(crate) fn render(&self, content: &impl Serialize) -> Result<String, ReportError> {
        let mut environment = Environment::new();
        environment.add_filter("printable", |text: &str| printable(text));
        // Base64 has no character that could end an attribute.
        environment.add_filter("base64", |text: &str| {
            Value::from_safe_string(BASE64_STANDARD.encode(text))
        });
        let style = [include_str!("web/base.css"), self.style].concat();
        environment.add_global("style", Value::from_safe_string(style));
        // Joined into one, the modules see each other's names without their imports.
        let lines = self.scripts.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        environment.add_global("script", Value::from_safe_string(script));
        // The name's ending is what turns escaping on.
        let page = environment.render_named_str("page.html", self.html, Serde(content));
        page.map(|page| page + "\n").map_err(ReportError::drawing)
    }
}

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    origin: &'a str,
    sections: &'a [Section],
    /// The table of every row, which only the page has.
    rows: Option<Section>,
}

pub(crate) fn render(
    document: &Document,
    all_standings: &[Standings<'_>],
) -> Result<String, ReportError> {
    let link = |name: &str| Link { text: name.to_owned(), target: Target::File(name.to_owned()) };
    let blocks = vec![
        Block::Links([CSV_NAME, RATIOS_CSV_NAME].map(link).into()),
        Block::Table(tables::every_row(all_standings)),
    ];
    let rows = Section::new("rows", "Every row", blocks).folded("One table to sort and filter");
    let has_more = all_standings.iter().any(|standings| standings.workloads().count() > 1);
    page(Document::TITLE, document, has_more.then_some(rows))
}

pub(crate) fn page(
    title: &str,
    document: &Document,
    rows: Option<Section>,
) -> Result<String, ReportError> {
    REPORT.render(&Page { title, origin: &document.origin, sections: &document.sections, rows })
}
