//! The summary of a run, as plain text.

use super::puzzle_results::Names;
use super::study::StudyResults;
use super::terminal::{list, table};
use super::text::printable;
use super::{findings, sweep, tables};
use slidebench_results::Results;
use slidebench_results::standings::Standings;

/// With more workloads than this, only those of the main ranking are printed in full.
const MOST_WORKLOADS: usize = 12;

pub fn summary(results: &Results) -> String {
    let all_standings = Standings::all_in(results);
    let mut text = String::new();
    // A sweep has tables of its own.
    for standings in all_standings.iter().filter(|_| results.swept.is_empty()) {
        let all: Vec<_> = standings.workloads().collect();
        for workload in if all.len() <= MOST_WORKLOADS { all } else { standings.headline() } {
            let heading = format!("{} {} {}", standings.puzzle, workload.name, workload.size);
            text += &format!("{}\n{}\n", printable(&heading), table(&tables::workload(workload)));
        }
    }
    for standings in &all_standings {
        let heading = format!("{}: {}", standings.title(), standings.ranking_scope());
        text += &format!("{}\n{}\n", printable(&heading), table(&tables::ranking(standings)));
        let findings =
            if results.swept.is_empty() { findings::all } else { findings::beside_sweep };
        text += &(list(&findings(standings)) + "\n");
    }
    text.extend(all_standings.iter().filter_map(|at| sweep::summary(at, &results.swept)));
    text.extend(
        StudyResults::all_in(results).iter().map(|study| study.summary(results.rows.is_empty())),
    );
    text
}
