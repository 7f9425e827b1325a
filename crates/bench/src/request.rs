//! From what a user asks of a benchmark to its plan.

use std::sync::Arc;

use slidebench_model::{Budget, Family, Setting, Size, Study, Sweep};
use slidebench_workbench::catalog::{
    ALL, Puzzles, SelectError, Settings, each_has, find_solvers, listed, unknown_family,
};
use slidebench_workbench::queries::{Asked, Movable};
use slidebench_workbench::{Puzzle, ValidBoard};

use crate::plan::{Plan, PuzzlePlan, RunLength};
use crate::solvers::SolverTimer;
use crate::workload::WorkloadPlan;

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
    /// The seed from which those of all the boards follow.
    pub seed: u64,
    /// The steps for each cell at which a solver is stopped.
    pub budget_per_cell: u64,
    /// Whether to hunt for each solver's worst board as well.
    pub hunts: bool,
    /// Values for parameters. Only the families that have all those parameters are run.
    pub settings: Vec<Setting>,
    /// One or two parameters to run at several values. Unless they are named, the family is the
    /// first that has them, and the size is the judge's.
    pub sweeps: Vec<Sweep>,
    /// How many queries to ask on each workload's maps, after the solvers have prepared them. Unless
    /// sizes are named, the size is then the judge's.
    pub queries: Option<usize>,
    /// Whether to run every study as well.
    pub has_studies: bool,
    /// The names of studies to run, in place of everything else. Named sizes replace their own.
    #[doc(hidden)]
    pub only_studies: Vec<String>,
    /// Boards from files. With these alone, no family is run.
    #[doc(hidden)]
    pub given: Vec<GivenBoards>,
    /// Whether to use the judge's size alone if none is named.
    #[doc(hidden)]
    pub is_at_judges_size: bool,
}

/// The board of a user's file, or the map of a scenario.
#[derive(Clone, Debug)]
pub struct GivenBoards {
    pub name: String,
    pub puzzle: &'static str,
    pub board: Arc<dyn ValidBoard>,
    /// The queries, if it is a scenario.
    pub asked: Vec<Asked>,
}

impl GivenBoards {
    /// The board, or else a board of its own for each of at most so many queries. A query from a
    /// cell to itself is no board.
    pub fn boards(&self, puzzle: &Puzzle, most: usize) -> Vec<Arc<dyn ValidBoard>> {
        if self.asked.is_empty() {
            return vec![Arc::clone(&self.board)];
        }
        let mut copy = Movable::of(puzzle, &*self.board);
        let board = |asked: &Asked| puzzle.validate(copy.at(asked.query)?.to_grid()).ok();
        self.asked.iter().step_by(self.asked.len().div_ceil(most)).filter_map(board).collect()
    }
}

impl BenchRequest {
    /// What a map gets where it needs queries and no number is named.
    #[doc(hidden)]
    pub const USUAL_QUERIES: usize = 100;

    /// Every solver on every family.
    pub fn new(scale: RunLength) -> Self {
        Self {
            scale,
            puzzle: None,
            solvers: Vec::new(),
            families: Vec::new(),
            sizes: Vec::new(),
            seed: 0,
            budget_per_cell: Budget::USUAL_PER_CELL,
            hunts: false,
            settings: Vec::new(),
            sweeps: Vec::new(),
            queries: None,
            has_studies: false,
            only_studies: Vec::new(),
            given: Vec::new(),
            is_at_judges_size: false,
        }
    }

    #[doc(hidden)]
    pub fn plan<'a>(&self, catalog: &'a Puzzles) -> Result<Plan<'a>, SelectError> {
        let puzzles = catalog.puzzles(self.puzzle.as_deref())?;
        let mut parts =
            if self.only_studies.is_empty() { self.parts(&puzzles)? } else { Vec::new() };
        parts.extend(self.study_parts(&puzzles)?);
        Ok(Plan { puzzles: parts, ..self.plan_without_solvers(catalog)? })
    }

    #[doc(hidden)]
    pub fn plan_without_solvers<'a>(&self, catalog: &Puzzles) -> Result<Plan<'a>, SelectError> {
        Ok(Plan {
            puzzles: Vec::new(),
            swept: Settings::of(&self.settings, &self.sweeps)?.swept(),
            seed: self.seed,
            budget_per_cell: self.budget_per_cell,
            hunts: self.hunts,
            build: catalog.build,
            profiling: None,
        })
    }

    /// Whether the files are all that is asked for, and no family.
    pub(crate) fn is_only_given(&self) -> bool {
        !self.given.is_empty()
            && self.sizes.is_empty()
            && self.settings.is_empty()
            && self.sweeps.is_empty()
    }

    /// What a study asks for, within this request.
    fn for_study(&self, study: &Study, puzzle: &Puzzle) -> Result<Self, SelectError> {
        let settings = Settings::of(&study.settings, &study.sweeps)?;
        let mut families = study.families.clone();
        if families.is_empty() {
            let first = puzzle.families.iter().find(|family| settings.suit(family));
            families.extend(first.map(|family| family.name.to_owned()));
        }
        let has_own_sizes = self.sizes.is_empty() || self.only_studies.is_empty();
        Ok(Self {
            solvers: study.solvers.clone(),
            families,
            sizes: if has_own_sizes { &study.sizes } else { &self.sizes }.clone(),
            settings: study.settings.clone(),
            sweeps: study.sweeps.clone(),
            queries: study.queries,
            is_at_judges_size: true,
            ..Self::new(self.scale)
        })
    }

    /// The solvers of each puzzle that has any of them, on the workloads that it has.
    fn parts<'a>(&self, puzzles: &[&'a Puzzle]) -> Result<Vec<PuzzlePlan<'a>>, SelectError> {
        let has_family = |name: &String| {
            puzzles.iter().flat_map(|puzzle| &puzzle.families).any(|family| family.name == name)
        };
        if let Some(name) = self.families.iter().find(|name| !has_family(name)) {
            return Err(unknown_family(puzzles, name));
        }
        Settings::of(&self.settings, &self.sweeps)?.check(puzzles, &self.families)?;
        let mut parts = Vec::new();
        let mut used: Vec<String> = vec![ALL.to_owned()];
        for (puzzle, chosen) in puzzles.iter().zip(find_solvers(puzzles, &self.solvers)?) {
            let workloads = if chosen.is_empty() { Vec::new() } else { self.workloads(puzzle)? };
            if !workloads.is_empty() {
                let has = |name: &&String| puzzle.position(name).is_some();
                used.extend(self.solvers.iter().filter(has).cloned());
                used.extend(workloads.iter().map(|workload| workload.name.clone()));
                parts.push(PuzzlePlan::new(Box::new(SolverTimer(puzzle)), &chosen, workloads));
            }
        }
        let files = self.given.iter().map(|board| &board.name);
        let mut named = self.solvers.iter().chain(&self.families).chain(files);
        match named.find(|name| !used.contains(name)) {
            Some(name) => Err(SelectError::Unmatched { name: name.clone() }),
            None => Ok(parts),
        }
    }

    fn study_parts<'a>(&self, puzzles: &[&'a Puzzle]) -> Result<Vec<PuzzlePlan<'a>>, SelectError> {
        let all = || puzzles.iter().flat_map(|&at| at.studies.iter().map(move |one| (at, one)));
        let is_unknown = |name: &&String| *name != ALL && all().all(|(_, at)| at.name != *name);
        if let Some(name) = self.only_studies.iter().find(is_unknown) {
            let valid = each_has(puzzles, |puzzle| listed(puzzle.studies.iter().map(|at| at.name)));
            return Err(SelectError::UnknownStudy { name: name.clone(), valid });
        }
        let is_wanted = |study: &Study| {
            self.has_studies
                || self.only_studies.iter().any(|name| name == ALL || name == study.name)
        };
        let mut parts = Vec::new();
        for (puzzle, study) in all().filter(|(_, study)| is_wanted(study)) {
            let in_study =
                |cause| SelectError::InStudy { study: study.name, cause: Box::new(cause) };
            let swept = Settings::of(&study.settings, &study.sweeps).map_err(in_study)?.swept();
            let own = self.for_study(study, puzzle)?.parts(&[puzzle]).map_err(in_study)?;
            parts.extend(own.into_iter().map(|part| part.of_study(study, &swept)));
        }
        Ok(parts)
    }

    /// The families of a puzzle that are asked for, with each combination of the values.
    fn families_of(&self, puzzle: &Puzzle) -> Result<Vec<Family>, SelectError> {
        let settings = Settings::of(&self.settings, &self.sweeps)?;

        let is_wanted = |family: &&Family| match self.families.as_slice() {
            [] => !self.is_only_given(),
            names => names.iter().any(|name| name == family.name),
        };
        // Most families that share a parameter differ only in its default.
        let most = if self.families.is_empty() && !self.sweeps.is_empty() { 1 } else { usize::MAX };
        let suited = puzzle.families.iter().filter(is_wanted).filter(|at| settings.suit(at));
        let each = suited.take(most).map(|&family| settings.apply_to(family));
        Ok(each.collect::<Result<Vec<Vec<Family>>, _>>()?.concat())
    }

    pub(crate) fn workloads(&self, puzzle: &Puzzle) -> Result<Vec<WorkloadPlan>, SelectError> {
        let spec = puzzle.spec;
        let is_at_judges_size =
            self.is_at_judges_size || !self.sweeps.is_empty() || self.queries.is_some();
        let mut workloads: Vec<WorkloadPlan> = Vec::new();
        for family in self.families_of(puzzle)? {
            let mut sizes = self.sizes.clone();
            sizes.iter().try_for_each(|&size| family.check_size(spec.name, size))?;
            if sizes.is_empty() {
                sizes = match is_at_judges_size {
                    true => vec![spec.judge.largest],
                    false => self.scale.sizes(spec.judge.largest),
                };
                // To prepare a large map for a single query takes long, and tells nothing.
                let is_useful =
                    |size: Size| puzzle.quickest.is_none() || size.fits_in(spec.judge.largest);
                sizes.retain(|&size| family.smallest.fits_in(size) && is_useful(size));
            }
            sizes.sort_by_key(|size| (size.cells(), *size));
            sizes.dedup();
            workloads.extend(sizes.into_iter().map(|size| WorkloadPlan::generated(family, size)));
        }
        let given = self.given.iter().filter(|board| board.puzzle == spec.name);
        workloads.extend(given.map(WorkloadPlan::given));
        // Times for a query and for a whole board must not meet in one ranking.
        let has_scenario =
            spec.has_listed_lengths && workloads.iter().any(|one| one.queries.is_some());
        let queries = self.queries.or(has_scenario.then_some(Self::USUAL_QUERIES));
        Ok(workloads
            .into_iter()
            .map(|workload| workload.asking(queries.map(|count| count.max(1))))
            .collect())
    }
}
