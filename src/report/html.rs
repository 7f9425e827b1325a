//! A report as one HTML page that needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

use super::document::{Block, Document, Section, Tags};
use super::text::printable;
use super::{ReportError, tables};
use crate::results::standings::Standings;
use crate::sorting::Sorting;

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    filters: [Filter<'a>; 3],
    sections: Vec<&'a Section>,
}

#[derive(Serialize)]
struct Filter<'a> {
    tag: &'static str,
    choices: Vec<&'a str>,
}

impl<'a> Filter<'a> {
    fn of(tag: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        let mut choices: Vec<&str> = names.collect();
        choices.order_by(Ord::cmp);
        choices.dedup();
        Self { tag, choices }
    }
}

pub(super) fn render(
    document: &Document,
    all_standings: &[Standings<'_>],
) -> Result<String, ReportError> {
    let every_row = Section {
        level: 2,
        heading: "Every row".to_owned(),
        tags: Tags::default(),
        blocks: vec![Block::Table(tables::every_row(all_standings))],
    };
    let curve = all_standings.iter().flat_map(|standings| &standings.curves);
    let page = Page {
        title: &document.title,
        filters: [
            Filter::of("puzzle", all_standings.iter().map(|standings| standings.puzzle)),
            Filter::of("family", curve.map(|curve| curve.name)),
            Filter::of(
                "solver",
                all_standings.iter().flat_map(|standings| standings.solvers.iter().copied()),
            ),
        ],
        sections: document
            .sections
            .iter()
            .chain((!all_standings.is_empty()).then_some(&every_row))
            .collect(),
    };
    let mut environment = Environment::new();
    environment.add_filter("printable", |text: &str| printable(text));
    // Base64 has no character that could end an attribute.
    environment
        .add_filter("base64", |text: &str| Value::from_safe_string(BASE64_STANDARD.encode(text)));
    // The name's ending is what turns escaping on.
    let rendered =
        environment.render_named_str("page.html", include_str!("page.html"), Serde(&page));
    rendered.map_err(ReportError::drawing)
}
