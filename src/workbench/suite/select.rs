//! Choosing the tests of our own suite.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use crate::model::{
    Answer, Complexity, Grid, Info, Kind, Pos, Puzzle, Rng, Role, Size, Strictness, Symmetry,
    read_board,
};
use crate::workbench::boards::{open_board, simplest};
use crate::workbench::case::Case;
use crate::workbench::hunt::{self, Until};
use crate::workbench::traps::{Pool, RARE_BELOW, failure_of, specimens};
use crate::workbench::{Contestant, Roster, series};

const MOST_TESTS: usize = 60;
const TRAPS_FOR_A_RARE_FLAW: usize = 2;
/// The work of each hunt for a slow case.
const HUNT_STEPS: u64 = 300_000_000;

/// One test. The board is legal.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    /// Safe as a file's name. The names sort in the suite's order.
    pub(crate) name: String,
    /// Why it is there, in one line.
    pub(crate) reason: String,
    pub(crate) is_sample: bool,
    pub(crate) board: Grid,
    pub(crate) expected: Answer,
}

struct Suite<'a, P> {
    roster: &'a Roster<P>,
    tests: Vec<Test>,
}

/// The suite, samples first and then smallest first. It is the same on every run.
pub(crate) fn select<P: Puzzle>(roster: &Roster<P>) -> Vec<Test> {
    let mut suite = Suite { roster, tests: Vec::new() };
    // What comes last is dropped, if a puzzle has too many specimens or families for it.
    suite.samples();
    suite.tiny_edges();
    suite.extremes();
    suite.families();
    let pool = Pool::default();
    suite.killers(&pool);
    suite.hunted();
    suite.series();
    suite.rare_traps(&pool);
    let mut tests = suite.tests;
    tests.truncate(MOST_TESTS);
    tests.sort_by_key(|test| {
        (!test.is_sample, if test.is_sample { 0 } else { test.board.size().cells() })
    });
    for (number, test) in (1..).zip(&mut tests) {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
        test.name = format!("{number:02}-{}", test.name.replace(|c| !is_plain(c), "-"));
    }
    tests
}

/// Whether a solver is one that people write, and that some boards make much slower than others.
pub(super) fn can_be_made_slow(solver: &Info) -> bool {
    solver.kind == Kind::Classic && solver.complexity > Complexity::Linearithmic
}

/// A specimen's smallest trap, or else a board of a family on which it fails, as small as any.
pub(super) fn killer_of<P: Puzzle>(
    roster: &Roster<P>,
    pool: &Pool,
    specimen: &dyn Contestant<P>,
) -> Option<Case<P>> {
    let largest = P::SPEC.judge.largest;
    let sizes = [16, 8, 4, 2, 1].map(|part| Size::new(largest.width / part, largest.height / part));
    let boards = sizes.into_iter().flat_map(|size| {
        roster.families.iter().filter_map(move |family| family.generate::<P>(size, 0).ok())
    });
    let larger = boards
        .map(|board| Case::new(roster, board))
        .filter(|case| case.is_legal() && failure_of(specimen, case).is_some());
    pool.traps(roster, specimen).chain(larger).next()
}

impl<P: Puzzle> Suite<'_, P> {
    /// Adds a board if it is legal. One that is there already gains the reason.
    fn add(&mut self, name: &str, reason: &str, board: Grid) {
        if let Some(same) = self.tests.iter_mut().find(|test| test.board == board) {
            if !same.reason.contains(reason) {
                same.reason += &format!(" {reason}.");
            }
        } else if let Some(Case { expected, .. }) = Case::legal(self.roster, board.clone()) {
            let (name, reason) = (name.to_owned(), format!("{reason}."));
            self.tests.push(Test { name, reason, is_sample: false, board, expected });
        }
    }

    fn samples(&mut self) {
        for text in self.roster.problem.iter().flat_map(|problem| problem.samples) {
            let board: P =
                read_board(text.as_bytes(), Strictness::Exact).expect("a sample is a board");
            self.add("sample", "An example of the statement", board.to_grid());
        }
        self.tests.iter_mut().for_each(|test| test.is_sample = true);
    }

    fn tiny_edges(&mut self) {
        let smallest = P::SPEC.judge.smallest;
        let least = open_board::<P>(Size::new(smallest.width.max(2), smallest.height), false);
        self.add("least-across", "The smallest board, with the ends side by side", least.clone());
        self.add(
            "least-down",
            "The smallest board, with one end above the other",
            least.turned(Symmetry::numbered(7)),
        );
        let square = simplest::<P>().size();
        self.add(
            "opposite-corners",
            "The smallest open square, with the ends in opposite corners",
            open_board::<P>(square, true),
        );
    }

    fn extremes(&mut self) {
        let (smallest, largest) = (P::SPEC.judge.smallest, P::SPEC.judge.largest);
        let dearest = P::SPEC.symbols(Role::Floor).pop();
        let paved = |size: Size, symbol: Option<u8>, is_diagonal: bool| {
            let open = open_board::<P>(size, is_diagonal);
            Grid::from_fn(size, |pos: Pos| {
                symbol.filter(|_| !P::SPEC.is_marker(open[pos])).unwrap_or(open[pos])
            })
        };
        let row = paved(Size::new(largest.width, smallest.height), dearest, false);
        self.add("widest", "The greatest width at the least height: one long move", row);
        let column = paved(Size::new(largest.height, smallest.width), dearest, false)
            .turned(Symmetry::TRANSPOSE);
        self.add("highest", "The greatest height at the least width: one long move", column);
        self.add(
            "open",
            "The largest board with no obstacle, and the ends in opposite corners",
            paved(largest, None, true),
        );
        let mut full = paved(largest, P::SPEC.plainest(Role::Obstacle), false);
        let (far, near) = (Pos::new(largest.width - 1, 0), Pos::new(1.min(largest.width - 1), 0));
        (full[far], full[near]) = (full[near], full[far]);
        self.add(
            "full",
            "The largest board with no floor, and the ends side by side",
            full.turned(Symmetry::numbered(3)),
        );
    }

    fn families(&mut self) {
        let largest = P::SPEC.judge.largest;
        for family in &self.roster.families {
            let board = |size: Size| family.generate::<P>(size, 0).map(|board| board.to_grid());
            let Ok(whole) = board(largest) else { continue };
            let name = family.name;
            self.add(
                name,
                &format!("The family {name} at the largest size. {}", family.about),
                whole.clone(),
            );
            if family.is_slow_case {
                let reason = format!(
                    "The family {name} on its side, for programs that try the headings in another order"
                );
                self.add(&format!("{name}-turned"), &reason, whole.turned(Symmetry::numbered(7)));
            }
        }
        if let Some(test) = self.tests.iter_mut().max_by_key(|test| test.expected) {
            test.reason += &format!(" It has the suite's largest answer, {}.", test.expected);
        }
    }

    fn killers(&mut self, pool: &Pool) {
        for specimen in specimens(self.roster) {
            if let Some(case) = killer_of(self.roster, pool, specimen) {
                let Info { name, idea, .. } = specimen.info();
                self.add(
                    &format!("kills-{name}"),
                    &format!("Catches {name}: {idea}"),
                    case.board.to_grid(),
                );
            }
        }
    }

    /// A rare flaw shows only when arrivals come in a certain order, which differs between programs.
    fn rare_traps(&mut self, pool: &Pool) {
        let roster = self.roster;
        for specimen in specimens(roster) {
            let traps: Vec<Case<P>> = pool.traps(roster, specimen).take(RARE_BELOW).collect();
            if traps.len() == RARE_BELOW {
                continue;
            }
            let name = specimen.info().name;
            let reason = format!(
                "A trap for {name}, turned for programs that try the headings in another order"
            );
            for trap in traps.iter().take(TRAPS_FOR_A_RARE_FLAW).map(|case| case.board.to_grid()) {
                for symmetry in (1..8).map(Symmetry::numbered) {
                    self.add(&format!("traps-{name}"), &reason, trap.turned(symmetry));
                }
            }
        }
    }

    /// The worst boards that a hunt finds for the classic solvers that are not linear.
    fn hunted(&mut self) {
        for (index, info) in self.roster.solvers().into_iter().enumerate() {
            if !can_be_made_slow(&info) {
                continue;
            }
            let (until, stop) = (Until::Steps(HUNT_STEPS), AtomicBool::new(false));
            let options = hunt::Options::quiet(index, P::SPEC.judge.largest, 0, until, &stop);
            if let Some(board) = hunt::worst_board(self.roster, &options) {
                let reason =
                    format!("The most work that a hunt found for {}: {}", info.name, info.idea);
                self.add(&format!("slow-for-{}", info.name), &reason, board);
            }
        }
    }

    /// These catch the mistakes that nobody has listed.
    fn series(&mut self) {
        let largest = P::SPEC.judge.largest;
        let sizes = [
            (12, 30),
            (30, 12),
            (24, 40),
            (60, 45),
            (100, 70),
            (70, 100),
            (100, 100),
            (100, 100),
            (100, 100),
            (100, 100),
        ];
        let draw = |(number, (width, height)): (usize, (usize, usize))| {
            let size = Size::new(largest.width.min(width), largest.height.min(height));
            series::draw(
                self.roster,
                size,
                &mut Rng::keyed([P::SPEC.name, "suite series"], [0, number as u64]),
            )
        };
        let boards: Vec<Grid> = sizes.into_par_iter().enumerate().filter_map(draw).collect();
        for board in boards {
            self.add(
                "rooms-in-series",
                "Small hard rooms in a line, so that a mistake in any of them shows",
                board,
            );
        }
    }
}
