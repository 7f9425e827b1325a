//! The fixed list of a problem's tests, small ones first. Each stage is made when its turn comes, from
//! what the earlier ones have shown.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::jury::{Jury, Test};
use super::steering::{AnswerClass, Steering};
use super::survey::{Survey, with_extreme_numbers};
use crate::model::{Rng, Size};
use crate::problem::{FAMILIES, Family, Input, Placement, Recipe};
use crate::workbench::TestSource;
use crate::workbench::boards::Origin;

const STEERED_BATCHES: usize = 6;
/// The sides of the boards between the small ones and the largest.
const SIDES: [usize; 3] = [32, 100, 300];
/// At most this many kinds of terrain each get a large board that is filled with that kind.
const LARGE_FLOORS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Edges,
    Steered,
    Surveyed,
    Medium,
    Large,
}

impl Stage {
    pub(crate) const ALL: [Self; 5] =
        [Self::Edges, Self::Steered, Self::Surveyed, Self::Medium, Self::Large];
}

pub(crate) struct Entry {
    pub(crate) origin: Origin,
    source: Source,
}

enum Source {
    Ready(Test),
    /// A large board is made only when its turn comes.
    Drawn(Recipe, Size),
}

pub(crate) struct FixedList<'a> {
    pub(crate) jury: &'a Jury<'a>,
    stages: [OnceLock<Vec<Entry>>; Stage::ALL.len()],
    survey: OnceLock<Survey>,
}

/// Collects the entries of a stage, and skips a recipe and size that it already has.
struct StageEntries<'a> {
    jury: &'a Jury<'a>,
    entries: Vec<Entry>,
}

impl StageEntries<'_> {
    /// Without an origin, it is the recipe's family.
    fn add(&mut self, origin: Option<Origin>, recipe: &Recipe, size: Size) {
        let size = self.jury.problem.near(size);
        let is_same = |at: &Entry| matches!(&at.source, Source::Drawn(own, of) if (own, *of) == (recipe, size));
        if !self.entries.iter().any(is_same) {
            let origin = origin.unwrap_or(Origin::Family(recipe.family.name));
            self.entries.push(Entry { origin, source: Source::Drawn(recipe.clone(), size) });
        }
    }
}

fn family(name: &str) -> &'static Family {
    Family::named(name).expect("it is a family")
}

impl<'a> FixedList<'a> {
    pub(crate) fn new(jury: &'a Jury<'a>) -> Self {
        Self { jury, stages: Default::default(), survey: OnceLock::new() }
    }

    pub(crate) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self.jury))
    }

    /// The survey's best recipes, if it has been made.
    pub(crate) fn favourites(&self) -> Vec<Recipe> {
        self.survey.get().map(Survey::favourites).unwrap_or_default()
    }

    pub(crate) fn stage(&self, stage: Stage) -> &[Entry] {
        self.stages[stage as usize].get_or_init(|| {
            let mut stage_entries = StageEntries { jury: self.jury, entries: Vec::new() };
            match stage {
                Stage::Edges => self.edges(&mut stage_entries),
                Stage::Steered => return self.steered(),
                Stage::Surveyed => return self.surveyed(),
                Stage::Medium => self.medium(&mut stage_entries),
                Stage::Large => self.large(&mut stage_entries),
            }
            stage_entries.entries
        })
    }

    /// It is `None` past the end.
    pub(crate) fn entry(&self, number: usize) -> Option<&Entry> {
        Stage::ALL.into_iter().flat_map(|stage| self.stage(stage)).nth(number)
    }

    /// It is `None` until every stage has been made.
    pub(crate) fn len(&self) -> Option<usize> {
        self.stages.iter().map(|stage| stage.get().map(Vec::len)).sum()
    }

    /// It is `None` if the entry's input is not legal.
    pub(crate) fn test(&self, entry: &Entry) -> Option<Test> {
        match &entry.source {
            Source::Ready(test) => Some(test.clone()),
            Source::Drawn(recipe, size) => self.jury.drawn(recipe, *size),
        }
    }

    /// The small tests so far, which a later search can build on.
    pub(crate) fn small_tests(&self) -> impl Iterator<Item = &Test> {
        let entries = self.stages.iter().filter_map(OnceLock::get).flatten();
        entries.filter_map(
            |entry| if let Source::Ready(test) = &entry.source { Some(test) } else { None },
        )
    }

    fn edges(&self, stage_entries: &mut StageEntries<'_>) {
        let (problem, edge) = (self.jury.problem, Some(Origin::Edge));
        let simplest = self.jury.simplest().map(Source::Ready);
        stage_entries.entries.extend(simplest.map(|source| Entry { origin: Origin::Edge, source }));
        let open = Recipe::seeded(problem, family("uniform"), 0);
        for size in [problem.least, Size::square(4)] {
            for floor in problem.terrain().into_iter().take(16) {
                stage_entries.add(edge, &Recipe { floor, ..open.clone() }, size);
            }
        }
        for (width, height) in [(1, 2), (2, 1), (1, 5), (5, 1), (2, 5), (5, 2), (3, 3)] {
            for ends in [Placement::MainCorners, Placement::OtherCorners] {
                stage_entries.add(edge, &Recipe { ends, ..open.clone() }, Size::new(width, height));
            }
        }
        for recipe in with_extreme_numbers(problem, &Recipe::seeded(problem, family("noise"), 0)) {
            stage_entries.add(edge, &recipe, Size::square(5));
        }
        let counts = problem.case_counts();
        for cases in [2, problem.most_cases(problem.near(Size::square(3)))] {
            let cases = cases.clamp(*counts.start(), *counts.end());
            if cases > *counts.start() {
                stage_entries.add(
                    Some(Origin::Cases),
                    &Recipe { cases, ..open.clone() },
                    Size::square(3),
                );
            }
        }
    }

    /// A steered search that starts from this list's small tests.
    pub(crate) fn steering(
        &self,
        most_cells: usize,
        favourites: Vec<Recipe>,
        rng: Rng,
    ) -> Steering<'a> {
        let mut steering = Steering::new(self.jury, most_cells, favourites, rng);
        self.small_tests().for_each(|test| steering.learn(test, None));
        steering
    }

    fn steered(&self) -> Vec<Entry> {
        let rng = Rng::keyed(["any grid", "fixed list"], [0, 0]);
        let mut steering = self.steering(Steering::USUAL_CELLS, Vec::new(), rng);
        let tests = (0..STEERED_BATCHES).flat_map(|_| steering.batch());
        tests.map(|(origin, test)| Entry { origin, source: Source::Ready(test) }).collect()
    }

    /// One of the survey's boards for each family and answer.
    fn surveyed(&self) -> Vec<Entry> {
        let mut seen: BTreeSet<(&str, AnswerClass)> = BTreeSet::new();
        let trials = self.survey().trials.iter();
        let distinct =
            trials.filter(|at| seen.insert((at.recipe.family.name, AnswerClass::of(&at.test))));
        let entry = |name, test: &Test| Entry {
            origin: Origin::Family(name),
            source: Source::Ready(test.clone()),
        };
        let mut entries: Vec<Entry> =
            distinct.map(|at| entry(at.recipe.family.name, &at.test)).collect();
        // Large and small boards alternate in one input, to catch a program that does not reset its
        // state between cases.
        let boards = self
            .survey()
            .trials
            .iter()
            .map(|at| &at.test)
            .step_by(9)
            .zip(self.small_tests().step_by(7));
        let boards: Vec<_> = boards
            .flat_map(|(large, small)| [large, small])
            .map(|at| at.input.0[0].clone())
            .collect();
        let most = (*self.jury.problem.case_counts().end()).min(boards.len());
        let pack = (most > 1).then(|| self.jury.test(Input(boards[..most].to_vec()))).flatten();
        entries
            .extend(pack.map(|test| Entry { origin: Origin::Cases, source: Source::Ready(test) }));
        entries
    }

    /// Sizes at which a slow reference may still answer, and a slow program is quick to catch.
    fn medium(&self, stage_entries: &mut StageEntries<'_>) {
        let (problem, survey) = (self.jury.problem, self.survey());
        let is_medium = |side: &usize| {
            2 * problem.near(Size::square(*side)).cells() < self.jury.largest().cells()
        };
        for (step, side) in SIDES.into_iter().filter(is_medium).enumerate() {
            stage_entries.add(None, &survey.best_snake, Size::square(side));
            for (index, own) in FAMILIES.iter().enumerate() {
                let recipe = match step {
                    0 => survey.best(own),
                    1 => survey.rarest(own),
                    _ => survey.typical(own).filter(|_| index < 2),
                };
                // Unequal sides catch a program that mixes up the width and the height.
                recipe.inspect(|recipe| {
                    stage_entries.add(None, recipe, Size::new(side + index % 3, side + index % 2))
                });
            }
        }
        let noise = survey.typical(family("noise")).unwrap_or(&survey.best_snake);
        for (across, recipe) in [(1, &survey.best_snake), (3, noise), (7, &survey.best_snake)] {
            for size in problem.sizes.thin(across).into_iter().filter(|_| !problem.sizes.is_square)
            {
                stage_entries.add(Some(Origin::Thin), recipe, size);
            }
        }
    }

    fn large(&self, stage_entries: &mut StageEntries<'_>) {
        let (problem, survey, size) = (self.jury.problem, self.survey(), self.jury.largest());
        let open = Recipe {
            family: family("uniform"),
            ends: Placement::MainCorners,
            ..survey.best_snake.clone()
        };
        stage_entries.add(None, &survey.best_snake, size);
        for recipe in with_extreme_numbers(problem, &open).iter().rev() {
            stage_entries.add(None, recipe, size);
        }
        let terrain = problem.terrain();
        let ends = terrain
            .iter()
            .take(LARGE_FLOORS / 2)
            .chain(terrain.iter().rev().take(LARGE_FLOORS / 2));
        ends.for_each(|&floor| stage_entries.add(None, &Recipe { floor, ..open.clone() }, size));
        let best =
            ["stairs", "maze", "arrows"].into_iter().filter_map(|name| survey.best(family(name)));
        for recipe in FAMILIES.iter().filter_map(|own| survey.typical(own)).chain(best) {
            stage_entries.add(None, recipe, size);
        }
        let noise = survey.typical(family("noise")).unwrap_or(&open);
        for size in [problem.near(Size::square(SIDES[0])), size] {
            let cases = problem.most_cases(size);
            for recipe in
                [noise, &survey.best_snake].into_iter().filter(|recipe| cases > recipe.cases)
            {
                stage_entries.add(Some(Origin::Cases), &Recipe { cases, ..recipe.clone() }, size);
            }
        }
    }
}
