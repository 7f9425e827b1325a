//! The search: evolution at several sizes at once.
//!
//! The lowest level starts from random designs, and starts afresh whenever it is stuck. Each level
//! hands its best designs up to the next, which has 16 times the cells. The level that has done the
//! least work goes next. Nothing in this depends on the clock or on the threads, so a longer hunt
//! is a shorter one continued.

use super::design::Design;
use super::target::{Cost, Evaluator, Target};
use crate::program::ProgramError;
use rayon::prelude::*;
use slidebench_model::{Rng, Size};

/// Sides are quartered down to this, while a board has more than `SMALL_ENOUGH` cells.
const SHORTEST_SIDE: usize = 24;
const SMALL_ENOUGH: usize = 1600;
/// The designs that a level breeds from, and those that may wait for it.
const POPULATION: usize = 6;
/// Generations without a gain of 2%, after which the lowest level starts afresh.
const STALE_GENERATIONS: usize = 25;
/// Random designs to try at the end, if no board of the full size has been legal.
const LAST_TRIES: usize = 200;
/// Drawing and checking a cell takes about as long as this many steps.
const STEPS_FOR_A_CELL: u64 = 4;
/// And a step about this many nanoseconds.
const NS_FOR_A_STEP: u64 = 2;

/// [`Cost::value`] of the worst board after some cases.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub cases: u64,
    pub value: f64,
}

/// A design, with what its board cost.
#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) design: Design,
    pub(super) cost: Cost,
}

struct Level {
    size: Size,
    /// Best first.
    population: Vec<Candidate>,
    /// Designs from the level below that have yet to be tried here.
    arrivals: Vec<Candidate>,
    /// The work done here, in steps.
    spent: u64,
    /// The most work of any board here.
    most_work: u64,
}

pub(super) struct Evolution<'a> {
    evaluator: &'a Evaluator<'a>,
    target: Target<'a>,
    seed: u64,
    levels: Vec<Level>,
    pub(super) cases: u64,
    /// How often the lowest level has started afresh, and for how long it has been stuck.
    restarts: usize,
    stuck_for: usize,
    score_to_beat: f64,
    /// Each new record at the top.
    pub(super) history: Vec<Record>,
}

impl Level {
    fn new(size: Size) -> Self {
        Self { size, population: Vec::new(), arrivals: Vec::new(), spent: 0, most_work: 0 }
    }

    fn record(&self) -> f64 {
        self.population.first().map_or(0.0, |best| best.cost.score())
    }

    /// Adds a candidate. It replaces one with the same score, so that designs keep changing while
    /// the score does not improve.
    fn admit(&mut self, new: Candidate) {
        self.most_work = self.most_work.max(new.cost.work);
        self.population.retain(|old| old.cost.score() != new.cost.score());
        let place = self.population.partition_point(|old| old.cost.score() > new.cost.score());
        self.population.insert(place, new);
        self.population.truncate(POPULATION);
    }
}

impl<'a> Evolution<'a> {
    pub(super) fn new(
        evaluator: &'a Evaluator<'a>,
        target: Target<'a>,
        size: Size,
        seed: u64,
    ) -> Self {
        let quarter = |side: usize| (side / 4).max(side.min(SHORTEST_SIDE));
        let mut sizes = vec![size];
        while sizes.len() < 2 || sizes[0].cells() > SMALL_ENOUGH {
            sizes.insert(0, Size::new(quarter(sizes[0].width), quarter(sizes[0].height)));
        }
        if let Target::Program(..) = target {
            // Solvers stand in for it on one lower level, if the puzzle has any.
            sizes.drain(usize::from(!evaluator.puzzle.contestants.is_empty())..sizes.len() - 1);
        }
        let levels = sizes.into_iter().map(Level::new).collect();
        Self {
            evaluator,
            target,
            seed,
            levels,
            cases: 0,
            restarts: 0,
            stuck_for: 0,
            score_to_beat: 0.0,
            history: Vec::new(),
        }
    }

    fn top(&self) -> usize {
        self.levels.len() - 1
    }

    /// Whether it is the level that starts afresh, which the top never does.
    fn is_lowest(&self, index: usize) -> bool {
        index == 0 && index < self.top()
    }

    /// Counts a board that has been tried at the full size, and lets it take part.
    pub(super) fn admit(&mut self, candidate: Candidate) {
        self.cases += 1;
        let top = self.levels.last_mut().expect("there is a level");
        if candidate.cost.score() > top.record() {
            self.history.push(Record { cases: self.cases, value: candidate.cost.value() });
        }
        top.admit(candidate);
    }

    pub(super) fn best(&self) -> Option<&Candidate> {
        self.levels[self.top()].population.first()
    }

    /// The work of all levels so far, in steps.
    pub(super) fn spent(&self) -> u64 {
        self.levels.iter().map(|level| level.spent).sum()
    }

    /// The size of the level below the top, and the most work of any board there.
    pub(super) fn below_top(&self) -> (Size, u64) {
        let level = &self.levels[self.top() - 1];
        (level.size, level.most_work)
    }

    /// Puts known designs into every level but the lowest. They count as no cases and no work.
    pub(super) fn start_from(&mut self, known: &[Design]) -> Result<(), ProgramError> {
        for index in 1..self.levels.len() {
            self.try_designs(index, known.to_vec(), &|| false)?;
            self.levels[index].spent = 0;
        }
        self.history.drain(..self.history.len().saturating_sub(1));
        self.history.iter_mut().for_each(|record| record.cases = 0);
        Ok(())
    }

    /// Tries one generation of at most `most` boards. Once `is_over`, the rest of it is dropped.
    pub(super) fn advance(
        &mut self,
        most: u64,
        is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), ProgramError> {
        let is_ready = |&index: &usize| {
            index == 0
                || !(self.levels[index].population.is_empty()
                    && self.levels[index].arrivals.is_empty())
        };
        let index = (0..self.levels.len())
            .filter(is_ready)
            .min_by_key(|&index| self.levels[index].spent)
            .unwrap_or(0);
        let generation = if self.is_lowest(index) { 64 } else { 8 };
        let mut designs = self.offspring(index, generation);
        designs.truncate(most.min(generation as u64) as usize);
        let before = self.levels[index].record();
        let tried = self.try_designs(index, designs, is_over)?;
        self.cases += tried;
        // A generation with no tries must change nothing, so that a hunt with the same number of
        // cases gives the same result.
        if tried == 0 {
            return Ok(());
        }
        if self.is_lowest(index) {
            self.restart_if_stuck();
        } else if index < self.top() && self.levels[index].record() > before {
            self.hand_up(index);
        }
        Ok(())
    }

    /// Gives the best design of each lower level its try at the top, before the hunt ends.
    pub(super) fn finish(&mut self) -> Result<(), ProgramError> {
        let bests = self.levels[..self.top()].iter().filter_map(|level| level.population.first());
        let designs = bests.map(|best| best.design.clone()).collect();
        self.try_designs(self.top(), designs, &|| false)?;
        let (puzzle, spec) = (self.evaluator.puzzle, self.evaluator.puzzle.spec);
        // Those may all lack a route at the full size, and even the shortest hunt should show a board.
        let (size, mut rng) =
            (self.levels[self.top()].size, Rng::keyed([spec.name, "hunt anew"], [self.seed, 0]));
        for _ in 0..LAST_TRIES {
            if self.best().is_some() {
                break;
            }
            self.try_designs(self.top(), vec![Design::random(puzzle, size, &mut rng)], &|| false)?;
        }
        Ok(())
    }

    fn offspring(&mut self, index: usize, count: usize) -> Vec<Design> {
        let (puzzle, spec) = (self.evaluator.puzzle, self.evaluator.puzzle.spec);
        let has_restarted = self.is_lowest(index) && self.score_to_beat == 0.0;
        let (seed, first_case, level) = (self.seed, self.cases, &mut self.levels[index]);
        let mut designs: Vec<Design> = level.arrivals.drain(..).map(|one| one.design).collect();
        let arrived = designs.clone();
        let parents: Vec<&Design> =
            level.population.iter().map(|one| &one.design).chain(&arrived).collect();
        // The first generations after a restart are all random, so that it starts from the best of many.
        let is_fresh = parents.is_empty() || has_restarted;
        for case in (first_case..).take(count).skip(designs.len()) {
            let mut rng = Rng::keyed([spec.name, "hunt"], [seed, case]);
            if is_fresh {
                designs.push(Design::random(puzzle, level.size, &mut rng));
                continue;
            }
            let mut design =
                parents[rng.below(parents.len()).min(rng.below(parents.len()))].clone();
            for _ in 0..*rng.pick(&[1, 1, 2, 2, 3, 4, 6]) {
                design.mutate(puzzle, level.size, &mut rng);
            }
            designs.push(design);
        }
        designs
    }

    /// Returns how many were tried.
    fn try_designs(
        &mut self,
        index: usize,
        designs: Vec<Design>,
        is_over: &(dyn Fn() -> bool + Sync),
    ) -> Result<u64, ProgramError> {
        let is_top = index == self.top();
        let target =
            if is_top { self.target } else { self.evaluator.stand_in(self.target, self.restarts) };
        let (evaluator, level) = (self.evaluator, &mut self.levels[index]);
        let (size, record) = (level.size, level.record());
        let cost_of =
            |design: &Design| (!is_over()).then(|| evaluator.cost_of(target, design, size, record));
        let costs = designs.par_iter().map(cost_of).collect::<Vec<_>>();
        let mut tried = 0;
        for (design, cost) in designs.into_iter().zip(costs) {
            let cost = match cost {
                None | Some(Err(ProgramError::Cancelled)) => break,
                Some(cost) => cost?,
            };
            tried += 1;
            level.spent += STEPS_FOR_A_CELL * size.cells() as u64;
            let Some(cost) = cost else { continue };
            level.spent += match target {
                Target::Solver { .. } => cost.work + cost.against_work.unwrap_or(0),
                Target::Program(..) => cost.work / NS_FOR_A_STEP,
            };
            if is_top && cost.score() > level.record() {
                self.history.push(Record { cases: self.cases + tried, value: cost.value() });
            }
            level.admit(Candidate { design, cost });
        }
        Ok(tried)
    }

    fn hand_up(&mut self, index: usize) {
        let best = self.levels[index].population.first().cloned();
        let arrivals = &mut self.levels[index + 1].arrivals;
        arrivals.extend(best);
        arrivals.sort_by(|a, b| b.cost.score().total_cmp(&a.cost.score()));
        arrivals.truncate(POPULATION);
    }

    fn restart_if_stuck(&mut self) {
        const RANDOM_GENERATIONS: usize = 4;
        let record = self.levels[0].record();
        self.stuck_for += 1;
        let is_past_random = self.score_to_beat > 0.0 || self.stuck_for >= RANDOM_GENERATIONS;
        if is_past_random && record > self.score_to_beat {
            (self.stuck_for, self.score_to_beat) = (0, 1.02 * record);
        }
        if self.stuck_for >= STALE_GENERATIONS || record == f64::INFINITY {
            self.hand_up(0);
            self.levels[0].population.clear();
            (self.restarts, self.stuck_for, self.score_to_beat) = (self.restarts + 1, 0, 0.0);
        }
    }
}
