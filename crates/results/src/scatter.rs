//! How sure a time or a ratio is, from the raw samples.
//!
//! Two things would change it if the run were made again: the machine, and with another seed the
//! boards. Samples of one pass met much the same machine, and those of one group the same boards.
//! So the error is judged from the scatter between passes and between groups, and taking more
//! samples within either does not make it look smaller. A third error is that of the correction
//! for a slow machine, which fits all the sizes of a family and may not fit this one.

use std::collections::BTreeMap;

use super::Row;
use super::correction::{by_key, medians};
use super::raw::RawSample;
use super::slowdown::{Fit, Point};
use super::stats::{self, CONFIDENCE, Estimate, Interval, Pairing};

/// With fewer degrees of freedom, a scatter says next to nothing.
const LEAST_FREEDOM: usize = 3;
/// A median of a few samples scatters about this much more than their mean.
const MEDIAN_OVER_MEAN: f64 = 1.2;

/// A row's median time.
pub fn time(row: &Row) -> Option<Estimate> {
    let value = row.time()?;
    let interval = match row.raw_samples.as_slice() {
        [] => stats::median_interval(&row.samples_ns),
        raw => Scatter::of_time(raw).map(|scatter| Interval::around(value, scatter.margin())),
    };
    Some(Estimate { value, interval })
}

/// One row's time over another's on the same workload, if both finished.
pub fn ratio(top: &Row, bottom: &Row, pairing: Pairing) -> Option<Estimate> {
    let value = top.time()? / bottom.time()?;
    let interval = if top.raw_samples.is_empty() || bottom.raw_samples.is_empty() {
        stats::ratio_interval(&top.samples_ns, &bottom.samples_ns, pairing)
    } else {
        let scatter = Scatter::of_ratio(&top.raw_samples, &bottom.raw_samples);
        scatter.map(|scatter| Interval::around(value, scatter.margin()))
    };
    Some(Estimate { value, interval })
}

/// The standard errors of the logarithm of a time or a ratio.
#[derive(Clone, Copy, Debug)]
pub struct Scatter {
    passes: StandardError,
    /// It is `None` if there is only one group of boards.
    boards: Option<StandardError>,
    /// How far the figure would move if these samples alone were fitted to the machine's speed.
    misfit: f64,
}

#[derive(Clone, Copy, Debug)]
struct StandardError {
    value: f64,
    freedom: usize,
}

impl StandardError {
    fn half_width(self, confidence: f64) -> f64 {
        self.value * stats::student_t(confidence, self.freedom)
    }
}

struct Observation {
    pass: u32,
    point: Point,
}

impl Scatter {
    /// It is `None` if the samples are too few.
    pub fn of_time(samples: &[RawSample]) -> Option<Self> {
        Self::of(samples, |sample| Some(point(sample)))
    }

    /// Only the rounds that both took part in count, so that what hit both alike cancels.
    pub fn of_ratio(top: &[RawSample], bottom: &[RawSample]) -> Option<Self> {
        let below: BTreeMap<u32, Point> = bottom.iter().map(|at| (at.round, point(at))).collect();
        Self::of(top, |sample| {
            let (above, below) = (point(sample), below.get(&sample.round)?);
            let slowness = f64::midpoint(above.slowness, below.slowness);
            Some(Point { value: above.value - below.value, slowness, ..above })
        })
    }

    fn of(samples: &[RawSample], point: impl Fn(&RawSample) -> Option<Point>) -> Option<Self> {
        let observe = |at: &RawSample| Some(Observation { pass: at.pass, point: point(at)? });
        let observations: Vec<Observation> = samples.iter().filter_map(observe).collect();
        let points: Vec<Point> = observations.iter().map(|at| at.point).collect();
        let groups = medians(by_key(points.iter().map(|at| (at.group, at.value))));
        let passes = between_passes(&observations, &groups)?;
        let slowness = stats::median(points.iter().map(|at| at.slowness))?;
        let misfit = Fit::of(&points).misfit() * slowness;
        Some(Self { passes, boards: between_groups(&groups, passes), misfit })
    }

    /// The factor by which the 95% interval reaches to each side.
    pub fn margin(self) -> f64 {
        let boards = self.boards.map_or(0.0, |error| error.half_width(CONFIDENCE));
        (self.passes.half_width(CONFIDENCE).hypot(boards) + self.misfit).exp()
    }

    /// Like [`Scatter::margin`], but without the scatter between boards. It is for comparing two
    /// measurements on the same boards.
    pub(crate) fn margin_on_same_boards(self, confidence: f64) -> f64 {
        (self.passes.half_width(confidence) + self.misfit).exp()
    }
}

fn point(sample: &RawSample) -> Point {
    Point { group: sample.group, slowness: sample.log_slowdown(), value: sample.log_time() }
}

/// The cluster-robust standard error, with a pass as a cluster.
fn between_passes(all: &[Observation], groups: &BTreeMap<u32, f64>) -> Option<StandardError> {
    let residuals = all.iter().map(|at| at.point.value - groups[&at.point.group]);
    let residuals = winsorized(residuals.collect());
    let count = all.len() as f64;
    let mean = residuals.iter().sum::<f64>() / count;
    let passes = by_key(all.iter().zip(&residuals).map(|(at, value)| (at.pass, value - mean)));
    let spare = all.len() - groups.len();
    let freedom = spare.min(passes.len().saturating_sub(1));
    if freedom < LEAST_FREEDOM {
        return None;
    }
    let squares: f64 = passes.values().map(|pass| pass.iter().sum::<f64>().powi(2)).sum();
    // This is the small-sample correction: residuals from fitted values understate the scatter.
    let unfitted = passes.len() as f64 / (passes.len() - 1) as f64 * (count - 1.0) / spare as f64;
    Some(StandardError { value: MEDIAN_OVER_MEAN * (squares * unfitted).sqrt() / count, freedom })
}

/// The part of the scatter between the groups' medians that the passes do not account for.
fn between_groups(groups: &BTreeMap<u32, f64>, passes: StandardError) -> Option<StandardError> {
    let freedom = groups.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    let count = groups.len() as f64;
    let mean = groups.values().sum::<f64>() / count;
    let squares: f64 = groups.values().map(|value| (value - mean).powi(2)).sum();
    let variance = squares / freedom as f64 / count - passes.value.powi(2);
    Some(StandardError { value: variance.max(0.0).sqrt(), freedom })
}

/// Pulls in the outer tenth on each side. A median ignores wild samples, and so must its error.
fn winsorized(values: Vec<f64>) -> Vec<f64> {
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    let cut = sorted.len() / 10;
    let pull_in = |value: f64| value.clamp(sorted[cut], sorted[sorted.len() - 1 - cut]);
    values.into_iter().map(pull_in).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::correction::corrected_ns;
    use super::super::made_up::in_passes;
    use super::*;

    /// Of 400 made-up runs, how many have the true ratio of 2 in their interval. Each pass and
    /// each group of boards bends the ratio by up to the given share, in all its samples alike.
    fn runs_that_hold_the_truth(pass_noise: f64, board_noise: f64) -> usize {
        let mut rng = ChaCha8Rng::seed_from_u64(7);
        let mut noise = |most: f64| (most * (rng.random::<f64>() - rng.random::<f64>())).exp();
        let mut holds = || {
            let passes = [(); 16].map(|()| noise(pass_noise));
            let boards = [(); 4].map(|()| noise(board_noise));
            let mut top = in_passes(64, |round, group| {
                2e6 * passes[round as usize / 4] * boards[group as usize] * noise(0.02)
            });
            top.iter_mut().for_each(|sample| sample.pass /= 4);
            let bottom = in_passes(64, |_, _| 1e6 * noise(0.02));
            let times = corrected_ns(&[&top, &bottom]);
            let [above, below] = [0, 1].map(|at| stats::median_ns(&times[at]).unwrap() as f64);
            let margin = Scatter::of_ratio(&top, &bottom).unwrap().margin();
            let interval = Interval::around(above / below, margin);
            (interval.low..=interval.high).contains(&2.0)
        };
        (0..400).filter(|_| holds()).count()
    }

    #[test]
    fn the_interval_covers_the_scatter_between_passes_and_between_boards() {
        for (pass_noise, board_noise) in [(0.2, 0.0), (0.0, 0.2), (0.2, 0.2)] {
            let held = runs_that_hold_the_truth(pass_noise, board_noise);
            assert!((360..=396).contains(&held), "{held} at {pass_noise} and {board_noise}");
        }
    }

    #[test]
    fn what_hits_both_alike_cancels_in_a_ratio_but_not_in_a_time() {
        let solver = |ns: f64| in_passes(24, |pass, _| ns * f64::from(4 + pass % 3));
        let (top, bottom) = (solver(2e6), solver(1e6));
        assert!(Scatter::of_ratio(&top, &bottom).unwrap().margin() < 1.001);
        assert!(Scatter::of_time(&top).unwrap().margin() > 1.05);
    }

    #[test]
    fn many_samples_in_few_passes_give_no_interval() {
        let mut samples = in_passes(90, |_, _| 1e6);
        samples.iter_mut().for_each(|sample| sample.pass /= 30);
        assert!(Scatter::of_time(&samples).is_none() && Scatter::of_time(&[]).is_none());
    }
}
