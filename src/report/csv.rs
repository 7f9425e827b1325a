//! The rows as CSV, for spreadsheets.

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

pub(super) fn render(all_standings: &[Standings<'_>]) -> Result<Vec<u8>, ReportError> {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    for place in
        all_standings.iter().flat_map(Standings::workloads).flat_map(|workload| &workload.places)
    {
        writer.serialize(record(place)).map_err(ReportError::drawing)?;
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
