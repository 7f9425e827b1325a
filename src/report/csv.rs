//! The rows as CSV, for spreadsheets.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::ReportError;
use super::text::printable;
use crate::results::standings::{Placing, Standings};
use crate::results::{Clock, Status};

#[derive(Serialize)]
struct Record {
    puzzle: String,
    workload: String,
    width: usize,
    height: usize,
    solver: String,
    clock: Clock,
    status: Status,
    median_ns: Option<u64>,
    ratio_to_best: Option<String>,
    ratio_low: Option<String>,
    ratio_high: Option<String>,
    tied_with_best: bool,
    samples: usize,
    boards: usize,
    scanned: Option<u64>,
    expanded: Option<u64>,
    pushed: Option<u64>,
    largest_queue: Option<u64>,
    peak_bytes: Option<u64>,
    note: Option<String>,
}

/// The columns of a [`Record`]. The `study`, if any, and a column for each parameter follow them.
const COLUMNS: [&str; 20] = [
    "puzzle",
    "workload",
    "width",
    "height",
    "solver",
    "clock",
    "status",
    "median_ns",
    "ratio_to_best",
    "ratio_low",
    "ratio_high",
    "tied_with_best",
    "samples",
    "boards",
    "scanned",
    "expanded",
    "pushed",
    "largest_queue",
    "peak_bytes",
    "note",
];

pub(super) fn render(all_standings: &[&Standings<'_>]) -> Result<Vec<u8>, ReportError> {
    let places = || all_standings.iter().flat_map(|at| at.workloads()).flat_map(|at| &at.places);
    let names = places().flat_map(|place| place.row.parameters.iter().flat_map(BTreeMap::keys));
    let names: BTreeSet<&String> = names.collect();
    let has_studies = places().any(|place| place.row.study.is_some());
    let more =
        has_studies.then(|| "study".to_owned()).into_iter().chain(names.iter().map(|at| inert(at)));
    let mut writer = ::csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    writer
        .write_record(COLUMNS.map(String::from).into_iter().chain(more))
        .map_err(ReportError::drawing)?;
    for place in places() {
        let study = has_studies.then(|| inert(place.row.study.as_deref().unwrap_or_default()));
        let value =
            |name: &&String| place.row.parameter(name).map(|at| at.to_string()).unwrap_or_default();
        let more: Vec<String> = study.into_iter().chain(names.iter().map(value)).collect();
        writer.serialize((record(place), more)).map_err(ReportError::drawing)?;
    }
    writer.into_inner().map_err(|error| ReportError::drawing(error.into_error()))
}

fn record(&Placing { row, ratio, is_tied }: &Placing<'_>) -> Record {
    let interval = ratio.and_then(|ratio| ratio.interval);
    let rounded = |value: f64| format!("{value:.4}");
    Record {
        puzzle: inert(&row.puzzle),
        workload: inert(&row.workload),
        width: row.width,
        height: row.height,
        solver: inert(&row.solver),
        clock: row.clock,
        status: row.status,
        median_ns: row.median_ns,
        ratio_to_best: ratio.map(|ratio| rounded(ratio.value)),
        ratio_low: interval.map(|interval| rounded(interval.low)),
        ratio_high: interval.map(|interval| rounded(interval.high)),
        tied_with_best: is_tied,
        samples: row.samples_ns.len(),
        boards: row.boards,
        scanned: row.work.scanned,
        expanded: row.work.expanded,
        pushed: row.work.pushed,
        largest_queue: row.largest_queue,
        peak_bytes: row.peak_bytes,
        note: row.note.as_deref().map(inert),
    }
}

/// Text that no spreadsheet takes for a formula. Some split lines at semicolons, so what follows
/// one counts as the start of a cell too.
fn inert(text: &str) -> String {
    let defuse = |part: &str| -> String {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    printable(text).split(';').map(defuse).collect::<Vec<String>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_formula_stays_live() {
        let names = ["ray-bfs", "=1+1", " @x", "-2", "\t=3", "a;=4"].map(inert);
        assert_eq!(names, ["ray-bfs", "'=1+1", "' @x", "'-2", r"\t=3", "a;'=4"]);
    }
}
