//! Turning the raw samples of one workload into times that can be set side by side.
//!
//! A raw time is the product of three things: the solver's time on one group of boards, the
//! machine's speed during that round, and noise. All solvers of a round meet the same machine, so
//! what they share tells its speed. Tukey's median polish separates the first two, and is not
//! misled by a few wild samples.

use std::collections::BTreeMap;

use super::raw::RawSample;
use super::stats::median;

/// The estimates hardly move after this many turns.
const POLISH_TURNS: usize = 3;

/// Each solver's samples, as they would be at the machine's usual speed and over all the boards.
pub fn corrected_ns(solvers: &[&[RawSample]]) -> Vec<Vec<u64>> {
    let mut slowness = RoundSlowness::default();
    for _ in 0..POLISH_TURNS {
        slowness = slowness.improved(solvers);
    }
    solvers.iter().map(|samples| slowness.correct(samples)).collect()
}

/// For each round, the logarithm of how much slower than usual the machine was.
#[derive(Default)]
struct RoundSlowness(BTreeMap<u32, f64>);

impl RoundSlowness {
    fn log_time(&self, sample: &RawSample) -> f64 {
        sample.log_time() - self.0.get(&sample.round).unwrap_or(&0.0)
    }

    /// One solver's median log time on each group of boards.
    fn group_medians(&self, samples: &[RawSample]) -> BTreeMap<u32, f64> {
        let mut groups = by_key(samples.iter().map(|sample| (sample.group, self.log_time(sample))));
        // The median of two samples is pulled by an outlier, so the solver's overall median is
        // added as a third value.
        let overall = median(samples.iter().map(|sample| self.log_time(sample)));
        groups
            .values_mut()
            .filter(|times| times.len() == 2)
            .for_each(|times| times.extend(overall));
        medians(groups)
    }

    fn improved(&self, solvers: &[&[RawSample]]) -> Self {
        let mut rounds = by_key(solvers.iter().flat_map(|samples| {
            let usual = self.group_medians(samples);
            samples.iter().map(move |at| (at.round, at.log_time() - usual[&at.group]))
        }));
        // One solver alone cannot tell the machine's speed from its own noise.
        rounds.retain(|_, excesses| excesses.len() > 1);
        Self(medians(rounds))
    }

    fn correct(&self, samples: &[RawSample]) -> Vec<u64> {
        let usual = self.group_medians(samples);
        let mean_ns = usual.values().map(|log| log.exp()).sum::<f64>() / usual.len() as f64;
        let corrected = |sample: &RawSample| -> u64 {
            let excess = (self.log_time(sample) - usual[&sample.group]).exp();
            ((mean_ns * excess).round() as u64).max(1)
        };
        samples.iter().map(corrected).collect()
    }
}

pub(crate) fn by_key(pairs: impl Iterator<Item = (u32, f64)>) -> BTreeMap<u32, Vec<f64>> {
    let mut lists: BTreeMap<u32, Vec<f64>> = BTreeMap::new();
    pairs.for_each(|(key, value)| lists.entry(key).or_default().push(value));
    lists
}

pub(crate) fn medians(lists: BTreeMap<u32, Vec<f64>>) -> BTreeMap<u32, f64> {
    lists.into_iter().filter_map(|(key, values)| Some((key, median(values)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::super::made_up::in_passes;
    use super::*;

    #[test]
    fn a_slow_stretch_and_unequal_boards_leave_the_mean_time_of_a_board() {
        let solver = |ns: f64| {
            in_passes(24, |pass, group| {
                let machine = if (5..12).contains(&pass) { 1.7 } else { 1.0 };
                ns * machine * [0.4, 0.8, 1.2, 1.6][group as usize]
            })
        };
        let (fast, slow) = (solver(1e6), solver(3e6));
        assert_eq!(corrected_ns(&[&fast, &slow]), [[1_000_000; 24], [3_000_000; 24]]);
    }

    #[test]
    fn one_wild_sample_changes_no_other() {
        let steady = in_passes(24, |_, _| 1000.0);
        let wild = in_passes(24, |pass, _| if pass == 3 { 9000.0 } else { 1000.0 });
        let corrected = corrected_ns(&[&steady, &steady, &wild]);
        assert_eq!(corrected[0], [1000; 24]);
        assert_eq!(corrected[2][2..5], [1000, 9000, 1000]);
    }

    #[test]
    fn nor_does_it_when_its_group_has_only_two() {
        let wild = in_passes(8, |pass, _| if pass == 3 { 9000.0 } else { 1000.0 });
        assert_eq!(corrected_ns(&[&wild])[0][2..5], [1000, 9000, 1000]);
    }

    #[test]
    fn waiting_for_a_core_is_not_the_solvers_time() {
        let mut samples = in_passes(8, |_, _| 3000.0);
        samples.iter_mut().for_each(|sample| sample.waited_ns = 2000);
        assert_eq!(corrected_ns(&[&samples]), [[1000; 8]]);
    }
}
