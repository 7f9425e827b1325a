//! The explorer: a page that replays recorded searches side by side.

use serde::Serialize;

use super::ReportError;
use super::html::Template;
use super::names::{EXPLORER_MARK, PAGE_NAME, SIGNATURE};
use super::picture::{OBSTACLE, ROUTE_ON_HEAT, UNTOUCHED, heat_colours, is_flat};
use super::text::grouped_digits;
use slidebench_model::Size;
use slidebench_results::atomic::Replaces;
use slidebench_results::{Replay, Search};

pub const EARLIER_PAGE: Replaces = Replaces::Marked(EXPLORER_MARK);

const TEMPLATE: Template = Template {
    html: include_str!("web/explorer.html"),
    style: include_str!("web/explorer.css"),
    script: include_str!("web/explorer.js"),
};

/// Up to this many cells, every step is a tick of its own.
const EXACT_CELLS: usize = 100 * 100;
/// A browser holds a few copies of the board for each solver.
const MOST_CELLS: usize = 2000 * 2000;
/// The numbers of ticks to try for a larger board. The first that keeps the page small enough is
/// used.
const TICKS: [u64; 5] = [2000, 400, 80, 16, 1];
/// The most bytes that a page should have. Past 500x500 the limit grows in proportion to the cells.
const MOST_BYTES: usize = 4_750_000;
const MOST_BYTES_PER_CELL: usize = MOST_BYTES / (500 * 500);

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    mark: String,
    /// The way back to the report that the page is part of.
    report: Option<String>,
    steps_per_tick: String,
    shows_route: bool,
    is_flat: bool,
    /// The colours, as JSON for the script.
    palette: String,
    scale: Vec<Band>,
    searches: Vec<Summary<'a>>,
    packed: String,
}

#[derive(Serialize)]
struct Palette {
    untouched: [u8; 3],
    obstacle: [u8; 3],
    route: [u8; 3],
    heat: Vec<[u8; 3]>,
}

#[derive(Serialize)]
struct Band {
    least: String,
    colour: [u8; 3],
}

/// A search at its end, which is what the page shows without scripts.
#[derive(Serialize)]
struct Summary<'a> {
    solver: &'a str,
    idea: &'a str,
    failure: Option<&'a str>,
    scanned: String,
    expanded: String,
    pushed: String,
}

pub fn check_size(size: Size) -> Result<(), ReportError> {
    if size.cells() > MOST_CELLS { Err(ReportError::TooLargeToExplore(size)) } else { Ok(()) }
}

/// A page of its own, with ticks as fine as its size allows. `record` is given the steps for a tick,
/// and `longest` is the steps of the longest search.
pub fn fitted_page(
    size: Size,
    longest: u64,
    record: impl Fn(u32) -> Replay,
    shows_route: bool,
) -> Result<String, ReportError> {
    let with_steps = |steps: u32| page(&record(steps), shows_route, false);
    if size.cells() <= EXACT_CELLS {
        return with_steps(1);
    }
    let mut page = String::new();
    for ticks in TICKS {
        page = with_steps(longest.div_ceil(ticks).clamp(1, u32::MAX.into()) as u32)?;
        if page.len() <= MOST_BYTES.max(MOST_BYTES_PER_CELL * size.cells()) {
            break;
        }
    }
    Ok(page)
}

/// The page that a report links.
pub(crate) fn in_report(replay: &Replay) -> Result<String, ReportError> {
    page(replay, false, true)
}

fn page(replay: &Replay, shows_route: bool, is_in_report: bool) -> Result<String, ReportError> {
    let heats = replay.searches.iter().flat_map(|search| search.recording.heat(&replay.board));
    let heat = heat_colours(heats.fold(1, u32::max));
    let band =
        |(power, &colour): (u32, &[u8; 3])| Band { least: grouped_digits(1 << power), colour };
    let scale = (0..).zip(&heat).map(band).collect();
    let palette = Palette { untouched: UNTOUCHED, obstacle: OBSTACLE, route: ROUTE_ON_HEAT, heat };
    TEMPLATE.render(&Page {
        title: &replay.title,
        mark: if is_in_report { SIGNATURE } else { EXPLORER_MARK }.to_owned(),
        report: is_in_report.then(|| format!("../{PAGE_NAME}")),
        steps_per_tick: grouped_digits(replay.steps_per_tick.into()),
        shows_route,
        is_flat: is_flat(replay.board.size()),
        palette: serde_json::to_string(&palette).map_err(ReportError::drawing)?,
        scale,
        searches: replay.searches.iter().map(summary).collect(),
        packed: replay.packed(),
    })
}

fn summary(search: &Search) -> Summary<'_> {
    let [scanned, expanded, pushed] = search.counts();
    let seen = |count: u64, is_seen: bool| if is_seen { grouped_digits(count) } else { "-".into() };
    Summary {
        solver: &search.solver,
        idea: &search.idea,
        failure: search.failure.as_deref(),
        scanned: grouped_digits(scanned),
        expanded: seen(expanded, search.counts_expansions),
        pushed: seen(pushed, search.counts_queue),
    }
}
