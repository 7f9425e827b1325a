//! What changed between two runs, beyond the noise.
//!
//! Counts have no noise. Times have two kinds: the scatter within a run, which the interval of
//! the median shows, and the drift of the machine between runs, which no number of samples
//! shows. The yardstick and the time spent waiting for a core stand in for the drift. They miss a
//! neighbour that crowds the caches, so a row that changed alone must also stand out from how
//! much the other rows changed.

use serde::Serialize;

use super::stats::{self, Interval};
use super::{Counts, Results, Row, Status};

/// A count may grow by this factor, so that a harmless change of tie-breaks fails no build.
const WORK_TOLERANCE: f64 = 1.02;

/// Two runs side by side.
#[derive(Debug, Serialize)]
pub(crate) struct Comparison<'a> {
    /// How many rows both runs have.
    pub(crate) compared: usize,
    pub(crate) only_in_old: usize,
    pub(crate) only_in_new: usize,
    pub(crate) regressions: Vec<Change<'a>>,
    pub(crate) improvements: Vec<Change<'a>>,
    /// Reasons to doubt that the runs can be compared.
    pub(crate) warnings: Vec<String>,
}

/// One measure of one row that changed.
#[derive(Debug, Serialize)]
pub(crate) struct Change<'a> {
    pub(crate) puzzle: &'a str,
    pub(crate) workload: &'a str,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) solver: &'a str,
    #[serde(flatten)]
    pub(crate) measure: Measure,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "measure", rename_all = "kebab-case")]
pub(crate) enum Measure {
    Status { old: Status, new: Status },
    Time { old: u64, new: u64 },
    Work { count: &'static str, old: u64, new: u64 },
}

impl Measure {
    fn is_regression(self) -> bool {
        match self {
            Self::Status { new, .. } => new != Status::Ok,
            Self::Time { old, new } | Self::Work { old, new, .. } => new > old,
        }
    }
}

/// `tolerance` is the factor by which a time may change once all known noise is granted.
pub(crate) fn compare<'a>(old: &'a Results, new: &'a Results, tolerance: f64) -> Comparison<'a> {
    let earlier = |row: &Row| -> Option<&'a Row> {
        old.rows.iter().find(|other| other.solver == row.solver && other.shares_workload(row))
    };
    let pairs: Vec<(&Row, &Row)> =
        new.rows.iter().filter_map(|row| Some((earlier(row)?, row))).collect();
    let shifts: Vec<Shift> =
        pairs.iter().filter_map(|&(before, after)| Shift::of(before, after)).collect();
    let strays = strays(&shifts);
    let mut changes: Vec<Change> = Vec::new();
    for &(before, after) in &pairs {
        let has_same_boards = old.seed == new.seed && before.boards == after.boards;
        let work = work_changes(before, after).filter(|_| has_same_boards);
        let time =
            Shift::of(before, after).filter(|shift| shift.is_real(&shifts, &strays, tolerance));
        let time = time.map(|shift| Measure::Time { old: shift.old, new: shift.new });
        let measures = status_change(before, after).into_iter().chain(work);
        changes.extend(measures.chain(time).map(|measure| Change {
            puzzle: &after.puzzle,
            workload: &after.workload,
            width: after.width,
            height: after.height,
            solver: &after.solver,
            measure,
        }));
    }
    let (regressions, improvements) =
        changes.into_iter().partition(|change| change.measure.is_regression());
    Comparison {
        compared: pairs.len(),
        only_in_old: old.rows.len().saturating_sub(pairs.len()),
        only_in_new: new.rows.len() - pairs.len(),
        regressions,
        improvements,
        warnings: warnings(old, new, &pairs),
    }
}

fn status_change(before: &Row, after: &Row) -> Option<Measure> {
    let (old, new) = (before.status, after.status);
    // Whether a row is too slow to be run depends on the machine's mood. If it is really slower,
    // the smaller sizes show that.
    let is_chance = old == Status::TooSlow || new == Status::TooSlow;
    let turned_wrong = new.is_finding() && !old.is_finding();
    let crossed_ok = (old == Status::Ok) != (new == Status::Ok);
    (turned_wrong || (crossed_ok && !is_chance)).then_some(Measure::Status { old, new })
}

fn work_changes(before: &Row, after: &Row) -> impl Iterator<Item = Measure> {
    let (old, new) = (before.work.each(), after.work.each());
    (0..Counts::NAMES.len()).filter_map(move |index| {
        let (old, new) = (old[index]?, new[index]?);
        let has_changed = old.max(new) as f64 > old.min(new) as f64 * WORK_TOLERANCE;
        has_changed.then_some(Measure::Work { count: Counts::NAMES[index], old, new })
    })
}

/// How one row's time moved.
struct Shift<'a> {
    row: &'a Row,
    old: u64,
    new: u64,
    /// The logarithm of the factor that is left once this row's own noise is granted. It is above
    /// zero if the row is surely slower, and below if it is surely faster.
    sure: f64,
}

impl<'a> Shift<'a> {
    fn of(before: &Row, after: &'a Row) -> Option<Self> {
        let (old, new) = (before.time()? as u64, after.time()? as u64);
        let (fast, slow, sign) =
            if new > old { (before, after, 1.0) } else { (after, before, -1.0) };
        let gap = spread(slow)?.low / spread(fast)?.high / handicap(slow, fast);
        Some(Self { row: after, old, new, sure: sign * gap.max(1.0).ln() })
    }

    fn seen(&self) -> f64 {
        (self.new as f64 / self.old as f64).ln()
    }

    fn is_of_solver(&self, other: &Shift<'_>) -> bool {
        self.row.solver == other.row.solver && self.row.puzzle == other.row.puzzle
    }

    /// Whether most of the solver's rows moved with this one, or else this one stands out.
    fn is_real(&self, all: &[Shift<'_>], strays: &[f64], tolerance: f64) -> bool {
        let beyond = |shift: &Shift| shift.sure * self.sure.signum() - tolerance.ln();
        let own: Vec<&Shift> = all.iter().filter(|other| other.is_of_solver(self)).collect();
        let moved_too = own.iter().filter(|other| beyond(other) > 0.0).count();
        // The noise is judged by the other solvers, or else by this one on the other families.
        let is_witness = |other: &Shift| match own.len() < all.len() {
            true => !other.is_of_solver(self),
            false => !other.row.shares_series(self.row),
        };
        let witnesses = all.iter().zip(strays).filter(|(other, _)| is_witness(other));
        let noise = quantile(witnesses.map(|(_, &stray)| stray).collect(), 0.95);
        beyond(self) > if moved_too >= 3 && 2 * moved_too > own.len() { 0.0 } else { noise }
    }
}

/// How far each row's change lies from the median change of its solver.
fn strays(shifts: &[Shift<'_>]) -> Vec<f64> {
    let stray = |shift: &Shift| -> f64 {
        let own = shifts.iter().filter(|other| other.is_of_solver(shift));
        (shift.seen() - quantile(own.map(Shift::seen).collect(), 0.5)).abs()
    };
    shifts.iter().map(stray).collect()
}

/// Zero if there are no values.
fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get((share * values.len() as f64) as usize).copied().unwrap_or(0.0)
}

/// The interval of a row's median, or the whole range of its samples if they are too few.
fn spread(row: &Row) -> Option<Interval> {
    let (low, high) = (*row.samples_ns.iter().min()? as f64, *row.samples_ns.iter().max()? as f64);
    Some(stats::median_interval(&row.samples_ns).unwrap_or(Interval { low, high }))
}

/// By how much the machine alone could have slowed one row against the other.
fn handicap(slow: &Row, fast: &Row) -> f64 {
    let drift = match (slow.yardstick_ns, fast.yardstick_ns) {
        (Some(slow), Some(fast)) if fast > 0 => slow as f64 / fast as f64,
        _ => 1.0,
    };
    let waited = f64::from(slow.waited_percent.unwrap_or(0).min(99)) / 100.0;
    drift.max(1.0) / (1.0 - waited)
}

fn warnings(old: &Results, new: &Results, pairs: &[(&Row, &Row)]) -> Vec<String> {
    let mut warnings: Vec<String> = Vec::new();
    for ((fact, before), (_, after)) in
        old.machine.conditions().iter().zip(&new.machine.conditions())
    {
        if before != after {
            warnings.push(format!("the machines differ in {fact}: {before}, then {after}"));
        }
    }
    if old.sampler != new.sampler {
        warnings.push(format!("the samplers differ: {}, then {}", old.sampler, new.sampler));
    }
    if old.budget_per_cell != new.budget_per_cell {
        warnings.push("the work budgets differ".to_owned());
    }
    if old.seed != new.seed || pairs.iter().any(|(before, after)| before.boards != after.boards) {
        warnings.push("the runs have different boards, whose work is not compared".to_owned());
    }
    if !old.complete || !new.complete {
        warnings.push("a run was interrupted, and lacks some rows".to_owned());
    }
    let disturbed = pairs.iter().filter(|(before, after)| handicap(after, before) > 1.25).count();
    if disturbed > 0 {
        warnings.push(format!(
            "the machine was busy or slow during {disturbed} rows of the new run, so only a large \
             slowdown can be seen there"
        ));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::super::made_up::{around, results, row};
    use super::*;

    /// The numbers of regressions and improvements after an edit of one row.
    fn after(samples: &[u64], edit: impl Fn(&mut Row)) -> (usize, usize) {
        let old = results(vec![row("a", "f", 9, &around(100_000))]);
        let mut new = results(vec![row("a", "f", 9, samples)]);
        edit(&mut new.rows[0]);
        let comparison = compare(&old, &new, 1.25);
        (comparison.regressions.len(), comparison.improvements.len())
    }

    #[test]
    fn sees_a_change_of_time_in_both_directions() {
        assert_eq!(after(&around(140_000), |_| {}), (1, 0));
        assert_eq!(after(&around(70_000), |_| {}), (0, 1));
        assert_eq!(after(&around(115_000), |_| {}), (0, 0));
    }

    #[test]
    fn noise_is_no_regression() {
        let scattered = [[100_000; 4], [200_000; 4], [300_000; 4]].concat();
        assert_eq!(after(&scattered, |_| {}), (0, 0));
        assert_eq!(after(&around(150_000), |row| row.yardstick_ns = Some(1500)), (0, 0));
        assert_eq!(after(&around(200_000), |row| row.waited_percent = Some(50)), (0, 0));
    }

    #[test]
    fn a_slow_machine_does_not_hide_a_large_regression() {
        assert_eq!(after(&around(300_000), |row| row.yardstick_ns = Some(1500)), (1, 0));
    }

    #[test]
    fn a_row_that_moved_alone_must_stand_out_from_the_others() {
        let regressions = |own: [u64; 4], others: [u64; 4]| {
            let run = |own: [u64; 4], others: [u64; 4]| {
                let rows = |solver, percents: [u64; 4]| {
                    (1..)
                        .zip(percents)
                        .map(move |(side, percent)| row(solver, "f", side, &around(1000 * percent)))
                };
                results(rows("a", own).chain(rows("b", others)).collect())
            };
            let (old, new) = (run([100; 4], [100; 4]), run(own, others));
            compare(&old, &new, 1.25)
                .regressions
                .iter()
                .filter(|change| change.solver == "a")
                .count()
        };
        let (quiet, noisy) = ([100; 4], [60, 100, 100, 170]);
        assert_eq!(regressions([150, 100, 100, 100], quiet), 1);
        assert_eq!(regressions([150, 100, 100, 100], noisy), 0);
        assert_eq!(regressions([300, 100, 100, 100], noisy), 1);
        assert_eq!(regressions([150, 150, 150, 100], noisy), 3);
    }

    #[test]
    fn more_work_is_a_regression_whatever_the_time() {
        assert_eq!(after(&around(100_000), |row| row.work.pushed = Some(105)), (1, 0));
        assert_eq!(after(&around(100_000), |row| row.work.pushed = None), (0, 0));
    }

    #[test]
    fn failing_is_a_regression_and_being_left_out_is_not() {
        assert_eq!(after(&[], |_| {}), (1, 0));
        assert_eq!(after(&[], |row| row.status = Status::WrongAnswer), (1, 0));
        assert_eq!(after(&[], |row| row.status = Status::TooSlow), (0, 0));
    }

    #[test]
    fn warns_when_the_machines_differ() {
        let old = results(vec![row("a", "f", 9, &[5])]);
        let mut new = old.clone();
        assert!(compare(&old, &new, 1.25).warnings.is_empty());
        new.machine.processor = "Z80".to_owned();
        assert!(compare(&old, &new, 1.25).warnings[0].contains("differ in processor"));
    }
}
