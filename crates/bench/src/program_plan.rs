//! The workloads on which outside programs race. Their inputs must be legal.

use rayon::prelude::*;
use slidebench_judge::jury::{Jury, Refusal, Test};
use slidebench_judge::program::Program;
use slidebench_judge::recipe::Recipe;
use slidebench_judge::schedule::Survey;
use slidebench_model::problem::NoSuchBoard;
use slidebench_model::{Setting, Size};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::{SelectError, Settings};

use crate::plan::{Plan, PuzzlePlan, RunLength};
use crate::programs::ProgramTimer;
use crate::request::BenchRequest;
use crate::workload::WorkloadPlan;

/// The boards on which a program qualifies.
const MOST_BOARDS: usize = 4;
/// Where each answer costs a run of the reference, a workload is one input, and a quick race has
/// only the first so many families.
const QUICK_FAMILIES: usize = 8;
/// A slow reference answers only small boards. So without an oracle, the default sizes are the
/// judge's size with both sides divided by each of these.
const DIVISORS: [usize; 4] = [8, 4, 2, 1];

#[derive(Debug, thiserror::Error)]
pub enum ProgramsError {
    #[error("programs get legal boards only, but {0}")]
    Size(#[from] NoSuchBoard),
    #[error("{file}: programs get legal boards only, but {cause}")]
    Refused { file: String, cause: Refusal },
    #[error("there is no legal input to race on; try other families or sizes")]
    NoWorkloads,
    #[error(transparent)]
    Select(#[from] SelectError),
}

/// What a race of programs lacks.
#[derive(Default)]
pub struct Gaps {
    /// The workloads for which no legal input was found, as `family at size`.
    pub left_out: Vec<String>,
    /// How many workloads have no known answer.
    pub uncompared: usize,
}

impl BenchRequest {
    /// Checks its names, values and sizes for programs, and returns the families that they get.
    #[doc(hidden)]
    pub fn families_for_programs(&self, puzzle: &Puzzle) -> Result<Vec<Recipe>, ProgramsError> {
        self.sizes.iter().try_for_each(|&size| puzzle.problem.check_size(size))?;
        let settings = Settings::of(&self.settings, &self.sweeps)?.combinations();
        let check = |family: Recipe| -> Result<Recipe, SelectError> {
            settings.iter().try_for_each(|settings| family.with(puzzle, settings).map(drop))?;
            Ok(family)
        };
        if !self.families.is_empty() || self.is_only_given() {
            let named = self.families.iter().map(|name| check(Recipe::named(puzzle, name)?));
            return Ok(named.collect::<Result<_, _>>()?);
        }
        let most = match self.scale {
            _ if !self.sweeps.is_empty() => 1,
            RunLength::Quick if !puzzle.has_oracle() => QUICK_FAMILIES,
            _ => usize::MAX,
        };
        let all: Vec<Result<Recipe, SelectError>> =
            Recipe::all(puzzle).into_iter().map(check).collect();
        match all.iter().flatten().take(most).cloned().collect::<Vec<Recipe>>() {
            suited if suited.is_empty() => Ok(all.into_iter().collect::<Result<_, _>>()?),
            suited => Ok(suited),
        }
    }

    fn sizes_for_programs(&self, puzzle: &Puzzle) -> Vec<Size> {
        let (largest, mut sizes) = (puzzle.largest(), self.sizes.clone());
        let part =
            |by: usize| puzzle.problem.near(Size::new(largest.width / by, largest.height / by));
        if sizes.is_empty() {
            sizes = match self.scale {
                _ if !self.sweeps.is_empty() => vec![largest],
                _ if !puzzle.has_oracle() => DIVISORS.map(part).into(),
                RunLength::Full => self.scale.sizes(largest),
                _ => vec![largest],
            };
        }
        sizes.retain(|&size| puzzle.problem.sizes.allows(size));
        sizes.sort_by_key(|size| (size.cells(), *size));
        sizes.dedup();
        sizes
    }
}

impl<'a> Plan<'a> {
    /// Puts outside programs at the head of a plan for the jury's puzzle.
    #[doc(hidden)]
    pub fn add_programs(
        &mut self,
        request: &BenchRequest,
        jury: &'a Jury<'a>,
        programs: &'a [Program],
    ) -> Result<Gaps, ProgramsError> {
        let (puzzle, mut recipes) = (jury.puzzle, request.families_for_programs(jury.puzzle)?);
        if !recipes.is_empty() {
            let survey = Survey::of(jury);
            recipes = recipes.iter().map(|family| survey.costly(family, jury.problem)).collect();
        }
        let settings = Settings::of(&request.settings, &request.sweeps)?.combinations();
        let wanted: Vec<(&Recipe, &Vec<Setting>)> =
            recipes.iter().flat_map(|usual| settings.iter().map(move |set| (usual, set))).collect();

        let (mut workloads, mut gaps) = (Vec::new(), Gaps::default());
        // Small boards come first, so that it is known how large a board a slow reference can
        // answer before it gets the large ones.
        for size in request.sizes_for_programs(puzzle) {
            let draw = |&(usual, set): &(&Recipe, &Vec<Setting>)| {
                workload(jury, usual, set, size, request.seed)
            };
            let drawn: Vec<Option<WorkloadPlan>> =
                wanted.par_iter().with_max_len(1).map(draw).collect();
            for (place, ((usual, _), workload)) in wanted.iter().zip(drawn).enumerate() {
                match workload {
                    Some(workload) => workloads.push((place, workload)),
                    None => gaps.left_out.push(format!("{} at {size}", usual.name())),
                }
            }
        }
        workloads.sort_by_key(|&(place, _)| place);
        let mut workloads: Vec<WorkloadPlan> =
            workloads.into_iter().map(|(_, workload)| workload).collect();
        for given in &request.given {
            let boards = given.boards(puzzle, MOST_BOARDS);
            let tests: Result<Vec<Test>, Refusal> =
                boards.iter().map(|board| jury.given_board(&**board)).collect();
            let tests = tests
                .map_err(|cause| ProgramsError::Refused { file: given.name.clone(), cause })?;
            let has_tests = !tests.is_empty();
            workloads
                .extend(has_tests.then(|| WorkloadPlan::of_file_tests(given.name.clone(), tests)));
        }
        if workloads.is_empty() {
            return Err(ProgramsError::NoWorkloads);
        }

        gaps.uncompared = workloads.iter().filter(|workload| workload.lacks_an_answer()).count();
        let (count, uncompared) = (workloads.len(), gaps.uncompared);
        let timer =
            Box::new(ProgramTimer { jury, programs, recipes, workloads: count, uncompared });
        self.puzzles
            .insert(0, PuzzlePlan::new(timer, &Vec::from_iter(0..programs.len()), workloads));
        Ok(gaps)
    }
}

/// It is `None` unless every input is legal, with the very values that were asked for.
fn workload(
    jury: &Jury<'_>,
    usual: &Recipe,
    set: &[Setting],
    size: Size,
    seed: u64,
) -> Option<WorkloadPlan> {
    let recipe = usual.with(jury.puzzle, set).ok()?;
    let test = |number: u64| {
        let recipe = recipe.with_seed(recipe.seed().wrapping_add(seed).wrapping_add(number));
        let is_as_asked = |test: &Test| {
            test.recipe.as_ref() == Some(&recipe) && test.has_numbers(jury.problem, set)
        };
        jury.drawn(&recipe, size).filter(is_as_asked)
    };
    let boards = if jury.puzzle.has_oracle() { MOST_BOARDS } else { 1 };
    let tests = (0..boards as u64).map(test).collect::<Option<Vec<Test>>>()?;
    Some(WorkloadPlan::of_drawn_tests(jury.puzzle, usual, &recipe, tests))
}
