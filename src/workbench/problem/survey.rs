//! Finding out, on small boards, which cell is best as floor and which as wall.
//!
//! The right choice makes a winding corridor what it is meant to be, and so gives a large answer.
//! Large boards cost too much to be drawn blindly, so they take the recipes that did well here.

use super::jury::{Jury, Test};
use super::steering::AnswerClass;
use crate::model::Size;
use crate::parallel;
use crate::problem::{Cell, FAMILIES, Family, Placement, Problem, Recipe};

const SIZE: Size = Size::new(15, 13);
/// With up to so many kinds of terrain, every combination of their roles is tried.
const FEW_KINDS: usize = 4;
const RANDOM_SEEDS: u64 = 3;
/// An answer counts as trivial if the family's largest is more than this many times as large.
const TRIVIAL: f64 = 4.0;

/// A recipe, and its test on a small board.
pub(crate) struct Trial {
    pub(crate) recipe: Recipe,
    pub(crate) test: Test,
}

pub(crate) struct Survey {
    /// The legal ones. Within a family, the more natural come first.
    pub(crate) trials: Vec<Trial>,
    /// The winding corridor with the largest answer.
    pub(crate) best_snake: Recipe,
}

impl Trial {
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

fn try_all(jury: &Jury<'_>, recipes: &[Recipe]) -> Vec<Trial> {
    let trial = |recipe: &Recipe| -> Option<Trial> {
        let test = jury.test(recipe.input(jury.problem, jury.within_reach(SIZE))?)?;
        Some(Trial { recipe: recipe.clone(), test: Test { recipe: Some(recipe.clone()), ..test } })
    };
    // Answers are comparable only at one size. So if the reference proves too slow for this size,
    // all recipes are tried again at a smaller one.
    loop {
        let (size, trials) = (jury.within_reach(SIZE), parallel::map(recipes, trial));
        if jury.within_reach(SIZE) == size {
            return trials.into_iter().flatten().collect();
        }
    }
}

/// The recipe with another floor. If that was its wall, the two change places.
fn on_floor(recipe: &Recipe, floor: Cell) -> Recipe {
    let wall = if floor == recipe.wall { recipe.floor } else { recipe.wall };
    Recipe { floor, wall, ..recipe.clone() }
}

fn with_marks(recipe: &Recipe, terrain: &[Cell]) -> Vec<Recipe> {
    terrain.iter().map(|&cell| Recipe { mark: Some(cell), ..recipe.clone() }).collect()
}

/// The recipe with each number at each end of its range.
pub(super) fn with_extreme_numbers(problem: &Problem, recipe: &Recipe) -> Vec<Recipe> {
    let mut all: Vec<Recipe> = Vec::new();
    for (index, number) in problem.numbers.iter().enumerate() {
        for value in [number.least, number.most] {
            all.push(recipe.clone());
            all.last_mut().expect("it was just added").numbers[index] = value;
        }
    }
    all
}

/// The recipes to try in the place of one.
type Variations<'a> = &'a dyn Fn(&Recipe) -> Vec<Recipe>;

fn best_snake(jury: &Jury<'_>) -> Recipe {
    let (problem, terrain) = (jury.problem, &jury.problem.terrain());
    let floors =
        |at: &Recipe| -> Vec<Recipe> { terrain.iter().map(|&cell| on_floor(at, cell)).collect() };
    let walls = |at: &Recipe| -> Vec<Recipe> {
        let others = terrain.iter().filter(|&&cell| cell != at.floor);
        let plain: Vec<Recipe> = others.map(|&wall| Recipe { wall, ..at.clone() }).collect();
        let walled = plain
            .iter()
            .filter(|_| problem.may_be_walled())
            .map(|at| Recipe { is_walled: true, ..at.clone() });
        plain.iter().cloned().chain(walled).collect()
    };
    let marks = |at: &Recipe| with_marks(at, terrain);
    let all_roles = |at: &Recipe| -> Vec<Recipe> {
        let pairs: Vec<Recipe> = floors(at).iter().flat_map(walls).collect();
        pairs
            .iter()
            .cloned()
            .chain(pairs.iter().filter(|at| !at.is_walled).flat_map(marks))
            .collect()
    };
    let numbers = |at: &Recipe| with_extreme_numbers(problem, at);
    let steps: &[Variations] = if terrain.len() <= FEW_KINDS {
        &[&all_roles, &numbers]
    } else {
        &[&walls, &floors, &marks, &numbers]
    };
    let snake = Family::named("snake").expect("it is a family");
    steps.iter().fold(Recipe { mix: 0, ..Recipe::seeded(problem, snake, 0) }, |best, step| {
        let trials = try_all(jury, &[vec![best.clone()], step(&best)].concat());
        // A mark that only lengthens the corridor by a step would be in the way of the other families.
        let unmarked = largest(trials.iter().filter(|trial| trial.recipe.mark == best.mark));
        let is_worth_it = |any: &&Trial| {
            unmarked.is_none_or(|at| any.magnitude() > 1.5 * at.magnitude().max(0.0))
        };
        largest(trials.iter())
            .filter(is_worth_it)
            .or(unmarked)
            .map_or(best.clone(), |at| at.recipe.clone())
    })
}

impl Survey {
    pub(crate) fn of(jury: &Jury<'_>) -> Self {
        let (problem, best_snake) = (jury.problem, best_snake(jury));
        let mut recipes: Vec<Recipe> = Vec::new();
        for family in &FAMILIES {
            let (plain, own) =
                (Recipe::seeded(problem, family, 0), Recipe { family, ..best_snake.clone() });
            let mut all =
                vec![Recipe { mix: plain.mix, numbers: plain.numbers.clone(), ..own.clone() }];
            all.extend([
                own.clone(),
                Recipe { ends: Placement::MainCorners, ..own },
                plain.clone(),
            ]);
            all.extend((1..=RANDOM_SEEDS).map(|seed| Recipe::seeded(problem, family, seed)));
            // A walk needs somewhere to end.
            if family.name == "arrows" {
                all.extend(with_marks(&plain, &problem.terrain()).into_iter().take(12));
            }
            recipes.extend(all);
        }
        Self { trials: try_all(jury, &recipes), best_snake }
    }

    fn of_family(&self, family: &Family) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(move |trial| trial.recipe.family == family)
    }

    /// The family's most natural recipe whose answer is not trivial.
    pub(crate) fn typical(&self, family: &Family) -> Option<&Recipe> {
        let most = largest(self.of_family(family))?.magnitude();
        let is_telling = |trial: &&Trial| most <= 0.0 || TRIVIAL * trial.magnitude() >= most;
        self.of_family(family).find(is_telling).map(|trial| &trial.recipe)
    }

    /// The family's recipe with the largest answer.
    pub(crate) fn best(&self, family: &Family) -> Option<&Recipe> {
        largest(self.of_family(family)).map(|trial| &trial.recipe)
    }

    /// The family's recipe whose answer the fewest others have.
    pub(super) fn rarest(&self, family: &Family) -> Option<&Recipe> {
        let classes: Vec<AnswerClass> =
            self.trials.iter().map(|at| AnswerClass::of(&at.test)).collect();
        let alike = |trial: &&Trial| {
            let own = AnswerClass::of(&trial.test);
            classes.iter().filter(|&&class| class == own).count()
        };
        self.of_family(family).min_by_key(alike).map(|trial| &trial.recipe)
    }

    pub(crate) fn favourites(&self) -> Vec<Recipe> {
        FAMILIES.iter().filter_map(|family| self.best(family)).cloned().collect()
    }
}
