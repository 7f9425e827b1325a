//! The summary of a run, as plain text.

use super::terminal::table;
use super::text::printable;
use super::{compose, findings, tables};
use crate::results::Results;
use crate::results::standings::Standings;

/// With more workloads than this, only those of the main ranking are printed in full.
const MOST_WORKLOADS: usize = 12;

pub(crate) fn summary(results: &Results) -> String {
    let all_standings = Standings::all_in(results);
    let mut text = String::new();
    for standings in &all_standings {
        let all: Vec<_> = standings.workloads().collect();
        for workload in if all.len() <= MOST_WORKLOADS { all } else { standings.headline() } {
            let heading = format!("{} {} {}", standings.puzzle, workload.name, workload.size);
            text += &format!("{}\n{}\n", printable(&heading), table(&tables::workload(workload)));
        }
    }
    for standings in &all_standings {
        let heading =
            format!("{}: {}", compose::title(standings), compose::ranking_scope(standings));
        text += &format!("{}\n{}\n", printable(&heading), table(&tables::ranking(standings)));
        for sentence in findings::all(standings) {
            text += &format!("  - {}\n", printable(&sentence));
        }
        text.push('\n');
    }
    text
}
