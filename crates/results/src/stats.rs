//! Means, medians and slopes, each with a 95% interval.

use distrs::StudentsT;

/// How often an interval holds the true value.
pub(crate) const CONFIDENCE: f64 = 0.95;
/// With fewer samples than this, not even their whole range holds the median 95 times in 100.
const FEWEST_SAMPLES: usize = 6;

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
}

/// A measured value, with an interval if there were enough samples for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<Interval>,
}

/// The mean of independent values, with its standard error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    pub(crate) value: f64,
    pub(crate) error: f64,
    pub(crate) freedom: usize,
}

impl Mean {
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let (count, freedom) = (values.len() as f64, values.len().checked_sub(1)?);
        let value = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|one| (one - value).powi(2)).sum();
        Some(Self { value, error: (squares / freedom.max(1) as f64 / count).sqrt(), freedom })
    }

    /// The difference of two means that have no values in common.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self {
            value: self.value - other.value,
            error: self.error.hypot(other.error),
            freedom: self.freedom.min(other.freedom),
        }
    }

    /// How far Student's interval reaches to each side. A single value has none.
    pub(crate) fn margin(self, confidence: f64) -> Option<f64> {
        (self.freedom > 0).then(|| self.error * student_t(confidence, self.freedom))
    }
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

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<f64> = values.into_iter().map(f64::ln).collect();
    Some(Mean::of(&logarithms)?.value.exp())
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
fn student_t(confidence: f64, freedom: usize) -> f64 {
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
