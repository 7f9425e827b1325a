//! Finding out, on small boards, which cell is best as floor and which as wall.
//!
//! The right choice makes a winding corridor what it is meant to be, and so gives a large answer.
//! Large boards cost too much to be drawn blindly, so they take the recipes that did well here.

use rayon::prelude::*;
use slidebench_generators::any_grid::{Placement, ShapeFamily, ShapeRecipe};
use slidebench_model::Size;
use slidebench_model::problem::{Cell, Problem};

use super::steering::AnswerClass;
use crate::jury::{Jury, Test};
use crate::recipe::Recipe;

const SIZE: Size = Size::new(15, 13);
/// With up to so many kinds of terrain, every combination of their roles is tried.
const FEW_KINDS: usize = 4;
const RANDOM_SEEDS: u64 = 3;
/// An answer counts as trivial if the family's largest is more than this many times as large.
const TRIVIAL: f64 = 4.0;

/// A recipe, and its test on a small board.
pub struct Trial {
    pub recipe: Recipe,
    pub test: Test,
}

pub struct Survey {
    /// The legal ones. Within a family, the more natural come first.
    pub(crate) trials: Vec<Trial>,
    /// The winding corridor with the largest answer.
    pub(crate) best_snake: ShapeRecipe,
}

impl Trial {
    fn shape(&self) -> Option<&ShapeRecipe> {
        if let Recipe::Shape(shape) = &self.recipe { Some(shape) } else { None }
    }

    /// How large its answer is. Words count for less than any number.
    fn magnitude(&self) -> f64 {
        let output = self.test.output.as_ref();
        output.and_then(|output| output.greatest_number()).unwrap_or(f64::MIN)
    }
}

/// The first of those with the largest answer.
fn largest<'t>(trials: impl Iterator<Item = &'t Trial>) -> Option<&'t Trial> {
    trials.reduce(|best, other| if other.magnitude() > best.magnitude() { other } else { best })
}

fn try_all(jury: &Jury<'_>, recipes: Vec<Recipe>) -> Vec<Trial> {
    let trial = |recipe: &Recipe| -> Option<Trial> {
        let test =
            jury.test(recipe.input(jury.puzzle, jury.within_reach(recipe.at_least(SIZE)))?)?;
        Some(Trial { recipe: recipe.clone(), test: Test { recipe: Some(recipe.clone()), ..test } })
    };
    // Answers are comparable only at one size. So if the reference proves too slow for this size,
    // all recipes are tried again at a smaller one.
    loop {
        let (size, trials) =
            (jury.within_reach(SIZE), recipes.par_iter().map(trial).collect::<Vec<_>>());
        if jury.within_reach(SIZE) == size {
            return trials.into_iter().flatten().collect();
        }
    }
}

/// The recipe with another floor. If that was its wall, the two change places.
fn on_floor(recipe: &ShapeRecipe, floor: Cell) -> ShapeRecipe {
    let wall = if floor == recipe.wall { recipe.floor } else { recipe.wall };
    ShapeRecipe { floor, wall, ..recipe.clone() }
}

fn with_marks(recipe: &ShapeRecipe, terrain: &[Cell]) -> Vec<ShapeRecipe> {
    terrain.iter().map(|&cell| ShapeRecipe { mark: Some(cell), ..recipe.clone() }).collect()
}

/// The recipe with each number at each end of its range.
pub(super) fn with_extreme_numbers(problem: &Problem, recipe: &ShapeRecipe) -> Vec<ShapeRecipe> {
    let mut all: Vec<ShapeRecipe> = Vec::new();
    for (index, number) in problem.numbers.iter().enumerate() {
        for value in [number.least, number.most] {
            all.push(recipe.clone());
            all.last_mut().expect("it was just added").numbers[index] = value;
        }
    }
    all
}

/// The recipes to try in the place of one.
type Variations<'a> = &'a dyn Fn(&ShapeRecipe) -> Vec<ShapeRecipe>;

fn best_snake(jury: &Jury<'_>) -> ShapeRecipe {
    let (problem, terrain) = (jury.problem, &jury.problem.terrain);
    let floors = |at: &ShapeRecipe| -> Vec<ShapeRecipe> {
        terrain.iter().map(|&cell| on_floor(at, cell)).collect()
    };
    let walls = |at: &ShapeRecipe| -> Vec<ShapeRecipe> {
        let others = terrain.iter().filter(|&&cell| cell != at.floor);
        let plain: Vec<ShapeRecipe> =
            others.map(|&wall| ShapeRecipe { wall, ..at.clone() }).collect();
        let walled = plain
            .iter()
            .filter(|_| problem.may_be_walled())
            .map(|at| ShapeRecipe { is_walled: true, ..at.clone() });
        plain.iter().cloned().chain(walled).collect()
    };
    let marks = |at: &ShapeRecipe| with_marks(at, terrain);
    let all_roles = |at: &ShapeRecipe| -> Vec<ShapeRecipe> {
        let pairs: Vec<ShapeRecipe> = floors(at).iter().flat_map(walls).collect();
        pairs
            .iter()
            .cloned()
            .chain(pairs.iter().filter(|at| !at.is_walled).flat_map(marks))
            .collect()
    };
    let numbers = |at: &ShapeRecipe| with_extreme_numbers(problem, at);
    let steps: &[Variations] = if terrain.len() <= FEW_KINDS {
        &[&all_roles, &numbers]
    } else {
        &[&walls, &floors, &marks, &numbers]
    };
    let snake = ShapeFamily::named("snake");
    steps.iter().fold(
        ShapeRecipe { mix: 0, ..ShapeRecipe::seeded(problem, snake, 0) },
        |best, step| {
            let recipes = [best.clone()].into_iter().chain(step(&best));
            let trials = try_all(jury, recipes.map(Recipe::Shape).collect());
            // A mark that only lengthens the corridor by a step would be in the way of the other families.
            let unmarked = largest(
                trials
                    .iter()
                    .filter(|trial| trial.shape().is_some_and(|shape| shape.mark == best.mark)),
            );
            let is_worth_it = |any: &&Trial| {
                unmarked.is_none_or(|at| any.magnitude() > 1.5 * at.magnitude().max(0.0))
            };
            largest(trials.iter())
                .filter(is_worth_it)
                .or(unmarked)
                .and_then(Trial::shape)
                .cloned()
                .unwrap_or(best)
        },
    )
}

/// The recipes of one family that are worth a trial, the more natural first.
fn variations(problem: &Problem, family: Recipe, best_snake: &ShapeRecipe) -> Vec<Recipe> {
    let Recipe::Shape(plain) = family else { return vec![family] };
    let (family, own) = (plain.family, ShapeRecipe { family: plain.family, ..best_snake.clone() });
    let mut all =
        vec![ShapeRecipe { mix: plain.mix, numbers: plain.numbers.clone(), ..own.clone() }];
    all.extend([own.clone(), ShapeRecipe { ends: Placement::MainCorners, ..own }, plain.clone()]);
    all.extend((1..=RANDOM_SEEDS).map(|seed| ShapeRecipe::seeded(problem, family, seed)));
    // A walk needs somewhere to end.
    if family.name == "arrows" {
        all.extend(with_marks(&plain, &problem.terrain).into_iter().take(12));
    }
    all.into_iter().map(Recipe::Shape).collect()
}

/// Each choice among a family's recipes falls back on the one given, if none of them was legal.
impl Survey {
    pub fn of(jury: &Jury<'_>) -> Self {
        let (families, best_snake) = (Recipe::all(jury.puzzle).into_iter(), best_snake(jury));
        let recipes = families.flat_map(|family| variations(jury.problem, family, &best_snake));
        Self { trials: try_all(jury, recipes.collect()), best_snake }
    }

    fn of_family(&self, family: &Recipe) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(move |trial| trial.recipe.name() == family.name())
    }

    /// The family's most natural recipe whose answer is not trivial.
    pub fn typical(&self, family: &Recipe) -> Recipe {
        let most = largest(self.of_family(family)).map_or(0.0, Trial::magnitude);
        let is_telling = |trial: &&Trial| most <= 0.0 || TRIVIAL * trial.magnitude() >= most;
        self.of_family(family).find(is_telling).map_or(family, |trial| &trial.recipe).clone()
    }

    /// The same for timing a program. Open floor is where a large number, such as the length of a
    /// move, costs the most.
    pub fn costly(&self, family: &Recipe, problem: &Problem) -> Recipe {
        self.typical(family).changed(|shape| {
            if shape.family.name == "uniform" {
                shape.numbers = problem.numbers.iter().map(|number| number.most).collect();
            }
        })
    }

    /// The family's recipe with the largest answer.
    pub(super) fn best(&self, family: &Recipe) -> Recipe {
        largest(self.of_family(family)).map_or(family, |trial| &trial.recipe).clone()
    }

    /// The family's recipe whose answer the fewest others have.
    pub(super) fn rarest(&self, family: &Recipe) -> Recipe {
        let classes: Vec<AnswerClass> =
            self.trials.iter().map(|trial| AnswerClass::of(&trial.test)).collect();
        let alike = |trial: &&Trial| {
            let own = AnswerClass::of(&trial.test);
            classes.iter().filter(|&&class| class == own).count()
        };
        self.of_family(family).min_by_key(alike).map_or(family, |trial| &trial.recipe).clone()
    }

    /// The best recipe of each family that had a legal one.
    pub(super) fn favourites(&self) -> Vec<Recipe> {
        let families = self.trials.chunk_by(|a, b| a.recipe.name() == b.recipe.name());
        families.map(|trials| self.best(&trials[0].recipe)).collect()
    }
}
