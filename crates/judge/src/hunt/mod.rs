//! Hunting: a search for the board that costs a solver or a program the most.
//!
//! It starts from random cells, and if asked from what earlier hunts found. For a solver the families
//! only serve for comparison. A program gets so few tries that they are a start as well.

mod design;
mod evolution;
mod target;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use design::Design;
use evolution::{Candidate, Evolution, Record};
use slidebench_model::problem::NoSuchBoard;
use slidebench_model::problem::Sizes;
use slidebench_model::{Budget, Grid, Meter, Route, Size};
use slidebench_workbench::Puzzle;
use slidebench_workbench::pattern::Pattern;
use slidebench_workbench::verify::MeteredRun;
use target::Evaluator;
pub use target::{Cost, Target};

use crate::jury::Test;
use crate::program::ProgramError;
use crate::recipe::Recipe;
use crate::schedule::Survey;

/// The steps for each cell at which a solver is stopped, unless a hunt says otherwise.
pub const BUDGET_PER_CELL: u64 = 2000;
/// A hunt solves thousands of boards, some of them very slowly.
const MOST_CELLS: usize = 4_000_000;

#[derive(Debug, thiserror::Error)]
pub enum HuntError {
    #[error("no legal board of {0} turned up; choose a larger --size, or hunt for longer")]
    NoBoard(Size),
    #[error("{0} is past the limit for a hunt, which is {MOST_CELLS} cells")]
    TooLarge(Size),
    #[error(
        "no legal board of {size} exists: a board needs {least} cells for its ends; choose a larger --size"
    )]
    TooSmall { size: Size, least: usize },
    #[error("programs get legal boards only, but {0}")]
    Illegal(#[from] NoSuchBoard),
    #[error(transparent)]
    Program(#[from] ProgramError),
}

/// When a hunt ends, unless it finds a board that cannot be outdone.
#[derive(Clone, Copy, Debug)]
pub enum Until {
    Cases(u64),
    Time(Duration),
    /// After about this many steps in all. That bounds the time, and gives the same result each
    /// run.
    Steps(u64),
}

pub struct Options<'a> {
    pub target: Target<'a>,
    pub size: Size,
    pub seed: u64,
    pub until: Until,
    pub budget_per_cell: u64,
    /// Whether the worst boards that are known for the puzzle take part from the start.
    pub uses_known: bool,
    pub stop: &'a AtomicBool,
    /// Told of the boards so far, and of the worst among those of the full size.
    pub on_progress: &'a (dyn Fn(u64, Option<&Cost>) + Sync),
}

impl<'a> Options<'a> {
    fn is_over(&self, started: Instant) -> bool {
        self.stop.load(Ordering::Relaxed)
            || matches!(self.target, Target::Program(_, jury) if jury.has_failed())
            || matches!(self.until, Until::Time(time) if started.elapsed() >= time)
    }

    /// A hunt for one solver, without reports of its progress.
    pub fn quiet(solver: usize, size: Size, seed: u64, until: Until, stop: &'a AtomicBool) -> Self {
        let target = Target::Solver { index: solver, against: None };
        Self {
            target,
            size,
            seed,
            until,
            budget_per_cell: BUDGET_PER_CELL,
            uses_known: false,
            stop,
            on_progress: &|_, _| {},
        }
    }
}

/// A family's board, at the size of the hunt.
#[derive(Clone, Debug)]
pub struct FamilyCost {
    pub family: &'static str,
    pub cost: Cost,
}

/// The worst board that a hunt found.
pub struct WorstBoard {
    pub size: Size,
    pub test: Test,
    /// What its picture shows.
    pub grid: Grid,
    /// The pattern that it was drawn from, if it was.
    pattern: Option<Pattern>,
    pub route: Option<Route>,
    pub cost: Cost,
    /// For a solver, its work on each cell.
    pub heat: Option<Vec<u32>>,
    pub cases: u64,
    pub history: Vec<Record>,
    /// The puzzle's first family, which is its everyday one, and the one that costs the most.
    pub random: Option<FamilyCost>,
    pub hardest: Option<FamilyCost>,
    /// For a solver on a large square, the power of the cells with which the worst work grew.
    pub growth: Option<f64>,
}

impl WorstBoard {
    /// Its pattern as a line of a puzzle's known worst boards.
    pub fn pattern_line(&self) -> Option<String> {
        Some(serde_json::to_string(self.pattern.as_ref()?).expect("a pattern is plain data") + "\n")
    }

    /// The everyday family, and the hardest if that is another.
    pub fn family_costs(&self) -> Vec<&FamilyCost> {
        let mut family_costs: Vec<&FamilyCost> = self.random.iter().chain(&self.hardest).collect();
        family_costs.dedup_by_key(|one| one.family);
        family_costs
    }
}

fn search(
    puzzle: &Puzzle,
    evolution: &mut Evolution<'_>,
    options: &Options<'_>,
    started: Instant,
) -> Result<(), HuntError> {
    if options.uses_known {
        let known = |line| {
            Design::Pattern(serde_json::from_str(line).expect("the built-in lines are patterns"))
        };
        evolution.start_from(&puzzle.known_worst.lines().map(known).collect::<Vec<Design>>())?;
    }
    let is_over = || options.is_over(started);
    while !evolution.best().is_some_and(|best| best.cost.is_final()) {
        let left = match options.until {
            Until::Cases(cases) => cases.saturating_sub(evolution.cases),
            Until::Steps(steps) if evolution.spent() >= steps => 0,
            _ => u64::MAX,
        };
        // The first generation is tried however short the time, so that there is a board to show.
        let is_first = evolution.cases == 0;
        if left == 0 || (!is_first && is_over()) {
            evolution.finish()?;
            break;
        }
        evolution.advance(left, &|| !is_first && is_over())?;
        (options.on_progress)(evolution.cases, evolution.best().map(|best| &best.cost));
    }
    Ok(())
}

/// The board that [`hunt`] finds for a solver, without all that it finds out about it.
pub(crate) fn worst_board(puzzle: &Puzzle, options: &Options<'_>) -> Option<Grid> {
    let evaluator = Evaluator { puzzle, budget_per_cell: options.budget_per_cell };
    let mut evolution = Evolution::new(&evaluator, options.target, options.size, options.seed);
    search(puzzle, &mut evolution, options, Instant::now()).ok()?;
    evolution.best()?.design.grid(puzzle, options.size)
}

/// Checks that a hunt can find a board of this size.
pub fn check_size(puzzle: &Puzzle, size: Size, is_for_program: bool) -> Result<(), HuntError> {
    let least = puzzle.spec.markers().count();
    if is_for_program {
        Ok(puzzle.problem.check_size(size)?)
    } else if size.cells() > MOST_CELLS {
        Err(HuntError::TooLarge(size))
    } else if size.cells() < least {
        Err(HuntError::TooSmall { size, least })
    } else {
        Ok(())
    }
}

/// Hunts on the current rayon pool.
pub fn hunt(puzzle: &Puzzle, options: &Options<'_>) -> Result<WorstBoard, HuntError> {
    let Options { target, size, budget_per_cell, seed, .. } = *options;
    check_size(puzzle, size, matches!(target, Target::Program(..)))?;
    let (evaluator, started) = (Evaluator { puzzle, budget_per_cell }, Instant::now());
    let mut evolution = Evolution::new(&evaluator, target, size, seed);
    let families = family_costs(&evaluator, &mut evolution, options, started)?;
    search(puzzle, &mut evolution, options, started)?;

    let Candidate { design, cost } = evolution.best().ok_or(HuntError::NoBoard(size))?.clone();
    let test = match target {
        Target::Program(_, jury) => design.test(jury, size),
        Target::Solver { .. } => design
            .grid(puzzle, size)
            .and_then(|grid| Some(Test::of_case(puzzle, &puzzle.case(grid)?))),
    };
    let test = test.ok_or(HuntError::NoBoard(size))?;
    let slower = |a: &&FamilyCost, b: &&FamilyCost| a.cost.slowness().total_cmp(&b.cost.slowness());
    let mut worst = WorstBoard {
        size,
        grid: puzzle.grid_of(&test.input.0[0]),
        route: test.case.as_ref().and_then(|case| puzzle.best_route(case)),
        test,
        pattern: if let Design::Pattern(pattern) = &design { Some(pattern.clone()) } else { None },
        cost,
        heat: None,
        cases: evolution.cases,
        history: std::mem::take(&mut evolution.history),
        hardest: families.iter().flatten().max_by(slower).cloned(),
        random: families.into_iter().next().flatten(),
        growth: None,
    };
    if let (Target::Solver { index, against }, Some(case)) = (target, &worst.test.case) {
        // The search only counted steps, so the answer and the route are checked now.
        let meter = Meter::new(Budget::per_cell(budget_per_cell, size))
            .with_heat(worst.grid.framed().len());
        let run = MeteredRun::checked(puzzle.solver(index), case, meter);
        worst.cost.fault = run.fault().map(|failure| failure.describe(&puzzle.spec));
        worst.heat = Some(run.meter.heat().to_vec());

        let (smaller, most_work) = evolution.below_top();
        let redrawn = evaluator.cost_of(target, &design, smaller, 0.0)?;
        let most_work = most_work.max(redrawn.map_or(0, |cost| cost.work));
        let cells = size.cells() as f64 / smaller.cells() as f64;
        // A claim is about squares, and a solver that was stopped has only a lower bound.
        let is_telling = size.width == size.height
            && cells >= 4.0
            && most_work > 0
            && against.is_none()
            && !worst.cost.is_final();
        worst.growth = is_telling.then(|| (worst.cost.work as f64 / most_work as f64).log(cells));
    }
    Ok(worst)
}

/// What each family costs, the everyday one first.
fn family_costs(
    evaluator: &Evaluator<'_>,
    evolution: &mut Evolution<'_>,
    options: &Options<'_>,
    started: Instant,
) -> Result<Vec<Option<FamilyCost>>, HuntError> {
    let (mut recipes, size) = (Recipe::all(evaluator.puzzle), options.size);
    let is_program = matches!(options.target, Target::Program(..));
    if let Target::Program(_, jury) = options.target {
        let (survey, cases) = (Survey::of(jury), jury.problem.most_cases(size, Sizes::MOST_CELLS));
        let typical = |family: &Recipe| {
            survey.costly(family, jury.problem).changed(|shape| shape.cases = cases)
        };
        recipes = recipes.iter().map(typical).collect();
        // Running a program takes long, so the families that are built to be slow go first.
        recipes[1..].sort_by_key(|recipe| !recipe.is_slow_case());
    }
    let mut all: Vec<Option<FamilyCost>> = Vec::new();
    for recipe in recipes {
        let (family, design) = (recipe.name(), Design::Stamped(recipe, Vec::new()));
        let record = evolution.best().map(|best| best.cost.score());
        let is_spent = matches!(options.until, Until::Cases(most) if evolution.cases >= most);
        if record
            .is_some_and(|record| record == f64::INFINITY || is_spent || options.is_over(started))
        {
            break;
        }
        let cost = match evaluator.cost_of(options.target, &design, size, record.unwrap_or(0.0)) {
            Err(ProgramError::Cancelled) => break,
            cost => cost?,
        };
        if let Some(cost) = cost.clone()
            && is_program
        {
            evolution.admit(Candidate { design, cost });
        }
        all.push(cost.map(|cost| FamilyCost { family, cost }));
    }
    Ok(all)
}
