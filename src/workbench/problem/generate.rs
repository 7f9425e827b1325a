//! The legal input that a family, a seed and some values name.

use super::jury::{Jury, Test};
use crate::model::{Setting, Size};
use crate::problem::{Family, Recipe, RecipeError};

/// So many tries change only the details of the board, and the later ones the roles of the cells too.
const TRIES_OF_DETAILS: u64 = 8;
const TRIES: u64 = 100;

impl Jury<'_> {
    /// The first legal input of a fixed sequence, so that a seed always gives the same input.
    pub(crate) fn generated(
        &self,
        family: &'static Family,
        settings: &[Setting],
        size: Size,
        seed: u64,
    ) -> Result<Option<Test>, RecipeError> {
        let first = Recipe::seeded(self.problem, family, seed).with(self.problem, settings)?;
        let keeps_settings = |recipe: &Recipe| {
            recipe.clone().with(self.problem, settings).is_ok_and(|at| at == *recipe)
        };
        let attempt = |number: u64| -> Option<Test> {
            let seed = seed.wrapping_add(number << 32);
            let recipe = match number {
                ..TRIES_OF_DETAILS => Recipe { seed, ..first.clone() },
                _ => {
                    Recipe::seeded(self.problem, family, seed).with(self.problem, settings).ok()?
                }
            };
            self.drawn(&recipe, size)
                .filter(|test| test.recipe.as_ref().is_some_and(keeps_settings))
        };
        Ok((0..TRIES).take_while(|_| !self.is_over()).find_map(attempt))
    }
}
