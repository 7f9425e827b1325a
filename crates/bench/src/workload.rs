//! A workload: the boards of one family at one size, or the boards of one file.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use slidebench_judge::jury::Test;
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Decimal, Family, Output, Setting, Size, Spec, label, stable_hash};
use slidebench_results::{Source, in_study};
use slidebench_workbench::{Case, Puzzle, ValidBoard};

use super::error::BenchError;

/// No workload gets extra boards past this many cells in all.
const MOST_CELLS: usize = 4_000_000;

/// Which boards a workload has.
#[derive(Clone, Debug)]
pub struct WorkloadPlan {
    pub name: String,
    /// The study that it belongs to, if any.
    pub study: Option<&'static str>,
    pub size: Size,
    pub boards: Boards,
}

#[derive(Clone, Debug)]
pub enum Boards {
    Generated(Box<Family>),
    /// In the order of [`dealt`].
    Given(Vec<Arc<dyn ValidBoard>>),
    /// Legal inputs, for outside programs. A user's file has no parameters.
    Tests {
        label: String,
        parameters: Option<BTreeMap<String, Decimal>>,
        tests: Vec<Test>,
    },
}

/// What the rows need to know of a workload's boards.
#[derive(Clone, Default)]
pub struct BoardFacts {
    /// For each board, its answer if that is known.
    pub answers: Vec<Option<Output>>,
    /// A hash of the boards' text. It must never change: results files hold it.
    pub hash: String,
    /// The seed of the first board.
    pub seed: u64,
}

impl BoardFacts {
    pub(crate) fn of_cases(spec: &Spec, cases: &[Case], seed: u64) -> Self {
        let answers = cases.iter().map(|case| Some(spec.output(case.expected)));
        Self::of(cases.iter().map(|case| case.to_grid().to_string()), answers.collect(), seed)
    }

    pub fn of_tests(tests: &[Test]) -> Self {
        let answers = tests.iter().map(|test| test.expected().cloned());
        let seed = tests[0].recipe.as_ref().map_or(0, Recipe::seed);
        Self::of(tests.iter().map(|test| &*test.text), answers.collect(), seed)
    }

    fn of(
        texts: impl Iterator<Item = impl AsRef<[u8]>>,
        answers: Vec<Option<Output>>,
        seed: u64,
    ) -> Self {
        let hashes: Vec<u8> =
            texts.flat_map(|text| stable_hash(text.as_ref()).to_le_bytes()).collect();
        Self { answers, hash: format!("{:016x}", stable_hash(&hashes)), seed }
    }
}

impl WorkloadPlan {
    pub fn generated(family: Family, size: Size) -> Self {
        Self {
            name: family.name.to_owned(),
            study: None,
            size,
            boards: Boards::Generated(Box::new(family)),
        }
    }

    /// There is at least one board, and all have one size.
    pub fn given(name: String, boards: &[Arc<dyn ValidBoard>]) -> Self {
        let in_groups = dealt(boards.len()).map(|index| boards[index].clone()).collect();
        Self { name, study: None, size: boards[0].size(), boards: Boards::Given(in_groups) }
    }

    pub(crate) fn of_file_tests(name: String, tests: Vec<Test>) -> Self {
        let size = tests[0].size();
        Self {
            boards: Boards::Tests { label: name.clone(), parameters: None, tests },
            name,
            study: None,
            size,
        }
    }

    /// Its label names the values in which `recipe` differs from `usual`.
    pub(crate) fn of_drawn_tests(
        puzzle: &Puzzle,
        usual: &Recipe,
        recipe: &Recipe,
        tests: Vec<Test>,
    ) -> Self {
        let (values, size) = (recipe.parameters(puzzle), tests[0].size());
        let changed = values
            .iter()
            .zip(usual.parameters(puzzle))
            .filter(|(own, usual)| own.value != usual.value);
        let label = label(recipe.name(), changed.map(|(own, _)| Setting::new(own.name, own.value)));
        let parameters = Some(values.iter().map(|own| (own.name.to_owned(), own.value)).collect());
        Self {
            name: recipe.name().to_owned(),
            study: None,
            size,
            boards: Boards::Tests { label, parameters, tests },
        }
    }

    pub(crate) fn lacks_an_answer(&self) -> bool {
        matches!(&self.boards, Boards::Tests { tests, .. } if tests.iter().any(|test| test.expected().is_none()))
    }

    /// The label of its rows.
    pub fn label(&self) -> String {
        match &self.boards {
            Boards::Generated(family) => in_study(self.study, family.label()),
            Boards::Given(_) => self.name.clone(),
            Boards::Tests { label, .. } => label.clone(),
        }
    }

    pub fn parameters(&self) -> BTreeMap<String, Decimal> {
        match &self.boards {
            Boards::Generated(family) => family
                .values
                .iter()
                .map(|(parameter, value)| (parameter.name.to_owned(), value))
                .collect(),
            Boards::Given(_) => BTreeMap::new(),
            Boards::Tests { parameters, .. } => parameters.clone().unwrap_or_default(),
        }
    }

    pub fn source(&self) -> Source {
        match self.boards {
            Boards::Generated(_) | Boards::Tests { parameters: Some(_), .. } => Source::Family,
            Boards::Given(_) | Boards::Tests { .. } => Source::File,
        }
    }

    /// How many boards it rotates through. They are so many that the branch predictor cannot learn
    /// them. For a family the number is a power of two, so that they divide into equal groups.
    pub(crate) fn board_count(&self) -> usize {
        let (family, cells) = match (&self.boards, self.size.cells()) {
            (Boards::Given(boards), _) => return boards.len(),
            (Boards::Tests { tests, .. }, _) => return tests.len(),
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
    pub fn weight(&self) -> f64 {
        1.0 + (self.size.cells() as f64 / 25_000.0).min(20.0)
    }

    /// Its boards for solvers, with the oracle's answers.
    pub fn cases(&self, puzzle: &Puzzle, seed: u64) -> Result<Vec<Case>, BenchError> {
        let case = |index: usize| -> Result<Case, BenchError> {
            let board = match &self.boards {
                Boards::Generated(family) => {
                    puzzle.generate(family, self.size, seed.wrapping_add(index as u64))?
                }
                Boards::Given(boards) => Arc::clone(&boards[index]),
                Boards::Tests { .. } => unreachable!("only programs get tests"),
            };
            Ok(puzzle.answered(board).expect("a puzzle with solvers has an oracle"))
        };
        let cases: Vec<Result<Case, BenchError>> =
            (0..self.board_count()).into_par_iter().map(case).collect();
        cases.into_iter().collect()
    }
}

/// The indices of a file's boards, dealt out to the groups in turn. A scenario goes from easy to
/// hard, and every group should have some of each.
pub(crate) fn dealt(boards: usize) -> impl Iterator<Item = usize> {
    let groups = group_count(boards) as usize;
    (0..groups).flat_map(move |group| (group..boards).step_by(groups))
}

/// A round solves one group of the boards. The groups show how much the boards differ.
pub(crate) fn group_count(boards: usize) -> u32 {
    if boards >= 64 { 8 } else { boards.clamp(1, 4) as u32 }
}
