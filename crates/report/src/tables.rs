//! The tables of a report.

use super::document::{Cell, Table, Tags};
use super::plot::{Lead, WinnerMap};
use super::text::{self, with_interval};
use slidebench_results::ranking::Rank;
use slidebench_results::ratio::{Outcome, Ratio};
use slidebench_results::standings::{Curve, Standings, Workload};
use slidebench_results::stats::{self, Estimate};
use slidebench_results::{Clock, Row};

/// A line for each solver, in the order of the main ranking. Programs have no claim, so that column
/// shows their start-up time.
pub fn ranking(standings: &Standings<'_>, has_ideas: bool) -> Table {
    let is_program = standings.clock == Clock::WholeProcess;
    let over = format!("time over {}", standings.base);
    let headers = ["solver", &over, "kind", if is_program { "start-up" } else { "claim" }];
    let mut table = Table::new(headers.into_iter().chain(has_ideas.then_some("idea")));
    for Rank { solver, mean, unfinished, .. } in standings.ranking(&standings.headline()) {
        let entry = standings.solver(solver);
        let note =
            if unfinished > 0 { format!("({unfinished} unfinished) ") } else { String::new() };
        let cells = [
            Cell::text(solver),
            Cell::optional(mean.map(Ratio::figure), |mean| format!("{note}{}", text::times(mean))),
            entry.map_or_else(|| Cell::text("-"), |entry| Cell::text(entry.kind)),
            match is_program {
                true => Cell::optional(startup(standings, solver), text::time),
                false => claim(standings, solver),
            },
        ];
        let idea = has_ideas.then(|| Cell::text(entry.map_or("-", |entry| &entry.idea)));
        table.push_tagged(Tags::solver(solver), cells.into_iter().chain(idea));
    }
    table
}

fn startup(standings: &Standings<'_>, solver: &str) -> Option<f64> {
    let rows = standings.workloads().filter_map(|workload| workload.row(solver));
    let times: Vec<u64> = rows.filter_map(|row| row.startup_ns).collect();
    stats::median_ns(&times).map(|ns| ns as f64)
}

/// The map of who wins where, in words.
pub(crate) fn winners(WinnerMap { columns, lines }: &WinnerMap<'_>, who: &str) -> Table {
    let mut table = Table::new([who].into_iter().chain(columns.iter().map(String::as_str)));
    for line in lines {
        let cell = |workload: &Option<&Workload>| {
            Cell::text(workload.map_or("-".to_owned(), Lead::in_words))
        };
        table.push([Cell::text(line.name)].into_iter().chain(line.workloads.iter().map(cell)));
    }
    table
}

pub fn claim(standings: &Standings<'_>, solver: &str) -> Cell {
    let complexity = standings.solver(solver).and_then(|solver| solver.complexity);
    complexity.map_or_else(|| Cell::text("-"), Cell::text)
}

/// Each solver's median on each of some workloads, which have these headers.
pub fn times(standings: &Standings<'_>, columns: Vec<(String, &Workload<'_>)>) -> Table {
    let (headers, workloads): (Vec<String>, Vec<&Workload>) = columns.into_iter().unzip();
    let mut table = Table::new(std::iter::once("solver".to_owned()).chain(headers));
    for solver in &standings.solvers {
        let time_at =
            |workload: &Workload| workload.row(solver).map_or_else(|| Cell::text("-"), median);
        let times = workloads.iter().copied().map(time_at);
        table.push_tagged(Tags::solver(solver), std::iter::once(Cell::text(solver)).chain(times));
    }
    table
}

/// The fitted growth exponents of work and time, beside each solver's claim.
pub fn growth(standings: &Standings<'_>, curve: &Curve<'_>) -> Table {
    let mut table =
        Table::new(["solver", "claim", "exponent of work (95%)", "exponent of time (95%)"]);
    let cell = |fit: Option<Estimate>| {
        fit.map_or_else(|| Cell::text("-"), |fit| Cell::number(with_interval(fit), fit.value))
    };
    for solver in &standings.solvers {
        let [work, time] =
            [Row::steps, Row::time_past_startup].map(|measure| cell(curve.growth(solver, measure)));
        table.push_tagged(
            Tags::solver(solver),
            [Cell::text(solver), claim(standings, solver), work, time],
        );
    }
    table
}

const COUNTS: [&str; 5] = ["scanned", "expanded", "pushed", "largest queue", "peak memory"];

/// The solvers from the fastest down, each against the base solver and against the one above it.
pub fn workload(standings: &Standings<'_>, workload: &Workload<'_>) -> Table {
    let over = format!("over {} (95%)", standings.base);
    let has_queries = workload.rows[0].queries.is_some();
    let headers =
        ["solver", if has_queries { "a query" } else { "median" }, &over, "over the one above"];
    let of_preparing = ["preparing", "index"].into_iter().filter(|_| has_queries);
    let mut table = Table::new(headers.into_iter().chain(of_preparing).chain(COUNTS));
    for (place, row) in workload.rows.iter().enumerate() {
        let above = workload.rows[..place].last().filter(|_| row.time().is_some());
        let above =
            above.map_or(Cell::text("-"), |above| ratio(workload, &row.solver, &above.solver));
        let cells =
            [Cell::text(&row.solver), median(row), over_base(standings, workload, row), above];
        let of_preparing = [
            Cell::optional(row.prepare_ns.map(|ns| ns as f64), text::time),
            Cell::optional(row.index_bytes.map(|bytes| bytes as f64), text::bytes),
        ];
        let cells = cells.into_iter().chain(of_preparing.into_iter().filter(|_| has_queries));
        table.push_tagged(Tags::solver(&row.solver), cells.chain(counts(row)));
    }
    table
}

pub(crate) fn every_row(all_standings: &[Standings<'_>]) -> Table {
    let names = ["solver", "puzzle", "workload", "size", "median", "over the base solver (95%)"];
    let mut table = Table::new(names.into_iter().chain(COUNTS));
    for standings in all_standings {
        for (of, row) in
            standings.workloads().flat_map(|of| of.rows.iter().map(move |row| (of, row)))
        {
            let Row { puzzle, label, solver, .. } = row;
            let names = [solver, puzzle, label].map(Cell::text);
            let size = Cell::number(row.size(), row.size().cells() as f64);
            let figures = [size, median(row), over_base(standings, of, row)];
            let tags = Tags {
                puzzle: Some(puzzle.clone()),
                family: Some(label.clone()),
                ..Tags::solver(solver)
            };
            table.push_tagged(tags, names.into_iter().chain(figures).chain(counts(row)));
        }
    }
    table
}

pub(crate) fn median(row: &Row) -> Cell {
    row.time().map_or_else(|| Cell::text(row.status), |ns| Cell::number(text::time(ns), ns))
}

/// One solver's time over another's, with its outcome where that is not plain from the figure.
pub(crate) fn ratio(workload: &Workload<'_>, solver: &str, other: &str) -> Cell {
    let Some(ratio) = workload.ratio(solver, other) else {
        let failed = workload.row(solver).filter(|row| row.time().is_none());
        return failed.map_or(Cell::text("-"), |row| Cell::text(row.status));
    };
    let remark = match ratio.outcome() {
        Outcome::Same => "(same) ",
        Outcome::Undecided => "(not decided) ",
        Outcome::Faster | Outcome::Slower => "",
    };
    Cell::number(format!("{remark}{}", text::ratio(ratio)), ratio.figure())
}

fn over_base(standings: &Standings<'_>, workload: &Workload<'_>, row: &Row) -> Cell {
    match workload.ratio(&row.solver, standings.base) {
        None => Cell::text("-"),
        Some(_) if row.solver == standings.base => Cell::number("1", 1.0),
        Some(ratio) if ratio.swing.is_some() => Cell::number(text::ratio(ratio), ratio.figure()),
        Some(ratio) => Cell::number(with_interval(ratio.estimate()), ratio.value),
    }
}

fn counts(row: &Row) -> [Cell; COUNTS.len()] {
    [
        Cell::count(row.work.scanned),
        Cell::count(row.work.expanded),
        Cell::count(row.work.pushed),
        Cell::count(row.largest_queue),
        Cell::optional(row.peak_bytes.map(|bytes| bytes as f64), text::bytes),
    ]
}
