//! One part of a campaign that is split over several machines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `index` of `count`, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("a shard is I/N, such as 2/8, with I from 1 to N and N at most {}", Shard::MOST)]
pub struct BadShard;

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
    const MOST: u32 = 100_000;

    /// Its share of the case numbers below `cases`.
    pub fn of(self, cases: u64) -> Range<u64> {
        let end_of =
            |index: u32| (u128::from(cases) * u128::from(index) / u128::from(self.count)) as u64;
        end_of(self.index - 1)..end_of(self.index)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        match (index.parse(), count.parse()) {
            (Ok(index @ 1..), Ok(count @ ..=Self::MOST)) if index <= count => {
                Ok(Self { index, count })
            }
            _ => Err(BadShard),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Self, BadShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_case_once() {
        for (cases, count) in [(0, 3), (2, 5), (1000, 7), (u64::MAX, 3)] {
            let ranges = (1..=count).map(|index| Shard { index, count }.of(cases));
            let end = ranges.fold(0, |end, range| {
                assert_eq!(range.start, end);
                range.end
            });
            assert_eq!(end, cases);
        }
    }
}
