//! Which boards a program gets, and in which order.

use crate::model::{Family, Grid, Puzzle, Rng, Size, Symmetry};
use crate::workbench::boards::{self, Origin, open_board, simplest};
use crate::workbench::case::Case;
use crate::workbench::traps::{Pool, RARE_BELOW, sharpened, specimens};
use crate::workbench::{Roster, series};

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
