//! A workload: the boards of one family at one size, or the board of one file.

use rayon::prelude::*;

use crate::model::{Answer, Family, GenerateError, Grid, Puzzle, Size, stable_hash};
use crate::results::Source;
use crate::workbench::Roster;

/// Which boards a workload has.
#[derive(Clone, Debug)]
pub(crate) struct WorkloadPlan {
    pub(crate) name: String,
    pub(crate) size: Size,
    pub(crate) boards: Boards,
}

#[derive(Clone, Debug)]
pub(crate) enum Boards {
    Generated(Family),
    Given(Grid),
}

/// A board with the oracle's answer.
#[derive(Clone, Debug)]
pub(crate) struct TestCase {
    pub(super) grid: Grid,
    pub(super) expected: Answer,
}

impl WorkloadPlan {
    pub(crate) fn generated(family: Family, size: Size) -> Self {
        Self { name: family.name.to_owned(), size, boards: Boards::Generated(family) }
    }

    pub(crate) fn given(name: String, grid: Grid) -> Self {
        Self { name, size: grid.size(), boards: Boards::Given(grid) }
    }

    pub(super) fn source(&self) -> Source {
        match self.boards {
            Boards::Generated(_) => Source::Family,
            Boards::Given(_) => Source::File,
        }
    }

    /// How many boards it rotates through: so many that together they have more branches than a
    /// predictor can learn. It is a power of two, so that they divide into equal groups.
    pub(super) fn board_count(&self) -> usize {
        match (&self.boards, self.size.cells()) {
            (Boards::Given(_), _) => 1,
            // All the boards of a run are held until its last pass.
            (_, 4_000_000..) => 2,
            (_, cells) => (100_000 / cells).next_power_of_two().clamp(4, 1024),
        }
    }

    /// A guess at its share of the running time. Only the ratios between workloads matter.
    pub(super) fn weight(&self) -> f64 {
        1.0 + (self.size.cells() as f64 / 25_000.0).min(20.0)
    }

    /// Its first `count` boards.
    pub(super) fn cases<P: Puzzle>(
        &self,
        roster: &Roster<P>,
        seed: u64,
        count: usize,
    ) -> Result<Vec<TestCase>, GenerateError> {
        let case = |index: usize| -> Result<TestCase, GenerateError> {
            let board: P = match &self.boards {
                Boards::Generated(family) => {
                    family.generate(self.size, seed.wrapping_add(index as u64))?
                }
                Boards::Given(grid) => {
                    P::from_grid(grid.clone()).expect("it was read as this puzzle")
                }
            };
            Ok(TestCase { grid: board.to_grid(), expected: (roster.oracle)(&board) })
        };
        (0..count).into_par_iter().map(case).collect()
    }
}

/// A hash of the boards' text. It must never change: results files hold it.
pub(super) fn hash_of(cases: &[TestCase]) -> String {
    let hash = |case: &TestCase| stable_hash(case.grid.to_string().as_bytes()).to_le_bytes();
    format!("{:016x}", stable_hash(&cases.iter().flat_map(hash).collect::<Vec<u8>>()))
}
