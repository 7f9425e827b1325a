//! Small boards on which specimens fail, for judging programs and for building test suites.

use std::sync::OnceLock;

use super::boards;
use super::case::Case;
use super::contestant::Contestant;
use super::puzzle::Puzzle;
use super::verify::{Failure, MeteredRun};
use crate::model::{Budget, Meter, Rng, Size, Symmetry};
use crate::parallel;
use crate::sorting::Sorting;

/// The pool is drawn from this many boards, and keeps those of at most so many cells.
const POOL_DRAWS: u64 = 30_000;
const POOL_DRAWS_IF_SLOW: u64 = 300;
const POOL_CELLS: usize = 64;
/// A specimen with fewer traps than this in the pool has a rare flaw.
pub(super) const RARE_BELOW: usize = 60;

/// Many small legal boards, smallest first, from which to pick those that trap a specimen. It is
/// the same for every seed, and is drawn when first needed.
#[derive(Default)]
pub(super) struct SmallBoards(OnceLock<Vec<Case>>);

impl SmallBoards {
    pub(super) fn cases(&self, puzzle: &Puzzle) -> &[Case] {
        self.0.get_or_init(|| {
            let draw = |number: u64| {
                boards::draw(
                    puzzle,
                    &boards::Selection::Defaults,
                    0,
                    &mut Rng::keyed([puzzle.spec.name, "judge pool"], [0, number]),
                )
            };
            let draws = if puzzle.oracle.is_slow { POOL_DRAWS_IF_SLOW } else { POOL_DRAWS };
            let is_small = |case: &Case| case.is_legal && case.size().cells() <= POOL_CELLS;
            let cases = parallel::map_range(draws as usize, |number| {
                draw(number as u64).map(|(_, case)| case).filter(is_small)
            });
            let mut small: Vec<Case> = cases.into_iter().flatten().collect();
            small.order_by_key(|case| (case.size().cells(), case.to_board().text(&puzzle.spec)));
            small.dedup_by_key(|case| case.to_board());
            small
        })
    }

    /// The boards on which a specimen fails, smallest first.
    pub(super) fn traps<'a>(
        &'a self,
        puzzle: &Puzzle,
        specimen: &'a dyn Contestant,
    ) -> impl Iterator<Item = Case> + use<'a> {
        self.cases(puzzle).iter().filter(move |case| failure_of(specimen, case).is_some()).cloned()
    }
}

pub(super) fn failure_of(specimen: &dyn Contestant, case: &Case) -> Option<Failure> {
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
pub(super) fn wrong_specimens(puzzle: &Puzzle, case: &Case) -> usize {
    let is_wrong = |specimen: &&dyn Contestant| {
        failure_of(*specimen, case).is_some_and(|why| why.answer().is_some())
    };
    puzzle.specimens().filter(is_wrong).count()
}

/// A legal board of at most so many cells, changed at random to make more specimens fail.
pub(super) fn tricky_case(puzzle: &Puzzle, most_cells: usize, rng: &mut Rng) -> Option<Case> {
    const TRIES: usize = 50;
    let is_roomy =
        |case: &Case| case.is_legal && (most_cells / 2..=most_cells).contains(&case.size().cells());
    let (_, mut best) = (0..TRIES)
        .filter_map(|_| boards::draw(puzzle, &boards::Selection::Defaults, 0, rng))
        .find(|(_, case)| is_roomy(case))?;
    let mut most = wrong_specimens(puzzle, &best);
    for _ in 0..if puzzle.oracle.is_slow { 0 } else { rng.between(TRIES, 3 * TRIES) } {
        let mut board = best.to_board();
        boards::mutate(&puzzle.spec, &mut board, rng);
        let Some(case) = puzzle.legal_case(board) else { continue };
        let wrong = wrong_specimens(puzzle, &case);
        if wrong >= most {
            (best, most) = (case, wrong);
        }
    }
    puzzle.legal_case(best.to_board().turned(Symmetry::numbered(rng.below(8))))
}
