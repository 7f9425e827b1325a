//! Choosing the tests of our own suite, most of them from the judge's fixed list.

use std::collections::BTreeMap;

use rayon::prelude::*;
use slidebench_model::{Ends, Info, Output, Size, Strictness};
use slidebench_workbench::boards::Origin;
use slidebench_workbench::traps::{SmallBoards, failure_of};
use slidebench_workbench::{Case, Contestant, Puzzle};

use super::limits::{self, Limit};
use crate::hunt::{self, Until};
use crate::jury::{Answered, Jury, Shortfall, Test};
use crate::recipe::Recipe;
use crate::schedule::{AnswerClass, FixedList, Stage};

const MOST_TESTS: usize = 60;
/// No more tests are added for the sake of limits once there are this many.
const MOST_FOR_LIMITS: usize = 20;
/// The most tests from each stage, in the order in which they get the room that is left.
const SHARES: [(Stage, usize); Stage::ALL.len()] = [
    (Stage::Slow, 6),
    (Stage::Large, 16),
    (Stage::Series, 10),
    (Stage::Edges, 3),
    (Stage::Rare, MOST_TESTS),
    (Stage::Medium, 10),
    (Stage::Surveyed, 12),
    (Stage::Small, MOST_TESTS),
];
/// The work of each hunt for a slow case.
const HUNT_STEPS: u64 = 300_000_000;

/// One test, with a known answer.
#[derive(Clone, Debug)]
pub struct SuiteTest {
    /// Safe as a file's name. The names sort in the suite's order.
    pub name: String,
    /// Why it is there, in one line.
    pub reason: String,
    pub(crate) is_sample: bool,
    pub test: Test,
    pub expected: Output,
}

/// A suite, and what it lacks.
#[derive(Default)]
pub struct Suite {
    /// The samples first, and then the smallest first.
    pub tests: Vec<SuiteTest>,
    /// How many inputs were left out because the reference gave no answer.
    pub unanswered: usize,
    pub unreached: Vec<String>,
    pub shortfall: Option<Shortfall>,
}

/// The suite is the same on every run, if every input is answered in time.
pub fn select(list: &FixedList<'_>) -> Suite {
    let (jury, puzzle, mut suite) = (list.jury, list.jury.puzzle, Suite::default());
    let stages = Stage::ALL.map(|stage| {
        let tests: Vec<(Origin, Test)> =
            list.stage(stage).par_iter().filter_map(|entry| list.test(entry)).collect();
        let (known, unknown): (Vec<_>, Vec<_>) =
            tests.into_iter().partition(|(_, test)| test.expected().is_some());
        suite.unanswered += unknown.len();
        most_telling(known, stage)
    });
    let mut limits = limits::of_inputs(jury.problem);
    limits.extend(limits::of_answers(puzzle, &limits::family_cases(puzzle)));

    suite.add_samples(jury);
    for limit in &limits {
        let reaching = stages.iter().flatten().find(|(_, test)| (limit.is_reached_by)(test));
        if let Some((origin, test)) = reaching
            && !suite.reaches(limit)
            && suite.tests.len() < MOST_FOR_LIMITS
        {
            let reason = format!("{}. It has {}", reason(*origin, test), limit.description);
            suite.add(&origin.to_string(), &reason, test.clone());
        }
    }
    suite.add_catchers(puzzle, &list.pool);
    suite.add_hunted(jury);
    for (stage, share) in SHARES {
        for (origin, test) in stages[stage as usize].iter().take(share) {
            suite.add(&origin.to_string(), &reason(*origin, test), test.clone());
        }
    }

    // A fault that the sanitizers find on one test also rules out the larger ones.
    suite.tests.par_iter().for_each(|one| _ = jury.is_reference_sound_on(&one.test));
    suite.unanswered +=
        suite.tests.extract_if(.., |one| !jury.is_answer_trusted(&one.test)).count();
    let mut answered = Answered::default();
    suite.tests.iter().for_each(|one| answered.add(jury, &one.test));
    answered.uncompared = suite.unanswered as u64;
    suite.shortfall = answered.shortfall(jury, false);
    suite.unreached = limits
        .into_iter()
        .filter(|limit| !suite.reaches(limit))
        .map(|limit| limit.description)
        .collect();
    suite.tests.sort_by_key(|one| (!one.is_sample).then(|| one.test.input.cells()));
    for (number, test) in (1..).zip(&mut suite.tests) {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
        test.name = format!("{number:02}-{}", test.name.replace(|c| !is_plain(c), "-"));
    }
    suite
}

impl Suite {
    /// Adds a test if there is room. One that is there already gains the reason.
    fn add(&mut self, name: &str, reason: &str, test: Test) {
        let has_room = self.tests.len() < MOST_TESTS;
        match (
            self.tests.iter_mut().find(|other| other.test.text == test.text),
            test.expected().cloned(),
        ) {
            (Some(same), _) if !same.reason.contains(reason) => {
                same.reason += &format!(" {reason}.")
            }
            (None, Some(expected)) if has_room => {
                let (name, reason) = (name.to_owned(), format!("{reason}."));
                self.tests.push(SuiteTest { name, reason, is_sample: false, test, expected });
            }
            _ => {}
        }
    }

    fn reaches(&self, limit: &Limit<'_>) -> bool {
        self.tests.iter().any(|one| (limit.is_reached_by)(&one.test))
    }

    fn add_samples(&mut self, jury: &Jury<'_>) {
        for text in jury.puzzle.statement.iter().flat_map(|statement| statement.samples) {
            let reading = jury.puzzle.read(text.as_bytes(), Strictness::Exact, Ends::Seeded(0));
            let test =
                jury.test(jury.puzzle.to_input(&*reading.expect("a sample is a board").board));
            self.add("sample", "An example of the statement", test.expect("a sample is legal"));
        }
        self.tests.iter_mut().for_each(|test| test.is_sample = true);
    }

    fn add_catchers(&mut self, puzzle: &Puzzle, pool: &SmallBoards) {
        for specimen in puzzle.specimens() {
            if let Some(case) = catcher_of(puzzle, pool, specimen) {
                let Info { name, idea, .. } = specimen.info();
                self.add(
                    &format!("kills-{name}"),
                    &format!("Catches {name}: {idea}"),
                    Test::of_case(puzzle, &case),
                );
            }
        }
    }

    /// The worst boards that a hunt finds for the classic solvers that are not linear.
    fn add_hunted(&mut self, jury: &Jury<'_>) {
        let puzzle = jury.puzzle;
        for (index, Info { name, idea, .. }) in limits::can_be_made_slow(puzzle) {
            let options = hunt::Options::quiet(
                index,
                puzzle.largest(),
                0,
                Until::Steps(HUNT_STEPS),
                jury.stop(),
            );
            if let Some(test) = hunt::worst_board(puzzle, &options)
                .and_then(|grid| jury.test(puzzle.input_of(&grid)))
            {
                let reason = format!("The most work that a hunt found for {name}: {idea}");
                self.add(&format!("slow-for-{name}"), &reason, test);
            }
        }
    }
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

/// The tests of one stage, the most telling first: one of each family or answer, before a second of any.
fn most_telling(mut tests: Vec<(Origin, Test)>, stage: Stage) -> Vec<(Origin, Test)> {
    if matches!(stage, Stage::Small | Stage::Medium) {
        // A larger board has more places at which to go wrong.
        tests.sort_by_key(|(_, test)| usize::MAX - test.input.cells());
    }
    // The thinnest boards are unlike any other, and each is small.
    tests.sort_by_key(
        |(origin, test)| if *origin == Origin::Thin { test.input.cells() } else { usize::MAX },
    );
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    let mut ranked = Vec::from_iter(tests.into_iter().map(|(origin, test)| {
        let is_by_answer = matches!(stage, Stage::Edges | Stage::Small) && origin != Origin::Cases;
        let kind =
            if is_by_answer { (None, Some(AnswerClass::of(&test))) } else { (Some(origin), None) };
        let is_tall = origin == Origin::Thin && test.size().width < test.size().height;
        (
            *counts.entry((kind, is_tall)).and_modify(|count| *count += 1).or_default(),
            (origin, test),
        )
    }));
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, test)| test).collect()
}

fn reason(origin: Origin, test: &Test) -> String {
    match (origin, &test.recipe) {
        (Origin::Edge, _) => "A tiny board of an extreme shape".to_owned(),
        (Origin::Thin, _) => "A long and very thin board".to_owned(),
        (Origin::Trap, _) => "A trap for a known mistake, in one of its orientations".to_owned(),
        (Origin::Series, _) => {
            "Small hard rooms in a line, so that a mistake in any of them shows".to_owned()
        }
        (Origin::Cases, _) => format!("{} cases in one input", test.input.0.len()),
        (_, Some(recipe @ Recipe::Own { is_turned: true, .. })) => format!(
            "The family {} on its side, for programs that try the headings in another order",
            recipe.name()
        ),
        (_, Some(recipe)) => format!("The family {}. {}", recipe.name(), recipe.about()),
        (_, None) => "A small board with an uncommon answer".to_owned(),
    }
}
