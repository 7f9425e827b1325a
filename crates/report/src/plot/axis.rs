//! A logarithmic axis with round ticks.
//!
//! The logarithmic axis of Plotters hangs on an empty range, has no ticks between two powers of
//! ten, and writes labels such as `9.999999999999999e-5`.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

#[derive(Clone, Debug)]
pub(super) struct LogAxis {
    range: Range<f64>,
    ticks: Vec<f64>,
}

impl LogAxis {
    /// An axis that holds all the values, from a round number to a round number. Values that no
    /// such axis can show are left out; it is `None` if that is all of them.
    pub(super) fn around(values: impl Iterator<Item = f64>) -> Option<Self> {
        Self::with_mantissas(extent(values)?, &[1.0, 2.0, 5.0])
    }

    /// The same, with finer ticks if the values are close together.
    pub(super) fn closely_around(values: impl Iterator<Item = f64>) -> Option<Self> {
        let range = extent(values)?;
        let mantissas: &[f64] = match range.end / range.start {
            ..3.0 => &[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
            ..12.0 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
            _ => &[1.0, 2.0, 5.0],
        };
        Self::with_mantissas(range, mantissas)
    }

    /// The ticks are chosen among `mantissas`, such as 1, 2 and 5, times the powers of ten.
    fn with_mantissas(
        Range { start: least, end: most }: Range<f64>,
        mantissas: &[f64],
    ) -> Option<Self> {
        let decades = least.log10().floor() as i32 - 1..=most.log10().ceil() as i32 + 1;
        let rounds: Vec<f64> = decades
            .clone()
            .flat_map(|power| mantissas.iter().map(move |&mantissa| scaled(mantissa, power)))
            .collect();
        let start = *rounds.iter().rfind(|&&round| round <= least)?;
        let end = *rounds.iter().find(|&&round| round >= most && round > start)?;
        let powers: Vec<f64> = decades.map(|power| scaled(1.0, power)).collect();
        let mut ticks = if end / start <= 250.0 { rounds } else { powers };
        ticks.retain(|tick| (start..=end).contains(tick));
        Some(Self { range: start..end, ticks }.padded(0.03))
    }

    /// An axis with a tick at each value, but for those whose labels would touch.
    pub(super) fn through(values: &[f64]) -> Option<Self> {
        let range = extent(values.iter().copied())?;
        let least_gap = (range.end / range.start).powf(0.09).max(1.001);
        let mut ticks = values.to_vec();
        ticks.sort_by(f64::total_cmp);
        ticks.dedup_by(|tick, kept| *tick < *kept * least_gap);
        Some(Self { range, ticks }.padded(0.05))
    }

    /// Adds a share of the length at both ends, so that no marker lies on the frame.
    fn padded(self, share: f64) -> Self {
        let factor = (self.range.end / self.range.start).max(2.0).powf(share);
        Self { range: self.range.start / factor..self.range.end * factor, ..self }
    }

    /// Keeps every second or third tick, and so on, where the labels lie side by side.
    pub(super) fn with_most_ticks(self, most: usize) -> Self {
        let step = self.ticks.len().div_ceil(most).max(1);
        Self { ticks: self.ticks.into_iter().step_by(step).collect(), ..self }
    }

    pub(super) fn ticks(&self) -> &[f64] {
        &self.ticks
    }

    /// Adds a share of the length at the high end.
    pub(super) fn with_headroom(self, share: f64) -> Self {
        let factor = (self.range.end / self.range.start).powf(share);
        Self { range: self.range.start..self.range.end * factor, ..self }
    }
}

/// `mantissa` times a power of ten. Dividing keeps 0.05 from becoming 0.05000000000000001.
fn scaled(mantissa: f64, power: i32) -> f64 {
    if power < 0 { mantissa / 10_f64.powi(-power) } else { mantissa * 10_f64.powi(power) }
}

fn extent(values: impl Iterator<Item = f64>) -> Option<Range<f64>> {
    let usable = values.filter(|value| value.is_finite() && *value > 0.0);
    usable.map(|value| value..value).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}

impl Ranged for LogAxis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (value / self.range.start).ln() / (self.range.end / self.range.start).ln();
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64]) -> Option<Vec<f64>> {
        LogAxis::around(values.iter().copied()).map(|axis| axis.ticks)
    }

    #[test]
    fn has_round_ticks_for_any_range() {
        assert_eq!(ticks(&[3.0, 4.0]), Some(vec![2.0, 5.0]));
        assert_eq!(ticks(&[1.0]), Some(vec![1.0, 2.0]));
        assert_eq!(ticks(&[0.03, 0.3]), Some(vec![0.02, 0.05, 0.1, 0.2, 0.5]));
        assert_eq!(ticks(&[3.0, 30_000.0]), Some(vec![10.0, 100.0, 1000.0, 10_000.0]));
    }

    #[test]
    fn leaves_out_what_has_no_logarithm() {
        assert_eq!(ticks(&[0.0, f64::INFINITY, f64::NAN]), None);
        assert_eq!(ticks(&[0.0, 3.0]), Some(vec![2.0, 5.0]));
    }
}
