//! A workload: the boards of one family at one size, or the board of one file.

use super::error::BenchError;
use crate::model::{Board, Family, Size, Spec, stable_hash};
use crate::parallel;
use crate::results::Source;
use crate::workbench::case::Case;
use crate::workbench::puzzle::Puzzle;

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
    Given(Board),
}

impl WorkloadPlan {
    pub(crate) fn generated(family: Family, size: Size) -> Self {
        Self { name: family.name.to_owned(), size, boards: Boards::Generated(family) }
    }

    pub(crate) fn given(name: String, board: Board) -> Self {
        Self { name, size: board.size(), boards: Boards::Given(board) }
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
    pub(super) fn cases(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        count: usize,
    ) -> Result<Vec<Case>, BenchError> {
        let case = |index: usize| -> Result<Case, BenchError> {
            let case = match &self.boards {
                Boards::Generated(family) => puzzle.answered(puzzle.generate(
                    family,
                    self.size,
                    seed.wrapping_add(index as u64),
                )?),
                Boards::Given(board) => puzzle.case(board.clone()),
            };
            case.ok_or_else(|| BenchError::Unanswered {
                workload: self.name.clone(),
                size: self.size,
            })
        };
        parallel::map_range(count, case).into_iter().collect()
    }
}

/// A hash of the boards' text. It must never change: results files hold it.
pub(super) fn hash_of(cases: &[Case], spec: &Spec) -> String {
    let hash = |case: &Case| stable_hash(case.to_board().text(spec).as_bytes()).to_le_bytes();
    format!("{:016x}", stable_hash(&cases.iter().flat_map(hash).collect::<Vec<u8>>()))
}
