//! The tests after the fixed list: mostly small steered ones, and now and then a larger one.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::jury::Test;
use super::list::FixedList;
use super::steering::Steering;
use crate::model::{Rng, Size};
use crate::problem::{FAMILIES, Recipe};
use crate::workbench::boards::Origin;

/// One test in so many is drawn at a larger size.
const DRAWN_EVERY: usize = 10;

pub(crate) struct Fresh<'a> {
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
    pub(crate) fn new(list: &'a FixedList<'a>, seed: u64) -> Self {
        Self { list, seed, steered: Mutex::new(None) }
    }

    /// The test of this number, if it is legal. A small one is given out only once.
    pub(crate) fn test(&self, number: usize) -> Option<(Origin, Test)> {
        if number % DRAWN_EVERY == DRAWN_EVERY - 1 {
            return self.drawn(number);
        }
        let number = number - number / DRAWN_EVERY;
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
        let steering = self.list.steering(Steering::USUAL_CELLS, self.list.favourites(), rng);
        Steered { steering, waiting: VecDeque::new(), made: 0 }
    }

    fn drawn(&self, number: usize) -> Option<(Origin, Test)> {
        let (jury, rng) =
            (self.list.jury, &mut Rng::keyed(["any grid", "drawn"], [self.seed, number as u64]));
        let (own, seed) = (rng.pick(&FAMILIES), 1 + rng.below(1 << 30) as u64);
        let mut recipe = Recipe::seeded(jury.problem, own, seed);
        if rng.chance(60) {
            let best_snake = &self.list.survey().best_snake;
            recipe = Recipe {
                floor: best_snake.floor,
                wall: best_snake.wall,
                mark: best_snake.mark,
                is_walled: best_snake.is_walled,
                ..recipe
            };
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
        Some((Origin::Family(own.name), jury.drawn(&recipe, size)?))
    }
}
