//! Why a program runs out of time or memory: the same shape of board, grown step by step.

use std::time::Duration;

use super::session::{Failing, LONG_RUN, Session};
use crate::jury::Test;
use crate::program::{Ending, MIB, Usage, Verdict};
use crate::recipe::Recipe;
use crate::runner::Attempt;
use slidebench_model::Size;
use slidebench_results::stats::{self, GrowthPoint};
use slidebench_workbench::boards::Origin;

/// A board of up to this many cells exhausts a program only by an endless loop.
pub(super) const TINY_CELLS: usize = 100;
/// Growth is explosive if twice the cells cost more than this many times as much, which no
/// polynomial algorithm for these problems does.
const EXPLOSION: f64 = 12.0;
/// Exponents from here up are more than a linear algorithm and its caches explain.
const STEEP: f64 = 1.25;
/// The trend is fitted to this many of the largest sizes.
const FITTED: usize = 4;
const SIZES: i32 = 16;
/// A board is thin if one side is more than this many times the other.
const MOST_ASPECT: usize = 4;

/// A program on one family, at sizes that double in cells.
pub struct Growth {
    pub family: &'static str,
    pub measurements: Vec<Measurement>,
    pub trend: Trend,
    /// Whether the last run was stopped before its time limit, so as not to wait for it.
    pub is_cut_short: bool,
}

pub struct Measurement {
    pub size: Size,
    pub attempt: Attempt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    /// Exponential, or an endless loop.
    Explosive,
    /// Faster than linear. The number is the exponent k in cells^k.
    Steep(f64),
    Linear(f64),
    /// Too few sizes took long enough to measure.
    Unclear,
}

/// Measures the growth on the recipe of a failing test, or else on a known slow case that fails too.
/// It comes with the smallest of those boards that was seen to fail.
pub(super) fn measure(
    session: &Session<'_>,
    failed: &Test,
    baseline: &Attempt,
) -> Option<(Growth, Failing)> {
    let (jury, size) = (session.jury, failed.size());
    // A thin board is soon too thin for its family, so its place is taken by the largest.
    let is_thin = size.width.max(size.height) > MOST_ASPECT * size.width.min(size.height);
    let own = failed
        .recipe
        .clone()
        .map(|recipe| (recipe, if is_thin { jury.puzzle.largest() } else { size }));
    let is_own = |name: &str| failed.recipe.as_ref().is_some_and(|recipe| recipe.name() == name);
    let others = Recipe::all(jury.puzzle)
        .into_iter()
        .filter(|other| other.is_slow_case() && !is_own(other.name()));
    let on_family = |(recipe, largest): (Recipe, Size)| {
        let mut sizes: Vec<Size> = halvings(largest).map(|size| jury.problem.near(size)).collect();
        sizes.dedup();
        let tests = sizes.into_iter().filter_map(|size| jury.drawn(&recipe, size));
        grow(session, recipe.name(), tests, baseline)
    };
    // A run that was cut short might have passed, unless it is known that the family fails.
    let is_telling = |(growth, _): &(Growth, Failing)| {
        !growth.is_cut_short || growth.trend == Trend::Explosive || is_own(growth.family)
    };
    own.into_iter()
        .chain(others.map(|other| (other, jury.puzzle.largest())))
        .filter_map(on_family)
        .find(is_telling)
}

/// Sizes that double in cells, and end at this one.
fn halvings(largest: Size) -> impl Iterator<Item = Size> {
    let scaled = move |halvings: i32| {
        let side = |side: usize| (side as f64 * 0.5_f64.sqrt().powi(halvings)).round() as usize;
        Size::new(side(largest.width), side(largest.height))
    };
    (0..SIZES).rev().map(scaled)
}

/// The growth on a family's ever larger cases, if the program is exhausted on one of them.
fn grow(
    session: &Session<'_>,
    family: &'static str,
    cases: impl Iterator<Item = Test>,
    baseline: &Attempt,
) -> Option<(Growth, Failing)> {
    let limit = session.time_limit();
    let timeout = if limit < LONG_RUN { limit.mul_f64(2.5) } else { LONG_RUN };
    let mut measurements: Vec<Measurement> = Vec::new();
    let mut smaller: Vec<Test> = Vec::new();
    for case in cases {
        let attempt = session.attempt(&case, timeout)?;
        measurements.push(Measurement { size: case.size(), attempt: attempt.clone() });
        if attempt.verdict.is_exhaustion() {
            let trend_of = |runs: &[Measurement]| trend(runs, &baseline.run.usage, attempt.verdict);
            if attempt.verdict == Verdict::TimeLimit
                && matches!(trend_of(&measurements), Trend::Linear(_))
            {
                time_again(session, &smaller, &mut measurements, timeout);
            }
            let trend = trend_of(&measurements);
            let origin = Origin::Family(family);
            let is_cut_short =
                attempt.verdict == Verdict::TimeLimit && attempt.run.usage.charged() <= limit;
            return Some((
                Growth { family, measurements, trend, is_cut_short },
                Failing { origin, test: case, attempt },
            ));
        }
        smaller.push(case);
    }
    None
}

/// Runs the fitted cases once more, and keeps the faster run of each, since noise only adds time.
/// One disturbed run on a small board would flatten the curve, and the algorithm be called sound.
fn time_again(
    session: &Session<'_>,
    cases: &[Test],
    measurements: &mut [Measurement],
    timeout: Duration,
) {
    for (case, first) in cases.iter().zip(measurements).rev().take(FITTED - 1) {
        let Some(again) = session.attempt(case, timeout) else { return };
        if again.verdict == first.attempt.verdict
            && again.run.usage.charged() < first.attempt.run.usage.charged()
        {
            first.attempt = again;
        }
    }
}

/// How the resource that ran out grows, apart from what the program needs just to start.
fn trend(measurements: &[Measurement], baseline: &Usage, verdict: Verdict) -> Trend {
    // In units of the least that can be told from noise.
    let excess = |usage: &Usage| match verdict {
        Verdict::MemoryLimit => {
            usage.peak_bytes.saturating_sub(baseline.peak_bytes) as f64 / (2 * MIB) as f64
        }
        _ => usage.charged().saturating_sub(baseline.charged()).as_secs_f64() / 0.01,
    };
    let last = &measurements[measurements.len().saturating_sub(FITTED)..];
    let values: Vec<f64> =
        last.iter().map(|measurement| excess(&measurement.attempt.run.usage).max(1.0)).collect();
    if values.windows(2).rev().take(2).any(|pair| pair[1] > EXPLOSION * pair[0]) {
        return Trend::Explosive;
    }
    let is_whole =
        |measurement: &Measurement| measurement.attempt.run.usage.ending == Ending::Exited(0);
    let exponent_of = |is_fitted: &dyn Fn(&Measurement) -> bool| {
        let points: Vec<GrowthPoint> = last
            .iter()
            .zip(&values)
            .filter(|&(measurement, &value)| is_fitted(measurement) && value > 1.0)
            .map(|(measurement, &value)| GrowthPoint {
                cells: measurement.size.cells() as f64,
                value,
            })
            .collect();
        stats::growth_exponent(&points).map(|fit| fit.value)
    };
    // A run that was cut short needs at least what it used, so it may only steepen the curve.
    let at_least = exponent_of(&|_| true);
    match exponent_of(&is_whole).map(|whole| whole.max(at_least.unwrap_or(whole))) {
        Some(exponent @ STEEP..) => Trend::Steep(exponent),
        Some(exponent) => Trend::Linear(exponent),
        None => Trend::Unclear,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Run;

    fn trend_of(millis: &[u64]) -> Trend {
        trend_with_timeout(millis, u64::MAX)
    }

    fn trend_with_timeout(millis: &[u64], timeout: u64) -> Trend {
        let usage = |ms: u64| {
            let time = Duration::from_millis(ms);
            Usage {
                ending: if ms < timeout { Ending::Exited(0) } else { Ending::OutOfTime },
                cpu: time,
                wall: time,
                idle: Duration::ZERO,
                peak_bytes: 0,
            }
        };
        let measurement = |(index, &ms): (usize, &u64)| {
            let run = Run { usage: usage(ms), output: Default::default(), errors: String::new() };
            Measurement {
                size: Size::new(100 << index, 1),
                attempt: Attempt { run, verdict: Verdict::Passed },
            }
        };
        trend(
            &millis.iter().enumerate().map(measurement).collect::<Vec<_>>(),
            &usage(50),
            Verdict::TimeLimit,
        )
    }

    #[test]
    fn tells_the_three_kinds_of_slowness_apart_whatever_the_start_up() {
        assert!(
            matches!(trend_of(&[200, 350, 650, 1250]), Trend::Linear(power) if (power - 1.0).abs() < 0.01)
        );
        assert!(
            matches!(trend_of(&[100, 191, 450, 1181]), Trend::Steep(power) if (power - 1.5).abs() < 0.01)
        );
        assert_eq!(trend_of(&[50, 51, 400, 2500]), Trend::Explosive);
        assert_eq!(trend_of(&[1200]), Trend::Unclear);
    }

    #[test]
    fn a_run_that_was_cut_short_steepens_the_curve_and_never_flattens_it() {
        assert!(matches!(trend_of(&[140, 230, 520]), Trend::Linear(_)));
        assert!(matches!(trend_with_timeout(&[140, 230, 520, 1550], 1550), Trend::Steep(_)));
        assert_eq!(trend_with_timeout(&[100, 191, 450, 500], 500), trend_of(&[100, 191, 450]));
    }
}
