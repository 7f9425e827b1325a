//! A workload: the boards of one family at one size, or the boards of one file.

use std::collections::BTreeMap;

use super::error::BenchError;
use crate::model::{Board, Decimal, Family, Size, stable_hash};
use crate::parallel;
use crate::program::Output;
use crate::results::{Source, in_study};
use crate::workbench::TestSource;
use crate::workbench::case::Case;
use crate::workbench::problem::Test;
use crate::workbench::puzzle::Puzzle;

/// No workload gets extra boards past this many cells in all.
const MOST_CELLS: usize = 4_000_000;

/// Which boards a workload has.
#[derive(Clone, Debug)]
pub(crate) struct WorkloadPlan {
    pub(crate) name: String,
    /// The study that it belongs to, if any.
    pub(super) study: Option<&'static str>,
    pub(crate) size: Size,
    pub(crate) boards: Boards,
}

#[derive(Clone, Debug)]
pub(crate) enum Boards {
    Generated(Box<Family>),
    /// In the order of [`dealt`].
    Given(Vec<Board>),
    /// One input of a problem file. A user's file has no parameters.
    Test {
        label: String,
        parameters: Option<BTreeMap<String, Decimal>>,
        test: Box<Test>,
    },
}

/// What the rows need to know of a workload's boards.
#[derive(Clone, Default)]
pub(super) struct BoardFacts {
    /// For each board, its answer if that is known.
    pub(super) answers: Vec<Option<Output>>,
    /// A hash of the boards' text. It must never change: results files hold it.
    pub(super) hash: String,
    /// The seed of the first board.
    pub(super) seed: u64,
}

impl BoardFacts {
    pub(super) fn of<S: TestSource>(source: &S, cases: &[S::Case], seed: u64) -> Self {
        let hash = |case: &S::Case| stable_hash(source.text_of(case).as_bytes()).to_le_bytes();
        Self {
            answers: cases.iter().map(|case| source.expected(case)).collect(),
            hash: format!(
                "{:016x}",
                stable_hash(&cases.iter().flat_map(hash).collect::<Vec<u8>>())
            ),
            seed,
        }
    }
}

impl WorkloadPlan {
    pub(crate) fn generated(family: Family, size: Size) -> Self {
        Self {
            name: family.name.to_owned(),
            study: None,
            size,
            boards: Boards::Generated(Box::new(family)),
        }
    }

    /// There is at least one board, and all have one size.
    pub(crate) fn given(name: String, boards: &[Board]) -> Self {
        let in_groups = dealt(boards.len()).map(|index| boards[index].clone()).collect();
        Self { name, study: None, size: boards[0].size(), boards: Boards::Given(in_groups) }
    }

    pub(super) fn of_test(
        name: String,
        label: String,
        parameters: Option<BTreeMap<String, Decimal>>,
        test: Test,
    ) -> Self {
        let size = test.input.size();
        Self {
            name,
            study: None,
            size,
            boards: Boards::Test { label, parameters, test: test.into() },
        }
    }

    /// The label of its rows.
    pub(super) fn label(&self) -> String {
        match &self.boards {
            Boards::Generated(family) => in_study(self.study, family.label()),
            Boards::Given(_) => self.name.clone(),
            Boards::Test { label, .. } => label.clone(),
        }
    }

    pub(super) fn parameters(&self) -> BTreeMap<String, Decimal> {
        match &self.boards {
            Boards::Generated(family) => family
                .values
                .iter()
                .map(|(parameter, value)| (parameter.name.to_owned(), value))
                .collect(),
            Boards::Given(_) => BTreeMap::new(),
            Boards::Test { parameters, .. } => parameters.clone().unwrap_or_default(),
        }
    }

    pub(super) fn source(&self) -> Source {
        match self.boards {
            Boards::Generated(_) | Boards::Test { parameters: Some(_), .. } => Source::Family,
            Boards::Given(_) | Boards::Test { .. } => Source::File,
        }
    }

    /// How many boards it rotates through. They are so many that the branch predictor cannot learn
    /// them. For a family the number is a power of two, so that they divide into equal groups.
    pub(super) fn board_count(&self) -> usize {
        let (family, cells) = match (&self.boards, self.size.cells()) {
            (Boards::Given(boards), _) => return boards.len(),
            (Boards::Test { .. }, _) => return 1,
            // All the boards of a run are held until its last pass.
            (_, MOST_CELLS..) => return 2,
            (Boards::Generated(family), cells) => (family, cells),
        };
        let usual = (100_000 / cells).next_power_of_two().clamp(4, 1024);
        // A search for a near goal covers a small part of its board, and differs more from the next.
        let goal = family.values.iter().find(|(parameter, _)| parameter.name == "goal");
        let factor = match goal.map_or(100.0, |(_, percent)| percent.to_f64()) {
            ..=30.0 => 16,
            ..=70.0 => 4,
            _ => 1,
        };
        let most = (1 << (MOST_CELLS / cells).ilog2()).min(1024);
        (usual * factor).min(most).max(usual)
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
                Boards::Given(boards) => puzzle.case(boards[index].clone()),
                Boards::Test { .. } => None,
            };
            case.ok_or_else(|| BenchError::Unanswered { workload: self.label(), size: self.size })
        };
        parallel::map_range(count, case).into_iter().collect()
    }
}

/// The indices of a file's boards, dealt out to the groups in turn. A scenario goes from easy to
/// hard, and every group should have some of each.
pub(super) fn dealt(boards: usize) -> impl Iterator<Item = usize> {
    let groups = group_count(boards) as usize;
    (0..groups).flat_map(move |group| (group..boards).step_by(groups))
}

/// A round solves one group of the boards. The groups show how much the boards differ.
pub(super) fn group_count(boards: usize) -> u32 {
    if boards >= 64 { 8 } else { boards.clamp(1, 4) as u32 }
}
