//! The search: evolution at several sizes at once.
//!
//! The lowest rung starts from random designs, and starts afresh whenever it is stuck. Each rung
//! hands its best designs up to the next, which has 16 times the cells. The rung that has done the
//! least work goes next. Nothing in this depends on the clock or on the threads, so a longer hunt
//! is a shorter one continued.

use rayon::prelude::*;

use super::design::Design;
use super::quarry::{Quarry, Scales, Toll};
use super::{HuntError, Mark};
use crate::model::{Puzzle, Rng, Size};
use crate::program::ProgramError;

/// Sides are quartered down to this, while a board has more than `SMALL_ENOUGH` cells.
const SHORTEST_SIDE: usize = 24;
const SMALL_ENOUGH: usize = 1600;
/// The designs that a rung breeds from, and those that may wait for it.
const POPULATION: usize = 6;
/// Generations without a gain of 2%, after which the lowest rung starts afresh.
const PATIENCE: usize = 25;
/// Random designs to try at the end, if no board of the full size has been legal.
const LAST_TRIES: usize = 200;
/// Drawing and checking a cell takes about as long as this many steps.
const STEPS_FOR_A_CELL: u64 = 4;
/// And a step about this many nanoseconds.
const NS_FOR_A_STEP: u64 = 2;

#[derive(Clone)]
pub(super) struct Weighed {
    pub(super) design: Design,
    pub(super) toll: Toll,
}

struct Rung {
    size: Size,
    /// Best first.
    population: Vec<Weighed>,
    /// Designs from the rung below that have yet to be tried here.
    arrivals: Vec<Weighed>,
    /// The work done here, in steps.
    spent: u64,
    /// The most work of any board here.
    most_work: u64,
}

pub(super) struct Ladder<'a, P> {
    scales: &'a Scales<'a, P>,
    quarry: Quarry<'a>,
    seed: u64,
    rungs: Vec<Rung>,
    pub(super) cases: u64,
    /// How often the lowest rung has started afresh, and for how long it has been stuck.
    round: usize,
    stuck_for: usize,
    score_to_beat: f64,
    /// Each new record at the top.
    pub(super) history: Vec<Mark>,
}

impl Rung {
    fn new(size: Size) -> Self {
        Self { size, population: Vec::new(), arrivals: Vec::new(), spent: 0, most_work: 0 }
    }

    fn record(&self) -> f64 {
        self.population.first().map_or(0.0, |best| best.toll.score())
    }

    /// A newcomer replaces its equal, so that designs drift across level ground.
    fn admit(&mut self, new: Weighed) {
        self.most_work = self.most_work.max(new.toll.work);
        self.population.retain(|old| old.toll.score() != new.toll.score());
        let place = self.population.partition_point(|old| old.toll.score() > new.toll.score());
        self.population.insert(place, new);
        self.population.truncate(POPULATION);
    }
}

impl<'a, P: Puzzle> Ladder<'a, P> {
    pub(super) fn new(
        scales: &'a Scales<'a, P>,
        quarry: Quarry<'a>,
        size: Size,
        seed: u64,
    ) -> Self {
        let quarter = |side: usize| (side / 4).max(side.min(SHORTEST_SIDE));
        let mut sizes = vec![size];
        while sizes.len() < 2 || sizes[0].cells() > SMALL_ENOUGH {
            sizes.insert(0, Size::new(quarter(sizes[0].width), quarter(sizes[0].height)));
        }
        if let Quarry::Program(_) = quarry {
            sizes.drain(1..sizes.len() - 1);
        }
        let rungs = sizes.into_iter().map(Rung::new).collect();
        Self {
            scales,
            quarry,
            seed,
            rungs,
            cases: 0,
            round: 0,
            stuck_for: 0,
            score_to_beat: 0.0,
            history: Vec::new(),
        }
    }

    fn top(&self) -> usize {
        self.rungs.len() - 1
    }

    pub(super) fn best(&self) -> Option<&Weighed> {
        self.rungs[self.top()].population.first()
    }

    /// The work of all rungs so far, in steps.
    pub(super) fn spent(&self) -> u64 {
        self.rungs.iter().map(|rung| rung.spent).sum()
    }

    /// The size of the rung below the top, and the most work of any board there.
    pub(super) fn below_top(&self) -> (Size, u64) {
        let rung = &self.rungs[self.top() - 1];
        (rung.size, rung.most_work)
    }

    /// Tries one generation of at most `most` boards. Once `is_over`, the rest of it is dropped.
    pub(super) fn advance(
        &mut self,
        most: u64,
        is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), HuntError> {
        let is_ready = |&level: &usize| {
            level == 0
                || !(self.rungs[level].population.is_empty()
                    && self.rungs[level].arrivals.is_empty())
        };
        let level = (0..self.rungs.len())
            .filter(is_ready)
            .min_by_key(|&level| self.rungs[level].spent)
            .unwrap_or(0);
        let generation = if level == 0 { 64 } else { 8 };
        let mut designs = self.offspring(level, generation);
        designs.truncate(most.min(generation as u64) as usize);
        let before = self.rungs[level].record();
        let tried = self.try_designs(level, designs, is_over)?;
        self.cases += tried;
        // A generation that never began must leave no trace, or its cases would not repeat the hunt.
        if tried == 0 {
            return Ok(());
        }
        if level == 0 {
            self.restart_if_stuck();
        } else if level < self.top() && self.rungs[level].record() > before {
            self.hand_up(level);
        }
        Ok(())
    }

    /// Gives the best design of each lower rung its try at the top, before the hunt ends.
    pub(super) fn finish(&mut self) -> Result<(), HuntError> {
        let bests = self.rungs[..self.top()].iter().filter_map(|rung| rung.population.first());
        let designs = bests.map(|best| best.design.clone()).collect();
        self.try_designs(self.top(), designs, &|| false)?;
        // Those may all lack a route at the full size, and even the shortest hunt should show a board.
        let (size, mut rng) =
            (self.rungs[self.top()].size, Rng::keyed([P::SPEC.name, "hunt anew"], [self.seed, 0]));
        for _ in 0..LAST_TRIES {
            if self.best().is_some() {
                break;
            }
            self.try_designs(self.top(), vec![Design::random(&P::SPEC, size, &mut rng)], &|| {
                false
            })?;
        }
        Ok(())
    }

    fn offspring(&mut self, level: usize, count: usize) -> Vec<Design> {
        let (seed, first_case, rung) = (self.seed, self.cases, &mut self.rungs[level]);
        let mut designs: Vec<Design> = rung.arrivals.drain(..).map(|one| one.design).collect();
        let arrived = designs.clone();
        let parents: Vec<&Design> =
            rung.population.iter().map(|one| &one.design).chain(&arrived).collect();
        // The first generations of a round are all random, so that it starts from the best of many.
        let is_fresh = parents.is_empty() || (level == 0 && self.score_to_beat == 0.0);
        for case in (first_case..).take(count).skip(designs.len()) {
            let mut rng = Rng::keyed([P::SPEC.name, "hunt"], [seed, case]);
            if is_fresh {
                designs.push(Design::random(&P::SPEC, rung.size, &mut rng));
                continue;
            }
            let mut design =
                parents[rng.below(parents.len()).min(rng.below(parents.len()))].clone();
            for _ in 0..*rng.pick(&[1, 1, 2, 2, 3, 4, 6]) {
                design.mutate(&P::SPEC, rung.size, &mut rng);
            }
            designs.push(design);
        }
        designs
    }

    /// Returns how many were tried.
    fn try_designs(
        &mut self,
        level: usize,
        designs: Vec<Design>,
        is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<u64, HuntError> {
        let is_top = level == self.top();
        let quarry =
            if is_top { self.quarry } else { self.scales.stand_in(self.quarry, self.round) };
        let (scales, rung) = (self.scales, &mut self.rungs[level]);
        let (size, record) = (rung.size, rung.record());
        let weigh = |design: &Design| {
            (!is_over()).then(|| scales.weigh(quarry, design.draw(&P::SPEC, size), record))
        };
        let tolls: Vec<_> = designs.par_iter().with_max_len(1).map(weigh).collect();
        let mut tried = 0;
        for (design, toll) in designs.into_iter().zip(tolls) {
            let toll = match toll {
                None | Some(Err(HuntError::Program(ProgramError::Cancelled))) => break,
                Some(toll) => toll?,
            };
            tried += 1;
            rung.spent += STEPS_FOR_A_CELL * size.cells() as u64;
            let Some(toll) = toll else { continue };
            rung.spent += match quarry {
                Quarry::Solver { .. } => toll.work + toll.against_work.unwrap_or(0),
                Quarry::Program(_) => toll.work / NS_FOR_A_STEP,
            };
            if is_top && toll.score() > rung.record() {
                self.history.push(Mark { cases: self.cases + tried, value: toll.value() });
            }
            rung.admit(Weighed { design, toll });
        }
        Ok(tried)
    }

    fn hand_up(&mut self, level: usize) {
        let best = self.rungs[level].population.first().cloned();
        let arrivals = &mut self.rungs[level + 1].arrivals;
        arrivals.extend(best);
        arrivals.sort_by(|a, b| b.toll.score().total_cmp(&a.toll.score()));
        arrivals.truncate(POPULATION);
    }

    fn restart_if_stuck(&mut self) {
        const RANDOM_GENERATIONS: usize = 4;
        let record = self.rungs[0].record();
        self.stuck_for += 1;
        let is_past_random = self.score_to_beat > 0.0 || self.stuck_for >= RANDOM_GENERATIONS;
        if is_past_random && record > self.score_to_beat {
            (self.stuck_for, self.score_to_beat) = (0, 1.02 * record);
        }
        if self.stuck_for >= PATIENCE || record == f64::INFINITY {
            self.hand_up(0);
            self.rungs[0].population.clear();
            (self.round, self.stuck_for, self.score_to_beat) = (self.round + 1, 0, 0.0);
        }
    }
}
