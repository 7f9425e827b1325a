//! How well the ratios of two runs of the same code agree. The runs may have different seeds.

use serde::Serialize;

use super::ratio::{Outcome, Ratio};
use super::standings::{Standings, Workload};
use super::{Results, Row};

/// Counts of the ratios of each solver to a base solver.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Repeatability {
    pub ratios: usize,
    pub within_10_percent: usize,
    /// Those whose difference is within its own 95% interval.
    pub within_intervals: usize,
    /// The rows that are faster in one run and slower in the other.
    pub contradictions: Vec<String>,
}

impl Repeatability {
    pub fn of(first: &Results, second: &Results, base: &str) -> Self {
        let ([first, second], mut counts) =
            ([first, second].map(Standings::all_in), Self::default());
        for old in first.iter().flat_map(Standings::workloads) {
            let is_same = |new: &&Workload| new.rows[0].shares_workload(old.rows[0]);
            let Some(new) = second.iter().flat_map(Standings::workloads).find(is_same) else {
                continue;
            };
            for row in old.rows.iter().filter(|row| row.solver != base) {
                if let [Some(old), Some(new)] = [old, new].map(|run| run.ratio(&row.solver, base)) {
                    counts.add(row, old, new);
                }
            }
        }
        counts
    }

    fn add(&mut self, row: &Row, old: Ratio, new: Ratio) {
        let difference = (old.value / new.value).ln().abs();
        let margin = old.margin().ln().hypot(new.margin().ln());
        self.ratios += 1;
        self.within_10_percent += usize::from(difference.exp() <= 1.1);
        self.within_intervals += usize::from(margin.is_finite() && difference <= margin);
        let outcomes = [old.outcome(), new.outcome()];
        if outcomes.contains(&Outcome::Faster) && outcomes.contains(&Outcome::Slower) {
            self.contradictions.push(row.name());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up::{around, results, row};

    #[test]
    fn counts_what_agrees_and_names_what_does_not() {
        let run = |seed: u64, percents: [u64; 3]| {
            let others = ["same", "near", "flips"].into_iter().zip(percents);
            let others = others.map(|(name, percent)| row(name, "f", 9, &around(1000 * percent)));
            Results {
                seed,
                ..results(others.chain([row("base", "f", 9, &[100_000; 12])]).collect())
            }
        };
        let expected = Repeatability {
            ratios: 3,
            within_10_percent: 2,
            within_intervals: 1,
            contradictions: vec!["toy/f/9x9/flips".to_owned()],
        };
        assert_eq!(
            Repeatability::of(&run(0, [300, 500, 80]), &run(1, [300, 530, 160]), "base"),
            expected
        );
    }
}
