//! Small boards on which specimens fail, for judging programs and for building test suites.

use std::sync::OnceLock;

use super::boards;
use super::case::Case;
use super::contestant::Contestant;
use super::puzzle::Puzzle;
use super::verify::{Failure, MeteredRun};
use rayon::prelude::*;
use slidebench_model::{Answer, Budget, Grid, Meter, Rng, Size, Symmetry};

/// The pool is drawn from this many boards, and keeps those of at most so many cells.
const POOL_DRAWS: u64 = 30_000;

const POOL_CELLS: usize = 64;
/// A specimen with fewer traps than this in the pool has a rare flaw.
pub const RARE_BELOW: usize = 60;

/// Many small legal boards, smallest first, from which to pick those that trap a specimen. It is
/// the same for every seed, and is drawn when first needed.
#[derive(Default)]
pub struct SmallBoards(OnceLock<Vec<Case>>);

impl SmallBoards {
    pub fn cases(&self, puzzle: &Puzzle) -> &[Case] {
        self.0.get_or_init(|| {
            let draw = |number: u64| {
                boards::draw(
                    puzzle,
                    &boards::Selection::Defaults,
                    0,
                    &mut Rng::keyed([puzzle.spec.name, "judge pool"], [0, number]),
                )
            };

            let is_small = |case: &Case| case.is_legal && case.size().cells() <= POOL_CELLS;
            let cases = (0..POOL_DRAWS)
                .into_par_iter()
                .map(|number| draw(number).map(|(_, case)| case).filter(is_small))
                .collect::<Vec<_>>();
            let mut small: Vec<Case> = cases.into_iter().flatten().collect();
            small.sort_by_cached_key(|case| (case.size().cells(), case.to_grid().to_string()));
            small.dedup_by_key(|case| case.to_grid());
            small
        })
    }

    /// The boards on which a specimen fails, smallest first.
    pub fn traps<'a>(
        &'a self,
        puzzle: &Puzzle,
        specimen: &'a dyn Contestant,
    ) -> impl Iterator<Item = Case> + use<'a> {
        self.cases(puzzle).iter().filter(move |case| failure_of(specimen, case).is_some()).cloned()
    }
}

pub fn failure_of(specimen: &dyn Contestant, case: &Case) -> Option<Failure> {
    // Room for sliding along a whole row and column from every cell, so that a specimen is stopped
    // for its flaw and not for the plain search that it is built on.
    let Size { width, height } = case.size();
    let per_cell = 200 + (width + height) as u64;
    let meter = Meter::new(Budget::per_cell(per_cell, case.size()));
    match MeteredRun::of(specimen, case.board.as_ref(), meter).outcome {
        Ok(got) => (got != case.expected).then_some(Failure::WrongAnswer(got)),
        Err(failure) => Some(failure),
    }
}

/// How likely a board is to show a mistake: how many specimens answer it wrongly. Mistakes that
/// nobody has listed need the same ties and detours as those that somebody has.
pub(crate) fn wrong_specimens(puzzle: &Puzzle, case: &Case) -> usize {
    let is_wrong = |specimen: &&dyn Contestant| {
        failure_of(*specimen, case).is_some_and(|why| why.answer().is_some())
    };
    puzzle.specimens().filter(is_wrong).count()
}

/// A legal board of at most so many cells, changed at random to make more specimens fail.
pub fn tricky_case(puzzle: &Puzzle, most_cells: usize, rng: &mut Rng) -> Option<Case> {
    const TRIES: usize = 50;
    let is_roomy =
        |case: &Case| case.is_legal && (most_cells / 2..=most_cells).contains(&case.size().cells());
    let (_, mut best) = (0..TRIES)
        .filter_map(|_| boards::draw(puzzle, &boards::Selection::Defaults, 0, rng))
        .find(|(_, case)| is_roomy(case))?;
    let mut most = wrong_specimens(puzzle, &best);
    for _ in 0..rng.between(TRIES, 3 * TRIES) {
        let mut board = best.to_grid();
        boards::mutate(&puzzle.spec, &mut board, rng);
        let Some(case) = puzzle.legal_case(board) else { continue };
        let wrong = wrong_specimens(puzzle, &case);
        if wrong >= most {
            (best, most) = (case, wrong);
        }
    }
    puzzle.legal_case(best.to_grid().turned(Symmetry::numbered(rng.below(8))))
}

/// A board under the symmetry with this number, if that is a legal board with the same answer.
pub fn turn(puzzle: &Puzzle, board: &Grid, expected: Answer, number: usize) -> Option<Case> {
    let board = puzzle.validate(board.turned(Symmetry::numbered(number))).ok();
    let board = board.filter(|_| number == 0 || puzzle.spec.is_symmetric)?;
    puzzle.spec.judge.check(board.size(), expected).ok().map(|()| Case {
        board,
        expected,
        is_legal: true,
    })
}

/// Each legal flip and turn of a board, starting with the board unchanged.
pub fn turns(puzzle: &Puzzle, case: &Case) -> impl Iterator<Item = Case> {
    let (board, expected) = (case.to_grid(), case.expected);
    [0, 7, 3, 4, 1, 6, 2, 5]
        .into_iter()
        .filter_map(move |number| turn(puzzle, &board, expected, number))
}
