//! One solver's time over another's, and what that decides.
//!
//! In a round every solver solves the same boards at nearly the same moment, so most of the luck
//! of the boards and of the machine cancels in their ratio. Each round has fresh boards and a fresh
//! process, so the rounds are independent, and Student's interval holds for their mean.

use std::fmt;

use super::Row;
use super::stats::{CONFIDENCE, Estimate, Interval, Mean};

/// Two solvers are the same if their ratio is surely within this factor of one.
const SAME_WITHIN: f64 = 1.05;
/// A ratio swings if it differs by this factor between rounds, without the outer tenths.
const SWING: f64 = 10.0;

/// How one solver does against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Faster,
    Slower,
    /// The same within 5%.
    Same,
    Undecided,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Same => "same",
            Self::Undecided => "undecided",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    /// The geometric mean over the rounds.
    pub value: f64,
    /// It is `None` after a single round.
    pub interval: Option<Interval>,
    pub swing: Option<Swing>,
}

/// A ratio that depends so much on the board that none is typical.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    pub least: f64,
    pub most: f64,
    /// The ratio of the two solvers' total times.
    pub total: f64,
}

/// The logarithm of one row's time over another's, if both finished.
pub(crate) fn log_ratio(top: &Row, bottom: &Row) -> Option<Mean> {
    let of_medians = (top.time()? / bottom.time()?).ln();
    if top.is_of_format_1 || bottom.is_of_format_1 {
        // Such samples are not paired by their index, and the stored medians are their figures.
        let [above, below] = [top, bottom].map(Row::log_time);
        return Some(Mean { value: of_medians, ..above?.minus(below?) });
    }
    Mean::of(&each_round(top, bottom).map(f64::ln).collect::<Vec<f64>>())
}

/// The ratio in each round that both took part in.
fn each_round(top: &Row, bottom: &Row) -> impl Iterator<Item = f64> {
    top.samples_ns
        .iter()
        .zip(&bottom.samples_ns)
        .map(|(&above, &below)| above as f64 / below as f64)
}

fn swing(top: &Row, bottom: &Row) -> Option<Swing> {
    let mut ratios: Vec<f64> = each_round(top, bottom).collect();
    ratios.sort_by(f64::total_cmp);
    // One sample that the machine held up is no swing.
    let (rounds, outer) = (ratios.len(), ratios.len().div_ceil(10));
    let (least, most) = (*ratios.get(outer)?, ratios[rounds - 1 - outer]);
    let total = |row: &Row| row.samples_ns[..rounds].iter().map(|&ns| ns as f64).sum::<f64>();
    (most > SWING * least && !top.is_of_format_1).then(|| Swing {
        least: ratios[0],
        most: ratios[rounds - 1],
        total: total(top) / total(bottom),
    })
}

impl Ratio {
    /// One row's time over another's on the same workload, if both finished.
    pub fn of(top: &Row, bottom: &Row) -> Option<Self> {
        let mean = log_ratio(top, bottom)?;
        let value = mean.value.exp();
        let interval = mean.margin(CONFIDENCE).map(|margin| Interval::around(value, margin.exp()));
        Some(Self { value, interval, swing: swing(top, bottom) })
    }

    /// The one number that stands for it: its value, or the total if it swings.
    pub fn figure(self) -> f64 {
        self.swing.map_or(self.value, |swing| swing.total)
    }

    /// Its figure, with the interval if that is the figure's.
    pub fn estimate(self) -> Estimate {
        Estimate { value: self.figure(), interval: self.interval.filter(|_| self.swing.is_none()) }
    }

    /// The factor by which its interval reaches to each side.
    pub fn margin(self) -> f64 {
        self.interval.map_or(f64::INFINITY, |interval| interval.high / self.value)
    }

    /// One that swings is decided only if its total points the same way as its interval.
    pub fn outcome(self) -> Outcome {
        let Some(Interval { low, high }) = self.interval else { return Outcome::Undecided };
        if low >= 1.0 / SAME_WITHIN && high <= SAME_WITHIN {
            Outcome::Same
        } else if high < 1.0 && self.figure() < 1.0 {
            Outcome::Faster
        } else if low > 1.0 && self.figure() > 1.0 {
            Outcome::Slower
        } else {
            Outcome::Undecided
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::made_up::{around, row};

    fn ratio(top: &[u64], bottom: &[u64]) -> Ratio {
        Ratio::of(&row("a", "f", 9, top), &row("b", "f", 9, bottom)).unwrap()
    }

    #[test]
    fn it_is_the_mean_of_the_logarithms_with_students_interval() {
        // In powers of two the ratios are 0, 1 and 2: their mean is 1, and its error sqrt(1/3).
        let found = ratio(&[10, 60, 20], &[10, 30, 5, 999]);
        assert!((found.value - 2.0).abs() < 1e-9);
        assert!((found.margin().log2() - 4.302_653 / 3_f64.sqrt()).abs() < 1e-5);
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100_however_much_the_boards_differ() {
        let mut rng = ChaCha8Rng::seed_from_u64(7);
        let mut holds = || {
            let boards = [(); 12].map(|()| rng.random_range(1e5..1e7));
            let [top, bottom] = [2.0, 1.0].map(|own| {
                boards.map(|ns| (own * ns * (1.0 + rng.random::<f64>().powi(3))) as u64)
            });
            let Interval { low, high } = ratio(&top, &bottom).interval.unwrap();
            assert!(high / low < 2.0);
            (low..=high).contains(&2.0)
        };
        let held = (0..1000).filter(|_| holds()).count();
        assert!((930..=970).contains(&held), "{held}");
    }

    #[test]
    fn a_wide_interval_is_never_the_same() {
        let outcome = |top: &[u64]| ratio(top, &[100_000; 12]).outcome();
        let steady = [90_000, 97_000, 103_000, 110_000].map(|ns| outcome(&around(ns)));
        assert_eq!(steady, [Outcome::Faster, Outcome::Same, Outcome::Same, Outcome::Slower]);
        assert_eq!(outcome(&[80_000, 125_000].repeat(6)), Outcome::Undecided);
        assert_eq!(outcome(&[900_000]), Outcome::Undecided);
    }

    #[test]
    fn a_ratio_that_swings_stands_for_its_total_and_one_wild_sample_is_no_swing() {
        let swinging = ratio(&[1, 1, 1, 5997].repeat(10), &[1000; 40]);
        assert!(swinging.interval.unwrap().high < 0.1);
        assert_eq!((swinging.figure(), swinging.outcome()), (1.5, Outcome::Undecided));
        assert_eq!(ratio(&[9, 9, 9, 9000, 9, 9, 9, 9], &[9; 8]).swing, None);
    }

    #[test]
    fn rows_of_format_1_keep_the_ratio_of_their_stored_medians() {
        let stored = |samples: &[u64]| Row { is_of_format_1: true, ..row("a", "f", 9, samples) };
        let found = Ratio::of(&stored(&[30, 32, 90]), &stored(&[10, 10, 10])).unwrap();
        assert!((found.value - 3.2).abs() < 1e-9);
    }
}
