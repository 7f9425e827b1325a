//! Rating a suite: which mistakes its tests catch, and what is wrong with the tests themselves.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use slidebench_model::{Ends, Output, ReadError, Size, Strictness};
use slidebench_workbench::traps::failure_of;

use super::limits::{self, Limit};
use super::select::catcher_of;
use crate::judging::{self, Extent, Judgement};
use crate::jury::{Basis, Jury, Objection, Refusal, Shortfall, Test};
use crate::program::{Program, ProgramError, Verdict};
use crate::runner::ProgramRunner;
use crate::schedule::FixedList;

/// A test as it lies on disk.
pub struct TestFile {
    pub name: String,
    pub input: Vec<u8>,
    pub answers: Vec<AnswerFile>,
}

pub struct AnswerFile {
    pub name: String,
    pub text: String,
}

pub struct Options<'a> {
    pub programs: &'a [Program],
    /// How far to look for a board that breaks a program which passes every test.
    pub extent: Extent,
    pub stop: &'a AtomicBool,
    /// Told of each mistake as its turn comes, with the share of them that is done.
    pub on_progress: &'a (dyn Fn(&str, f64) + Sync),
}

pub struct Score {
    pub tests: Vec<RatedTest>,
    pub mistakes: Vec<Mistake>,
    /// The extremes that no test has.
    pub unreached: Vec<String>,
}

pub struct RatedTest {
    pub name: String,
    pub size: Option<Size>,
    /// Why the judge could not send it.
    pub illegal: Option<String>,
    /// The right answer. It is `None` if the test cannot be used, and so catches nothing.
    pub expected: Option<Output>,
    /// Whether that is the answer file's own, since no reference gave one.
    pub is_unchecked: bool,
    /// What is wrong with its answer file.
    pub bad_answer: Option<String>,
    /// Whether it adds nothing. Removing all such tests at once loses no caught mistake or extreme.
    pub is_redundant: bool,
}

/// A specimen or a program.
pub struct Mistake {
    pub name: String,
    /// A specimen's flaw. A program has none that is known.
    pub flaw: Option<&'static str>,
    /// For each test, whether it fails there.
    pub caught_by: Vec<bool>,
    /// If no test catches it, a board that does.
    pub catcher: Option<Test>,
    /// Why the search for such a board says nothing, if it found none.
    pub shortfall: Option<Shortfall>,
}

/// A limit that some test should reach, and for each test whether it does.
struct Reached {
    description: String,
    by: Vec<bool>,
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
    fn new(mut tests: Vec<RatedTest>, mistakes: Vec<Mistake>, limits: Vec<Reached>) -> Self {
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
    fn named(name: &str) -> Self {
        let (size, illegal, expected, bad_answer) = Default::default();
        let name = name.to_owned();
        Self { name, size, illegal, expected, is_unchecked: false, bad_answer, is_redundant: false }
    }

    /// Sets the right answer, and holds the file's own against it.
    fn set_expected(
        &mut self,
        expected: Output,
        file: &TestFile,
        is_right: impl Fn(&Output) -> bool,
    ) {
        let right = expected.brief();
        self.bad_answer =
            match file.answers.iter().find(|answer| !is_right(&Output::new(&answer.text))) {
                Some(AnswerFile { name, text }) => {
                    let which =
                        if file.answers.len() > 1 { format!(" {name}") } else { String::new() };
                    let lines = (1..).zip(text.trim().lines().zip(expected.text().lines()));
                    let mut wrong =
                        lines.filter(|(_, (own, right))| !Output::new(right).matches(own));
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

    fn blame_answer_file(&mut self, Objection { message, .. }: Objection) {
        let said = if message.is_empty() { message } else { format!(": {message}") };
        self.bad_answer = Some(format!("the checker finds the answer file wrong{said}"));
    }

    /// The worst that can be said of it, in a word or two.
    pub fn remark(&self) -> &'static str {
        match self {
            Self { illegal: Some(_), .. } => "illegal",
            Self { bad_answer: Some(_), .. } => "bad answer",
            Self { is_redundant: true, .. } => "adds nothing",
            _ => "",
        }
    }
}

impl Mistake {
    pub fn is_caught(&self) -> bool {
        self.caught_by.contains(&true)
    }
}

pub fn score(
    list: &FixedList<'_>,
    files: &[TestFile],
    options: &Options<'_>,
) -> Result<Score, ProgramError> {
    let (jury, puzzle, stop) = (list.jury, list.jury.puzzle, options.stop);
    let (mut rated, tests): (Vec<RatedTest>, Vec<Option<Test>>) =
        files.par_iter().with_max_len(1).map(|file| inspect(jury, file)).unzip();
    let each = |holds: &(dyn Fn(&Test) -> bool + Sync)| -> Vec<bool> {
        tests.par_iter().with_max_len(1).map(|test| test.as_ref().is_some_and(holds)).collect()
    };

    let (mut mistakes, all) = (Vec::new(), puzzle.specimens().count() + options.programs.len());
    for specimen in puzzle.specimens() {
        let info = specimen.info();
        options.begin(info.name, mistakes.len(), all)?;
        let caught_by = each(&|test| {
            test.case.as_ref().is_some_and(|case| failure_of(specimen, case).is_some())
        });
        let case = (!caught_by.contains(&true)).then(|| catcher_of(puzzle, &list.pool, specimen));
        let catcher = case.flatten().map(|case| Test::of_case(puzzle, &case));
        mistakes.push(Mistake {
            name: info.name.to_owned(),
            flaw: Some(info.idea),
            caught_by,
            catcher,
            shortfall: None,
        });
    }
    let searching =
        judging::Options { extent: options.extent, seed: 0, stop, on_progress: &|_| {} };
    for program in options.programs {
        options.begin(&program.name, mistakes.len(), all)?;
        let caught_by = fails_on_each(ProgramRunner { program, stop }, jury, &tests, &mut rated)?;
        let search =
            (!caught_by.contains(&true)).then(|| judging::judge(list, program, &[], &searching));
        let (catcher, shortfall) = match search.transpose()? {
            Some(Judgement { rejection: Some(found), .. }) => (Some(found.test), None),
            judged => (None, judged.and_then(|judged| judged.shortfall)),
        };
        let name = program.name.clone();
        mistakes.push(Mistake { name, flaw: None, caught_by, catcher, shortfall });
    }
    options.begin("", all, all)?;

    let families = limits::family_cases(puzzle);
    let limits = [
        limits::of_inputs(jury.problem),
        limits::of_answers(puzzle, &families),
        limits::of_work(puzzle, &families),
    ];
    let reached =
        |Limit { description, is_reached_by }| Reached { description, by: each(&*is_reached_by) };
    Ok(Score::new(rated, mistakes, limits.into_iter().flatten().map(reached).collect()))
}

/// Checks one test file. An input whose only fault is its formatting is marked illegal, but is still
/// used, in the exact format. Where no reference answers, its own answer file is taken to be right.
fn inspect(jury: &Jury<'_>, file: &TestFile) -> (RatedTest, Option<Test>) {
    let (puzzle, mut rated) = (jury.puzzle, RatedTest::named(&file.name));
    let refuse = |rated: RatedTest, why: Refusal| {
        (RatedTest { illegal: Some(why.to_string()), ..rated }, None)
    };
    let read = |strictness: Strictness| puzzle.read(&file.input, strictness, Ends::Seeded(0));
    let reading = read(Strictness::Exact).or_else(|inexact: ReadError| {
        rated.illegal = Some(inexact.to_string());
        read(Strictness::Lenient)
    });
    let Ok(board) = reading.map(|reading| reading.board) else { return (rated, None) };
    rated.size = Some(board.size());
    let mut test = match jury.given_board(&*board) {
        Ok(test) => test,
        Err(refusal) => return refuse(rated, refusal),
    };
    // An answer file is not accused on the word of a reference that is at fault.
    let is_right = |answer: &AnswerFile| jury.accepts(&test, &Output::new(&answer.text));
    file.answers.iter().for_each(|answer| _ = is_right(answer));
    if !jury.is_answer_trusted(&test) {
        let Some(own) = file.answers.first().map(|answer| Output::new(&answer.text)) else {
            return (
                RatedTest { bad_answer: Some("there is no answer file".to_owned()), ..rated },
                None,
            );
        };
        if let Some(never) = jury.broken_promise(&own) {
            return refuse(rated, Refusal::Never(never.to_owned()));
        }
        if let Some(objection) = jury.objection(&test, &own, &own) {
            rated.blame_answer_file(objection);
            return (rated, None);
        }
        (test.output, test.basis, rated.is_unchecked) = (Some(own), Basis::AnswerFile, true);
    }
    let expected = test.expected().expect("it was just set").clone();
    rated.set_expected(expected, file, |text| jury.accepts(&test, text));
    (rated, Some(test))
}

/// An answer file that the checker finds wrong beside the program's output is marked in `rated`.
fn fails_on_each(
    runner: ProgramRunner<'_>,
    jury: &Jury<'_>,
    tests: &[Option<Test>],
    rated: &mut [RatedTest],
) -> Result<Vec<bool>, ProgramError> {
    let verdict = |(test, rated): (&Option<Test>, &mut RatedTest)| {
        let Some(test) = test else { return Ok(Verdict::Passed) };
        let attempt = runner.attempt(jury, test)?;
        let own = test.expected().filter(|_| test.basis == Basis::AnswerFile && attempt.passed());
        if let Some(objection) = own.and_then(|own| jury.objection(test, own, &attempt.run.output))
        {
            rated.blame_answer_file(objection);
        }
        Ok(attempt.verdict)
    };
    let all = tests.par_iter().zip(&mut *rated).with_max_len(1);
    let verdicts: Vec<Verdict> = all.map(verdict).collect::<Result<_, ProgramError>>()?;
    // Time is held against a program only if it also runs out with nothing beside it.
    let confirmed = |(both, first): (_, Verdict)| {
        Ok(if first == Verdict::TimeLimit { verdict(both)? } else { first } != Verdict::Passed)
    };
    tests.iter().zip(rated).zip(verdicts).map(confirmed).collect()
}

/// For each test, whether it is in a small subset that meets every goal that the whole suite meets.
/// `goals[goal][test]` says whether a test meets a goal.
fn needed(goals: &[Vec<bool>], tests: usize) -> Vec<bool> {
    let mut meeting: Vec<usize> =
        goals.iter().map(|goal| goal.iter().filter(|&&meets| meets).count()).collect();
    let mut weakest_first: Vec<usize> = (0..tests).rev().collect();
    weakest_first.sort_by_key(|&test| goals.iter().filter(|goal| goal[test]).count());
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
