//! Making small inputs whose answers are large, rare and varied.
//!
//! Boards that are drawn blindly nearly all have the same few answers. So the boards are sorted into
//! classes by their size and their answer, and new ones are made by changing those of a random class.
//! A rare answer then has as many children as a common one.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;
use slidebench_generators::any_grid::{ShapeFamily, ShapeRecipe};
use slidebench_model::problem::{Board, Input};
use slidebench_model::{Output, Rng, Size, stable_hash};
use slidebench_workbench::boards::Origin;

use crate::jury::{Jury, Test};
use crate::recipe::Recipe;

/// The inputs of a batch are answered side by side, and then learnt from in order. So the threads'
/// timing does not change what comes next.
const BATCH: usize = 32;
const KEPT_IN_A_CLASS: usize = 6;
/// A fresh board has at most about one of these numbers of cells more than the least board.
const AREAS: [usize; 8] = [6, 12, 16, 20, 30, 30, 64, 144];
const MOST_PACKED: usize = 12;

/// Answers that are about the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerClass {
    Unknown,
    /// By its hash if it is short, and else by its length.
    Text(u64),
    /// Small numbers have a class each, and larger ones share.
    Number(i64),
}

impl AnswerClass {
    pub fn of(test: &Test) -> Self {
        let of_text = |output: &Output| match output.text().len() {
            ..=40 => Self::Text(stable_hash(output.text().as_bytes())),
            len => Self::Text(len.ilog2().into()),
        };
        match test
            .output
            .as_ref()
            .map(|output| output.greatest_number().ok_or_else(|| of_text(output)))
        {
            None => Self::Unknown,
            Some(Err(text)) => text,
            Some(Ok(number)) if number.abs() < 16.0 => Self::Number(number as i64),
            Some(Ok(number)) => Self::Number((4.0 * number.abs().log2()).copysign(number) as i64),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    /// The logarithm of the cells.
    size: u32,
    answer: AnswerClass,
    /// Whether a small change led here from another answer. Mistakes lie on such boundaries.
    is_on_boundary: bool,
}

struct Candidate {
    origin: Origin,
    input: Input,
    recipe: Option<Recipe>,
    parent: Option<AnswerClass>,
}

pub struct Steering<'a> {
    jury: &'a Jury<'a>,
    most_cells: usize,
    /// Recipes that are known to give large answers.
    favourites: Vec<Recipe>,
    classes: BTreeMap<Class, Vec<Board>>,
    seen: HashSet<u64>,
    rng: Rng,
}

impl<'a> Steering<'a> {
    /// For the boards of an ordinary search.
    pub(crate) const USUAL_CELLS: usize = 200;

    pub fn new(jury: &'a Jury<'a>, most_cells: usize, favourites: Vec<Recipe>, rng: Rng) -> Self {
        let most_cells = most_cells.max(jury.problem.least.cells());
        Self { jury, most_cells, favourites, classes: BTreeMap::new(), seen: HashSet::new(), rng }
    }

    /// Takes a test's board as a parent, if it is small enough.
    pub(crate) fn learn(&mut self, test: &Test, parent: Option<AnswerClass>) {
        let (answer, board) = (AnswerClass::of(test), &test.input.0[0]);
        self.seen.insert(test.input.fingerprint());
        if board.size().cells() > self.most_cells || test.input.0.iter().any(|other| other != board)
        {
            return;
        }
        let is_on_boundary = parent.is_some_and(|parent| parent != answer);
        let kept = self.classes.entry(Class {
            size: board.size().cells().ilog2(),
            answer,
            is_on_boundary,
        });
        let kept = kept.or_default();
        if kept.len() == KEPT_IN_A_CLASS {
            kept.swap_remove(self.rng.below(KEPT_IN_A_CLASS));
        }
        kept.push(board.clone());
    }

    /// The next tests, none of which it has given before. There may be none.
    pub fn batch(&mut self) -> Vec<(Origin, Test)> {
        let mut candidates: Vec<Candidate> = Vec::new();
        for _ in 0..4 * BATCH {
            let candidate = (candidates.len() < BATCH).then(|| self.candidate()).flatten();
            candidates.extend(candidate.filter(|at| self.seen.insert(at.input.fingerprint())));
        }
        let tests = candidates
            .par_iter()
            .map(|candidate| self.jury.test(candidate.input.clone()))
            .collect::<Vec<_>>();
        let mut batch: Vec<(Origin, Test)> = Vec::new();
        for (Candidate { origin, recipe, parent, .. }, test) in candidates.into_iter().zip(tests) {
            let Some(test) = test else { continue };
            self.learn(&test, parent);
            batch.push((origin, Test { recipe, ..test }));
        }
        batch
    }

    fn candidate(&mut self) -> Option<Candidate> {
        let problem = self.jury.problem;
        // One change to a large board rarely matters.
        let fresh_percent = if problem.least.cells() > 400 { 80 } else { 30 };
        if self.classes.is_empty() || self.rng.chance(fresh_percent) {
            let (recipe, input) = self.fresh()?;
            let origin = Origin::Family(recipe.name());
            Some(Candidate { origin, input, recipe: Some(recipe), parent: None })
        } else if *problem.case_counts().end() > 1 && self.rng.chance(25) {
            Some(Candidate {
                origin: Origin::Cases,
                input: self.pack()?,
                recipe: None,
                parent: None,
            })
        } else {
            let (parent, board) = self.child()?;
            let input = problem.input_of(board);
            Some(Candidate { origin: Origin::Mutated, input, recipe: None, parent: Some(parent) })
        }
    }

    fn fresh(&mut self) -> Option<(Recipe, Input)> {
        let (puzzle, problem, rng) = (self.jury.puzzle, self.jury.problem, &mut self.rng);
        let seed = 1 + rng.below(1 << 30) as u64;
        let recipe = match rng.below(4) {
            0 if !self.favourites.is_empty() => rng.pick(&self.favourites).with_seed(seed),
            0 | 1 => rng.pick(&Recipe::all(puzzle)).reseeded(puzzle, seed),
            _ => Recipe::Shape(ShapeRecipe::seeded(problem, ShapeFamily::named("noise"), seed)),
        };
        // A border takes up most of a tiny board, so the area comes on top of the least.
        let area = (rng.pick(&AREAS) + problem.least.cells() - 1).min(self.most_cells);
        let across = rng
            .between(problem.least.width.min(problem.least.height).min(area.isqrt()), area.isqrt());
        let sides = [across, rng.between(area.div_ceil(2), area) / across];
        let first = rng.below(2);
        let size = self.jury.within_reach(Size::new(sides[first], sides[1 - first]));
        let input = (size.cells() <= self.most_cells).then(|| recipe.input(puzzle, size))??;
        Some((recipe, input))
    }

    /// A board of a random class. In 35% of the calls, that class is replaced by the one of the
    /// same size with the largest numeric answer.
    fn parent(&mut self) -> (AnswerClass, Board) {
        let classes: Vec<Class> = self.classes.keys().copied().collect();
        let mut class = *self.rng.pick(&classes);
        if self.rng.chance(35) {
            let is_rival = |other: &&Class| {
                other.size == class.size && matches!(other.answer, AnswerClass::Number(_))
            };
            class = *classes.iter().rfind(is_rival).unwrap_or(&class);
        }
        (class.answer, self.rng.pick(&self.classes[&class]).clone())
    }

    fn child(&mut self) -> Option<(AnswerClass, Board)> {
        let (problem, (answer, mut board)) = (self.jury.problem, self.parent());
        if self.rng.chance(25) {
            board = problem.reshaped(&board, &mut self.rng)?;
        }
        for _ in 0..self.rng.between(1, 3) {
            board = problem.changed(&board, &mut self.rng)?;
        }
        let fits = board.size().cells() <= self.most_cells
            && self.jury.within_reach(board.size()) == board.size();
        fits.then_some((answer, board))
    }

    /// Several boards in one input. If `never` or a validator may refuse a board, only boards that
    /// are known to be legal are used, since one bad board would make the whole input illegal.
    fn pack(&mut self) -> Option<Input> {
        let (problem, counts) = (self.jury.problem, self.jury.problem.case_counts());
        let may_be_new = problem.never.is_none() && problem.validator.is_none();
        let count = self.rng.between(2, MOST_PACKED).clamp(*counts.start(), *counts.end());
        let board =
            |_| Some(may_be_new.then(|| self.child()).flatten().unwrap_or_else(|| self.parent()).1);
        (0..count).map(board).collect::<Option<Vec<Board>>>().map(Input)
    }
}
