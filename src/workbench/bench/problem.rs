//! Racing programs on a problem file.

use std::sync::atomic::AtomicBool;

use super::describe::THUMBNAIL_SIDE;
use super::entrant::Entrant;
use super::error::BenchError;
use super::plan::{Plan, PuzzlePlan, RunLength};
use super::programs;
use super::timer::{Prepared, Timer};
use super::workload::{Boards, WorkloadPlan};
use crate::model::{Setting, Size, label};
use crate::parallel;
use crate::problem::{FAMILIES, Family, Parameter, Problem, Recipe, RecipeError};
use crate::program::Program;
use crate::results::{Clock, FamilyEntry, ParameterEntry, PuzzleEntry, Row, TileEntry};
use crate::sorting::Sorting;
use crate::workbench::TestSource;
use crate::workbench::problem::{Drawing, Jury, Survey, Test};

/// A quick run has the first so many families.
const QUICK_FAMILIES: usize = 8;
/// The default sizes are the judge's size with both sides divided by each of these.
const DIVISORS: [usize; 4] = [8, 4, 2, 1];

/// What to race on. An empty list means the usual ones.
pub(crate) struct ProblemRequest {
    pub(crate) length: RunLength,
    pub(crate) families: Vec<&'static Family>,
    pub(crate) sizes: Vec<Size>,
    /// Each combination of the values that are set or swept. There is at least one, which may be empty.
    pub(crate) settings: Vec<Vec<Setting>>,
    pub(crate) swept: Vec<String>,
    /// The users' files, by name.
    pub(crate) given: Vec<(String, Test)>,
    pub(crate) seed: u64,
}

/// A plan, and what it lacks.
pub(crate) struct ProblemPlan<'a> {
    pub(crate) plan: Plan<'a>,
    pub(crate) workloads: usize,
    /// The workloads for which no legal input was found, as `label at size`.
    pub(crate) left_out: Vec<String>,
    /// How many workloads have no known answer.
    pub(crate) uncompared: usize,
}

struct ProblemTimer<'a> {
    jury: &'a Jury<'a>,
    programs: &'a [Program],
    /// Each family's recipe before any value is set.
    recipes: Vec<Recipe>,
    about: String,
    uncompared: usize,
}

impl ProblemRequest {
    /// The recipes that the survey has chosen, for the families that have every parameter.
    fn recipes(&self, jury: &Jury<'_>) -> Result<Vec<Recipe>, RecipeError> {
        let (problem, is_plain) = (jury.problem, self.settings.iter().all(Vec::is_empty));
        let plain = |family| Recipe::seeded(problem, family, 0);
        let check = |&family: &&'static Family| {
            self.settings
                .iter()
                .try_for_each(|settings| plain(family).with(problem, settings).map(drop))
        };
        self.families.iter().try_for_each(check)?;
        let mut families = self.families.clone();
        if families.is_empty() && (self.given.is_empty() || !self.sizes.is_empty() || !is_plain) {
            // The first family has every parameter, so its error is the one to give.
            check(&&FAMILIES[0])?;
            let most = match self.length {
                _ if !self.swept.is_empty() => 1,
                RunLength::Full => FAMILIES.len(),
                _ => QUICK_FAMILIES,
            };
            families.extend(FAMILIES.iter().filter(|family| check(family).is_ok()).take(most));
        }
        let survey = (!families.is_empty()).then(|| Survey::of(jury));
        let recipe = |family: &'static Family| {
            let typical = survey.as_ref().and_then(|survey| survey.typical(family)).cloned();
            let mut typical = typical.unwrap_or_else(|| plain(family));
            // Open floor is where a large number, such as the length of a move, costs the most.
            if family.name == "uniform" {
                typical.numbers = problem.numbers.iter().map(|number| number.most).collect();
            }
            Recipe { seed: typical.seed.wrapping_add(self.seed), ..typical }
        };
        Ok(families.into_iter().map(recipe).collect())
    }

    fn sizes(&self, jury: &Jury<'_>) -> Vec<Size> {
        let (largest, mut sizes) = (jury.largest(), self.sizes.clone());
        if sizes.is_empty() {
            let divisors = if self.swept.is_empty() { &DIVISORS[..] } else { &[1] };
            sizes.extend(
                divisors.iter().map(|by| {
                    jury.problem.near(Size::new(largest.width / by, largest.height / by))
                }),
            );
        }
        sizes.order_by_key(|size| (size.cells(), *size));
        sizes.dedup();
        sizes
    }

    pub(crate) fn plan<'a>(
        self,
        jury: &'a Jury<'a>,
        programs: &'a [Program],
    ) -> Result<ProblemPlan<'a>, RecipeError> {
        let (problem, recipes) = (jury.problem, self.recipes(jury)?);
        let (mut workloads, mut left_out): (Vec<WorkloadPlan>, Vec<String>) = Default::default();
        // Small boards come first, so that it is known how large a board a slow reference can
        // answer before it gets the large ones.
        for size in self.sizes(jury) {
            let mut wanted: Vec<(&Recipe, Recipe)> = Vec::new();
            for (usual, settings) in
                recipes.iter().flat_map(|at| self.settings.iter().map(move |one| (at, one)))
            {
                wanted.push((usual, usual.clone().with(problem, settings)?));
            }
            let tests = parallel::map(&wanted, |(_, recipe)| jury.drawn(recipe, size));
            for ((usual, recipe), test) in wanted.iter().zip(tests) {
                match test.filter(|test| test.recipe.as_ref() == Some(recipe)) {
                    Some(test) => workloads.push(workload(problem, usual, recipe, test)),
                    None => left_out.push(format!("{} at {size}", recipe.family.name)),
                }
            }
        }
        workloads
            .order_by_key(|at| recipes.iter().position(|recipe| recipe.family.name == at.name));
        workloads.extend(
            self.given
                .into_iter()
                .map(|(name, test)| WorkloadPlan::of_test(name.clone(), name, None, test)),
        );
        let is_unknown = |at: &&WorkloadPlan| matches!(&at.boards, Boards::Test { test, .. } if jury.expected(test).is_none());
        let (count, uncompared) = (workloads.len(), workloads.iter().filter(is_unknown).count());
        let timer = ProblemTimer {
            jury,
            programs,
            recipes,
            about: about(jury, count, uncompared),
            uncompared,
        };
        let part =
            PuzzlePlan::new(Box::new(timer), &Vec::from_iter(0..programs.len()), workloads, None);
        let (swept, seed) = (self.swept, self.seed);
        let plan = Plan {
            puzzles: vec![part],
            swept,
            seed,
            budget_per_cell: Plan::BUDGET_PER_CELL,
            hunts: false,
        };
        Ok(ProblemPlan { plan, workloads: count, left_out, uncompared })
    }
}

fn workload(problem: &Problem, usual: &Recipe, recipe: &Recipe, test: Test) -> WorkloadPlan {
    let parameters = recipe.parameters(problem);
    let changed = parameters
        .iter()
        .zip(usual.parameters(problem))
        .filter(|(own, usual)| own.value != usual.value);
    let label =
        label(recipe.family.name, changed.map(|(own, _)| Setting::new(&own.name, own.value)));
    let parameters = Some(parameters.into_iter().map(|at| (at.name, at.value)).collect());
    WorkloadPlan::of_test(recipe.family.name.to_owned(), label, parameters, test)
}

/// What the report opens with, since a problem file has no rules to tell.
fn about(jury: &Jury<'_>, workloads: usize, uncompared: usize) -> String {
    let judge = if jury.has_reference() { "the reference" } else { "the other programs" };
    let start = format!(
        "A problem file, whose boards are {}. Each workload is one input.",
        jury.problem.sizes
    );
    match uncompared {
        0 => format!("{start} Answers were compared with {judge}."),
        all if all == workloads => {
            format!("{start} No answer could be compared, so a wrong program may be ranked.")
        }
        some => format!(
            "{start} Answers were compared with {judge}, except on {some} of the {workloads} workloads."
        ),
    }
}

impl Timer for ProblemTimer<'_> {
    fn name(&self) -> &str {
        &self.jury.problem.name
    }

    fn clock(&self) -> Clock {
        Clock::WholeProcess
    }

    fn solvers(&self) -> Vec<Entrant> {
        programs::entrants(self.programs)
    }

    fn prepare<'a>(
        &'a self,
        workload: &WorkloadPlan,
        _: u64,
        stop: &'a AtomicBool,
    ) -> Result<Prepared<'a>, BenchError> {
        let Boards::Test { test, .. } = &workload.boards else {
            unreachable!("a problem's workloads are tests")
        };
        let seed = test.recipe.as_ref().map_or(0, |recipe| recipe.seed);
        Ok(programs::prepared(self.jury, self.programs, vec![(**test).clone()], seed, stop))
    }

    fn describe(&self, entrants: &[Entrant], rows: &[&Row]) -> PuzzleEntry {
        let (problem, mut tiles) = (self.jury.problem, Vec::new());
        let mut family = |recipe: &Recipe| {
            let board = recipe.board(problem, problem.near(Size::square(THUMBNAIL_SIDE)), 0);
            let mut thumbnail: Vec<String> = Vec::new();
            if let Some(Drawing { grid, legend }) = board.map(|board| Drawing::of(problem, &board))
            {
                let own = legend
                    .keys
                    .iter()
                    .map(|key| TileEntry { symbol: key.symbol, colour: key.colour });
                tiles.extend(own.filter(|tile| !tiles.contains(tile)).collect::<Vec<TileEntry>>());
                thumbnail = super::describe::corner(&grid);
            }
            let parameter = |Parameter { name, about, value, .. }| ParameterEntry {
                name,
                about,
                default: value,
            };
            FamilyEntry {
                name: recipe.family.name.to_owned(),
                about: format!("{}, with seed {}", recipe.family.about, recipe.seed),
                thumbnail,
                parameters: recipe.parameters(problem).into_iter().map(parameter).collect(),
            }
        };
        let was_run = |recipe: &&Recipe| rows.iter().any(|row| row.workload == recipe.family.name);
        let families = self.recipes.iter().filter(was_run).map(&mut family).collect();
        PuzzleEntry {
            name: problem.name.clone(),
            title: problem.name.clone(),
            judge_size: self.jury.largest(),
            tiles,
            solvers: programs::entries(self.programs, entrants),
            families,
            questions: Vec::new(),
            studies: Vec::new(),
            about: self.about.clone(),
            example: None,
            uncompared: Some(self.uncompared),
        }
    }
}
