//! Choosing the tests of our own suite.

use std::sync::atomic::AtomicBool;

use crate::model::{Board, Complexity, Info, Kind, Pos, Rng, Role, Size, Symmetry};
use crate::parallel;
use crate::program::Output;
use crate::sorting::Sorting;
use crate::workbench::case::Case;
use crate::workbench::contestant::Contestant;
use crate::workbench::edges::{self, Goal};
use crate::workbench::hunt::{self, Until};
use crate::workbench::traps::{RARE_BELOW, SmallBoards, failure_of};
use crate::workbench::{Puzzle, series};

pub(super) const MOST_TESTS: usize = 60;
const TRAPS_FOR_A_RARE_FLAW: usize = 2;
/// The work of each hunt for a slow case.
const HUNT_STEPS: u64 = 300_000_000;

/// One test. The board is legal.
#[derive(Clone, Debug)]
pub(crate) struct SuiteTest {
    /// Safe as a file's name. The names sort in the suite's order.
    pub(crate) name: String,
    /// Why it is there, in one line.
    pub(crate) reason: String,
    pub(crate) is_sample: bool,
    pub(crate) size: Size,
    pub(crate) input: String,
    pub(crate) expected: Output,
}

struct Suite<'a> {
    puzzle: &'a Puzzle,
    tests: Vec<SuiteTest>,
}

/// The suite, samples first and then smallest first. It is the same on every run.
pub(crate) fn select(puzzle: &Puzzle) -> Vec<SuiteTest> {
    let mut suite = Suite { puzzle, tests: Vec::new() };
    // What comes last is dropped, if a puzzle has too many specimens or families for it.
    suite.samples();
    suite.tiny_edges();
    suite.extremes();
    suite.families();
    let pool = SmallBoards::default();
    suite.catchers(&pool);
    suite.hunted();
    suite.series();
    suite.rare_traps(&pool);
    let mut tests = suite.tests;
    tests.truncate(MOST_TESTS);
    tests
        .order_by_key(|test| (!test.is_sample, if test.is_sample { 0 } else { test.size.cells() }));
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
pub(super) fn catcher_of(
    puzzle: &Puzzle,
    pool: &SmallBoards,
    specimen: &dyn Contestant,
) -> Option<Case> {
    let largest = puzzle.spec.judge.largest;
    let sizes = [16, 8, 4, 2, 1].map(|part| Size::new(largest.width / part, largest.height / part));
    let cases = sizes.into_iter().flat_map(|size| {
        puzzle.families.iter().filter_map(move |family| puzzle.family_case(family, size, 0))
    });
    let larger = cases.filter(|case| case.is_legal && failure_of(specimen, case).is_some());
    pool.traps(puzzle, specimen).chain(larger).next()
}

impl Suite<'_> {
    /// Adds a board if it is legal. One that is there already gains the reason.
    fn add(&mut self, name: &str, reason: &str, board: Board) {
        let (size, input) = (board.size(), board.text(&self.puzzle.spec));
        if let Some(same) = self.tests.iter_mut().find(|test| test.input == input) {
            if !same.reason.contains(reason) {
                same.reason += &format!(" {reason}.");
            }
        } else if let Some(Case { expected, .. }) = self.puzzle.legal_case(board) {
            let (name, reason) = (name.to_owned(), format!("{reason}."));
            self.tests.push(SuiteTest {
                name,
                reason,
                is_sample: false,
                size,
                input,
                expected: expected.into(),
            });
        }
    }

    fn samples(&mut self) {
        for text in self.puzzle.statement.iter().flat_map(|statement| statement.samples) {
            let board = Board::parse(text, &self.puzzle.spec).expect("a sample is a board");
            self.add("sample", "An example of the statement", board);
        }
        self.tests.iter_mut().for_each(|test| test.is_sample = true);
    }

    fn tiny_edges(&mut self) {
        let spec = &self.puzzle.spec;
        let least = edges::least(spec);
        self.add("least-across", "The smallest board, with the ends side by side", least.clone());
        self.add(
            "least-down",
            "The smallest board, with one end above the other",
            least.turned(Symmetry::ANTI_TRANSPOSE),
        );
        let square = edges::simplest(spec).size();
        self.add(
            "opposite-corners",
            "The smallest open square, with the ends in opposite corners",
            edges::open(spec, square, Goal::BottomRight),
        );
    }

    fn extremes(&mut self) {
        let spec = &self.puzzle.spec;
        let (smallest, largest) = (spec.judge.smallest, spec.judge.largest);
        let costliest = spec.symbols(Role::Floor).pop();
        let row = edges::widest(spec, costliest);
        self.add("widest", "The greatest width at the least height: one long move", row);
        let column = edges::filled(
            spec,
            Size::new(largest.height, smallest.width),
            Goal::TopRight,
            costliest,
        )
        .turned(Symmetry::TRANSPOSE);
        self.add("highest", "The greatest height at the least width: one long move", column);
        self.add(
            "open",
            "The largest board with no obstacle, and the ends in opposite corners",
            edges::open(spec, largest, Goal::BottomRight),
        );
        let mut full = edges::filled(spec, largest, Goal::TopRight, spec.plainest(Role::Obstacle));
        let (far, near) = (Pos::new(largest.width - 1, 0), Pos::new(1.min(largest.width - 1), 0));
        (full.grid[far], full.grid[near]) = (full.grid[near], full.grid[far]);
        self.add(
            "full",
            "The largest board with no floor, and the ends side by side",
            full.turned(Symmetry::numbered(3)),
        );
    }

    fn families(&mut self) {
        let largest = self.puzzle.spec.judge.largest;
        for family in &self.puzzle.families {
            let Ok(whole) = family.draw(&self.puzzle.spec, largest, 0) else { continue };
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
                self.add(
                    &format!("{name}-turned"),
                    &reason,
                    whole.turned(Symmetry::ANTI_TRANSPOSE),
                );
            }
        }
        if let Some(test) = self.tests.iter_mut().max_by_key(|test| test.expected.number()) {
            test.reason += &format!(" It has the suite's largest answer, {}.", test.expected);
        }
    }

    fn catchers(&mut self, pool: &SmallBoards) {
        for specimen in self.puzzle.specimens() {
            if let Some(case) = catcher_of(self.puzzle, pool, specimen) {
                let Info { name, idea, .. } = specimen.info();
                self.add(
                    &format!("kills-{name}"),
                    &format!("Catches {name}: {idea}"),
                    case.to_board(),
                );
            }
        }
    }

    /// Adds the traps of rare flaws in every orientation. Such a flaw shows only when routes reach
    /// a cell in a certain order, which differs between programs.
    fn rare_traps(&mut self, pool: &SmallBoards) {
        let puzzle = self.puzzle;
        for specimen in self.puzzle.specimens() {
            let traps: Vec<Case> = pool.traps(puzzle, specimen).take(RARE_BELOW).collect();
            if traps.len() == RARE_BELOW {
                continue;
            }
            let name = specimen.info().name;
            let reason = format!(
                "A trap for {name}, turned for programs that try the headings in another order"
            );
            for trap in traps.iter().take(TRAPS_FOR_A_RARE_FLAW).map(|case| case.to_board()) {
                for symmetry in (1..8).map(Symmetry::numbered) {
                    self.add(&format!("traps-{name}"), &reason, trap.turned(symmetry));
                }
            }
        }
    }

    /// The worst boards that a hunt finds for the classic solvers that are not linear.
    fn hunted(&mut self) {
        for (index, info) in self.puzzle.solvers().into_iter().enumerate() {
            if !can_be_made_slow(&info) {
                continue;
            }
            let (until, stop) = (Until::Steps(HUNT_STEPS), AtomicBool::new(false));
            let options =
                hunt::Options::quiet(index, self.puzzle.spec.judge.largest, 0, until, &stop);
            if let Some(board) = hunt::worst_board(self.puzzle, &options) {
                let reason =
                    format!("The most work that a hunt found for {}: {}", info.name, info.idea);
                self.add(&format!("slow-for-{}", info.name), &reason, board);
            }
        }
    }

    /// These catch the mistakes that nobody has listed.
    fn series(&mut self) {
        let largest = self.puzzle.spec.judge.largest;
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
                self.puzzle,
                size,
                &mut Rng::keyed([self.puzzle.spec.name, "suite series"], [0, number as u64]),
            )
        };
        for board in
            parallel::map_range(sizes.len(), |at| draw((at, sizes[at]))).into_iter().flatten()
        {
            self.add(
                "rooms-in-series",
                "Small hard rooms in a line, so that a mistake in any of them shows",
                board,
            );
        }
    }
}
