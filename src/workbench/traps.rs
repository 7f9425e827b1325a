//! Small boards on which specimens fail, for judging programs and for building test suites.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::case::Case;
use super::{Contestant, Failure, Roster, boards};
use crate::model::{Budget, Grid, Kind, Meter, Puzzle, Rng, Size, Symmetry};

/// The pool is drawn from this many boards, and keeps those of at most so many cells.
const POOL_DRAWS: u64 = 30_000;
const POOL_CELLS: usize = 64;
/// A specimen with fewer traps than this in the pool has a rare flaw.
pub(super) const RARE_BELOW: usize = 60;

/// Many small legal boards, smallest first, from which to pick those that trap a specimen. It is
/// the same for every seed, and is drawn when first needed.
#[derive(Default)]
pub(super) struct Pool(OnceLock<Vec<Grid>>);

impl Pool {
    pub(super) fn boards<P: Puzzle>(&self, roster: &Roster<P>) -> &[Grid] {
        self.0.get_or_init(|| {
            let draw = |number: u64| {
                boards::draw(roster, 0, &mut Rng::keyed([P::SPEC.name, "judge pool"], [0, number]))
            };
            let cases = (0..POOL_DRAWS).into_par_iter().filter_map(draw).map(|(_, case)| case);
            let small =
                cases.filter(|case| case.is_legal() && case.board.size().cells() <= POOL_CELLS);
            let mut grids: Vec<Grid> = small.map(|case| case.board.to_grid()).collect();
            grids.sort_by_cached_key(|grid| (grid.size().cells(), grid.to_string()));
            grids.dedup();
            grids
        })
    }

    /// The boards on which a specimen fails, smallest first.
    pub(super) fn traps<'a, P: Puzzle>(
        &'a self,
        roster: &'a Roster<P>,
        specimen: &'a dyn Contestant<P>,
    ) -> impl Iterator<Item = Case<P>> {
        let cases = self.boards(roster).iter().filter_map(|grid| Case::of(roster, grid.clone()));
        cases.filter(move |case| failure_of(specimen, case).is_some())
    }
}

pub(super) fn specimens<P: Puzzle>(roster: &Roster<P>) -> impl Iterator<Item = &dyn Contestant<P>> {
    roster.contestants.iter().map(Box::as_ref).filter(|solver| solver.info().kind == Kind::Specimen)
}

pub(super) fn failure_of<P: Puzzle>(
    specimen: &dyn Contestant<P>,
    case: &Case<P>,
) -> Option<Failure> {
    // Room for sliding along a whole row and column from every cell, so that a specimen is stopped
    // for its flaw and not for the plain search that it is built on.
    let Size { width, height } = case.board.size();
    let per_cell = 200 + (width + height) as u64;
    let mut meter = Meter::new(Budget::per_cell(per_cell, case.board.size()));
    match specimen.attempt(&case.board, Some(&mut meter)) {
        Ok(got) => (got != case.expected).then_some(Failure::WrongAnswer(got)),
        Err(failure) => Some(failure),
    }
}

/// How likely a board is to show a mistake: how many specimens answer it wrongly. Mistakes that
/// nobody has listed need the same ties and detours as those that somebody has.
pub(super) fn danger<P: Puzzle>(roster: &Roster<P>, case: &Case<P>) -> usize {
    let is_wrong = |specimen: &&dyn Contestant<P>| {
        failure_of(*specimen, case).is_some_and(|why| why.answer().is_some())
    };
    specimens(roster).filter(is_wrong).count()
}

/// A legal board of at most so many cells, changed at random for as long as its danger grows.
pub(super) fn sharpened<P: Puzzle>(
    roster: &Roster<P>,
    most_cells: usize,
    rng: &mut Rng,
) -> Option<Case<P>> {
    const TRIES: usize = 50;
    let is_roomy = |case: &Case<P>| {
        case.is_legal() && (most_cells / 2..=most_cells).contains(&case.board.size().cells())
    };
    let (_, mut best) =
        (0..TRIES).filter_map(|_| boards::draw(roster, 0, rng)).find(|(_, case)| is_roomy(case))?;
    let mut most = danger(roster, &best);
    for _ in 0..rng.between(TRIES, 3 * TRIES) {
        let mut grid = best.board.to_grid();
        boards::mutate(&P::SPEC, &mut grid, rng);
        let Some(case) = Case::legal(roster, grid) else { continue };
        let danger = danger(roster, &case);
        if danger >= most {
            (best, most) = (case, danger);
        }
    }
    Case::legal(roster, best.board.to_grid().turned(Symmetry::numbered(rng.below(8))))
}
