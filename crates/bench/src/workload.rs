//! A workload: the boards of one family at one size, or the boards of one file.

use std::collections::BTreeMap;
use std::sync::Arc;

use slidebench_judge::jury::Test;
use slidebench_judge::recipe::Recipe;
use slidebench_model::{Decimal, Family, Setting, Size, label, stable_hash};
use slidebench_results::{Source, in_study};
use slidebench_workbench::queries::Queries;
use slidebench_workbench::{Puzzle, ValidBoard};

use crate::request::GivenBoards;

/// No workload gets extra boards past this many cells in all.
const MOST_CELLS: usize = 4_000_000;
/// A round has boards of about this many cells in all, and at most so many boards.
const CELLS_A_ROUND: usize = 40_000;
const MOST_A_ROUND: usize = 64;

/// Work and memory are counted on at most so many queries.
const COUNTED_QUERIES: usize = 100;

/// Which boards a workload has.
#[derive(Clone, Debug)]
pub struct WorkloadPlan {
    pub name: String,
    /// The study that it belongs to, if any.
    pub study: Option<&'static str>,
    pub size: Size,
    pub boards: Boards,
    /// How many queries its maps get, if solvers prepare them.
    pub queries: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Boards {
    Generated(Box<Family>),
    Given(Arc<dyn ValidBoard>),
    Scenario(Queries),
    /// Legal inputs, for outside programs. A user's file has no parameters.
    Tests {
        label: String,
        parameters: Option<BTreeMap<String, Decimal>>,
        tests: Vec<Test>,
    },
}

/// A hash of some boards' text. It must never change: results files hold it.
pub(crate) fn hash_of(texts: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let hashes: Vec<u8> = texts.flat_map(|text| stable_hash(text.as_ref()).to_le_bytes()).collect();
    format!("{:016x}", stable_hash(&hashes))
}

/// The seed of a round's first board. Runs with different seeds time no board in common.
pub(crate) fn round_seed(run_seed: u64, round: u64) -> u64 {
    run_seed.wrapping_add(1).wrapping_mul(1_000_000).wrapping_add(100 * round)
}

impl WorkloadPlan {
    fn new(name: &str, size: Size, boards: Boards) -> Self {
        Self { name: name.to_owned(), study: None, size, boards, queries: None }
    }

    pub fn generated(family: Family, size: Size) -> Self {
        Self::new(family.name, size, Boards::Generated(Box::new(family)))
    }

    pub fn given(GivenBoards { name, board, asked, .. }: &GivenBoards) -> Self {
        let map = Arc::clone(board);
        match asked.len() {
            0 => Self::new(name, board.size(), Boards::Given(map)),
            count => Self::new(
                name,
                board.size(),
                Boards::Scenario(Queries { map, asked: asked.clone() }),
            )
            .asking(Some(count)),
        }
    }

    /// The same workload with so many queries, unless it has its own.
    pub(crate) fn asking(self, queries: Option<usize>) -> Self {
        Self { queries: self.queries.or(queries), ..self }
    }

    pub(crate) fn of_file_tests(name: String, tests: Vec<Test>) -> Self {
        Self::new(
            &name.clone(),
            tests[0].size(),
            Boards::Tests { label: name, parameters: None, tests },
        )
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
        Self::new(recipe.name(), size, Boards::Tests { label, parameters, tests })
    }

    pub(crate) fn lacks_an_answer(&self) -> bool {
        matches!(&self.boards, Boards::Tests { tests, .. } if tests.iter().any(|test| test.expected().is_none()))
    }

    /// The label of its rows.
    pub fn label(&self) -> String {
        match &self.boards {
            Boards::Generated(family) => in_study(self.study, family.label()),
            Boards::Given(_) | Boards::Scenario(_) => self.name.clone(),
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
            Boards::Given(_) | Boards::Scenario(_) => BTreeMap::new(),
            Boards::Tests { parameters, .. } => parameters.clone().unwrap_or_default(),
        }
    }

    pub fn source(&self) -> Source {
        match self.boards {
            Boards::Generated(_) | Boards::Tests { parameters: Some(_), .. } => Source::Family,
            _ => Source::File,
        }
    }

    /// On how many boards work and memory are counted. It must not change, or a run's counts could
    /// not be compared with those of an earlier one.
    pub(crate) fn board_count(&self) -> usize {
        if let Some(queries) = self.queries {
            return queries.min(COUNTED_QUERIES);
        }
        let cells = match (&self.boards, self.size.cells()) {
            (Boards::Given(_) | Boards::Scenario(_), _) => return 1,
            (Boards::Tests { tests, .. }, _) => return tests.len(),
            (_, MOST_CELLS..) => return 2,
            (Boards::Generated(_), cells) => cells,
        };
        let usual = (100_000 / cells).next_power_of_two().clamp(4, 1024);
        // A search for a near goal covers a small part of its board, and differs more from the next.
        let factor = match self.goal_percent() {
            ..=30 => 16,
            31..=70 => 4,
            _ => 1,
        };
        let most = (1 << (MOST_CELLS / cells).ilog2()).min(1024);
        (usual * factor).min(most).max(usual)
    }

    /// How far away its family puts the goal, in per cent of the farthest.
    pub(crate) fn goal_percent(&self) -> usize {
        self.parameters()
            .get("goal")
            .map_or(100, |percent| (percent.to_f64().ceil() as usize).min(100))
    }

    pub(crate) fn boards_a_round(&self) -> usize {
        (CELLS_A_ROUND / self.size.cells()).clamp(1, MOST_A_ROUND)
    }
}
