//! How well two runs of the same code agree in what a report would say.

use serde::Serialize;

use super::compare::Pairs;
use super::standings::{grouped, is_slower};
use super::stats::Estimate;
use super::{Results, Row, scatter};

/// The counts of what agrees. The ratios are those of each solver to the reference.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Repeatability {
    pub ratios: usize,
    pub within_10_percent: usize,
    pub within_15_percent: usize,
    pub ratio_intervals_overlap: usize,
    /// The most that a ratio of one run is over that of the other, and the name of its row.
    pub largest_factor: f64,
    pub largest_factor_row: String,
    pub times: usize,
    pub time_intervals_overlap: usize,
    /// How often either run says that one solver is surely slower than another on a workload.
    /// Every winner, crossover and sentence about speed rests on such calls.
    pub calls: usize,
    /// The calls that the other run makes the other way round, each as two rows' names.
    pub contradictions: Vec<[String; 2]>,
}

impl Repeatability {
    pub fn of(first: &Results, second: &Results, reference: &str) -> Self {
        let mut counts = Self { largest_factor: 1.0, ..Self::default() };
        let mut pairs = Pairs::of_runs(first, second).alike;
        pairs.retain(|pair| pair.old.time().and(pair.new.time()).is_some());
        for workload in grouped(pairs, |a, b| a.new.shares_workload(b.new)) {
            for (index, top) in workload.iter().enumerate() {
                counts.times += 1;
                counts.time_intervals_overlap +=
                    usize::from(overlap(scatter::time(top.old), scatter::time(top.new)));
                for (other, bottom) in
                    workload.iter().enumerate().filter(|(other, _)| *other != index)
                {
                    let old = scatter::ratio(top.old, bottom.old, first.sampler.pairing());
                    let new = scatter::ratio(top.new, bottom.new, second.sampler.pairing());
                    let Some((old, new)) = old.zip(new) else { continue };
                    if bottom.new.solver == reference {
                        counts.add_ratio(top.new, old, new);
                    }
                    if other < index {
                        counts.add_call([top.new, bottom.new], old, new);
                    }
                }
            }
        }
        counts
    }

    fn add_ratio(&mut self, row: &Row, old: Estimate, new: Estimate) {
        let factor = old.value.max(new.value) / old.value.min(new.value);
        self.ratios += 1;
        self.within_10_percent += usize::from(factor <= 1.10);
        self.within_15_percent += usize::from(factor <= 1.15);
        self.ratio_intervals_overlap += usize::from(overlap(Some(old), Some(new)));
        if factor >= self.largest_factor {
            (self.largest_factor, self.largest_factor_row) = (factor, row.name());
        }
    }

    fn add_call(&mut self, rows: [&Row; 2], old: Estimate, new: Estimate) {
        let is_called = |ratio: Estimate| is_slower(ratio) || is_slower(ratio.inverse());
        self.calls += usize::from(is_called(old) || is_called(new));
        if is_called(old) && is_called(new) && is_slower(old) != is_slower(new) {
            self.contradictions.push(rows.map(Row::name));
        }
    }
}

/// An interval that is missing overlaps nothing.
fn overlap(old: Option<Estimate>, new: Option<Estimate>) -> bool {
    let [old, new] = [old, new].map(|estimate| estimate?.interval);
    old.zip(new).is_some_and(|(old, new)| old.overlaps(new))
}

#[cfg(test)]
mod tests {
    use super::super::made_up::{around, results, row};
    use super::*;

    #[test]
    fn counts_what_agrees_and_names_what_does_not() {
        let run = |percents: [u64; 4]| {
            let rows = ["base", "same", "near", "flips"].into_iter().zip(percents);
            results(
                rows.map(|(solver, percent)| row(solver, "f", 9, &around(1000 * percent)))
                    .collect(),
            )
        };
        let found =
            Repeatability::of(&run([100, 300, 500, 80]), &run([100, 300, 560, 160]), "base");
        assert!((found.largest_factor - 2.0).abs() < 1e-3);
        let expected = Repeatability {
            ratios: 3,
            within_10_percent: 1,
            within_15_percent: 2,
            ratio_intervals_overlap: 1,
            largest_factor: found.largest_factor,
            largest_factor_row: "toy/f/9x9/flips".to_owned(),
            times: 4,
            time_intervals_overlap: 2,
            calls: 6,
            contradictions: vec![["toy/f/9x9/flips".to_owned(), "toy/f/9x9/base".to_owned()]],
        };
        assert_eq!(found, expected);
    }
}
