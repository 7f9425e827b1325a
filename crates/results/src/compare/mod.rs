//! What changed between two runs, or between the two builds of one run, beyond the noise.

mod exact;
mod pairs;
#[cfg(test)]
mod tests;
mod time;

use std::collections::BTreeMap;

pub use exact::Difference;
use pairs::Pair;
pub use pairs::Pairs;
use serde::Serialize;
pub use time::PairedTest;
use time::TimeChange;

use super::ratio::Ratio;
use super::{Baseline, Machine, Results, Row, Source, Status, stats};
use slidebench_model::{Decimal, Size};

/// A map is prepared once in a round, with cold caches. So that time may change by this factor more
/// than a query's, and a shorter one than this is not compared.
const PREPARING_SLACK: f64 = 1.1;
const SHORTEST_PREPARING_NS: u64 = 200_000;

/// Two runs side by side.
#[derive(Debug, Default, Serialize)]
pub struct Comparison<'a> {
    pub old_started_at: Option<&'a str>,
    pub new_started_at: Option<&'a str>,
    /// How many rows both runs have on the same boards.
    pub compared: usize,
    pub only_in_old: usize,
    pub only_in_new: usize,
    /// How many rows have the same name in both runs, but not the same boards.
    pub different_boards: usize,
    /// The smallest slowdown that would have shown on every row. It is `None` if on some row none
    /// would have.
    pub sensitivity_percent: Option<f64>,
    /// The same for the median row.
    pub median_sensitivity_percent: Option<f64>,
    pub regressions: Vec<Change<'a>>,
    pub improvements: Vec<Change<'a>>,
    /// Every row that has a time in both runs.
    pub rows: Vec<TimedRow<'a>>,
    /// Reasons to doubt that the runs can be compared.
    pub warnings: Vec<String>,
    /// Reasons why finding no regression would not show that there is none.
    pub missing: Vec<String>,
}

/// What names a row.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RowKey<'a> {
    pub puzzle: &'a str,
    pub workload: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameters: Option<&'a BTreeMap<String, Decimal>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    study: Option<&'a str>,
    #[serde(skip)]
    pub label: &'a str,
    pub width: usize,
    pub height: usize,
    pub solver: &'a str,
}

/// One measure of one row that changed.
#[derive(Debug, Serialize)]
pub struct Change<'a> {
    #[serde(flatten)]
    pub row: RowKey<'a>,
    #[serde(flatten)]
    pub measure: Difference,
}

/// One row's time in both runs.
#[derive(Debug, Serialize)]
pub struct TimedRow<'a> {
    #[serde(flatten)]
    pub row: RowKey<'a>,
    pub old_ns: u64,
    pub new_ns: u64,
    pub ratio: f64,
    pub sensitivity_percent: Option<f64>,
}

impl<'a> RowKey<'a> {
    fn of(row: &'a Row) -> Self {
        let Row { puzzle, workload, label, width, height, solver, .. } = row;
        let (parameters, study) = (row.parameters.as_ref(), row.study.as_deref());
        Self { puzzle, workload, parameters, study, label, width: *width, height: *height, solver }
    }

    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn name(&self) -> String {
        format!("{}/{}/{}/{}", self.puzzle, self.label, self.size(), self.solver)
    }
}

impl<'a> Comparison<'a> {
    fn of(pairs: &Pairs<'a>, time: impl Fn(&Row, &Row) -> Option<TimeChange>) -> Self {
        let mut comparison = Self {
            compared: pairs.alike.len(),
            only_in_old: pairs.only_in_old,
            only_in_new: pairs.only_in_new,
            different_boards: pairs.different_boards,
            ..Self::default()
        };
        let (mut changes, mut suspects): (Vec<TimeChange>, Vec<(f64, String)>) = Default::default();
        for pair in &pairs.alike {
            let row = RowKey::of(pair.new);
            for change in exact::changes(pair.old, pair.new) {
                comparison.note(Change { row, measure: change.measure }, change.is_regression);
            }
            if let (Some(old), Some(new)) = (preparing(pair.old), preparing(pair.new))
                && let Some(TimeChange { ratio, unchanged, suspicious, .. }) = time(&old, &new)
                && let (Some(old), Some(new)) = (old.median_ns, new.median_ns)
                && old.max(new) >= SHORTEST_PREPARING_NS
            {
                let change = Change { row, measure: Difference::Preparing { old, new, ratio } };
                if ratio > unchanged.high * PREPARING_SLACK && new >= old {
                    comparison.regressions.push(change);
                } else if ratio > unchanged.high.min(suspicious) * PREPARING_SLACK {
                    suspects.push((ratio, format!("the preparing of {}", row.name())));
                } else if ratio < unchanged.low / PREPARING_SLACK && new < old {
                    comparison.improvements.push(change);
                }
            }
            let (Some(change), Some(old_ns), Some(new_ns)) =
                (time(pair.old, pair.new), pair.old.median_ns, pair.new.median_ns)
            else {
                continue;
            };
            let measure = Difference::Time { old: old_ns, new: new_ns, ratio: change.ratio };
            // A time that fell is no regression, however much faster the machine has become.
            if change.ratio > change.unchanged.high && new_ns >= old_ns {
                comparison.regressions.push(Change { row, measure });
            } else if change.ratio > change.unchanged.high.min(change.suspicious) {
                suspects.push((change.ratio, row.name()));
            } else if change.ratio < change.unchanged.low && new_ns < old_ns {
                comparison.improvements.push(Change { row, measure });
            }
            changes.push(change);
            let (ratio, sensitivity_percent) = (change.ratio, percent(change.sensitivity));
            comparison.rows.push(TimedRow { row, old_ns, new_ns, ratio, sensitivity_percent });
        }
        let sensitivities = changes.iter().map(|change| change.sensitivity);
        comparison.sensitivity_percent = sensitivities.clone().reduce(f64::max).and_then(percent);
        comparison.median_sensitivity_percent = stats::median(sensitivities).and_then(percent);
        let noise = stats::median(changes.iter().map(|change| change.noise));
        comparison.missing = comparison.gaps(&suspects, noise);
        comparison
    }

    /// `suspects` are the ratios and names of the rows that look slower, but might be noise.
    /// `noise` is the factor that it may hide on the median row.
    fn gaps(&self, suspects: &[(f64, String)], noise: Option<f64>) -> Vec<String> {
        let (lost, timed) = (self.only_in_old + self.different_boards, self.rows.len());
        let mut gaps = Vec::from_iter((lost > 0).then(|| {
            let all = lost + self.compared;
            format!(
                "the new run lacks {lost} of the old one's {all} rows, or has them on other boards"
            )
        }));
        if let Some((ratio, name)) = suspects.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            gaps.push(format!(
                "{} of the {timed} rows may be slower, but the machine was too unsteady to be sure. \
                 {name} takes {ratio:.2}× the time; run it again",
                suspects.len()
            ));
        } else if timed == 0 {
            gaps.push("no row has a time on both sides".to_owned());
        } else if noise > Some(2.0) {
            gaps.push(
                "on most rows, even twice the time might not have shown; run it again".to_owned(),
            );
        }
        gaps
    }

    fn note(&mut self, change: Change<'a>, is_regression: bool) {
        if is_regression { &mut self.regressions } else { &mut self.improvements }.push(change);
    }

    /// Asks that a slowdown of this many per cent would have shown on every row.
    pub fn needing_sensitivity(mut self, percent: Option<f64>) -> Self {
        let is_coarse =
            |row: &&TimedRow| row.sensitivity_percent.is_none_or(|least| Some(least) > percent);
        if let (Some(percent), count @ 1..) = (percent, self.rows.iter().filter(is_coarse).count())
        {
            let all = self.rows.len();
            self.missing.push(format!(
                "a slowdown of {percent}% might not have shown on {count} of the {all} rows"
            ));
        }
        self
    }
}

/// The same row with the times of its preparing, if it has any.
fn preparing(row: &Row) -> Option<Row> {
    row.prepare_ns.map(|ns| Row {
        median_ns: Some(ns),
        samples_ns: row.prepare_samples_ns.clone(),
        ..row.clone()
    })
}

/// A slowdown in per cent, rounded up to a tenth so that it promises no more than is true.
fn percent(factor: f64) -> Option<f64> {
    factor.is_finite().then(|| (1000.0 * (factor - 1.0) + 1e-6).ceil().max(0.0) / 10.0)
}

/// `tolerance` is the factor by which a time may change once all known noise is granted.
pub fn compare<'a>(old: &'a Results, new: &'a Results, tolerance: f64) -> Comparison<'a> {
    let pairs = Pairs::of_runs(old, new);
    let others = |row: &Row| -> Option<f64> {
        let rivals = pairs
            .alike
            .iter()
            .filter(|at| at.new.solver != row.solver && at.new.shares_workload(row));
        stats::median(rivals.filter_map(|at| Some(Ratio::of(at.new, at.old)?.value)))
    };
    let mut comparison = Comparison {
        old_started_at: old.started_at.as_deref(),
        new_started_at: new.started_at.as_deref(),
        warnings: warnings(old, new, &pairs),
        ..Comparison::of(&pairs, |old, new| time::between_runs(old, new, others(new), tolerance))
    };
    let is_left_out =
        |pair: &&Pair| pair.old.time().is_some() && pair.new.status == Status::TooSlow;
    if let count @ 1.. = pairs.alike.iter().filter(is_left_out).count() {
        let left_out =
            format!("the new run left out {count} of the old one's rows as too slow to time");
        comparison.missing.push(left_out);
    }
    // No slowdown could have shown on a row that the new run never got to.
    if !new.complete && pairs.only_in_old > 0 {
        comparison.sensitivity_percent = None;
    }
    comparison
}

/// The two builds of a run that raced them.
pub fn with_baseline<'a>(results: &'a Results, baseline: &Baseline) -> Comparison<'a> {
    let pairs = Pairs::of_builds(results);
    let test = PairedTest::new(baseline.tolerance(), pairs.alike.len());
    let mut warnings = differences("builds", &baseline.machine, &results.machine);
    if !baseline.missing.is_empty() {
        warnings.push(format!(
            "not raced, as the baseline lacks them: {}",
            baseline.missing.join(", ")
        ));
    }
    Comparison { warnings, ..Comparison::of(&pairs, |old, new| test.apply(old, new)) }
}

fn differences(of: &str, old: &Machine, new: &Machine) -> Vec<String> {
    let facts = old.conditions().into_iter().zip(new.conditions());
    let changed = facts.filter(|(before, after)| before != after);
    changed
        .map(|((fact, old), (_, new))| format!("the {of} differ in {fact}: {old}, then {new}"))
        .collect()
}

fn warnings(old: &Results, new: &Results, pairs: &Pairs<'_>) -> Vec<String> {
    let mut warnings = differences("machines", &old.machine, &new.machine);
    if old.sampler != new.sampler {
        warnings.push(format!("the samplers differ: {}, then {}", old.sampler, new.sampler));
    }
    if old.format != new.format {
        warnings.push("the runs have different formats, and so timed different boards".to_owned());
    }
    if old.budget_per_cell != new.budget_per_cell {
        warnings.push("the work budgets differ".to_owned());
    }
    if pairs.different_boards > 0 {
        warnings.push("some rows ran on different boards, and are not compared".to_owned());
    }
    let is_unhashed = |row: &Row| row.source == Source::File && row.boards_hash.is_none();
    if pairs.alike.iter().any(|pair| is_unhashed(pair.old) || is_unhashed(pair.new)) {
        warnings.push(
            "a run has no hash of its input files, so a file that was edited would go unnoticed"
                .to_owned(),
        );
    }
    if !old.complete || !new.complete {
        warnings.push("a run was interrupted, and lacks some rows or samples".to_owned());
    }
    let effects = pairs.alike.iter().map(|pair| time::machine_effect(pair.old, pair.new));
    let disturbed = effects.filter(|effect| effect.high / effect.low > 1.25).count();
    if disturbed > 0 {
        warnings.push(format!(
            "the machine's speed differed between the runs on {disturbed} of {} rows, where only a \
             large change of time can be seen",
            pairs.alike.len()
        ));
    }
    warnings
}
