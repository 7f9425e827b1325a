//! The tables of a report.

use super::document::{Cell, Table, Tags};
use super::text::{self, three_digits, with_interval};
use slidebench_results::ranking::Rank;
use slidebench_results::standings::{Curve, Placing, Standings, Workload};
use slidebench_results::stats::{self, Estimate};
use slidebench_results::{Clock, Row};

pub fn ranking(standings: &Standings<'_>) -> Table {
    let headline = standings.headline();
    // Being left out to save time is no failure, so those workloads have no place in a ranking.
    let all: Vec<&Workload> = standings.workloads().filter(|at| at.has_every_solver()).collect();
    let has_more = all.len() > headline.len();
    let overall = standings.ranking(&all);
    let mut headers = ["solver", "rank", "time / best", "best or tied on", "unfinished"]
        .map(String::from)
        .to_vec();
    if has_more {
        headers.push(format!("over {} workloads of all sizes", all.len()));
    }
    let has_startup = standings.clock == Clock::WholeProcess;
    headers.extend(has_startup.then(|| "start-up".to_owned()));
    let mut table = Table::new(headers);
    for rank in standings.ranking(&headline) {
        let mut cells = vec![
            Cell::text(rank.solver),
            Cell::count(Some(rank.place as u64)),
            Cell::optional(rank.mean, text::times),
            Cell::number(format!("{} of {}", rank.wins, headline.len()), rank.wins as f64),
            Cell::count(Some(rank.unfinished as u64)),
        ];
        let own = overall.iter().find(|other| has_more && other.solver == rank.solver);
        cells.extend(own.map(|&Rank { mean, unfinished, .. }| {
            Cell::optional(mean, |mean| match unfinished {
                0 => text::times(mean),
                _ => format!("({unfinished} unfinished) {}", text::times(mean)),
            })
        }));
        cells.extend(
            has_startup.then(|| Cell::optional(startup(standings, rank.solver), text::time)),
        );
        table.push_tagged(Tags::solver(rank.solver), cells);
    }
    table
}

fn startup(standings: &Standings<'_>, solver: &str) -> Option<f64> {
    let rows = standings.workloads().filter_map(|workload| workload.place_of(solver));
    let times: Vec<u64> = rows.filter_map(|place| place.row.startup_ns).collect();
    stats::median_ns(&times).map(|ns| ns as f64)
}

/// A line for each solver, in the order of the main ranking. Programs have no claim, so that column
/// shows their start-up time.
pub fn solvers(standings: &Standings<'_>) -> Table {
    let is_program = standings.clock == Clock::WholeProcess;
    let claim_or_startup = if is_program { "start-up" } else { "claim" };
    let mut table = Table::new(["solver", "time / best", "kind", claim_or_startup, "idea"]);
    for Rank { solver, mean, unfinished, .. } in standings.ranking(&standings.headline()) {
        let entry = standings.solver(solver);
        let note =
            if unfinished > 0 { format!("({unfinished} unfinished) ") } else { String::new() };
        let cells = [
            Cell::text(solver),
            Cell::optional(mean, |mean| format!("{note}{}", text::times(mean))),
            entry.map_or_else(|| Cell::text("-"), |entry| Cell::text(entry.kind)),
            match is_program {
                true => Cell::optional(startup(standings, solver), text::time),
                false => claim(standings, solver),
            },
            Cell::text(entry.map_or("-", |entry| &entry.idea)),
        ];
        table.push_tagged(Tags::solver(solver), cells);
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
        let time_at = |workload: &Workload| {
            workload.place_of(solver).map_or_else(|| Cell::text("-"), |place| median(place.row))
        };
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

const MEASURES: [&str; 8] = [
    "median",
    "time / best (95%)",
    "verdict",
    "scanned",
    "expanded",
    "pushed",
    "largest queue",
    "peak memory",
];

pub fn workload(workload: &Workload<'_>) -> Table {
    let mut table = Table::new(std::iter::once("solver").chain(MEASURES));
    for place in &workload.places {
        let solver = &place.row.solver;
        table.push_tagged(
            Tags::solver(solver),
            std::iter::once(Cell::text(solver)).chain(measures(workload, place)),
        );
    }
    table
}

pub(crate) fn every_row(all_standings: &[Standings<'_>]) -> Table {
    let mut table =
        Table::new(["solver", "puzzle", "workload", "size", "clock"].into_iter().chain(MEASURES));
    let workloads = all_standings.iter().flat_map(Standings::workloads);
    for (of, place) in workloads.flat_map(|of| of.places.iter().map(move |place| (of, place))) {
        let Row { puzzle, label: workload, solver, clock, .. } = place.row;
        let size = Cell::number(place.row.size(), place.row.size().cells() as f64);
        let names =
            [Cell::text(solver), Cell::text(puzzle), Cell::text(workload), size, Cell::text(clock)];
        let tags = Tags {
            puzzle: Some(puzzle.clone()),
            family: Some(workload.clone()),
            ..Tags::solver(solver)
        };
        table.push_tagged(tags, names.into_iter().chain(measures(of, place)));
    }
    table
}

fn median(row: &Row) -> Cell {
    row.time().map_or_else(|| Cell::text(row.status), |ns| Cell::number(text::time(ns), ns))
}

fn measures(workload: &Workload<'_>, place: &Placing<'_>) -> [Cell; MEASURES.len()] {
    let row = place.row;
    let (ratio, verdict) = match place.ratio {
        None => (Cell::text("-"), ""),
        Some(ratio) if place.is_best() => {
            let verdict = if workload.clear_winner().is_some() { "best" } else { "tied for best" };
            (Cell::number(three_digits(ratio.value), ratio.value), verdict)
        }
        Some(ratio) => {
            let verdict = match (place.is_tied, ratio.interval) {
                (false, _) => "slower",
                (true, Some(_)) => "cannot be told apart",
                (true, None) => "too few samples",
            };
            (Cell::number(with_interval(ratio), ratio.value), verdict)
        }
    };
    [
        median(row),
        ratio,
        Cell::text(verdict),
        Cell::count(row.work.scanned),
        Cell::count(row.work.expanded),
        Cell::count(row.work.pushed),
        Cell::count(row.largest_queue),
        Cell::optional(row.peak_bytes.map(|bytes| bytes as f64), text::bytes),
    ]
}
