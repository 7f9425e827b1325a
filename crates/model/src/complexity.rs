//! How a solver's work grows with the board.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A claim on how work grows with the number of cells, n, on square boards. The lesser claim
/// is the slower growth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Complexity {
    /// A constant amount of work for each cell.
    #[serde(rename = "n")]
    Linear,
    /// Linear work, part of it on a heap.
    #[serde(rename = "n log n")]
    Linearithmic,
    /// Up to a whole row or column for each cell.
    #[serde(rename = "n^1.5")]
    CellsTimesSide,
    /// Up to the whole board for each cell.
    #[serde(rename = "n^2")]
    Quadratic,
    /// Up to a whole row or column for each pair of cells.
    #[serde(rename = "n^2.5")]
    QuadraticTimesSide,
}

impl Complexity {
    /// The power of n that bounds the counted work. A heap operation counts as one step.
    pub const fn exponent(self) -> f64 {
        match self {
            Self::Linear | Self::Linearithmic => 1.0,
            Self::CellsTimesSide => 1.5,
            Self::Quadratic => 2.0,
            Self::QuadraticTimesSide => 2.5,
        }
    }

    /// Whether work that grows with this power of the cells is more than the claim allows. There is
    /// some slack, for the edges of the smaller board.
    pub fn is_broken_by(self, growth: f64) -> bool {
        growth > self.exponent() + 0.15
    }
}

impl fmt::Display for Complexity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "O(n)",
            Self::Linearithmic => "O(n log n)",
            Self::CellsTimesSide => "O(n^1.5)",
            Self::Quadratic => "O(n^2)",
            Self::QuadraticTimesSide => "O(n^2.5)",
        })
    }
}
