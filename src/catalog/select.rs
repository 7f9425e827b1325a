//! From the names that a user gives to the puzzles, solvers and workloads that they mean.

use super::puzzles::Catalog;
use crate::model::{Board, Family, GenerateError, Kind, Size};
use crate::program::Program;
use crate::sorting::Sorting;
use crate::workbench::Puzzle;
use crate::workbench::bench::{
    Boards, Plan, ProgramTimer, PuzzlePlan, RunLength, SolverTimer, Timer, WorkloadPlan,
};
use crate::workbench::fuzz::Campaign;

/// The name that stands for every solver that is no specimen.
const ALL: &str = "all";

/// Why names select nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each variant and field is")]
pub enum SelectError {
    #[error("unknown puzzle '{name}'; the puzzles are {valid}")]
    UnknownPuzzle { name: String, valid: String },
    #[error("unknown solver '{name}'; {valid}")]
    UnknownSolver { name: String, valid: String },
    #[error("unknown family '{name}'; {valid}")]
    UnknownFamily { name: String, valid: String },
    #[error(
        "nothing would run '{name}': the solvers and the boards named are of different puzzles"
    )]
    Unmatched { name: String },
    #[error(transparent)]
    Size(#[from] GenerateError),
}

/// What to benchmark. An empty list means all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchRequest {
    /// Which sizes to use if none are named.
    pub scale: RunLength,
    /// One puzzle, or else all.
    pub puzzle: Option<String>,
    /// The solvers. One that is named twice is entered twice.
    pub solvers: Vec<String>,
    /// The families.
    pub families: Vec<String>,
    /// The sizes.
    pub sizes: Vec<Size>,
    /// The seed of each workload's first board.
    pub seed: u64,
    /// The steps for each cell at which a solver is stopped.
    pub budget_per_cell: u64,
    /// Whether to hunt for each solver's worst board as well.
    pub hunts: bool,
    /// Boards from files. With these alone, no family is run.
    pub(crate) given: Vec<GivenBoards>,
    /// Whether to use the judge's size alone if none is named.
    pub(crate) is_at_judges_size: bool,
}

/// The boards of a user's file: one, or for a scenario many of one size.
#[derive(Clone, Debug)]
pub(crate) struct GivenBoards {
    pub(crate) name: String,
    pub(crate) puzzle: &'static str,
    pub(crate) boards: Vec<Board>,
}

impl BenchRequest {
    /// Every solver on every family.
    pub fn new(scale: RunLength) -> Self {
        Self {
            scale,
            puzzle: None,
            solvers: Vec::new(),
            families: Vec::new(),
            sizes: Vec::new(),
            seed: 0,
            budget_per_cell: Plan::BUDGET_PER_CELL,
            hunts: false,
            given: Vec::new(),
            is_at_judges_size: false,
        }
    }

    fn puzzle_plan<'a>(
        &self,
        puzzle: &Puzzle,
        timer: Box<dyn Timer + 'a>,
        solvers: &[usize],
        workloads: Vec<WorkloadPlan>,
    ) -> PuzzlePlan<'a> {
        let slow_limit =
            self.scale.slow_limit(puzzle.spec.judge.largest).filter(|_| self.sizes.is_empty());
        PuzzlePlan::new(timer, solvers, workloads, slow_limit)
    }

    fn workloads(&self, puzzle: &Puzzle) -> Result<Vec<WorkloadPlan>, GenerateError> {
        let spec = puzzle.spec;
        let wants_families =
            self.given.is_empty() || !self.families.is_empty() || !self.sizes.is_empty();
        let is_wanted = |family: &&Family| {
            wants_families
                && (self.families.is_empty()
                    || self.families.iter().any(|name| name == family.name))
        };
        let mut workloads: Vec<WorkloadPlan> = Vec::new();
        for family in puzzle.families.iter().filter(is_wanted) {
            let mut sizes = self.sizes.clone();
            sizes.iter().try_for_each(|&size| family.check_size(spec.name, size))?;
            if sizes.is_empty() {
                sizes = self.scale.sizes(spec.judge.largest);
                sizes.retain(|&size| size == spec.judge.largest || !self.is_at_judges_size);
                sizes.retain(|&size| family.smallest.fits_in(size));
            }
            sizes.order_by_key(|size| (size.cells(), *size));
            sizes.dedup();
            workloads.extend(sizes.into_iter().map(|size| WorkloadPlan::generated(*family, size)));
        }
        let given = self.given.iter().filter(|board| board.puzzle == spec.name);
        workloads.extend(given.map(|given| WorkloadPlan::given(given.name.clone(), &given.boards)));
        Ok(workloads)
    }
}

impl Catalog {
    /// The puzzle of this name, or else all.
    pub(crate) fn puzzles(&self, name: Option<&str>) -> Result<Vec<&Puzzle>, SelectError> {
        match name {
            Some(name) => Ok(vec![self.puzzle(name)?]),
            None => Ok(self.puzzles.iter().collect()),
        }
    }

    pub(crate) fn puzzle(&self, name: &str) -> Result<&Puzzle, SelectError> {
        let puzzles = self.puzzles.iter();
        puzzles.clone().find(|puzzle| puzzle.spec.name == name).ok_or_else(|| {
            let valid = listed(puzzles.map(|puzzle| puzzle.spec.name));
            SelectError::UnknownPuzzle { name: name.to_owned(), valid }
        })
    }

    /// A timer for the solvers of each puzzle.
    pub(crate) fn timers(&self) -> Vec<Box<dyn Timer + '_>> {
        self.puzzles.iter().map(|puzzle| Box::new(SolverTimer(puzzle)) as Box<dyn Timer>).collect()
    }

    pub(crate) fn family(&self, puzzle: &str, name: &str) -> Result<Family, SelectError> {
        let puzzle = self.puzzle(puzzle)?;
        let family = puzzle.families.iter().find(|family| family.name == name);
        family.copied().ok_or_else(|| unknown_family(&[puzzle], name))
    }

    /// A campaign for each puzzle that has any of the solvers. No names mean every right solver.
    pub fn campaigns(
        &self,
        puzzle: Option<&str>,
        solvers: &[String],
    ) -> Result<Vec<Campaign<'_>>, SelectError> {
        let puzzles = self.puzzles(puzzle)?;
        let mut campaigns: Vec<Campaign> = Vec::new();
        for (puzzle, mut chosen) in puzzles.iter().zip(find_solvers(&puzzles, solvers)?) {
            chosen.order_by(Ord::cmp);
            chosen.dedup();
            if !chosen.is_empty() {
                campaigns.push(Campaign::new(puzzle, chosen));
            }
        }
        Ok(campaigns)
    }

    /// The workloads of a benchmark.
    pub fn plan(&self, request: &BenchRequest) -> Result<Plan<'_>, SelectError> {
        let puzzles = self.puzzles(request.puzzle.as_deref())?;
        let has_family = |name: &String| {
            puzzles.iter().flat_map(|puzzle| &puzzle.families).any(|family| family.name == name)
        };
        if let Some(name) = request.families.iter().find(|name| !has_family(name)) {
            return Err(unknown_family(&puzzles, name));
        }
        let mut parts = Vec::new();
        let mut used: Vec<String> = vec![ALL.to_owned()];
        for (puzzle, chosen) in puzzles.iter().zip(find_solvers(&puzzles, &request.solvers)?) {
            let workloads =
                if chosen.is_empty() { Vec::new() } else { request.workloads(puzzle)? };
            if !workloads.is_empty() {
                used.extend(chosen.iter().map(|&index| puzzle.solvers()[index].name.to_owned()));
                used.extend(workloads.iter().map(|workload| workload.name.clone()));
                parts.push(request.puzzle_plan(
                    puzzle,
                    Box::new(SolverTimer(puzzle)),
                    &chosen,
                    workloads,
                ));
            }
        }
        let files = request.given.iter().map(|board| &board.name);
        let mut named = request.solvers.iter().chain(&request.families).chain(files);
        if let Some(name) = named.find(|name| !used.contains(name)) {
            return Err(SelectError::Unmatched { name: name.clone() });
        }
        Ok(Plan {
            puzzles: parts,
            seed: request.seed,
            budget_per_cell: request.budget_per_cell,
            hunts: request.hunts,
        })
    }
}

impl<'a> Plan<'a> {
    /// Adds outside programs to a plan for one puzzle, on the request's workloads within the judge's
    /// size. The plan's own solvers stay only if the request names them.
    pub(crate) fn with_programs(
        mut self,
        puzzle: &'a Puzzle,
        request: &BenchRequest,
        programs: &'a [Program],
    ) -> Result<Self, SelectError> {
        let largest = puzzle.spec.judge.largest;
        let mut workloads = request.workloads(puzzle)?;
        if request.sizes.is_empty() {
            let is_wanted = |size: Size| {
                size == largest || (request.scale == RunLength::Full && size.fits_in(largest))
            };
            workloads.retain(|workload| {
                matches!(workload.boards, Boards::Given(_)) || is_wanted(workload.size)
            });
        }
        if request.solvers.is_empty() {
            self.puzzles.clear();
        }
        let (timer, all) =
            (Box::new(ProgramTimer { puzzle, programs }), Vec::from_iter(0..programs.len()));
        self.puzzles.insert(0, request.puzzle_plan(puzzle, timer, &all, workloads));
        Ok(self)
    }
}

/// For each puzzle, the indices of those of the solvers that it has. Each name must be in one.
pub(crate) fn find_solvers(
    puzzles: &[&Puzzle],
    names: &[String],
) -> Result<Vec<Vec<usize>>, SelectError> {
    let mut chosen: Vec<Vec<usize>> = vec![Vec::new(); puzzles.len()];
    for name in names.iter().map(String::as_str).chain(names.is_empty().then_some(ALL)) {
        let mut is_known = false;
        for (puzzle, chosen) in puzzles.iter().zip(&mut chosen) {
            for (index, info) in puzzle.solvers().iter().enumerate() {
                if info.name == name || (name == ALL && info.kind != Kind::Specimen) {
                    chosen.push(index);
                    is_known = true;
                }
            }
        }
        if !is_known {
            return Err(unknown_solver(puzzles, name));
        }
    }
    Ok(chosen)
}

fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<&str>>().join(", ")
}

fn unknown_solver(puzzles: &[&Puzzle], name: &str) -> SelectError {
    let valid = puzzles.iter().map(|puzzle| {
        let solvers = puzzle.solvers();
        let names = |are_specimens: bool| {
            let chosen =
                solvers.iter().filter(|info| (info.kind == Kind::Specimen) == are_specimens);
            listed(chosen.map(|info| info.name))
        };
        format!("{} has {} (specimens: {})", puzzle.spec.name, names(false), names(true))
    });
    SelectError::UnknownSolver {
        name: name.to_owned(),
        valid: valid.collect::<Vec<_>>().join("; "),
    }
}

fn unknown_family(puzzles: &[&Puzzle], name: &str) -> SelectError {
    let valid = puzzles.iter().map(|puzzle| {
        let names = listed(puzzle.families.iter().map(|family| family.name));
        format!("{} has {names}", puzzle.spec.name)
    });
    SelectError::UnknownFamily {
        name: name.to_owned(),
        valid: valid.collect::<Vec<_>>().join("; "),
    }
}
