//! Finding a jury's simplest test, which shows that some input is legal.

use std::time::{Duration, Instant};

use slidebench_generators::any_grid::{Placement, ShapeFamily, ShapeRecipe};
use slidebench_model::{Rng, Size};

use super::{Answers, Jury, JuryError, Refusal, Setup, Test};
use crate::program::ProgramError;
use crate::recipe::Recipe;

/// How long to look for a first legal input, before the constraints are taken to allow none.
const TIME_TO_BEGIN: Duration = Duration::from_secs(4);
const MOST_TRIES: u64 = 20_000;
/// How many placings of the ends are tried, for one that has a route.
const PLACINGS: u64 = 4;

impl<'a> Jury<'a> {
    /// Makes a jury and finds its simplest test, which shows that some input is legal.
    pub(super) fn begin(setup: Setup<'a>) -> Result<Self, JuryError> {
        let jury = Self::new(setup);
        let square =
            jury.open_square().filter(|test| test.output.is_some() || !jury.has_reference());
        let found = square.map_or_else(|| jury.first_legal(), Ok);
        if jury.is_over() {
            return Err(jury.finish().err().unwrap_or(ProgramError::Cancelled.into()));
        }
        let test = found?;
        if let (Answers::Reference(program), None) = (&jury.setup.answers, &test.output) {
            return Err(JuryError::TooSlow {
                program: program.name.clone(),
                size: test.input.size(),
            });
        }
        jury.simplest.get_or_init(|| test);
        Ok(jury)
    }

    fn open_floor(&self) -> ShapeRecipe {
        ShapeRecipe::seeded(self.problem, ShapeFamily::named("uniform"), 0)
    }

    /// A tiny open board, with the ends in opposite corners if there is a route between those. A
    /// program that has read nothing is apt to print -1, and must not pass by that.
    fn open_square(&self) -> Option<Test> {
        let size = self.within_reach(Size::square(2));
        (0..PLACINGS).find_map(|seed| {
            let ends = if seed == 0 { Placement::MainCorners } else { Placement::Near };
            let input =
                ShapeRecipe { seed, ends, ..self.open_floor() }.input(self.problem, size)?;
            self.given(input)
                .ok()
                .filter(|test| !test.expected().is_some_and(|answer| answer.matches("-1")))
        })
    }

    /// Open floor at the least size comes first, and then boards of any family and ever more sizes.
    fn first_legal(&self) -> Result<Test, JuryError> {
        let (problem, families, started) = (self.problem, Recipe::all(self.puzzle), Instant::now());
        let floors = [self.open_floor().floor].into_iter().chain(problem.terrain.iter().copied());
        let open =
            |floor| (Recipe::Shape(ShapeRecipe { floor, ..self.open_floor() }), problem.least);
        let rng = &mut Rng::keyed(["any grid", "first"], [0, 0]);
        let any = (0..MOST_TRIES).map(|seed| {
            let family = &families[seed as usize % families.len()];
            let mut side = |least: usize| least + rng.below(2 + (seed as usize / 4).min(12));
            let Size { width, height } = family.smallest(self.puzzle);
            (
                family.reseeded(self.puzzle, seed / 2),
                problem.near(Size::new(side(width), side(height))),
            )
        });
        let (mut tries, mut last) = (0, "it could not be drawn".to_owned());
        for (recipe, size) in floors.take(12).map(open).chain(any) {
            tries += 1;
            match recipe.input(self.puzzle, size).map(|input| self.given(input)) {
                Some(Ok(test)) => return Ok(test),
                Some(Err(Refusal::Stopped)) => break,
                Some(Err(refusal)) => last = refusal.to_string(),
                None => {}
            }
            if started.elapsed() > TIME_TO_BEGIN {
                break;
            }
        }
        Err(JuryError::NoLegalInput { tries, last })
    }
}
