//! The rows and the ratios as CSV, for spreadsheets.

use std::collections::{BTreeMap, BTreeSet};

use super::ReportError;
use super::text::printable;
use slidebench_results::Row;
use slidebench_results::ratio::{Outcome, Ratio};
use slidebench_results::standings::{Standings, Workload};

/// A row, and its time over the fastest one's.
struct Placing<'a> {
    row: &'a Row,
    ratio: Option<Ratio>,
    is_best: bool,
}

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
    Column("tied_with_best", |at| {
        (!at.is_best && at.ratio.map(Ratio::outcome) == Some(Outcome::Same)).to_string()
    }),
    Column("samples", |at| at.row.samples_ns.len().to_string()),
    Column("boards", |at| at.row.boards.to_string()),
    Column("scanned", |at| whole(at.row.work.scanned)),
    Column("expanded", |at| whole(at.row.work.expanded)),
    Column("pushed", |at| whole(at.row.work.pushed)),
    Column("largest_queue", |at| whole(at.row.largest_queue)),
    Column("peak_bytes", |at| whole(at.row.peak_bytes)),
    Column("note", |at| escape_formulas(at.row.note.as_deref().unwrap_or_default())),
];

/// These stand right after [`COLUMNS`], if any row has queries.
const QUERY_COLUMNS: [Column; 3] = [
    Column("queries", |at| whole(at.row.queries.map(|count| count as u64))),
    Column("prepare_ns", |at| whole(at.row.prepare_ns)),
    Column("index_bytes", |at| whole(at.row.index_bytes)),
];

/// And these after them, if any row has a profile.
const PROFILE_COLUMNS: [Column; 4] = [
    Column("instructions", |at| whole(at.row.profile.map(|own| own.instructions))),
    Column("l1_misses", |at| whole(at.row.profile.map(|own| own.l1_misses))),
    Column("last_level_misses", |at| whole(at.row.profile.map(|own| own.last_level_misses))),
    Column("mispredictions", |at| whole(at.row.profile.map(|own| own.mispredictions))),
];

fn whole(value: Option<u64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn rounded(value: Option<f64>) -> String {
    value.map(|value| format!("{value:.6}")).unwrap_or_default()
}

pub(crate) fn render(all_standings: &[&Standings<'_>]) -> Result<Vec<u8>, ReportError> {
    let mut all: Vec<Placing> = Vec::new();
    for Workload { rows, .. } in all_standings.iter().flat_map(|standings| standings.workloads()) {
        all.extend(rows.iter().enumerate().map(|(place, row)| Placing {
            row,
            ratio: Ratio::of(row, rows[0]),
            is_best: place == 0,
        }));
    }
    let places = || all.iter();
    let names = places().flat_map(|place| place.row.parameters.iter().flat_map(BTreeMap::keys));
    let names: BTreeSet<&String> = names.collect();
    let has_studies = places().any(|place| place.row.study.is_some());
    let has_queries = places().any(|place| place.row.queries.is_some());
    let has_profiles = places().any(|place| place.row.profile.is_some());
    let columns = (COLUMNS.iter())
        .chain(QUERY_COLUMNS.iter().filter(|_| has_queries))
        .chain(PROFILE_COLUMNS.iter().filter(|_| has_profiles));
    let mut header: Vec<String> =
        columns.clone().map(|Column(name, _)| (*name).to_owned()).collect();
    header.extend(has_studies.then(|| "study".to_owned()));
    header.extend(names.iter().map(|name| escape_formulas(name)));
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer.write_record(header).map_err(ReportError::drawing)?;
    for place in places() {
        let mut cells: Vec<String> = columns.clone().map(|Column(_, cell)| cell(place)).collect();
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

/// Each solver against the base solver, and outside the studies also against the next faster one.
pub(crate) fn ratios(
    main: &[Standings<'_>],
    studies: &[&Standings<'_>],
) -> Result<Vec<u8>, ReportError> {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    let header = "puzzle,workload,width,height,solver,against,ratio,low,high,outcome";
    writer.write_record(header.split(',')).map_err(ReportError::drawing)?;
    for standings in main.iter().chain(studies.iter().copied()) {
        for workload in standings.workloads() {
            for (place, row) in workload.rows.iter().enumerate() {
                let faster = workload.rows[..place].last().filter(|_| row.study.is_none());
                let mut others = vec![standings.base];
                others.extend(faster.map(|other| other.solver.as_str()));
                others.dedup();
                for other in others.into_iter().filter(|&other| other != row.solver) {
                    let Some(ratio) = workload.ratio(&row.solver, other) else { continue };
                    let names = [
                        &row.puzzle,
                        &row.label,
                        &row.width.to_string(),
                        &row.height.to_string(),
                        &row.solver,
                        other,
                    ];
                    let ends =
                        ratio.interval.map_or([None; 2], |range| [range.low, range.high].map(Some));
                    let figures = [Some(ratio.value), ends[0], ends[1]].map(rounded);
                    let cells = names.map(escape_formulas).into_iter().chain(figures);
                    writer
                        .write_record(cells.chain([ratio.outcome().to_string()]))
                        .map_err(ReportError::drawing)?;
                }
            }
        }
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
