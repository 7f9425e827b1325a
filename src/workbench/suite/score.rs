//! Rating a suite: which mistakes its tests catch, and what is wrong with the tests themselves.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::extremes::Extreme;
use super::select::catcher_of;
use crate::model::{Answer, Ends, ReadError, Size, Strictness};
use crate::parallel;
use crate::program::{Output, Program, ProgramError, Verdict};
use crate::sorting::Sorting;
use crate::workbench::case::Case;
use crate::workbench::traps::{SmallBoards, failure_of};
use crate::workbench::{ProgramRunner, Puzzle, TestSource, judge};

/// A test as it lies on disk.
pub(crate) struct TestFile {
    pub(crate) name: String,
    pub(crate) input: Vec<u8>,
    pub(crate) answers: Vec<AnswerFile>,
}

pub(crate) struct AnswerFile {
    pub(crate) name: String,
    pub(crate) text: String,
}

pub(crate) struct Options<'a> {
    pub(crate) programs: &'a [Program],
    /// How long to look for a board that breaks a program which passes every test.
    pub(crate) search_time: Duration,
    pub(crate) stop: &'a AtomicBool,
    /// Told of each mistake as its turn comes, with the share of them that is done.
    pub(crate) on_progress: &'a (dyn Fn(&str, f64) + Sync),
}

pub(crate) struct Score {
    pub(crate) tests: Vec<RatedTest>,
    pub(crate) mistakes: Vec<Mistake>,
    /// The extremes that no test has.
    pub(crate) unreached: Vec<String>,
}

pub(crate) struct RatedTest {
    pub(crate) name: String,
    pub(crate) size: Option<Size>,
    /// Why the judge could not send it.
    pub(crate) illegal: Option<String>,
    /// The right answer. It is `None` if the test cannot be used, and so catches nothing.
    pub(crate) expected: Option<Output>,
    /// Whether that is the answer file's own, since no reference gave one.
    pub(crate) is_unchecked: bool,
    /// What is wrong with its answer file.
    pub(crate) bad_answer: Option<String>,
    /// Whether it adds nothing. Removing all such tests at once loses no caught mistake or extreme.
    pub(crate) is_redundant: bool,
}

/// A specimen or a program.
pub(crate) struct Mistake {
    pub(crate) name: String,
    /// A specimen's flaw. A program has none that is known.
    pub(crate) flaw: Option<&'static str>,
    /// For each test, whether it fails there.
    pub(crate) caught_by: Vec<bool>,
    /// If no test catches it, a board that does.
    pub(crate) catcher: Option<Catcher>,
}

pub(crate) struct Catcher {
    pub(crate) input: String,
    pub(crate) size: Size,
    /// It is `None` if the answer is not known, and the program fails without one.
    pub(crate) expected: Option<Output>,
}

/// A limit that some test should reach, and for each test whether it does.
pub(super) struct Reached {
    pub(super) description: String,
    pub(super) by: Vec<bool>,
}

impl Options<'_> {
    /// Reports that the mistake `name` is next, with `done` of `all` finished, and checks for a
    /// stop.
    fn begin(&self, name: &str, done: usize, all: usize) -> Result<(), ProgramError> {
        (self.on_progress)(name, done as f64 / all.max(1) as f64);
        if self.stop.load(Ordering::Relaxed) { Err(ProgramError::Cancelled) } else { Ok(()) }
    }
}

impl Score {
    pub(super) fn new(
        mut tests: Vec<RatedTest>,
        mistakes: Vec<Mistake>,
        limits: Vec<Reached>,
    ) -> Self {
        let caught_by = mistakes.iter().map(|mistake| mistake.caught_by.clone());
        let goals: Vec<Vec<bool>> =
            caught_by.chain(limits.iter().map(|limit| limit.by.clone())).collect();
        let is_needed = needed(&goals, tests.len());
        for (test, is_needed) in tests.iter_mut().zip(is_needed) {
            // With no mistake to catch, nearly every test would seem to add nothing.
            test.is_redundant = test.expected.is_some() && !is_needed && !mistakes.is_empty();
        }
        let unreached = limits.into_iter().filter(|limit| !limit.by.contains(&true));
        Self { tests, mistakes, unreached: unreached.map(|limit| limit.description).collect() }
    }
}

impl RatedTest {
    pub(super) fn named(name: &str) -> Self {
        let (size, illegal, expected, bad_answer) = Default::default();
        let name = name.to_owned();
        Self { name, size, illegal, expected, is_unchecked: false, bad_answer, is_redundant: false }
    }

    /// Sets the right answer, and holds the file's own against it.
    pub(super) fn set_expected(
        &mut self,
        expected: Output,
        file: &TestFile,
        is_right: impl Fn(&str) -> bool,
    ) {
        let right = expected.brief();
        self.bad_answer = match file.answers.iter().find(|answer| !is_right(&answer.text)) {
            Some(AnswerFile { name, text }) => {
                let which = if file.answers.len() > 1 { format!(" {name}") } else { String::new() };
                let lines = (1..).zip(text.trim().lines().zip(expected.text().lines()));
                let mut wrong = lines.filter(|(_, (own, right))| !Output::new(right).matches(own));
                let (text, right, line) =
                    match wrong.next().filter(|_| expected.text().contains('\n')) {
                        Some((line, (own, right))) => {
                            (own, Output::new(right).brief(), format!(" in line {line}"))
                        }
                        None => (text.as_str(), right, String::new()),
                    };
                let start: String = text.trim().chars().take(30).collect();
                Some(format!(
                    "the answer file{which} has {start:?}{line}, and the answer is {right}"
                ))
            }
            None => file
                .answers
                .is_empty()
                .then(|| format!("there is no answer file; the answer is {right}")),
        };
        self.expected = Some(expected);
    }

    /// The worst that can be said of it, in a word or two.
    pub(crate) fn remark(&self) -> &'static str {
        match self {
            Self { illegal: Some(_), .. } => "illegal",
            Self { bad_answer: Some(_), .. } => "bad answer",
            Self { is_redundant: true, .. } => "adds nothing",
            _ => "",
        }
    }
}

impl Mistake {
    pub(crate) fn is_caught(&self) -> bool {
        self.caught_by.contains(&true)
    }
}

pub(crate) fn score(
    puzzle: &Puzzle,
    files: &[TestFile],
    options: &Options<'_>,
) -> Result<Score, ProgramError> {
    let (tests, cases): (Vec<RatedTest>, Vec<Option<Case>>) =
        parallel::map(files, |file| inspect(puzzle, file)).into_iter().unzip();
    let (mut mistakes, pool): (Vec<Mistake>, SmallBoards) = Default::default();
    let all = puzzle.specimens().count() + options.programs.len();
    for specimen in puzzle.specimens() {
        let info = specimen.info();
        options.begin(info.name, mistakes.len(), all)?;
        let fails = |case: &Option<Case>| {
            case.as_ref().is_some_and(|case| failure_of(specimen, case).is_some())
        };
        let caught_by: Vec<bool> = parallel::map(&cases, fails);
        let case =
            (!caught_by.contains(&true)).then(|| catcher_of(puzzle, &pool, specimen)).flatten();
        let catcher = case.map(|case| Catcher {
            input: case.to_board().text(&puzzle.spec),
            size: case.size(),
            expected: Some(case.expected.into()),
        });
        mistakes.push(Mistake {
            name: info.name.to_owned(),
            flaw: Some(info.idea),
            caught_by,
            catcher,
        });
    }
    let search =
        |program, options: &judge::Options<'_>| judge::judge(puzzle, program, &[], options);
    mistakes.extend(of_programs(puzzle, &cases, mistakes.len(), options, &search)?);
    let reached = |extreme: Extreme| {
        let reaches = |case: &Option<Case>| {
            case.as_ref().is_some_and(|case| extreme.is_reached_by(puzzle, case))
        };
        Reached { by: parallel::map(&cases, reaches), description: extreme.describe(puzzle) }
    };
    Ok(Score::new(tests, mistakes, Extreme::all(puzzle).into_iter().map(reached).collect()))
}

/// Checks one test file. A board whose only fault is its formatting is marked illegal, but is still
/// used, in the exact format.
fn inspect(puzzle: &Puzzle, file: &TestFile) -> (RatedTest, Option<Case>) {
    let mut test = RatedTest::named(&file.name);
    let read = |strictness: Strictness| puzzle.read(&file.input, strictness, Ends::Seeded(0));
    let reading = read(Strictness::Exact).or_else(|inexact: ReadError| {
        test.illegal = Some(inexact.to_string());
        read(Strictness::Lenient)
    });
    let Ok(board) = reading.map(|reading| reading.board) else { return (test, None) };
    test.size = Some(board.size());
    // The size comes first, to spare the oracle a board of any size.
    let check =
        |answer: Answer| puzzle.spec.judge.check(test.size.expect("it was just set"), answer);
    let answered = check(Answer::Cost(0)).map(|()| puzzle.answered(board));
    let legal =
        answered.and_then(|case| case.map(|case| check(case.expected).map(|()| case)).transpose());
    let case = match legal {
        Ok(Some(case)) => case,
        Ok(None) => return (test, None),
        Err(cause) => return (RatedTest { illegal: Some(cause.to_string()), ..test }, None),
    };
    let expected = Output::from(case.expected);
    test.set_expected(expected.clone(), file, |text| expected.matches(text));
    (test, Some(case))
}

/// Judges a program, to find a case that catches it.
type Search<'a, 'p> =
    &'a dyn Fn(&'p Program, &judge::Options<'_>) -> Result<judge::Judgement, ProgramError>;

/// What the tests do to each program. `done` other mistakes have had their turn before.
pub(super) fn of_programs<'p, S: TestSource>(
    source: &S,
    cases: &[Option<S::Case>],
    done: usize,
    options: &Options<'p>,
    search: Search<'_, 'p>,
) -> Result<Vec<Mistake>, ProgramError> {
    let (all, stop) = (done + options.programs.len(), options.stop);
    let (time, jobs) = (options.search_time, rayon::current_num_threads());
    let searching =
        judge::Options { time, seed: 0, jobs, only_first: false, stop, on_progress: &|_| {} };
    let mut mistakes: Vec<Mistake> = Vec::new();
    for program in options.programs {
        options.begin(&program.name, done + mistakes.len(), all)?;
        let caught_by = fails_on_each(ProgramRunner { program, stop }, source, cases)?;
        let found =
            if caught_by.contains(&true) { None } else { search(program, &searching)?.rejection };
        let catcher =
            found.map(|at| Catcher { input: at.input, size: at.size, expected: at.expected });
        mistakes.push(Mistake { name: program.name.clone(), flaw: None, caught_by, catcher });
    }
    options.begin("", all, all).map(|()| mistakes)
}

fn fails_on_each<S: TestSource>(
    runner: ProgramRunner<'_>,
    source: &S,
    cases: &[Option<S::Case>],
) -> Result<Vec<bool>, ProgramError> {
    let verdict = |case: &Option<S::Case>| match case {
        Some(case) => runner.attempt(source, case).map(|attempt| attempt.verdict),
        None => Ok(Verdict::Passed),
    };
    let verdicts: Vec<Verdict> =
        parallel::map(cases, verdict).into_iter().collect::<Result<_, _>>()?;
    // Time is held against a program only if it also runs out with nothing beside it.
    let confirmed = |(case, first): (&Option<S::Case>, Verdict)| {
        Ok(if first == Verdict::TimeLimit { verdict(case)? } else { first } != Verdict::Passed)
    };
    cases.iter().zip(verdicts).map(confirmed).collect()
}

/// For each test, whether it is in a small subset that meets every goal that the whole suite meets.
/// `goals[goal][test]` says whether a test meets a goal.
fn needed(goals: &[Vec<bool>], tests: usize) -> Vec<bool> {
    let mut meeting: Vec<usize> =
        goals.iter().map(|goal| goal.iter().filter(|&&meets| meets).count()).collect();
    let mut weakest_first: Vec<usize> = (0..tests).rev().collect();
    weakest_first.order_by_key(|&test| goals.iter().filter(|goal| goal[test]).count());
    let mut is_needed = vec![true; tests];
    for test in weakest_first {
        let own = || (0..goals.len()).filter(move |&goal| goals[goal][test]);
        if own().all(|goal| meeting[goal] > 1) {
            own().for_each(|goal| meeting[goal] -= 1);
            is_needed[test] = false;
        }
    }
    is_needed
}

#[cfg(test)]
mod tests {
    use super::needed;

    #[test]
    fn of_two_equal_tests_one_stays() {
        let goals = [[true, true, false, false], [false, false, true, false], [false; 4]];
        assert_eq!(needed(&goals.map(Vec::from), 4), [true, false, true, false]);
    }
}
