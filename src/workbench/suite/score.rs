//! Rating a suite: which mistakes its tests catch, and what is wrong with the tests themselves.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::extremes::Extreme;
use super::select::killer_of;
use crate::model::{Answer, Board, Ends, ReadError, Size, Spec, Strictness};
use crate::parallel;
use crate::program::{Program, ProgramError, Verdict};
use crate::sorting::Sorting;
use crate::workbench::case::Case;
use crate::workbench::traps::{SmallBoards, failure_of};
use crate::workbench::{ProgramRunner, Puzzle, judge};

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
    pub(crate) expected: Option<Answer>,
    /// What is wrong with its answer file.
    pub(crate) bad_answer: Option<String>,
    /// Whether it can go, together with all others so marked, and no catch or extreme be lost.
    pub(crate) is_redundant: bool,
}

/// A specimen or a program.
pub(crate) struct Mistake {
    pub(crate) name: String,
    /// A specimen's flaw. A program has none that is known.
    pub(crate) flaw: Option<&'static str>,
    /// For each test, whether it fails there.
    pub(crate) kills: Vec<bool>,
    /// If no test catches it, a board that does.
    pub(crate) catcher: Option<Catcher>,
}

pub(crate) struct Catcher {
    pub(crate) board: Board,
    pub(crate) expected: Answer,
}

impl RatedTest {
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
        self.kills.contains(&true)
    }
}

pub(crate) fn score(
    puzzle: &Puzzle,
    files: &[TestFile],
    options: &Options<'_>,
) -> Result<Score, ProgramError> {
    let (mut tests, cases): (Vec<RatedTest>, Vec<Option<Case>>) =
        parallel::map(files, |file| inspect(puzzle, file)).into_iter().unzip();
    let (mut mistakes, pool): (Vec<Mistake>, SmallBoards) = Default::default();
    let all = puzzle.specimens().count() + options.programs.len();
    let begin = |name: &str, done: usize| {
        (options.on_progress)(name, done as f64 / all as f64);
        if options.stop.load(Ordering::Relaxed) { Err(ProgramError::Cancelled) } else { Ok(()) }
    };
    for specimen in puzzle.specimens() {
        let info = specimen.info();
        begin(info.name, mistakes.len())?;
        let fails = |case: &Option<Case>| {
            case.as_ref().is_some_and(|case| failure_of(specimen, case).is_some())
        };
        let kills: Vec<bool> = parallel::map(&cases, fails);
        let killer = (!kills.contains(&true)).then(|| killer_of(puzzle, &pool, specimen)).flatten();
        let catcher =
            killer.map(|case| Catcher { board: case.to_board(), expected: case.expected });
        mistakes.push(Mistake {
            name: info.name.to_owned(),
            flaw: Some(info.idea),
            kills,
            catcher,
        });
    }
    for program in options.programs {
        begin(&program.name, mistakes.len())?;
        let kills =
            program_kills(ProgramRunner { program, stop: options.stop }, &puzzle.spec, &cases)?;
        let catcher = if kills.contains(&true) { None } else { search(puzzle, program, options)? };
        mistakes.push(Mistake { name: program.name.clone(), flaw: None, kills, catcher });
    }
    begin("", all)?;

    let mut goals: Vec<Vec<bool>> = mistakes.iter().map(|mistake| mistake.kills.clone()).collect();
    let mut unreached: Vec<String> = Vec::new();
    for extreme in Extreme::all(puzzle) {
        let reaches = |case: &Option<Case>| {
            case.as_ref().is_some_and(|case| extreme.is_reached_by(puzzle, case))
        };
        let reached: Vec<bool> = parallel::map(&cases, reaches);
        unreached.extend((!reached.contains(&true)).then(|| extreme.describe(puzzle)));
        goals.push(reached);
    }
    let is_needed = needed(&goals, tests.len());
    for (test, is_needed) in tests.iter_mut().zip(is_needed) {
        test.is_redundant = test.expected.is_some() && !is_needed;
    }
    Ok(Score { tests, mistakes, unreached })
}

/// A board that is legal but for its spelling is still used, as the judge would have sent it.
fn inspect(puzzle: &Puzzle, file: &TestFile) -> (RatedTest, Option<Case>) {
    let mut test = RatedTest {
        name: file.name.clone(),
        size: None,
        illegal: None,
        expected: None,
        bad_answer: None,
        is_redundant: false,
    };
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
    let expected = case.expected;
    test.expected = Some(expected);
    let wrong = file.answers.iter().find(|answer| answer.text.trim() != expected.to_string());
    test.bad_answer = match wrong {
        Some(AnswerFile { name, text }) => {
            let start: String = text.trim().chars().take(30).collect();
            let which = if file.answers.len() > 1 { format!(" {name}") } else { String::new() };
            Some(format!("the answer file{which} has {start:?}, and the answer is {expected}"))
        }
        None => file
            .answers
            .is_empty()
            .then(|| format!("there is no answer file; the answer is {expected}")),
    };
    (test, Some(case))
}

fn program_kills(
    runner: ProgramRunner<'_>,
    spec: &Spec,
    cases: &[Option<Case>],
) -> Result<Vec<bool>, ProgramError> {
    let verdict = |case: &Option<Case>| match case {
        Some(case) => {
            runner.run(spec, case).map(|run| run.verdict(case.expected, runner.program.limits.time))
        }
        None => Ok(Verdict::Passed),
    };
    let verdicts: Vec<Verdict> =
        parallel::map(cases, verdict).into_iter().collect::<Result<_, _>>()?;
    // Time is held against a program only if it also runs out with nothing beside it.
    let confirmed = |(case, first): (&Option<Case>, Verdict)| {
        Ok(if first == Verdict::TimeLimit { verdict(case)? } else { first } != Verdict::Passed)
    };
    cases.iter().zip(verdicts).map(confirmed).collect()
}

fn search(
    puzzle: &Puzzle,
    program: &Program,
    options: &Options<'_>,
) -> Result<Option<Catcher>, ProgramError> {
    let options = judge::Options {
        time: options.search_time,
        seed: 0,
        jobs: rayon::current_num_threads(),
        first: &[],
        only_first: false,
        stop: options.stop,
        on_progress: &|_| {},
    };
    let rejection = judge::judge(puzzle, program, &options)?.rejection;
    Ok(rejection.map(|found| Catcher { board: found.board, expected: found.expected }))
}

/// For each test, whether it is among a few that meet every goal that any meets. `goals` has, for
/// each goal, the tests that meet it.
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
