//! Taking a machine's slow stretches out of the samples of a run.
//!
//! Another process on the same core slows each solver by a different factor, and for a random part
//! of the run. So even ratios would differ from run to run. The yardstick shows how slow the
//! machine was at each sample, and a solver's samples on one family show how much that slows the
//! solver.

use std::iter::Sum;

use super::correction::{by_key, medians};
use super::raw::RawSample;

/// The share of the yardstick's times that is taken as outliers, at each end.
const OUTLIERS: f64 = 0.03;
/// A sample further than this from its group's median counts as if it were just this far.
const LARGEST_LOG_EXCESS: f64 = 0.8;
/// The weight of the prior guess in [`Fit::slope`], in the unit of its sum of squares. One sample
/// taken at half the machine's speed has about this weight.
const GUESS_WEIGHT: f64 = 0.3;
const LARGEST_SLOPE: f64 = 2.0;
/// The prior guess in [`Fit::misfit`] at the relative error of a correction, and the weight of that
/// guess.
const USUAL_MISFIT: f64 = 0.25;
const MISFIT_WEIGHT: f64 = 0.03;

/// One solver's samples on one workload.
pub struct RowSamples<'a> {
    /// Identifies the solver across all the workloads of the run.
    pub solver: String,
    /// The family's name or the file's path. The rows of one solver that share it get one slope.
    pub workload: &'a str,
    pub samples: &'a mut [RawSample],
}

/// Sets every sample's `slowed_ns`, and returns the yardstick's time at the machine's full speed.
pub fn take_out(workloads: &mut [Vec<RowSamples<'_>>]) -> Option<u64> {
    let range = YardstickRange::of(workloads)?;
    let slowness: Vec<Vec<Vec<f64>>> = workloads.iter().map(|at| range.slowness(at)).collect();
    let fit = |(row, slowness): (&RowSamples, &Vec<f64>)| {
        let points = row.samples.iter().zip(slowness).map(|(sample, &slowness)| Point {
            group: sample.group,
            slowness,
            value: (sample.running_ns() as f64).ln(),
        });
        Fit::of(&points.collect::<Vec<Point>>())
    };
    let all: Vec<&RowSamples> = workloads.iter().flatten().collect();
    let fits: Vec<Fit> = all.iter().copied().zip(slowness.iter().flatten()).map(fit).collect();
    let joint_fit = |is_in: &dyn Fn(&RowSamples) -> bool| -> Fit {
        fits.iter().zip(&all).filter(|(_, row)| is_in(row)).map(|(fit, _)| fit).sum()
    };
    // One row has too few samples for a slope. So the whole run's slope is the prior guess for a
    // solver's, and that is the guess for the solver's slope on one family.
    let of_run = joint_fit(&|_| true).slope(0.0);
    let slope = |one: &&RowSamples| {
        let of_solver = joint_fit(&|other| other.solver == one.solver).slope(of_run);
        joint_fit(&|other| other.solver == one.solver && other.workload == one.workload)
            .slope(of_solver)
    };
    let slopes: Vec<f64> = all.iter().map(slope).collect();
    let each = workloads.iter_mut().flatten().zip(slowness.iter().flatten()).zip(slopes);
    for ((row, slowness), slope) in each {
        for (sample, slowness) in row.samples.iter_mut().zip(slowness) {
            let share = 1.0 - (-slope.clamp(0.0, LARGEST_SLOPE) * slowness).exp();
            sample.slowed_ns = (share * sample.running_ns() as f64) as u64;
        }
    }
    Some(range.fastest_ns)
}

/// The yardstick's times in a run, without the outliers.
#[derive(Clone, Copy)]
struct YardstickRange {
    fastest_ns: u64,
    slowest_ns: u64,
}

impl YardstickRange {
    fn of(workloads: &[Vec<RowSamples<'_>>]) -> Option<Self> {
        let samples = workloads.iter().flatten().flat_map(|row| row.samples.iter());
        let mut times: Vec<u64> = samples.map(|sample| sample.yardstick_ns.max(1)).collect();
        times.sort_unstable();
        let cut = (OUTLIERS * times.len() as f64) as usize;
        Some(Self { fastest_ns: *times.get(cut)?, slowest_ns: times[times.len() - 1 - cut] })
    }

    /// For each sample of a workload, the logarithm of how slow the machine was. The yardstick
    /// sees only the moment after a sample, so the other samples of the round count for half.
    fn slowness(self, workload: &[RowSamples<'_>]) -> Vec<Vec<f64>> {
        let own = |sample: &RawSample| {
            let time = sample.yardstick_ns.clamp(self.fastest_ns, self.slowest_ns);
            (time as f64 / self.fastest_ns as f64).ln()
        };
        let samples = workload.iter().flat_map(|row| row.samples.iter());
        let rounds = by_key(samples.map(|sample| (sample.round, own(sample))));
        let both = |sample: &RawSample| f64::midpoint(own(sample), mean(&rounds[&sample.round]));
        workload.iter().map(|row| row.samples.iter().map(both).collect()).collect()
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The logarithm of a time or a ratio, beside that of the machine's slowness.
#[derive(Clone, Copy)]
pub struct Point {
    pub group: u32,
    pub slowness: f64,
    pub value: f64,
}

/// The sums of a least-squares line through points, where each group of boards has its own level.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    products: f64,
    squares: f64,
}

impl Fit {
    pub fn of(points: &[Point]) -> Self {
        let slowness = by_key(points.iter().map(|at| (at.group, at.slowness)));
        let levels = medians(by_key(points.iter().map(|at| (at.group, at.value))));
        let mut fit = Self::default();
        for point in points {
            let slower = point.slowness - mean(&slowness[&point.group]);
            let excess = point.value - levels[&point.group];
            fit.products += slower * excess.clamp(-LARGEST_LOG_EXCESS, LARGEST_LOG_EXCESS);
            fit.squares += slower * slower;
        }
        fit
    }

    /// The less the machine's speed varied, the nearer this is to the `guess`.
    fn slope(self, guess: f64) -> f64 {
        (self.products + GUESS_WEIGHT * guess) / (self.squares + GUESS_WEIGHT)
    }

    /// The relative error that the corrections may have. The fit must be of corrected values
    /// against their corrections, so that any slope that is left is error.
    pub(crate) fn misfit(self) -> f64 {
        (self.products.abs() + MISFIT_WEIGHT * USUAL_MISFIT) / (self.squares + MISFIT_WEIGHT)
    }
}

impl<'a> Sum<&'a Fit> for Fit {
    fn sum<I: Iterator<Item = &'a Fit>>(fits: I) -> Self {
        fits.fold(Self::default(), |sum, fit| Self {
            products: sum.products + fit.products,
            squares: sum.squares + fit.squares,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::correction::corrected_ns;
    use super::super::made_up::in_passes;
    use super::super::scatter::Scatter;
    use super::super::stats::median_ns;
    use super::*;

    /// A solver that takes 1 ms, and `factor` times that in the first `slow_passes` of 64.
    fn samples(slow_passes: u32, factor: f64) -> Vec<RawSample> {
        let mut samples =
            in_passes(64, |pass, _| if pass < slow_passes { 1e6 * factor } else { 1e6 });
        for sample in &mut samples {
            sample.yardstick_ns = if sample.pass < slow_passes { 1800 } else { 1000 };
        }
        samples
    }

    fn row_samples<'a>(solver: &str, samples: &'a mut [RawSample]) -> RowSamples<'a> {
        RowSamples { solver: solver.to_owned(), workload: "family", samples }
    }

    #[test]
    fn times_are_the_same_however_much_of_the_run_was_slow() {
        for slow_passes in [0, 8, 32, 52] {
            let [mut hit, mut spared] = [1.9, 1.2].map(|factor| samples(slow_passes, factor));
            let workload = vec![row_samples("hit", &mut hit), row_samples("spared", &mut spared)];
            assert_eq!(take_out(&mut [workload]), Some(1000));
            for times in corrected_ns(&[&hit, &spared]) {
                let ms = median_ns(&times).unwrap() as f64 / 1e6;
                assert!((0.97..1.03).contains(&ms), "{ms} ms with {slow_passes} slow passes");
            }
        }
    }

    #[test]
    fn a_row_that_suffers_more_than_the_other_sizes_has_the_truth_in_its_interval() {
        let mut rows = [1.9, 1.2, 1.2, 1.2].map(|factor| samples(52, factor));
        take_out(&mut rows.each_mut().map(|row| vec![row_samples("one", row)]));
        let ms = median_ns(&corrected_ns(&[&rows[0]])[0]).unwrap() as f64 / 1e6;
        let margin = Scatter::of_time(&rows[0]).unwrap().margin();
        assert!(ms > 1.3 && (0.9..1.02).contains(&(ms / margin)), "{ms} ms, margin {margin}");
    }

    #[test]
    fn a_run_without_samples_has_no_full_speed() {
        assert_eq!(take_out(&mut [vec![row_samples("none", &mut [])]]), None);
    }
}
