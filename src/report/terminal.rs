//! Tables and the summary of a run, as plain text.

use comfy_table::{CellAlignment, presets};

use super::document::Table;
use super::text::printable;
use super::{compose, findings, tables};
use crate::results::Results;
use crate::results::standings::Contest;

/// With more workloads than this, only those of the main ranking are printed in full.
const MOST_WORKLOADS: usize = 12;

pub(crate) fn table(content: &Table) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(&content.headers);
    for row in &content.rows {
        table.add_row(row.cells.iter().map(|cell| &cell.text));
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if content.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

pub(crate) fn summary(results: &Results) -> String {
    let contests = Contest::all_in(results);
    let mut text = String::new();
    for contest in &contests {
        let all: Vec<_> = contest.workloads().collect();
        for workload in if all.len() <= MOST_WORKLOADS { all } else { contest.headline() } {
            let heading = format!("{} {} {}", contest.puzzle, workload.name, workload.size);
            text += &format!("{}\n{}\n", printable(&heading), table(&tables::workload(workload)));
        }
    }
    for contest in &contests {
        let heading = format!("{}: {}", compose::title(contest), compose::ranking_scope(contest));
        text += &format!("{}\n{}\n", printable(&heading), table(&tables::ranking(contest)));
        for sentence in findings::all(contest) {
            text += &format!("  - {}\n", printable(&sentence));
        }
        text.push('\n');
    }
    text
}
