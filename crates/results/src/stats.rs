//! Medians, ratios and slopes, each with a 95% interval.

use distrs::StudentsT;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How often an interval holds the true value.
pub(crate) const CONFIDENCE: f64 = 0.95;
/// With fewer samples than this, not even their whole range holds the median 95 times in 100.
const FEWEST_SAMPLES: usize = 6;
const RESAMPLES: usize = 1000;

/// A range that holds the true value 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// From a value divided by a factor to the value times that factor.
    pub fn around(value: f64, factor: f64) -> Self {
        Self { low: value / factor, high: value * factor }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

/// A measured value, with an interval if there were enough samples for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<Interval>,
}

impl Estimate {
    /// The same ratio the other way up.
    pub fn inverse(self) -> Self {
        let interval = self.interval.map(|at| Interval { low: 1.0 / at.high, high: 1.0 / at.low });
        Self { value: 1.0 / self.value, interval }
    }
}

/// Whether two series of samples were taken side by side, so that equal indices saw equal noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Paired,
    Independent,
}

/// The median, rounded up to a whole number.
pub fn median_ns(samples: &[u64]) -> Option<u64> {
    let mut sorted = samples.to_vec();
    sorted.sort_unstable();
    let (low, high) = (*sorted.get(sorted.len().checked_sub(1)? / 2)?, sorted[sorted.len() / 2]);
    Some(high - (high - low) / 2)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    Some(sorted[sorted.len().checked_sub(1)? / 2].midpoint(sorted[sorted.len() / 2]))
}

/// The interval of the median by the sign test, which assumes nothing about the noise.
pub(crate) fn median_interval(samples: &[u64]) -> Option<Interval> {
    if samples.len() < FEWEST_SAMPLES {
        return None;
    }
    let mut sorted = samples.to_vec();
    sorted.sort_unstable();
    // The number of samples below the median is binomial. The probabilities are computed as
    // logarithms, since with many samples the first ones would underflow.
    let count = sorted.len() as f64;
    let mut log_chance = -count * std::f64::consts::LN_2;
    let (mut tail, mut cut) = (log_chance.exp(), 0);
    loop {
        log_chance += ((count - cut as f64) / (cut as f64 + 1.0)).ln();
        tail += log_chance.exp();
        if tail > 0.025 {
            break;
        }
        cut += 1;
    }
    Some(Interval { low: sorted[cut] as f64, high: sorted[sorted.len() - 1 - cut] as f64 })
}

/// The interval of the ratio of two medians, by the bootstrap. Paired samples are resampled by
/// whole rounds, so noise that hit both alike cancels. The same samples give the same interval.
pub(crate) fn ratio_interval(top: &[u64], bottom: &[u64], pairing: Pairing) -> Option<Interval> {
    if top.len().min(bottom.len()) < FEWEST_SAMPLES {
        return None;
    }
    let is_paired = pairing == Pairing::Paired && top.len() == bottom.len();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let (mut indices, mut drawn): (Vec<usize>, Vec<u64>) = Default::default();
    let mut resampled_median = |samples: &[u64], is_fresh: bool| -> f64 {
        if is_fresh {
            indices.clear();
            indices.extend(samples.iter().map(|_| rng.random_range(0..samples.len())));
        }
        drawn.clear();
        drawn.extend(indices.iter().map(|&index| samples[index]));
        drawn.sort_unstable();
        (drawn[(drawn.len() - 1) / 2] as f64).midpoint(drawn[drawn.len() / 2] as f64)
    };
    let mut ratios: Vec<f64> = (0..RESAMPLES)
        .map(|_| resampled_median(top, true) / resampled_median(bottom, !is_paired))
        .collect();
    ratios.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    Some(Interval { low: ratios[tail], high: ratios[RESAMPLES - 1 - tail] })
}

pub fn geometric_mean(values: &[f64]) -> Option<f64> {
    let log_sum: f64 = values.iter().map(|value| value.ln()).sum();
    (!values.is_empty()).then(|| (log_sum / values.len() as f64).exp())
}

/// A measurement at one size of board.
#[derive(Clone, Copy, Debug)]
pub struct GrowthPoint {
    pub cells: f64,
    pub value: f64,
}

/// The exponent k with which the values grow as cells^k: the least-squares slope on log-log axes.
/// It needs two sizes, and three for an interval.
pub fn growth_exponent(points: &[GrowthPoint]) -> Option<Estimate> {
    let usable = points.iter().filter(|point| point.value > 0.0);
    let (xs, ys): (Vec<f64>, Vec<f64>) = usable.map(|at| (at.cells.ln(), at.value.ln())).unzip();
    let centred = |values: &[f64]| -> Vec<f64> {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect()
    };
    let (xs, ys) = (centred(&xs), centred(&ys));
    let spread: f64 = xs.iter().map(|x| x * x).sum();
    if spread < 1e-9 {
        return None;
    }
    let value = xs.iter().zip(&ys).map(|(x, y)| x * y).sum::<f64>() / spread;
    let interval = (xs.len() > 2).then(|| {
        let freedom = xs.len() - 2;
        let residual: f64 = xs.iter().zip(&ys).map(|(x, y)| (y - value * x).powi(2)).sum();
        let margin = student_t(CONFIDENCE, freedom) * (residual / freedom as f64 / spread).sqrt();
        Interval { low: value - margin, high: value + margin }
    });
    Some(Estimate { value, interval })
}

/// How many standard errors an interval of this confidence reaches to each side.
pub(crate) fn student_t(confidence: f64, freedom: usize) -> f64 {
    StudentsT::ppf(confidence.midpoint(1.0), freedom as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians_of_odd_even_and_no_samples() {
        assert_eq!(median_ns(&[9, 1, 5]), Some(5));
        assert_eq!(median_ns(&[1, 2, 6, 100]), Some(4));
        assert_eq!(median_ns(&[]), None);
    }

    #[test]
    fn the_median_interval_has_the_textbook_ranks() {
        let ranks = |count: u64| {
            median_interval(&(1..=count).collect::<Vec<_>>()).map(|at| (at.low, at.high))
        };
        assert_eq!(ranks(5), None);
        assert_eq!(ranks(6), Some((1.0, 6.0)));
        assert_eq!(ranks(12), Some((3.0, 10.0)));
        assert_eq!(ranks(100), Some((40.0, 61.0)));
        assert_eq!(ranks(2000), Some((956.0, 1045.0)));
    }

    #[test]
    fn pairing_cancels_noise_that_hit_both() {
        let bottom: Vec<u64> = (0..12).map(|round| 1000 + 100 * round).collect();
        let top: Vec<u64> = bottom.iter().map(|ns| ns * 11 / 10).collect();
        let paired = ratio_interval(&top, &bottom, Pairing::Paired).unwrap();
        let independent = ratio_interval(&top, &bottom, Pairing::Independent).unwrap();
        assert!(paired.low > 1.09 && paired.high < 1.11, "{paired:?}");
        assert!(independent.low < 1.0 && independent.high > 1.2, "{independent:?}");
    }

    #[test]
    fn the_ratio_interval_holds_the_truth_about_95_times_in_100() {
        let mut rng = ChaCha8Rng::seed_from_u64(7);
        let mut noisy = |ns: f64| -> Vec<u64> {
            (0..12).map(|_| (ns * (1.0 + rng.random::<f64>().powi(3))) as u64).collect()
        };
        let held = (0..400)
            .map(|_| ratio_interval(&noisy(2e6), &noisy(1e6), Pairing::Independent).unwrap())
            .filter(|interval| (interval.low..=interval.high).contains(&2.0))
            .count();
        assert!((372..=396).contains(&held), "{held} of 400");
    }

    #[test]
    fn fits_a_power_and_its_interval() {
        let points = |values: &[f64]| -> Vec<GrowthPoint> {
            let cells = [1.0, 10.0, 100.0, 1000.0];
            cells.iter().zip(values).map(|(&cells, &value)| GrowthPoint { cells, value }).collect()
        };
        assert_eq!(growth_exponent(&points(&[5.0])), None);
        let two = growth_exponent(&points(&[5.0, 500.0])).unwrap();
        assert!((two.value - 2.0).abs() < 1e-9 && two.interval.is_none());
        // In decades the values are 0, 1, 3 and 4: slope 1.4, standard error sqrt(0.02).
        let four = growth_exponent(&points(&[1.0, 10.0, 1e3, 1e4])).unwrap();
        assert!((four.value - 1.4).abs() < 1e-9);
        assert!((four.interval.unwrap().high - (1.4 + 4.302_653 * 0.02_f64.sqrt())).abs() < 1e-6);
    }
}
