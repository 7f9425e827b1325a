//! What changed between two runs, or between the two builds of one run, beyond the noise.

mod doubts;
pub(crate) mod exact;
mod pairs;
#[cfg(test)]
mod tests;
mod time;

use std::collections::BTreeMap;

use doubts::{differences, warnings};
pub use exact::Difference;
use exact::ExactChange;
use pairs::Pair;
pub use pairs::Pairs;
use serde::Serialize;
pub use time::PairedTest;
use time::{Shift, TimeChange};

use super::ratio::Ratio;
use super::{Baseline, Clock, Machine, Results, Row, Selection, Status, stats};
use slidebench_model::{Decimal, Size};

/// A map is prepared once in a round, with cold caches. So that time may change by this factor more
/// than a query's, and a shorter one than this is not compared.
const PREPARING_SLACK: f64 = 1.1;
const SHORTEST_PREPARING_NS: u64 = 200_000;
/// A count that grew is a trade if the time, multiplied by that growth, surely fell below this.
const TRADE_BELOW: f64 = 0.9;

/// Two runs side by side.
#[derive(Debug, Default, Serialize)]
pub struct Comparison<'a> {
    pub old_commit: &'a str,
    pub new_commit: &'a str,
    pub old_started_at: Option<&'a str>,
    pub new_started_at: Option<&'a str>,
    /// How many rows both runs have on the same boards.
    pub compared: usize,
    /// How many of those have their instructions compared.
    pub profiled: usize,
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
    /// Counts that grew on a row whose time fell by far more.
    pub trades: Vec<Change<'a>>,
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
    /// In a trade, the new time over the old.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ratio: Option<f64>,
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

/// What is known of the two sides, apart from their rows.
#[derive(Clone, Copy)]
struct Sides<'a> {
    old: &'a Machine,
    new: &'a Machine,
    has_same_back_end: bool,
    /// Whether they are separate runs of one commit. Two builds of it may really differ, by their flags.
    is_one_commit: bool,
}

/// The ratio and the name of a row that looks slower, but might be noise.
type Suspect = (f64, String);

impl<'a> Comparison<'a> {
    fn of(
        pairs: &Pairs<'a>,
        sides: Sides<'a>,
        time: impl Fn(&Row, &Row) -> Option<TimeChange>,
    ) -> Self {
        let is_profiled = |pair: &&Pair| {
            sides.has_same_back_end && pair.old.profile.is_some() && pair.new.profile.is_some()
        };
        let mut comparison = Self {
            old_commit: &sides.old.commit,
            new_commit: &sides.new.commit,
            compared: pairs.alike.len(),
            profiled: pairs.alike.iter().filter(is_profiled).count(),
            only_in_old: pairs.only_in_old,
            only_in_new: pairs.only_in_new,
            different_boards: pairs.different_boards,
            ..Self::default()
        };
        let (mut changes, mut suspects): (Vec<TimeChange>, Vec<Suspect>) = Default::default();
        for &pair in &pairs.alike {
            let (row, change) = (RowKey::of(pair.new), time(pair.old, pair.new));
            let exact = exact::changes(pair.old, pair.new, sides.has_same_back_end);
            // The commit says nothing of an outside program, nor of code whose counts have changed.
            let is_same_code =
                sides.is_one_commit && pair.new.clock == Clock::InProcess && exact.is_empty();
            for ExactChange { measure, is_regression } in exact {
                let is_paid = |time: &TimeChange| {
                    measure.factor().is_some_and(|growth| growth * time.at_most < TRADE_BELOW)
                };
                let time_ratio = change.filter(|time| is_regression && is_paid(time));
                let time_ratio = time_ratio.map(|time| time.ratio);
                let list = match (is_regression, time_ratio) {
                    (true, Some(_)) => &mut comparison.trades,
                    (true, None) => &mut comparison.regressions,
                    (false, _) => &mut comparison.improvements,
                };
                list.push(Change { row, measure, time_ratio });
            }
            if let (Some(old), Some(new)) = (preparing(pair.old), preparing(pair.new))
                && let Some(change) = time(&old, &new)
                && let (Some(old), Some(new)) = (old.median_ns, new.median_ns)
                && old.max(new) >= SHORTEST_PREPARING_NS
            {
                let measure = Difference::Preparing { old, new, ratio: change.ratio };
                let shift = change.widened(PREPARING_SLACK).shift(old, new);
                suspects.extend(comparison.note(row, measure, shift, is_same_code));
            }
            if let (Some(change), Some(old_ns), Some(new_ns)) =
                (change, pair.old.median_ns, pair.new.median_ns)
            {
                let (ratio, sensitivity_percent) = (change.ratio, percent(change.sensitivity));
                let measure = Difference::Time { old: old_ns, new: new_ns, ratio };
                let shift = change.shift(old_ns, new_ns);
                suspects.extend(comparison.note(row, measure, shift, is_same_code));
                comparison.rows.push(TimedRow { row, old_ns, new_ns, ratio, sensitivity_percent });
                changes.push(change);
            }
        }
        let sensitivities = changes.iter().map(|change| change.sensitivity);
        comparison.sensitivity_percent = sensitivities.clone().reduce(f64::max).and_then(percent);
        comparison.median_sensitivity_percent = stats::median(sensitivities).and_then(percent);
        let noise = stats::median(changes.iter().map(|change| change.noise));
        comparison.missing = comparison.gaps(&suspects, noise);
        comparison
    }

    /// Puts a change of time in its list, or returns it if it is only a suspect.
    fn note(
        &mut self,
        row: RowKey<'a>,
        measure: Difference,
        shift: Shift,
        is_same_code: bool,
    ) -> Option<Suspect> {
        let change = Change { row, measure, time_ratio: None };
        match shift {
            Shift::Slower => self.regressions.push(change),
            Shift::Faster if !is_same_code => self.improvements.push(change),
            Shift::MaybeSlower => {
                let is_preparing = matches!(measure, Difference::Preparing { .. });
                let part = if is_preparing { "the preparing of " } else { "" };
                return Some((measure.factor()?, format!("{part}{}", row.name())));
            }
            Shift::Faster | Shift::None => {}
        }
        None
    }

    /// `noise` is the factor that the noise may hide on the median row.
    fn gaps(&self, suspects: &[Suspect], noise: Option<f64>) -> Vec<String> {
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
pub fn compare<'a>(
    old: &'a Results,
    new: &'a Results,
    tolerance: f64,
    selection: &Selection,
) -> Comparison<'a> {
    // Solvers that are not selected still show what the machine did.
    let (pairs, all) =
        (Pairs::of_runs(old, new, selection), Pairs::of_runs(old, new, &Selection::default()));
    let others = |row: &Row| -> Option<f64> {
        let is_rival = |at: &&Pair| at.new.solver != row.solver && at.new.shares_workload(row);
        let rivals = all.alike.iter().filter(is_rival);
        stats::median(rivals.filter_map(|at| Some(Ratio::of(at.new, at.old)?.value)))
    };
    let sides = Sides {
        old: &old.machine,
        new: &new.machine,
        has_same_back_end: same_back_end(old, new),
        is_one_commit: old.machine.has_sources_of(&new.machine),
    };
    let time = |old: &Row, new: &Row| time::between_runs(old, new, others(new), tolerance);
    let mut comparison = Comparison {
        old_started_at: old.started_at.as_deref(),
        new_started_at: new.started_at.as_deref(),
        warnings: warnings(old, new, &pairs),
        ..Comparison::of(&pairs, sides, time)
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
pub fn with_baseline<'a>(results: &'a Results, baseline: &'a Baseline) -> Comparison<'a> {
    let pairs = Pairs::of_builds(results);
    let test = PairedTest::new(baseline.tolerance(), pairs.alike.len());
    let mut warnings = differences("builds", &baseline.machine, &results.machine);
    if !baseline.missing.is_empty() {
        warnings.push(format!(
            "not raced, as the baseline lacks them: {}",
            baseline.missing.join(", ")
        ));
    }
    let sides = Sides {
        old: &baseline.machine,
        new: &results.machine,
        has_same_back_end: true,
        is_one_commit: false,
    };
    let mut comparison =
        Comparison { warnings, ..Comparison::of(&pairs, sides, |old, new| test.apply(old, new)) };
    let is_one_sided = |pair: &Pair| {
        pair.new.profile.is_some() && pair.old.profile.is_none() && pair.old.time().is_some()
    };
    if results.complete && pairs.alike.iter().any(is_one_sided) {
        let why = "the baseline's instructions were not counted: it is older than --profile, or has \
                   no symbols";
        comparison.missing.push(why.to_owned());
    }
    comparison
}

/// Whether the instructions of two runs are of one kind of processor and one vector back end.
pub(crate) fn same_back_end(old: &Results, new: &Results) -> bool {
    let vectors = |run: &Results| run.profiler.as_ref().map(|profiler| profiler.vectors.clone());
    vectors(old) == vectors(new) && old.machine.target == new.machine.target
}
