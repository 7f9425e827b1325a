//! Each solver over a series of runs, and the steps at which something really moved.
//!
//! Times of different runs may be of different machines, so only ratios within a run are used.

use serde::Serialize;

use crate::compare::{Difference, Pairs, exact, same_back_end};
use crate::ranking::mean_ratio;
use crate::ratio::Ratio;
use crate::standings::{Standings, Workload, grouped};
use crate::stats::{Estimate, geometric_mean};
use crate::{Results, Row, Selection};

/// Builds and neighbours move a ratio more than its interval says, so it must move by this factor
/// beyond both intervals.
const RATIO_TOLERANCE: f64 = 1.25;

/// One run of a history.
pub struct Stage {
    /// The commit that it measured, or else where it was found.
    pub name: String,
    pub results: Results,
}

/// What a history follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quantity {
    TimeRatio,
    Instructions,
    Steps,
}

impl Quantity {
    pub const ALL: [Self; 3] = [Self::TimeRatio, Self::Instructions, Self::Steps];
}

/// One puzzle on one clock, through the runs that have it.
pub struct Timeline<'a> {
    /// Each run's index among the stages, with its standings.
    pub runs: Vec<(usize, Standings<'a>)>,
    /// The solver that times are divided by. Every run has it.
    pub base: Option<&'a str>,
    pub solvers: Vec<&'a str>,
    /// A row of each workload that every run has, at the judge's size if there are such.
    pub shared: Vec<&'a Row>,
}

/// One solver's value in one run.
pub struct Point {
    pub stage: usize,
    pub estimate: Estimate,
}

/// The largest change of one measure of one solver, from one stage to a later one.
#[derive(Debug, Serialize)]
pub struct Move<'a> {
    pub from: usize,
    pub to: usize,
    pub puzzle: &'a str,
    pub solver: &'a str,
    pub measure: &'static str,
    /// The new value over the old. A status has none.
    pub factor: Option<f64>,
    /// Where it is the largest, and how a status changed.
    pub place: String,
    /// On how many workloads the measure moved.
    pub workloads: usize,
}

impl<'a> Timeline<'a> {
    /// Those that at least two runs have.
    pub fn all_in(stages: &'a [Stage], selection: &Selection) -> Vec<Self> {
        let all = stages.iter().enumerate().flat_map(|(index, stage)| {
            Standings::all_in(&stage.results).into_iter().map(move |standings| (index, standings))
        });
        let each = grouped(all, |(_, a), (_, b)| (a.puzzle, a.clock) == (b.puzzle, b.clock));
        let timelines = each.into_iter().map(|runs| Self::of(runs, selection));
        timelines.filter(|own| own.runs.len() > 1 && !own.solvers.is_empty()).collect()
    }

    fn of(runs: Vec<(usize, Standings<'a>)>, selection: &Selection) -> Self {
        let all = || runs.iter().rev().map(|(_, standings)| standings);
        let last = &runs[runs.len() - 1].1;
        let is_in_all = |solver: &&str| all().all(|run| run.solvers.contains(solver));
        let base = [last.base].into_iter().chain(last.solvers.iter().copied()).find(is_in_all);
        let rows = all().flat_map(Standings::rows).filter(|row| selection.has(row));
        let rows: Vec<&Row> = rows.collect();
        let by_solver = grouped(rows.iter().map(|row| &row.solver[..]), PartialEq::eq);
        let mut solvers: Vec<&str> = by_solver.iter().map(|same| same[0]).collect();
        solvers.sort_by_key(|own| last.solvers.iter().take_while(|&other| other != own).count());
        let by_workload = grouped(rows, |a, b| a.shares_workload(b));
        let mut shared: Vec<&Row> = by_workload.iter().map(|same| same[0]).collect();
        shared.retain(|row| all().all(|run| workload_like(run, row).is_some()));
        let is_judges = |row: &&Row| last.entry.is_some_and(|at| at.judge_size == row.size());
        if shared.iter().any(is_judges) {
            shared.retain(is_judges);
        }
        Self { runs, base, solvers, shared }
    }

    /// The standings of its latest run.
    pub fn last(&self) -> &Standings<'a> {
        &self.runs[self.runs.len() - 1].1
    }

    /// A solver's mean over the shared workloads, in each run that measured it. A workload on which
    /// any of those runs has no value is left out of all, so that the points are alike.
    pub fn series(&self, solver: &str, quantity: Quantity) -> Vec<Point> {
        let count = |workload: &Workload| -> Option<f64> {
            let row = workload.row(solver).filter(|row| row.time().is_some())?;
            let value = match quantity {
                Quantity::TimeRatio => workload.ratio(solver, self.base?)?.figure(),
                Quantity::Instructions => row.profile?.instructions as f64,
                Quantity::Steps => row.steps()?,
            };
            (value > 0.0).then_some(value)
        };
        let has_value =
            |run: &Standings, row: &Row| workload_like(run, row).and_then(count).is_some();
        let is_measured =
            |(_, run): &&(usize, Standings)| self.shared.iter().any(|row| has_value(run, row));
        let runs: Vec<&(usize, Standings)> = self.runs.iter().filter(is_measured).collect();
        let mut shared = self.shared.clone();
        shared.retain(|row| runs.iter().all(|(_, run)| has_value(run, row)));
        let point = |(stage, run): &(usize, Standings)| -> Option<Point> {
            let own: Vec<&Workload> =
                shared.iter().filter_map(|row| workload_like(run, row)).collect();
            let estimate = match quantity {
                Quantity::TimeRatio if Some(solver) != self.base => {
                    mean_ratio(&own, solver, self.base?).map(Ratio::estimate)?
                }
                _ => {
                    let value = geometric_mean(own.into_iter().filter_map(count))?;
                    Estimate { value, interval: None }
                }
            };
            Some(Point { stage: *stage, estimate })
        };
        runs.into_iter().filter_map(point).collect()
    }

    /// Ratios are compared only between different sources, timed on one kind of machine by one method.
    fn ratio_moves(&self, stages: &[Stage]) -> Vec<Move<'a>> {
        let mut moves: Vec<Move> = Vec::new();
        for &solver in &self.solvers {
            for pair in self.series(solver, Quantity::TimeRatio).windows(2) {
                let [old, new] = [0, 1].map(|side| &stages[pair[side].stage].results);
                let is_alike = old.machine.conditions() == new.machine.conditions()
                    && (old.format, old.sampler) == (new.format, new.sampler)
                    && !old.machine.has_sources_of(&new.machine);
                let [before, after] = [0, 1].map(|side| pair[side].estimate);
                let is_apart = before.interval.zip(after.interval).is_some_and(|(a, b)| {
                    a.high * RATIO_TOLERANCE < b.low || b.high * RATIO_TOLERANCE < a.low
                });
                moves.extend((is_alike && is_apart).then(|| Move {
                    from: pair[0].stage,
                    to: pair[1].stage,
                    puzzle: self.last().puzzle,
                    solver,
                    measure: "time ratio",
                    factor: Some(after.value / before.value),
                    place: format!("over {}, on average", self.base.unwrap_or_default()),
                    workloads: self.shared.len(),
                }));
            }
        }
        moves
    }
}

fn workload_like<'s, 'a>(run: &'s Standings<'a>, row: &Row) -> Option<&'s Workload<'a>> {
    // A time for a query is another quantity than that for a whole board.
    let is_like = |own: &Row| own.shares_workload(row) && own.queries == row.queries;
    run.workloads().find(|workload| is_like(workload.rows[0]))
}

/// What `compare` would find of the exact measures, but for each solver and measure only once.
fn exact_moves<'a>(
    stages: &'a [Stage],
    [from, to]: [usize; 2],
    wanted: &Selection,
) -> Vec<Move<'a>> {
    let (old, new) = (&stages[from].results, &stages[to].results);
    let changes = Pairs::of_runs(old, new, wanted).alike.into_iter().flat_map(|pair| {
        let changes = exact::changes(pair.old, pair.new, same_back_end(old, new));
        changes.into_iter().map(move |change| (pair.new, change.measure))
    });
    let key = |&(row, measure): &(&'a Row, Difference)| (&row.puzzle, &row.solver, measure.name());
    let largest = |same: Vec<(&'a Row, Difference)>| -> Option<Move<'a>> {
        let &(row, measure) = same.iter().max_by(|a, b| a.1.size().total_cmp(&b.1.size()))?;
        let how = match measure {
            Difference::Status { old, new } => format!(": {old}, then {new}"),
            _ => String::new(),
        };
        Some(Move {
            from,
            to,
            puzzle: &row.puzzle,
            solver: &row.solver,
            measure: measure.name(),
            factor: measure.factor(),
            place: format!("{} at {}{how}", row.label, row.size()),
            workloads: same.len(),
        })
    };
    grouped(changes, |a, b| key(a) == key(b)).into_iter().filter_map(largest).collect()
}

/// All that moved, in the order of the stages.
pub fn moves<'a>(
    stages: &'a [Stage],
    timelines: &[Timeline<'a>],
    selection: &Selection,
) -> Vec<Move<'a>> {
    let mut moves: Vec<Move> = timelines.iter().flat_map(|own| own.ratio_moves(stages)).collect();
    for to in 1..stages.len() {
        moves.extend(exact_moves(stages, [to - 1, to], selection));
        // Runs without a profile must not hide a change between two that have one.
        let is_profiled = |stage: &Stage| stage.results.profiler.is_some();
        let from = stages[..to].iter().rposition(is_profiled).filter(|&from| from + 1 < to);
        let earlier = from.into_iter().flat_map(|from| exact_moves(stages, [from, to], selection));
        moves.extend(earlier.filter(|own| own.measure == "instructions"));
    }
    moves.sort_by_key(|own| (own.to, own.from));
    moves
}

/// The stages whose counts could not be compared with those of the stage before.
pub fn breaks(stages: &[Stage], selection: &Selection) -> Vec<usize> {
    let is_break = |&to: &usize| {
        Pairs::of_runs(&stages[to - 1].results, &stages[to].results, selection).alike.is_empty()
    };
    (1..stages.len()).filter(is_break).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Profiler;
    use crate::made_up::{around, profiled, results, row};

    /// A run in which `b` takes so many per cent of the time of `a`, which takes `ns`.
    fn stage(commit: &str, ns: u64, percent: u64) -> Stage {
        let rows = [("a", ns), ("b", ns * percent / 100)];
        let mut results = results(rows.map(|(name, ns)| row(name, "f", 9, &around(ns))).into());
        results.machine.commit = commit.to_owned();
        Stage { name: commit.to_owned(), results }
    }

    fn moved(stages: &[Stage]) -> Vec<(usize, usize, &'static str)> {
        let all = Selection::default();
        let found = moves(stages, &Timeline::all_in(stages, &all), &all);
        found.iter().map(|own| (own.from, own.to, own.measure)).collect()
    }

    #[test]
    fn a_slower_machine_moves_nothing_and_a_slower_solver_does() {
        let stages = [stage("a1", 10_000, 50), stage("a2", 90_000, 53), stage("a3", 10_000, 80)];
        let timeline = &Timeline::all_in(&stages, &Selection::default())[0];
        let series = timeline.series("b", Quantity::TimeRatio);
        let percents: Vec<f64> =
            series.iter().map(|at| (100.0 * at.estimate.value).round()).collect();
        assert_eq!(percents, [50.0, 53.0, 80.0]);
        assert_eq!(moved(&stages), [(1, 2, "time ratio")]);
    }

    #[test]
    fn a_ratio_is_not_said_to_move_within_one_commit_or_between_processors() {
        let mut stages =
            [stage("a1", 10_000, 50), stage("a1", 10_000, 90), stage("a2", 10_000, 50)];
        stages[2].results.machine.processor = "Z80".to_owned();
        assert_eq!(moved(&stages), []);
    }

    #[test]
    fn instructions_are_followed_past_a_run_that_has_none() {
        let mut stages = ["a1", "a2", "a3"].map(|commit| stage(commit, 10_000, 50));
        for (stage, count) in [(0, 10_000), (2, 10_200)] {
            let results = &mut stages[stage].results;
            results.rows[1] = profiled(results.rows[1].clone(), [count, 0, 0, 0]);
            let [version, caches, vectors] = ["v", "c", "avx2"].map(str::to_owned);
            results.profiler = Some(Profiler { version, caches, vectors });
        }
        stages[2].results.rows[0].work.scanned = Some(2000);
        assert_eq!(moved(&stages), [(0, 2, "instructions"), (1, 2, "cells scanned")]);
    }

    #[test]
    fn a_family_that_only_some_runs_have_does_not_bend_the_line() {
        let mut stages = [stage("a1", 10_000, 50), stage("a2", 10_000, 50)];
        stages[1]
            .results
            .rows
            .extend([row("a", "g", 9, &around(100)), row("b", "g", 9, &around(9000))]);
        assert_eq!(moved(&stages), []);
    }
}
