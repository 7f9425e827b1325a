//! The tests after the fixed list: mostly small ones, and now and then a larger one.

use std::collections::VecDeque;
use std::sync::Mutex;

use slidebench_generators::any_grid::ShapeRecipe;
use slidebench_model::{Rng, Size};
use slidebench_workbench::boards::Origin;
use slidebench_workbench::traps::tricky_case;

use super::list::FixedList;
use super::steering::Steering;
use crate::jury::Test;
use crate::recipe::Recipe;

/// Of so many tests in a row, one is drawn at a larger size. Some are traps if the puzzle has
/// specimens, some are series if it has an oracle, and the rest are steered.
const CYCLE: usize = 10;
const TRAPS: usize = 4;
const SERIES: usize = 2;

pub struct Fresh<'a> {
    list: &'a FixedList<'a>,
    seed: u64,
    /// Begun at its first use, when the fixed list is there to learn from.
    steered: Mutex<Option<Steered<'a>>>,
}

struct Steered<'a> {
    steering: Steering<'a>,
    /// Those that have not been taken, each with its number.
    waiting: VecDeque<(usize, Option<(Origin, Test)>)>,
    made: usize,
}

impl<'a> Fresh<'a> {
    pub fn new(list: &'a FixedList<'a>, seed: u64) -> Self {
        Self { list, seed, steered: Mutex::new(None) }
    }

    /// The test of this number, if it is legal. A small one is given out only once.
    pub fn test(&self, number: usize) -> Option<(Origin, Test)> {
        let (puzzle, place) = (self.list.jury.puzzle, number % CYCLE);
        let rng = &mut Rng::keyed([puzzle.spec.name, "fresh"], [self.seed, number as u64]);
        let traps = if puzzle.specimens().next().is_some() { TRAPS } else { 0 };
        let steered = CYCLE - 1 - traps - if puzzle.has_oracle() { SERIES } else { 0 };
        if place < steered {
            self.steered(number / CYCLE * steered + place)
        } else if place < steered + traps {
            let case = tricky_case(puzzle, rng.between(16, 48), rng)?;
            Some((Origin::Trap, Test::of_case(puzzle, &case)))
        } else if place < CYCLE - 1 {
            let size = Size::new(rng.between(8, 100), rng.between(8, 100));
            Some((Origin::Series, self.list.series_test(size, rng.below(1 << 30) as u64)?))
        } else {
            self.drawn(rng)
        }
    }

    fn steered(&self, number: usize) -> Option<(Origin, Test)> {
        let mut steered = self.steered.lock().expect("no thread panicked");
        let Steered { steering, waiting, made } = steered.get_or_insert_with(|| self.begin());
        while *made <= number {
            let batch = steering.batch();
            let none = batch.is_empty().then_some(None);
            for test in batch.into_iter().map(Some).chain(none) {
                waiting.push_back((*made, test));
                *made += 1;
            }
        }
        waiting.remove(waiting.iter().position(|(own, _)| *own == number)?)?.1
    }

    fn begin(&self) -> Steered<'a> {
        let rng = Rng::keyed(["any grid", "fresh"], [self.seed, 0]);
        let steering = self.list.steering(Steering::USUAL_CELLS, rng);
        Steered { steering, waiting: VecDeque::new(), made: 0 }
    }

    fn drawn(&self, rng: &mut Rng) -> Option<(Origin, Test)> {
        let jury = self.list.jury;
        let families = Recipe::all(jury.puzzle);
        let mut recipe = rng.pick(&families).reseeded(jury.puzzle, 1 + rng.below(1 << 30) as u64);
        if rng.chance(60) {
            let ShapeRecipe { floor, wall, mark, is_walled, .. } = self.list.survey().best_snake;
            recipe = recipe.changed(|shape| {
                *shape = ShapeRecipe { floor, wall, mark, is_walled, ..shape.clone() }
            });
        }
        let largest = jury.problem.sizes.largest;
        // Larger boards are drawn more rarely, so that each range of sizes takes about the same
        // time.
        let most = match rng.below(60) {
            0 => usize::MAX,
            1..10 => 150,
            _ => 40,
        };
        let mut side = |longest: usize| rng.between(longest.min(most) / 4, longest.min(most));
        let size = Size::new(side(largest.width), side(largest.height));
        let size =
            if most == usize::MAX { jury.problem.near(size) } else { jury.within_reach(size) };
        Some((Origin::Family(recipe.name()), jury.drawn(&recipe, size)?))
    }
}
