//! The explorer: a page that replays searches side by side, and runs the solvers on a changed board.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::ReportError;
use super::html::Template;
use super::names::{EXPLORER_MARK, PAGE_NAME, SIGNATURE};
use super::text::grouped_digits;
use slidebench_model::{Replay, Search, Size};
use slidebench_results::atomic::Replaces;
use slidebench_results::{ReplayEntry, packed};

pub const EARLIER_PAGE: Replaces = Replaces::Marked(EXPLORER_MARK);

const TEMPLATE: Template = Template {
    html: include_str!("web/explorer/page.html"),
    style: include_str!("web/explorer/page.css"),
    scripts: &[
        include_str!("web/explorer/common.js"),
        include_str!("web/explorer/board.js"),
        include_str!("web/explorer/progress.js"),
        include_str!("web/explorer/panel.js"),
        include_str!("web/explorer/clock.js"),
        include_str!("web/explorer/player.js"),
        include_str!("web/explorer/solvers.js"),
        include_str!("web/explorer/drawing.js"),
        include_str!("web/explorer/editor.js"),
        include_str!("web/explorer/start.js"),
    ],
};

/// The solvers and families of these puzzles, as `.ci/module` built them.
const MODULE: &[u8] = include_bytes!("web/explorer/solvers.wasm.gz");
const MODULE_PUZZLES: [&str; 3] = ["ice", "laser", "walk"];

/// A browser holds a few copies of the board for each solver.
const MOST_CELLS: usize = 2000 * 2000;

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    puzzle: &'a str,
    mark: &'a str,
    /// The way back to the report that the page is part of.
    report: Option<String>,
    searches: Vec<Summary<'a>>,
    packed: String,
    /// In base64. It is empty for a puzzle that the module lacks.
    module: String,
}

/// A search at its end, which is what the page shows without scripts.
#[derive(Serialize)]
struct Summary<'a> {
    solver: &'a str,
    outcome: &'a str,
    scanned: String,
    expanded: String,
    pushed: String,
}

pub fn check_size(size: Size) -> Result<(), ReportError> {
    if size.cells() > MOST_CELLS { Err(ReportError::TooLargeToExplore(size)) } else { Ok(()) }
}

/// A page that is no part of a report.
pub fn alone(puzzle: &str, replay: &Replay) -> Result<String, ReportError> {
    page(puzzle, replay, EXPLORER_MARK, None)
}

/// The page that a report links.
pub(crate) fn in_report(entry: &ReplayEntry) -> Result<String, ReportError> {
    page(&entry.puzzle, &entry.replay, SIGNATURE, Some(format!("../{PAGE_NAME}")))
}

fn page(
    puzzle: &str,
    replay: &Replay,
    mark: &str,
    report: Option<String>,
) -> Result<String, ReportError> {
    let module = if MODULE_PUZZLES.contains(&puzzle) { MODULE } else { &[] };
    TEMPLATE.render(&Page {
        title: &replay.title,
        puzzle,
        mark,
        report,
        searches: replay.searches.iter().map(summary).collect(),
        packed: packed(replay),
        module: BASE64_STANDARD.encode(module),
    })
}

fn summary(search: &Search) -> Summary<'_> {
    let [scanned, expanded, pushed] = search.counts();
    let seen = |count: u64, is_seen: bool| if is_seen { grouped_digits(count) } else { "-".into() };
    Summary {
        solver: &search.solver,
        outcome: match search.failure.as_deref().or(search.answer.as_deref()) {
            Some("-1") => "no route",
            outcome => outcome.unwrap_or("done"),
        },
        scanned: grouped_digits(scanned),
        expanded: seen(expanded, search.counts_expansions),
        pushed: seen(pushed, search.counts_queue),
    }
}
