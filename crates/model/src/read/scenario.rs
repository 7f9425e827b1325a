//! The `.scen` files of the Moving AI benchmarks: pairs of ends, each with the length of its walk.

use std::collections::HashMap;
use std::fmt;

use super::text::{self, is_unseen};
use crate::{Pos, Query, Size};

/// After the bucket and the map's name: its size, the two ends, and the length of a walk.
const NUMBERS: usize = 7;
/// The lists were summed with a short square root of 2, which shows in the last of eight decimals.
const RELATIVE_ERROR: f64 = 1e-7;

/// The lines of a file that are on one map.
#[derive(Debug, PartialEq)]
pub struct Scenario {
    /// The map's path, as the file has it.
    pub map: String,
    pub size: Size,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub line: usize,
    pub query: Query,
    pub listed: Listed,
}

/// A length as a file gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listed {
    length: f64,
    decimals: i32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScenarioError {
    #[error("the scenario has no pairs of ends")]
    Empty,
    #[error(
        "line {line}: expected a bucket, a map, its width and height, the X and Y of two ends, and a length"
    )]
    BadLine { line: usize },
}

impl Listed {
    fn read(word: &str) -> Option<Self> {
        let (digits, power) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, rest)| rest.len().min(20) as i32);
        Some(Self {
            length: word.parse().ok().filter(|length: &f64| length.is_finite())?,
            decimals: decimals - i32::from(power.parse::<i8>().ok()?),
        })
    }

    fn whole_digits(self) -> i32 {
        self.length.abs().max(1.0).log10() as i32 + 1
    }

    /// Whether a length rounds to this one. No route is -1, which the public files list as 0.
    pub fn agrees_with(self, length: f64) -> bool {
        if length < 0.0 {
            return self.length <= 0.0;
        }
        let rounding = 0.5 * 10_f64.powi(-self.decimals);
        (length - self.length).abs() <= rounding + RELATIVE_ERROR * length.abs()
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.length.fmt(f)
    }
}

impl Scenario {
    /// One for each map that the file names, in the order in which they first appear.
    pub fn read(bytes: &[u8]) -> Result<Vec<Self>, ScenarioError> {
        let text = text::decode(bytes);
        let mut all: Vec<Self> = Vec::new();
        let mut places: HashMap<(String, Size), usize> = HashMap::new();
        for line in text::lines(&text) {
            let words: Vec<&str> =
                line.text.split(is_unseen).filter(|word| !word.is_empty()).collect();
            if matches!(words[..], [] | ["version", _]) {
                continue;
            }
            let line = line.number;
            let one = Self::of_line(&words, line).ok_or(ScenarioError::BadLine { line })?;
            let place = *places.entry((one.map.clone(), one.size)).or_insert(all.len());
            match all.get_mut(place) {
                Some(earlier) => earlier.pairs.extend(one.pairs),
                None => all.push(one),
            }
        }
        restore_zeros(all.iter_mut().flat_map(|one| &mut one.pairs).collect());
        if all.is_empty() { Err(ScenarioError::Empty) } else { Ok(all) }
    }

    fn of_line(words: &[&str], line: usize) -> Option<Self> {
        let ([_bucket, name @ ..], [numbers @ .., length]) = words.split_last_chunk::<NUMBERS>()?
        else {
            return None;
        };
        let [width, height, x, y, to_x, to_y] = numbers.map(|word| word.parse().ok());
        let query = Query { from: Pos::new(x?, y?), to: Pos::new(to_x?, to_y?) };
        (!name.is_empty()).then_some(Self {
            map: name.join(" "),
            size: Size::new(width?, height?),
            pairs: vec![Pair { line, query, listed: Listed::read(length)? }],
        })
    }
}

/// A file with six significant digits writes 12.0000 as `12`, which is no less exact than the rest.
fn restore_zeros(pairs: Vec<&mut Pair>) {
    let fractions = pairs.iter().map(|pair| pair.listed).filter(|listed| listed.decimals > 0);
    let decimals = fractions.clone().map(|listed| listed.decimals).max().unwrap_or(0);
    let digits = fractions.map(|listed| listed.decimals + listed.whole_digits()).max().unwrap_or(0);
    for Pair { listed, .. } in pairs {
        listed.decimals = listed.decimals.max(decimals.min(digits - listed.whole_digits()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(lengths: &str) -> Vec<Listed> {
        let lines = lengths.split(' ').map(|length| format!("0 a.map 9 9 0 0 1 1 {length}\n"));
        let scenario = Scenario::read(lines.collect::<String>().as_bytes()).unwrap().remove(0);
        scenario.pairs.iter().map(|pair| pair.listed).collect()
    }

    #[test]
    fn a_length_is_held_to_the_digits_that_its_file_gives() {
        let six_digits = listed("12 2.41421 1234.57");
        assert!(six_digits[0].agrees_with(12.0) && !six_digits[0].agrees_with(12.07));
        assert!(six_digits[1].agrees_with(2.414_213_6) && !six_digits[1].agrees_with(2.414_3));
        assert!(six_digits[2].agrees_with(1_234.567) && !six_digits[2].agrees_with(1_234.58));
        let two_decimals = listed("2.41 100.00");
        assert!(two_decimals[0].agrees_with(2.414_213_6) && !two_decimals[0].agrees_with(2.42));
        assert_eq!(listed("0 -1 1").iter().filter(|own| own.agrees_with(-1.0)).count(), 2);
        assert!(listed("1414.21356000")[0].agrees_with(1000.0 * std::f64::consts::SQRT_2));
    }
}
