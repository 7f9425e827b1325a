//! A recipe: a family, a seed and a value for each parameter. With a size, it names an input.

use slidebench_generators::any_grid::{ParameterValue, SHAPES, ShapeRecipe};
use slidebench_model::problem::{Input, Number, Problem};
use slidebench_model::{Family, ParameterError, Setting, Size, Symmetry};
use slidebench_workbench::Puzzle;
use slidebench_workbench::catalog::{SelectError, listed};

use crate::jury::{Jury, Test};

/// So many tries change only the details of a board, and the later ones the roles of the cells too.
const TRIES_OF_DETAILS: u64 = 8;
const TRIES: u64 = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Recipe {
    /// A family that was written for the puzzle. Its board may be laid on its side.
    Own { family: Family, seed: u64, is_turned: bool },
    /// A family that suits any puzzle.
    Shape(ShapeRecipe),
}

impl Recipe {
    pub fn own(family: Family) -> Self {
        Self::Own { family, seed: 0, is_turned: false }
    }

    /// The puzzle's families at seed 0, the everyday one first. One that has none gets the shapes.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let shape = |shape| Self::Shape(ShapeRecipe::seeded(&puzzle.problem, shape, 0));
        match &puzzle.families[..] {
            [] => SHAPES.iter().map(shape).collect(),
            own => own.iter().copied().map(Self::own).collect(),
        }
    }

    pub fn named(puzzle: &Puzzle, name: &str) -> Result<Self, SelectError> {
        let all = Self::all(puzzle);
        all.iter().find(|recipe| recipe.name() == name).cloned().ok_or_else(|| {
            let valid = format!("{} has {}", puzzle.spec.name, listed(all.iter().map(Self::name)));
            SelectError::UnknownFamily { name: name.to_owned(), valid }
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Own { family, .. } => family.name,
            Self::Shape(recipe) => recipe.family.name,
        }
    }

    pub fn about(&self) -> &'static str {
        match self {
            Self::Own { family, .. } => family.about,
            Self::Shape(recipe) => recipe.family.about,
        }
    }

    pub fn seed(&self) -> u64 {
        let (Self::Own { seed, .. } | Self::Shape(ShapeRecipe { seed, .. })) = self;
        *seed
    }

    /// Whether it is built to make some common algorithm slow.
    pub fn is_slow_case(&self) -> bool {
        matches!(self, Self::Own { family, .. } if family.is_slow_case)
    }

    pub fn smallest(&self, puzzle: &Puzzle) -> Size {
        match self {
            Self::Own { .. } => self.at_least(Size::default()),
            Self::Shape(_) => puzzle.problem.least,
        }
    }

    /// This size, made as wide and as high as the family needs.
    pub fn at_least(&self, size: Size) -> Size {
        match self {
            Self::Own { family, is_turned: false, .. } => size.at_least(family.smallest),
            Self::Own { family, .. } => size.at_least(family.smallest.transposed()),
            Self::Shape(_) => size,
        }
    }

    pub fn parameters(&self, puzzle: &Puzzle) -> Vec<ParameterValue> {
        match self {
            Self::Own { family, .. } => family.values.iter().map(ParameterValue::of).collect(),
            Self::Shape(recipe) => recipe.parameters(&puzzle.problem),
        }
    }

    pub fn with(&self, puzzle: &Puzzle, settings: &[Setting]) -> Result<Self, ParameterError> {
        let mut changed = self.clone();
        match &mut changed {
            Self::Own { family, .. } => {
                *family =
                    settings.iter().try_fold(*family, |own, to| own.set(&to.name, to.value))?;
            }
            Self::Shape(recipe) => *recipe = recipe.clone().with(&puzzle.problem, settings)?,
        }
        Ok(changed)
    }

    /// The same values, with other details.
    pub fn with_seed(&self, new: u64) -> Self {
        let mut changed = self.clone();
        let (Self::Own { seed, .. } | Self::Shape(ShapeRecipe { seed, .. })) = &mut changed;
        *seed = new;
        changed
    }

    /// The same family at another seed, from which a shape draws its values too.
    pub(crate) fn reseeded(&self, puzzle: &Puzzle, seed: u64) -> Self {
        match self {
            Self::Own { .. } => self.with_seed(seed),
            Self::Shape(recipe) => {
                Self::Shape(ShapeRecipe::seeded(&puzzle.problem, recipe.family, seed))
            }
        }
    }

    /// The same on its side, for programs that try the headings in another order. A shape's seed
    /// turns it already.
    pub fn turned(&self) -> Self {
        match *self {
            Self::Own { family, seed, is_turned } => {
                Self::Own { family, seed, is_turned: !is_turned }
            }
            Self::Shape(_) => self.clone(),
        }
    }

    /// The same with a change that only a shape can take, such as the roles of its cells.
    pub fn changed(&self, change: impl FnOnce(&mut ShapeRecipe)) -> Self {
        let mut changed = self.clone();
        if let Self::Shape(recipe) = &mut changed {
            change(recipe);
        }
        changed
    }

    /// The input of this size, if the family has one. It need not be legal.
    pub fn input(&self, puzzle: &Puzzle, size: Size) -> Option<Input> {
        match *self {
            Self::Own { family, seed, is_turned: false } => {
                Some(puzzle.input_of(&family.draw(&puzzle.spec, size, seed).ok()?))
            }
            Self::Own { family, seed, .. } => {
                let grid = family.draw(&puzzle.spec, size.transposed(), seed).ok()?;
                Some(puzzle.input_of(&grid.turned(Symmetry::ANTI_TRANSPOSE)))
            }
            Self::Shape(ref recipe) => recipe.input(&puzzle.problem, size),
        }
    }
}

impl Test {
    /// Whether its boards have the numbers that are set. A recipe's number gives way on a board whose
    /// size does not allow it.
    pub fn has_numbers(&self, problem: &Problem, settings: &[Setting]) -> bool {
        let holds = |Setting { name, value, .. }: &Setting| {
            let is_set = |number: &Number| number.name == name && number.bounds.is_some();
            let has_it = |index: usize| {
                self.input.0.iter().all(|at| Some(at.numbers[index]) == value.to_whole())
            };
            problem.numbers.iter().position(is_set).is_none_or(has_it)
        };
        settings.iter().all(holds)
    }
}

impl Jury<'_> {
    /// The first legal input of a fixed sequence, so that a seed always gives the same input.
    pub fn generated(
        &self,
        family: &Recipe,
        settings: &[Setting],
        size: Size,
        seed: u64,
    ) -> Result<Option<Test>, ParameterError> {
        let first = family.reseeded(self.puzzle, seed).with(self.puzzle, settings)?;
        let keeps_settings =
            |recipe: &Recipe| recipe.with(self.puzzle, settings).is_ok_and(|set| set == *recipe);
        let attempt = |number: u64| -> Option<Test> {
            let seed = seed.wrapping_add(number << 32);
            let recipe = match number {
                ..TRIES_OF_DETAILS => first.with_seed(seed),
                _ => family.reseeded(self.puzzle, seed).with(self.puzzle, settings).ok()?,
            };
            self.drawn(&recipe, size)
                .filter(|test| test.recipe.as_ref().is_some_and(keeps_settings))
                .filter(|test| test.has_numbers(self.problem, settings))
        };
        Ok((0..TRIES).take_while(|_| !self.is_over()).find_map(attempt))
    }
}
