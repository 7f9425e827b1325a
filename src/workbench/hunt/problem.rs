//! Hunting a program's slowest input on a problem file.
//!
//! Only the program's own time can guide it, and that shows only on large boards. So it makes few,
//! large steps: it changes a recipe, or sets cells at regular distances.

use std::sync::atomic::Ordering;
use std::time::Instant;

use super::evolution::Record;
use super::target::{Cost, time};
use super::{FamilyCost, HuntError, Until, WorstBoard};
use crate::model::{Rng, Size};
use crate::parallel;
use crate::problem::{Board, Cell, FAMILIES, Input, Recipe};
use crate::program::ProgramError;
use crate::sorting::Sorting;
use crate::workbench::problem::{Drawing, Jury, Survey, Test};
use crate::workbench::{ProgramRunner, TestSource};

/// So many of the slowest are kept as parents.
const PARENTS: usize = 5;
const MOST_STAMPS: usize = 12;
/// After so many generations in a row without a legal input, there is taken to be none.
const BARREN_GENERATIONS: usize = 100;

pub(crate) struct ProblemOptions<'a> {
    pub(crate) runner: ProgramRunner<'a>,
    pub(crate) size: Size,
    pub(crate) seed: u64,
    pub(crate) until: Until,
    /// Told of the boards so far, and of the worst among them.
    pub(crate) on_progress: &'a (dyn Fn(u64, Option<&Cost>) + Sync),
}

/// One cell that is set all over a board, at regular distances.
#[derive(Clone, Copy)]
struct Stamp {
    period: Size,
    offset: Size,
    cell: Cell,
}

#[derive(Clone)]
struct Design {
    recipe: Recipe,
    stamps: Vec<Stamp>,
}

struct Measured {
    design: Design,
    test: Test,
    cost: Cost,
}

impl Design {
    fn test(&self, jury: &Jury<'_>, size: Size) -> Option<Test> {
        if self.stamps.is_empty() {
            return jury.drawn(&self.recipe, size);
        }
        let problem = jury.problem;
        let stamped = |mut board: Board| -> Option<Board> {
            for (index, cell) in board.cells.items_mut().iter_mut().enumerate() {
                let (x, y) = (index % size.width, index / size.width);
                let is_here =
                    |at: &&Stamp| Size::new(x % at.period.width, y % at.period.height) == at.offset;
                if let Some(stamp) =
                    self.stamps.iter().rfind(is_here).filter(|_| !problem.is_marker(*cell))
                {
                    *cell = stamp.cell;
                }
            }
            problem.mended(board)
        };
        let boards = self.recipe.input(problem, size)?.0.into_iter().map(stamped);
        jury.test(Input(boards.collect::<Option<_>>()?))
    }

    fn varied(&self, jury: &Jury<'_>, rng: &mut Rng) -> Self {
        let (problem, Self { mut recipe, mut stamps }) = (jury.problem, self.clone());
        let other = Recipe::seeded(problem, rng.pick(&FAMILIES), 1 + rng.below(1 << 30) as u64);
        match rng.below(12) {
            0 => recipe.family = other.family,
            1 => recipe.seed = other.seed,
            2 => (recipe.floor, recipe.wall) = (other.floor, other.wall),
            3 => (recipe.mark, recipe.is_walled) = (other.mark, other.is_walled),
            4 => recipe.density = other.density,
            5 => recipe.mix = other.mix,
            6 => recipe.ends = other.ends,
            7 | 8 if !recipe.numbers.is_empty() => {
                let index = rng.below(recipe.numbers.len());
                recipe.numbers[index] = other.numbers[index];
            }
            9 if !stamps.is_empty() => drop(stamps.remove(rng.below(stamps.len()))),
            _ => {
                let period = Size::new(rng.between(1, 8), rng.between(1, 8));
                let offset = Size::new(rng.below(period.width), rng.below(period.height));
                stamps.truncate(MOST_STAMPS - 1);
                stamps.push(Stamp { period, offset, cell: *rng.pick(&problem.terrain()) });
            }
        }
        Self { recipe, stamps }
    }
}

/// The families as the survey has them, everyday one first, and then open floor with the largest numbers.
fn first_designs(jury: &Jury<'_>, size: Size) -> Vec<Design> {
    let (problem, survey) = (jury.problem, Survey::of(jury));
    let typical = |family| {
        survey.typical(family).cloned().unwrap_or_else(|| Recipe::seeded(problem, family, 0))
    };
    let mut recipes: Vec<Recipe> = FAMILIES.iter().map(typical).collect();
    if !problem.numbers.is_empty() {
        let numbers = problem.numbers.iter().map(|number| number.most).collect();
        recipes.insert(2, Recipe { numbers, ..recipes[1].clone() });
    }
    let design = |recipe| Design {
        recipe: Recipe { cases: problem.most_cases(size), ..recipe },
        stamps: Vec::new(),
    };
    recipes.into_iter().map(design).collect()
}

/// Hunts on the current rayon pool.
pub(crate) fn hunt_problem(
    jury: &Jury<'_>,
    options: &ProblemOptions<'_>,
) -> Result<WorstBoard, HuntError> {
    let ProblemOptions { runner, size, seed, until, .. } = *options;
    let (started, rng) = (Instant::now(), &mut Rng::keyed(["any grid", "hunt"], [seed, 0]));
    let mut waiting = first_designs(jury, size).into_iter();
    let (mut slowest, mut history, mut families): (Vec<Measured>, Vec<Record>, Vec<FamilyCost>) =
        Default::default();
    let (mut cases, mut barren) = (0, 0);
    while !slowest.first().is_some_and(|best| best.cost.is_final()) && barren < BARREN_GENERATIONS {
        let left = match until {
            _ if runner.stop.load(Ordering::Relaxed) || jury.has_failed() => 0,
            Until::Cases(most) => most - cases,
            Until::Time(time) if started.elapsed() >= time && !slowest.is_empty() => 0,
            _ => u64::MAX,
        };
        let is_of_families = waiting.len() > 0;
        let count = rayon::current_num_threads().min(left as usize);
        let mut designs: Vec<Design> = waiting.by_ref().take(count).collect();
        if !is_of_families && !slowest.is_empty() {
            // Half of the children come from the slowest, and the rest from any of the parents.
            let mut child = |_| {
                slowest[if rng.chance(50) { 0 } else { rng.below(slowest.len()) }]
                    .design
                    .varied(jury, rng)
            };
            designs.extend((0..count).map(&mut child));
        }
        if designs.is_empty() {
            break;
        }
        let record = slowest.first().map_or(0.0, |best| best.cost.score());
        let measure = |design: &Design| -> Result<Option<Measured>, ProgramError> {
            let Some(test) = design.test(jury, size) else { return Ok(None) };
            Ok(Some(Measured {
                cost: time(runner, jury, &test, record)?,
                design: design.clone(),
                test,
            }))
        };
        barren += 1;
        for measured in parallel::map(&designs, measure) {
            let measured = match measured {
                Ok(Some(measured)) => measured,
                Ok(None) | Err(ProgramError::Cancelled) => continue,
                Err(trouble) => return Err(trouble.into()),
            };
            (cases, barren) = (cases + 1, 0);
            let (family, cost) = (measured.design.recipe.family.name, measured.cost.clone());
            if history.last().is_none_or(|last| cost.value() > last.value) {
                history.push(Record { cases, value: cost.value() });
            }
            families.extend(is_of_families.then_some(FamilyCost { family, cost }));
            slowest.push(measured);
        }
        slowest.order_by(|a, b| b.cost.score().total_cmp(&a.cost.score()));
        slowest.truncate(PARENTS);
        (options.on_progress)(cases, slowest.first().map(|best| &best.cost));
    }
    let Measured { test, cost, .. } = slowest.into_iter().next().ok_or(HuntError::NoBoard(size))?;
    let Drawing { grid, legend } = Drawing::of(jury.problem, &test.input.0[0]);
    Ok(WorstBoard {
        size,
        input: test.text.to_string(),
        expected: jury.expected(&test),
        grid,
        legend,
        pattern: None,
        route: None,
        cost,
        heat: None,
        cases,
        history,
        hardest: families
            .iter()
            .max_by(|a, b| a.cost.slowness().total_cmp(&b.cost.slowness()))
            .cloned(),
        random: families.into_iter().next(),
        growth: None,
    })
}
