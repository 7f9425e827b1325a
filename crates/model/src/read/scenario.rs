//! The `.scen` files of the Moving AI benchmarks: pairs of ends on one map.

use super::text::{self, is_unseen};
use crate::{Pos, Query, Size};

/// After the bucket and the map's name: its size, the two ends, and the length of a walk.
const NUMBERS: usize = 7;

#[derive(Debug, PartialEq, Eq)]
pub struct Scenario {
    /// The map's path, as the file has it.
    pub map: String,
    pub size: Size,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub line: usize,
    pub query: Query,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScenarioError {
    #[error("the scenario has no pairs of ends")]
    Empty,
    #[error(
        "line {line}: expected a bucket, a map, its width and height, the X and Y of two ends, and a length"
    )]
    BadLine { line: usize },
    #[error(
        "line {line}: this is on another map than the lines above; give each map its own scenario"
    )]
    SecondMap { line: usize },
}

impl Scenario {
    pub fn read(bytes: &[u8]) -> Result<Self, ScenarioError> {
        let text = text::decode(bytes);
        let mut scenario: Option<Self> = None;
        for line in text::lines(&text) {
            let words: Vec<&str> =
                line.text.split(is_unseen).filter(|word| !word.is_empty()).collect();
            if matches!(words[..], [] | ["version", _]) {
                continue;
            }
            let line = line.number;
            let one = Self::of_line(&words, line).ok_or(ScenarioError::BadLine { line })?;
            match &mut scenario {
                Some(all) if (&all.map, all.size) == (&one.map, one.size) => {
                    all.pairs.extend(one.pairs)
                }
                Some(_) => return Err(ScenarioError::SecondMap { line }),
                None => scenario = Some(one),
            }
        }
        scenario.ok_or(ScenarioError::Empty)
    }

    fn of_line(words: &[&str], line: usize) -> Option<Self> {
        let ([_bucket, name @ ..], numbers) = words.split_last_chunk::<NUMBERS>()? else {
            return None;
        };
        let [width, height, x, y, to_x, to_y, _length] = numbers.map(|word| word.parse().ok());
        let pairs = vec![Pair {
            line,
            query: Query { from: Pos::new(x?, y?), to: Pos::new(to_x?, to_y?) },
        }];
        (!name.is_empty()).then_some(Self {
            map: name.join(" "),
            size: Size::new(width?, height?),
            pairs,
        })
    }
}
