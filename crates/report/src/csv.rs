//! The rows as CSV, for spreadsheets.

use std::collections::{BTreeMap, BTreeSet};

use super::ReportError;
use super::text::printable;
use slidebench_results::standings::{Placing, Standings};

/// A column's name, and its cell for a row.
struct Column(&'static str, fn(&Placing<'_>) -> String);

/// The `study`, if any, and a column for each parameter follow these.
const COLUMNS: [Column; 20] = [
    Column("puzzle", |at| escape_formulas(&at.row.puzzle)),
    Column("workload", |at| escape_formulas(&at.row.workload)),
    Column("width", |at| at.row.width.to_string()),
    Column("height", |at| at.row.height.to_string()),
    Column("solver", |at| escape_formulas(&at.row.solver)),
    Column("clock", |at| at.row.clock.to_string()),
    Column("status", |at| at.row.status.to_string()),
    Column("median_ns", |at| whole(at.row.median_ns)),
    Column("ratio_to_best", |at| rounded(at.ratio.map(|ratio| ratio.value))),
    Column("ratio_low", |at| rounded(at.ratio.and_then(|ratio| Some(ratio.interval?.low)))),
    Column("ratio_high", |at| rounded(at.ratio.and_then(|ratio| Some(ratio.interval?.high)))),
    Column("tied_with_best", |at| at.is_tied.to_string()),
    Column("samples", |at| at.row.samples_ns.len().to_string()),
    Column("boards", |at| at.row.boards.to_string()),
    Column("scanned", |at| whole(at.row.work.scanned)),
    Column("expanded", |at| whole(at.row.work.expanded)),
    Column("pushed", |at| whole(at.row.work.pushed)),
    Column("largest_queue", |at| whole(at.row.largest_queue)),
    Column("peak_bytes", |at| whole(at.row.peak_bytes)),
    Column("note", |at| escape_formulas(at.row.note.as_deref().unwrap_or_default())),
];

fn whole(value: Option<u64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn rounded(value: Option<f64>) -> String {
    value.map(|value| format!("{value:.4}")).unwrap_or_default()
}

pub(crate) fn render(all_standings: &[&Standings<'_>]) -> Result<Vec<u8>, ReportError> {
    let places = || all_standings.iter().flat_map(|at| at.workloads()).flat_map(|at| &at.places);
    let names = places().flat_map(|place| place.row.parameters.iter().flat_map(BTreeMap::keys));
    let names: BTreeSet<&String> = names.collect();
    let has_studies = places().any(|place| place.row.study.is_some());
    let mut header: Vec<String> =
        COLUMNS.iter().map(|Column(name, _)| (*name).to_owned()).collect();
    header.extend(has_studies.then(|| "study".to_owned()));
    header.extend(names.iter().map(|name| escape_formulas(name)));
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer.write_record(header).map_err(ReportError::drawing)?;
    for place in places() {
        let mut cells: Vec<String> = COLUMNS.iter().map(|Column(_, cell)| cell(place)).collect();
        cells.extend(
            has_studies.then(|| escape_formulas(place.row.study.as_deref().unwrap_or_default())),
        );
        let value =
            |name: &&String| place.row.parameter(name).map(|at| at.to_string()).unwrap_or_default();
        cells.extend(names.iter().map(value));
        writer.write_record(cells).map_err(ReportError::drawing)?;
    }
    writer.into_inner().map_err(|error| ReportError::drawing(error.into_error()))
}

/// Text that no spreadsheet takes for a formula. Some split lines at semicolons, so what follows
/// one counts as the start of a cell too.
fn escape_formulas(text: &str) -> String {
    let escape = |part: &str| -> String {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    printable(text).split(';').map(escape).collect::<Vec<String>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::escape_formulas;

    #[test]
    fn no_formula_stays_live() {
        let names = ["ray-bfs", "=1+1", " @x", "-2", "\t=3", "a;=4"].map(escape_formulas);
        assert_eq!(names, ["ray-bfs", "'=1+1", "' @x", "'-2", r"\t=3", "a;'=4"]);
    }
}
