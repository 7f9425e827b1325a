//! The fixed list of a puzzle's tests. Each stage is made when its turn comes, from what the earlier
//! ones have shown.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use slidebench_generators::any_grid::{Placement, ShapeFamily, ShapeRecipe};
use slidebench_model::problem::{Input, Sizes};
use slidebench_model::{Grid, Rng, Size, Symmetry};
use slidebench_workbench::boards::Origin;
use slidebench_workbench::traps::{RARE_BELOW, SmallBoards};
use slidebench_workbench::{Puzzle, series};

use super::steering::{AnswerClass, Steering};
use super::survey::{Survey, with_extreme_numbers};
use crate::jury::{Jury, Test};
use crate::recipe::Recipe;

const STEERED_BATCHES: usize = 6;
/// A specimen's smallest traps are tried under these symmetries, one each.
const TRAP_SYMMETRIES: [usize; 3] = [0, 7, 5];
/// The traps of a rare flaw are tried in every orientation if they have at most this many cells.
const RARE_TRAP_CELLS: usize = 20;
/// Unequal sides catch a program that mixes up the width and the height.
const SERIES_SIZES: [(usize, usize); 10] = [
    (12, 30),
    (30, 12),
    (24, 40),
    (60, 45),
    (100, 70),
    (70, 100),
    (100, 100),
    (100, 100),
    (100, 100),
    (100, 100),
];
/// The sides of the boards between the small ones and the largest.
const SIDES: [usize; 3] = [32, 100, 300];
/// How many cells across a family's thin board is.
const THIN: usize = 7;
/// At most this many kinds of terrain each get a large board that is filled with that kind.
const LARGE_FLOORS: usize = 4;
/// The most cells of an input of many tiny boards among the first tests, which must be quick.
const EDGE_CELLS: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Tiny open boards, and the extremes of the numbers.
    Edges,
    /// Small boards that are likely to show a mistake.
    Small,
    /// The families that are built to be slow, which catch the most programs.
    Slow,
    /// The traps of rare mistakes, in their other orientations.
    Rare,
    Series,
    Surveyed,
    Medium,
    Large,
}

impl Stage {
    pub const ALL: [Self; 8] = [
        Self::Edges,
        Self::Small,
        Self::Slow,
        Self::Rare,
        Self::Series,
        Self::Surveyed,
        Self::Medium,
        Self::Large,
    ];
}

pub struct Entry {
    origin: Origin,
    source: Source,
}

/// A large board is made only when its turn comes.
enum Source {
    Ready(Test),
    Drawn(Recipe, Size),
    Series(Size, u64),
}

pub struct FixedList<'a> {
    pub jury: &'a Jury<'a>,
    pub pool: SmallBoards,
    puzzle: &'a Puzzle,
    stages: [OnceLock<Vec<Entry>>; Stage::ALL.len()],
    survey: OnceLock<Survey>,
}

/// Collects the entries of a stage.
struct Entries<'a> {
    jury: &'a Jury<'a>,
    all: Vec<Entry>,
}

impl Entries<'_> {
    fn ready(&mut self, origin: Origin, test: Test) {
        self.all.push(Entry { origin, source: Source::Ready(test) });
    }

    fn trap(&mut self, grid: &Grid) {
        if let Some(test) = self.jury.test(self.jury.puzzle.input_of(grid)) {
            self.ready(Origin::Trap, test);
        }
    }

    /// Skips a recipe and size that it already has.
    fn drawn(&mut self, origin: Origin, recipe: Recipe, size: Size) {
        let size = self.jury.problem.near(recipe.at_least(size));
        let is_same = |entry: &Entry| matches!(&entry.source, Source::Drawn(own, of) if (own, *of) == (&recipe, size));
        if !self.all.iter().any(is_same) {
            self.all.push(Entry { origin, source: Source::Drawn(recipe, size) });
        }
    }

    fn of_family(&mut self, recipe: Recipe, size: Size) {
        self.drawn(Origin::Family(recipe.name()), recipe, size);
    }

    /// A long thin board of each family, wide and tall by turns.
    fn thin(&mut self, recipes: impl Iterator<Item = Recipe>) {
        let sizes = self.jury.problem.sizes;
        let [wide, tall] = sizes.thin(THIN);
        for (index, recipe) in recipes.enumerate().filter(|_| !sizes.is_square) {
            match index % 2 {
                0 => self.of_family(recipe, wide),
                _ => self.of_family(recipe.turned(), tall),
            }
        }
    }
}

impl<'a> FixedList<'a> {
    pub fn new(jury: &'a Jury<'a>) -> Self {
        let (pool, stages, survey) = Default::default();
        Self { jury, pool, puzzle: jury.puzzle, stages, survey }
    }

    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self.jury))
    }

    pub fn stage(&self, stage: Stage) -> &[Entry] {
        self.stages[stage as usize].get_or_init(|| {
            let mut entries = Entries { jury: self.jury, all: Vec::new() };
            let fill = match stage {
                Stage::Edges => Self::edges,
                Stage::Small => Self::small,
                Stage::Slow => Self::slow,
                Stage::Rare => Self::rare,
                Stage::Series => Self::series,
                Stage::Surveyed => Self::surveyed,
                Stage::Medium => Self::medium,
                Stage::Large => Self::large,
            };
            fill(self, &mut entries);
            entries.all
        })
    }

    /// It is `None` past the end.
    pub(super) fn entry(&self, number: usize) -> Option<&Entry> {
        Stage::ALL.into_iter().flat_map(|stage| self.stage(stage)).nth(number)
    }

    /// It is `None` until every stage has been made.
    pub(super) fn len(&self) -> Option<usize> {
        self.stages.iter().map(|stage| stage.get().map(Vec::len)).sum()
    }

    /// It is `None` if the entry's input is not legal.
    pub fn test(&self, entry: &Entry) -> Option<(Origin, Test)> {
        let test = match entry.source {
            Source::Ready(ref test) => Some(test.clone()),
            Source::Drawn(ref recipe, size) => self.jury.drawn(recipe, size),
            Source::Series(size, seed) => self.series_test(size, seed),
        };
        Some((entry.origin, test?))
    }

    /// Many small hard rooms in a line, on a board of about this size.
    pub(crate) fn series_test(&self, size: Size, seed: u64) -> Option<Test> {
        let rng = &mut Rng::keyed([self.puzzle.spec.name, "judge series"], [0, seed]);
        let grid = series::draw(self.puzzle, self.jury.problem.near(size), rng)?;
        self.jury.test(self.puzzle.input_of(&grid))
    }

    /// The small tests so far, which a later search can build on.
    fn small_tests(&self) -> impl Iterator<Item = &Test> {
        let entries = self.stages.iter().filter_map(OnceLock::get).flatten();
        entries.filter_map(
            |entry| if let Source::Ready(test) = &entry.source { Some(test) } else { None },
        )
    }

    /// A steered search that starts from the small tests so far, and from the survey if that is made.
    pub(crate) fn steering(&self, most_cells: usize, rng: Rng) -> Steering<'a> {
        let favourites = self.survey.get().map(Survey::favourites).unwrap_or_default();
        let mut steering = Steering::new(self.jury, most_cells, favourites, rng);
        self.small_tests().for_each(|test| steering.learn(test, None));
        steering
    }

    fn shape(&self, name: &str) -> ShapeRecipe {
        ShapeRecipe::seeded(self.jury.problem, ShapeFamily::named(name), 0)
    }

    fn edges(&self, entries: &mut Entries<'_>) {
        let (problem, open) = (self.jury.problem, self.shape("uniform"));
        entries.ready(Origin::Edge, self.jury.simplest().clone());
        let mut edge = |recipe, size| entries.drawn(Origin::Edge, Recipe::Shape(recipe), size);
        for size in [problem.least, Size::square(4)] {
            for &floor in problem.terrain.iter().take(16) {
                edge(ShapeRecipe { floor, ..open.clone() }, size);
            }
        }
        for (width, height) in [(1, 2), (2, 1), (1, 5), (5, 1), (2, 5), (5, 2), (3, 3)] {
            for ends in [Placement::MainCorners, Placement::OtherCorners] {
                edge(ShapeRecipe { ends, ..open.clone() }, Size::new(width, height));
            }
        }
        for recipe in with_extreme_numbers(problem, &self.shape("noise")) {
            edge(recipe, Size::square(5));
        }
        let counts = problem.case_counts();
        for cases in [2, problem.most_cases(problem.near(Size::square(3)), EDGE_CELLS)] {
            let cases = cases.clamp(*counts.start(), *counts.end());
            if cases > *counts.start() {
                let recipe = Recipe::Shape(ShapeRecipe { cases, ..open.clone() });
                entries.drawn(Origin::Cases, recipe, Size::square(3));
            }
        }
    }

    /// The first traps of each specimen. There are fewer than [`RARE_BELOW`] if its flaw is rare.
    fn traps(&self) -> impl Iterator<Item = Vec<Grid>> {
        self.puzzle.specimens().map(|specimen| {
            self.pool
                .traps(self.puzzle, specimen)
                .take(RARE_BELOW)
                .map(|case| case.to_grid())
                .collect()
        })
    }

    /// The traps of the known mistakes. Where no mistake is known, the answers steer instead.
    fn small(&self, entries: &mut Entries<'_>) {
        // Many mistakes depend on the order in which headings are tried, so traps are turned.
        let turned = |(trap, number): (Grid, usize)| trap.turned(Symmetry::numbered(number));
        let mut traps: Vec<Grid> = self
            .traps()
            .flat_map(|traps| traps.into_iter().zip(TRAP_SYMMETRIES).map(turned))
            .collect();
        traps.sort_by_key(|trap| trap.size().cells());
        traps.iter().for_each(|trap| entries.trap(trap));
        if traps.is_empty() {
            let rng = Rng::keyed(["any grid", "fixed list"], [0, 0]);
            let mut steering = self.steering(Steering::USUAL_CELLS, rng);
            let tests = (0..STEERED_BATCHES).flat_map(|_| steering.batch());
            tests.for_each(|(origin, test)| entries.ready(origin, test));
        }
    }

    fn slow(&self, entries: &mut Entries<'_>) {
        let slow = || Recipe::all(self.puzzle).into_iter().filter(Recipe::is_slow_case);
        entries.thin(slow());
        slow().for_each(|recipe| entries.of_family(recipe, self.puzzle.largest()));
    }

    /// A small trap of a rare flaw may work on a given program in one orientation only.
    fn rare(&self, entries: &mut Entries<'_>) {
        (self.puzzle.known_traps)().iter().for_each(|grid| entries.trap(grid));
        for traps in self.traps().filter(|traps| traps.len() < RARE_BELOW) {
            let small = traps.iter().zip(TRAP_SYMMETRIES);
            for (trap, tried) in small.filter(|(trap, _)| trap.size().cells() <= RARE_TRAP_CELLS) {
                for number in (0..Symmetry::COUNT).filter(|&number| number != tried) {
                    entries.trap(&trap.turned(Symmetry::numbered(number)));
                }
            }
        }
    }

    fn series(&self, entries: &mut Entries<'_>) {
        let sources = (0..)
            .zip(SERIES_SIZES)
            .map(|(seed, (width, height))| Source::Series(Size::new(width, height), seed));
        entries.all.extend(sources.map(|source| Entry { origin: Origin::Series, source }));
    }

    /// One of the survey's boards for each family and answer.
    fn surveyed(&self, entries: &mut Entries<'_>) {
        let (trials, mut seen) = (&self.survey().trials, BTreeSet::new());
        for trial in trials {
            if seen.insert((trial.recipe.name(), AnswerClass::of(&trial.test))) {
                entries.ready(Origin::Family(trial.recipe.name()), trial.test.clone());
            }
        }
        // Large and small boards alternate in one input, to catch a program that does not reset its
        // state between cases.
        let pairs = trials.iter().step_by(9).zip(self.small_tests().step_by(7));
        let tests = pairs.flat_map(|(large, small)| [&large.test, small]);
        let most = *self.jury.problem.case_counts().end();
        let pack = Input(tests.map(|test| test.input.0[0].clone()).take(most).collect());
        if let Some(test) = (pack.0.len() > 1).then(|| self.jury.test(pack)).flatten() {
            entries.ready(Origin::Cases, test);
        }
    }

    /// Sizes at which a slow reference may still answer, and a slow program is quick to catch.
    fn medium(&self, entries: &mut Entries<'_>) {
        let (problem, survey, families) =
            (self.jury.problem, self.survey(), Recipe::all(self.puzzle));
        let snake = Recipe::Shape(survey.best_snake.clone());
        let is_medium = |side: &usize| {
            2 * problem.near(Size::square(*side)).cells() < self.puzzle.largest().cells()
        };
        for (step, side) in SIDES.into_iter().filter(is_medium).enumerate() {
            entries.of_family(snake.clone(), Size::square(side));
            for (index, family) in families.iter().enumerate() {
                let recipe = match step {
                    0 => survey.best(family),
                    1 => survey.rarest(family),
                    _ if index < 2 => survey.typical(family),
                    _ => continue,
                };
                // Unequal sides catch a program that mixes up the width and the height.
                entries.of_family(recipe, Size::new(side + index % 3, side + index % 2));
            }
        }
        for (across, recipe) in [(1, &snake), (3, &survey.typical(&families[0])), (THIN, &snake)] {
            for size in problem.sizes.thin(across).into_iter().filter(|_| !problem.sizes.is_square)
            {
                entries.drawn(Origin::Thin, recipe.clone(), size);
            }
        }
        entries.thin(
            families
                .iter()
                .filter(|family| !family.is_slow_case())
                .map(|family| survey.typical(family)),
        );
    }

    fn large(&self, entries: &mut Entries<'_>) {
        let (problem, survey, size) = (self.jury.problem, self.survey(), self.puzzle.largest());
        let (families, snake) = (Recipe::all(self.puzzle), &survey.best_snake);
        let open = ShapeRecipe {
            family: ShapeFamily::named("uniform"),
            ends: Placement::MainCorners,
            ..snake.clone()
        };
        let terrain = problem.terrain.iter();
        let floors =
            terrain.clone().take(LARGE_FLOORS / 2).chain(terrain.rev().take(LARGE_FLOORS / 2));
        let shapes = (with_extreme_numbers(problem, &open).into_iter().rev())
            .chain(floors.map(|&floor| ShapeRecipe { floor, ..open.clone() }));
        for shape in [snake.clone()].into_iter().chain(shapes) {
            entries.of_family(Recipe::Shape(shape), size);
        }
        for family in &families {
            // A slow case has had its turn at this size.
            let recipe =
                if family.is_slow_case() { family.turned() } else { survey.typical(family) };
            entries.of_family(recipe, size);
        }
        let is_winding = |family: &&Recipe| {
            !family.is_slow_case() && ["stairs", "maze", "arrows"].contains(&family.name())
        };
        families
            .iter()
            .filter(is_winding)
            .for_each(|family| entries.of_family(survey.best(family), size));

        // The most cases that are as large as they can then be, and the most of the largest.
        let cells = problem.cells_in_all().min(Sizes::MOST_CELLS);
        let each = (cells / problem.case_counts().end()).max(problem.least.cells());
        let of_most =
            problem.near(Sizes { max_cells: each.min(size.cells()), ..problem.sizes }.fullest());
        for size in [of_most, size] {
            let cases = problem.most_cases(size, cells);
            for recipe in [survey.typical(&families[0]), Recipe::Shape(snake.clone())] {
                if cases > *problem.case_counts().start() {
                    entries.drawn(Origin::Cases, recipe.changed(|shape| shape.cases = cases), size);
                }
            }
        }
    }
}
