//! Which of a puzzle's boards a program gets, and in which order.

use super::search::Schedule;
use super::session::Options;
use crate::model::{Board, Family, Rng, Size, Symmetry};
use crate::sorting::Sorting;
use crate::workbench::boards::{self, Origin, Selection};
use crate::workbench::case::Case;
use crate::workbench::edges::{self, Goal};
use crate::workbench::traps::{RARE_BELOW, SmallBoards, tricky_case};
use crate::workbench::{Puzzle, series};

pub(super) struct PuzzleSchedule<'a> {
    puzzle: &'a Puzzle,
    list: Vec<Entry>,
    seed: u64,
}

impl<'a> PuzzleSchedule<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        pool: &SmallBoards,
        first: &[Board],
        options: &Options<'_>,
    ) -> Self {
        let given = first.iter().map(|board| Entry::Ready(Origin::Given, board.clone()));
        let own = if options.only_first { Vec::new() } else { list(puzzle, pool) };
        Self { puzzle, list: given.chain(own).collect(), seed: options.seed }
    }
}

impl Schedule<Case> for PuzzleSchedule<'_> {
    fn is_listed(&self, number: usize) -> bool {
        number < self.list.len()
    }

    fn listed(&self) -> Option<usize> {
        Some(self.list.len())
    }

    fn case(&self, number: usize) -> Option<(Origin, Case)> {
        match self.list.get(number) {
            Some(entry) => entry.case(self.puzzle),
            None => fresh(self.puzzle, self.seed, (number - self.list.len()) as u64),
        }
    }
}

/// A board on the list. Large ones are made only when their turn comes.
pub(super) enum Entry {
    Ready(Origin, Board),
    Family(Family, Size, Symmetry),
    Series(Size, u64),
}

impl Entry {
    /// The board, if it is legal.
    pub(super) fn case(&self, puzzle: &Puzzle) -> Option<(Origin, Case)> {
        let (origin, board) = match self {
            Self::Ready(origin, board) => (*origin, board.clone()),
            Self::Family(family, size, symmetry) => (
                Origin::Family(family.name),
                family.draw(&puzzle.spec, *size, 0).ok()?.turned(*symmetry),
            ),
            Self::Series(size, number) => (
                Origin::Series,
                series::draw(
                    puzzle,
                    *size,
                    &mut Rng::keyed([puzzle.spec.name, "judge series"], [0, *number]),
                )?,
            ),
        };
        Some((origin, puzzle.legal_case(board)?))
    }
}

/// The fixed list, with the boards that are likeliest to show a failure first: the traps of common
/// mistakes, which are quick to try, and then the slow cases, which catch the most programs.
fn list(puzzle: &Puzzle, pool: &SmallBoards) -> Vec<Entry> {
    let (spec, largest) = (&puzzle.spec, puzzle.spec.judge.largest);
    let edge = |board: Board| Entry::Ready(Origin::Edge, board);
    let mut list = vec![edge(edges::simplest(&puzzle.spec))];
    let least = edges::least(spec);
    list.extend([0, 3, 4, 7].map(|number| edge(least.turned(Symmetry::numbered(number)))));

    // Many mistakes depend on the order in which headings are tried, so traps are flipped and
    // turned. Small traps of a rare flaw may work in only one orientation, so they come again later
    // in all the others.
    let (mut common, mut rare): (Vec<Board>, Vec<Board>) = Default::default();
    for specimen in puzzle.specimens() {
        let traps: Vec<Board> =
            pool.traps(puzzle, specimen).take(RARE_BELOW).map(|case| case.to_board()).collect();
        for (board, number) in traps.iter().zip([0, 7, 5]) {
            common.push(board.turned(Symmetry::numbered(number)));
            let others = (0..8).filter(|&other| {
                other != number && traps.len() < RARE_BELOW && board.size().cells() <= 20
            });
            rare.extend(others.map(|other| board.turned(Symmetry::numbered(other))));
        }
    }
    common.order_by_key(|board| board.size().cells());
    let trap = |board: Board| Entry::Ready(Origin::Trap, board);
    list.extend(common.into_iter().map(trap));

    let [same, transposed] = [Symmetry::IDENTITY, Symmetry::ANTI_TRANSPOSE];
    let (slow, others): (Vec<Family>, Vec<Family>) =
        puzzle.families.iter().partition(|family| family.is_slow_case);
    let thin = |(&family, symmetry): (&Family, Symmetry)| {
        Entry::Family(family, Size::new(largest.width, family.smallest.height.max(7)), symmetry)
    };
    let whole = |families: &[Family], symmetry: Symmetry| -> Vec<Entry> {
        families.iter().map(|&family| Entry::Family(family, largest, symmetry)).collect()
    };
    let mut by_turns = [same, transposed].into_iter().cycle();
    list.extend(slow.iter().zip(&mut by_turns).map(thin));
    list.extend(whole(&slow, same));

    list.extend(rare.into_iter().map(trap));
    let series_size = |side: usize| Size::new(side.min(largest.width), side.min(largest.height));
    let sides = [16, 24, 40, 60, 100, 100, 100, 100];
    list.extend((0..).zip(sides).map(|(number, side)| Entry::Series(series_size(side), number)));
    list.extend(
        [same, transposed].map(|symmetry| edge(edges::widest(spec, None).turned(symmetry))),
    );
    list.extend(others.iter().zip(by_turns).map(thin));
    list.extend(whole(&others, same));
    list.extend(
        [Goal::BottomRight, Goal::TopRight].map(|goal| edge(edges::open(spec, largest, goal))),
    );
    list.extend(whole(&slow, transposed));
    list
}

/// A fresh board: mostly small ones and series, and now and then a large one.
fn fresh(puzzle: &Puzzle, seed: u64, number: u64) -> Option<(Origin, Case)> {
    let mut rng = Rng::keyed([puzzle.spec.name, "judge case"], [seed, number]);
    let largest = puzzle.spec.judge.largest;
    let found = match rng.below(200) {
        0 => boards::large(
            puzzle,
            &Selection::Defaults,
            rng.below(2 * puzzle.families.len()),
            &mut rng,
        ),
        1..=80 => {
            tricky_case(puzzle, rng.between(16, 48), &mut rng).map(|case| (Origin::Trap, case))
        }
        81..=120 => {
            let size = Size::new(
                rng.between(8, 100).min(largest.width),
                rng.between(8, 100).min(largest.height),
            );
            puzzle.case(series::draw(puzzle, size, &mut rng)?).map(|case| (Origin::Series, case))
        }
        _ => boards::draw(puzzle, &Selection::Defaults, 0, &mut rng),
    };
    found.filter(|(_, case)| case.is_legal)
}
