//! Which boards a program gets, and in which order.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::series;
use crate::model::{Budget, Family, Grid, Kind, Meter, Pos, Puzzle, Rng, Role, Size, Symmetry};
use crate::workbench::boards::{self, Origin};
use crate::workbench::case::Case;
use crate::workbench::{Contestant, Failure, Roster};

/// The pool is drawn from this many boards, and keeps those of at most so many cells.
const POOL_DRAWS: u64 = 30_000;
const POOL_CELLS: usize = 64;
/// A specimen with fewer traps than this in the pool has a rare flaw.
const RARE_BELOW: usize = 60;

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
    let mut meter = Meter::new(Budget::per_cell(200, case.board.size()));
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

/// A board on the list. Large ones are made only when their turn comes.
pub(super) enum Entry {
    Ready(Origin, Grid),
    Family(Family, Size, Symmetry),
    Series(Size, u64),
}

impl Entry {
    /// The board, if it is legal.
    pub(super) fn case<P: Puzzle>(&self, roster: &Roster<P>) -> Option<(Origin, Case<P>)> {
        let (origin, grid) = match self {
            Self::Ready(origin, grid) => (*origin, grid.clone()),
            Self::Family(family, size, symmetry) => (
                Origin::Family(family.name),
                family.generate::<P>(*size, 0).ok()?.to_grid().turned(*symmetry),
            ),
            Self::Series(size, number) => (
                Origin::Series,
                series::draw(
                    roster,
                    *size,
                    &mut Rng::keyed([P::SPEC.name, "judge series"], [0, *number]),
                )?,
            ),
        };
        Some((origin, Case::legal(roster, grid)?))
    }
}

/// Plain floor, with the ends in the first and the last cell of the top row or of the board.
fn open_board<P: Puzzle>(size: Size, is_diagonal: bool) -> Grid {
    let floor =
        P::SPEC.tiles.iter().find(|tile| tile.role == Role::Floor).map_or(b'.', |tile| tile.symbol);
    let mut grid = Grid::filled(size, floor);
    let last = Pos::new(size.width - 1, if is_diagonal { size.height - 1 } else { 0 });
    for (pos, marker) in [Pos::new(0, 0), last].into_iter().zip(P::SPEC.markers()) {
        grid[pos] = marker;
    }
    grid
}

/// A legal board with no difficulty of any kind: a small open square, with the ends in opposite
/// corners where the judge promises a route anyway, and in one row otherwise.
pub(crate) fn simplest<P: Puzzle>() -> Grid {
    let Size { width, height } = P::SPEC.judge.smallest;
    open_board::<P>(Size::square(width.max(height).max(2)), P::SPEC.judge.promises_route)
}

/// The deadliest boards. Those that show a wrong answer come before those that show slowness,
/// since a wrong answer is the first thing to mend.
pub(super) fn list<P: Puzzle>(roster: &Roster<P>, pool: &Pool) -> Vec<Entry> {
    let (smallest, largest) = (P::SPEC.judge.smallest, P::SPEC.judge.largest);
    let edge = |grid: Grid| Entry::Ready(Origin::Edge, grid);
    let mut list = vec![edge(simplest::<P>())];
    let least = open_board::<P>(Size::new(smallest.width.max(2), smallest.height), false);
    list.extend([0, 3, 4, 7].map(|number| edge(least.turned(Symmetry::numbered(number)))));

    // Many mistakes depend on the order in which headings are tried, so traps come turned. Those
    // of a rare flaw are so delicate that they come in every way, after the others.
    let (mut common, mut rare): (Vec<Grid>, Vec<Grid>) = Default::default();
    for specimen in specimens(roster) {
        let traps: Vec<Grid> = pool
            .traps(roster, specimen)
            .take(RARE_BELOW)
            .map(|case| case.board.to_grid())
            .collect();
        for (grid, number) in traps.iter().zip([0, 7, 5]) {
            common.push(grid.turned(Symmetry::numbered(number)));
            let others = (0..8).filter(|&other| {
                other != number && traps.len() < RARE_BELOW && grid.size().cells() <= 20
            });
            rare.extend(others.map(|other| grid.turned(Symmetry::numbered(other))));
        }
    }
    common.sort_by_key(|grid| grid.size().cells());
    list.extend(common.into_iter().chain(rare).map(|grid| Entry::Ready(Origin::Trap, grid)));
    let series_size = |side: usize| Size::new(side.min(largest.width), side.min(largest.height));
    list.extend(
        (0..)
            .zip([16, 24, 40, 60, 100, 100, 100, 100])
            .map(|(number, side)| Entry::Series(series_size(side), number)),
    );

    let [same, transposed] = [0, 7].map(Symmetry::numbered);
    let longest = Size::new(largest.width, smallest.height);
    list.extend(
        [same, transposed].map(|symmetry| edge(open_board::<P>(longest, false).turned(symmetry))),
    );
    let mut families = roster.families.clone();
    families.sort_by_key(|family| !family.is_slow_case);
    for (&family, symmetry) in families.iter().zip([same, transposed].into_iter().cycle()) {
        list.push(Entry::Family(
            family,
            Size::new(largest.width, family.smallest.height.max(7)),
            symmetry,
        ));
    }
    list.extend(families.iter().map(|&family| Entry::Family(family, largest, same)));
    list.extend([true, false].map(|is_diagonal| edge(open_board::<P>(largest, is_diagonal))));
    list.extend(
        families
            .iter()
            .filter(|family| family.is_slow_case)
            .map(|&family| Entry::Family(family, largest, transposed)),
    );
    list
}

/// A fresh board: mostly small ones and series, and now and then a large one.
pub(super) fn fresh<P: Puzzle>(
    roster: &Roster<P>,
    seed: u64,
    number: u64,
) -> Option<(Origin, Case<P>)> {
    let mut rng = Rng::keyed([P::SPEC.name, "judge case"], [seed, number]);
    let largest = P::SPEC.judge.largest;
    let found = match rng.below(200) {
        0 => boards::large(roster, rng.below(2 * roster.families.len()), &mut rng),
        1..=80 => sharpened(roster, rng.between(16, 48), &mut rng).map(|case| (Origin::Trap, case)),
        81..=120 => {
            let size = Size::new(
                rng.between(8, 100).min(largest.width),
                rng.between(8, 100).min(largest.height),
            );
            Case::of(roster, series::draw(roster, size, &mut rng)?)
                .map(|case| (Origin::Series, case))
        }
        _ => boards::draw(roster, 0, &mut rng),
    };
    found.filter(|(_, case)| case.is_legal())
}
