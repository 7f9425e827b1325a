//! The jury of a problem: the programs that say whether an input is legal, and what its answer is.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::answerer::{Answerer, SMALL_CELLS};
use super::error::JuryError;
use crate::model::{Rng, Size};
use crate::problem::{FAMILIES, Input, Problem, Recipe, Violation};
use crate::program::{Output, Program, ProgramError, Run, Verdict};
use crate::workbench::{ProgramRunner, TestSource};

/// How long to look for a first legal input, before the constraints are taken to allow none.
const TIME_TO_BEGIN: Duration = Duration::from_secs(4);
/// How many inputs on which the programs tie are kept.
const MOST_TIES: usize = 20;

/// Who gives the answers.
#[derive(Clone)]
pub(crate) enum Answers<'a> {
    Reference(&'a Program),
    /// The programs themselves, if there are any. A tie may also be kept for later, and not reported.
    Vote {
        programs: Vec<&'a Program>,
        reports_ties: bool,
    },
}

/// How long a reference is waited for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patience {
    /// About the time limit on the largest board, and less on smaller ones.
    Short,
    /// Four times that, where there are few inputs and each matters.
    Long,
    /// As the user says, on any board.
    Given(Duration),
}

#[derive(Clone)]
pub(crate) struct Setup<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) answers: Answers<'a>,
    pub(crate) validator: Option<&'a Program>,
    pub(crate) checker: Option<&'a Program>,
    pub(crate) patience: Patience,
    /// The largest board that the reference can take, if the user has said.
    pub(crate) reference_size: Option<Size>,
    pub(crate) stop: &'a AtomicBool,
}

/// A legal input, and what is known of its answer.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) input: Arc<Input>,
    pub(crate) text: Arc<str>,
    /// The answer. If it is not known, this may still be what one program printed.
    pub(crate) output: Option<Output>,
    pub(crate) basis: Basis,
    /// What it was drawn from, by which it can be drawn at other sizes.
    pub(crate) recipe: Option<Recipe>,
}

/// Why an answer is taken to be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    Reference,
    /// It came with the input, in a suite that is being rated.
    AnswerFile,
    /// More programs print it than any other.
    Majority,
    /// The programs differ, and no answer has the most votes.
    Tie,
    Unknown,
}

/// Why an input is no test.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Rule(#[from] Violation),
    #[error("the validator refuses it{0}")]
    Validator(String),
    #[error("its answer has {0:?}, which `never` rules out")]
    Never(String),
    #[error("the jury has stopped")]
    Stopped,
}

pub(crate) struct Jury<'a> {
    pub(crate) problem: &'a Problem,
    pub(super) setup: Setup<'a>,
    pub(super) answerers: Vec<Answerer<'a>>,
    /// For each input that the validator has seen, its message if it refused the input.
    pub(super) validated: Mutex<HashMap<u64, Option<String>>>,
    simplest: OnceLock<Test>,
    ties: Mutex<Vec<Input>>,
    pub(super) failure: Mutex<Option<JuryError>>,
    pub(super) has_failed: AtomicBool,
}

impl<'a> Jury<'a> {
    pub(crate) fn new(setup: Setup<'a>) -> Self {
        let programs = match &setup.answers {
            Answers::Reference(program) => vec![*program],
            Answers::Vote { programs, .. } => programs.clone(),
        };
        let answerer = |program| Answerer::new(ProgramRunner { program, stop: setup.stop });
        Self {
            problem: setup.problem,
            answerers: programs.into_iter().map(answerer).collect(),
            setup,
            validated: Mutex::default(),
            simplest: OnceLock::new(),
            ties: Mutex::default(),
            failure: Mutex::default(),
            has_failed: AtomicBool::new(false),
        }
    }

    /// Makes a jury and finds its simplest test, which shows that some input is legal.
    pub(crate) fn begin(setup: Setup<'a>) -> Result<Self, JuryError> {
        let jury = Self::new(setup);
        let found = jury.first_legal();
        if jury.is_over() {
            return Err(jury.finish().err().unwrap_or(ProgramError::Cancelled.into()));
        }
        let test = found?;
        if let (Answers::Reference(program), None) = (&jury.setup.answers, &test.output) {
            return Err(JuryError::TooSlow {
                program: program.name.clone(),
                size: test.input.size(),
            });
        }
        jury.simplest.get_or_init(|| test);
        Ok(jury)
    }

    /// Open floor at the least size comes first, and then boards of any kind and ever more sizes.
    fn first_legal(&self) -> Result<Test, JuryError> {
        let (problem, started) = (self.problem, Instant::now());
        let uniform = |floor| Recipe { floor, ..Recipe::seeded(problem, &FAMILIES[1], 0) };
        let floors =
            [Recipe::seeded(problem, &FAMILIES[1], 0).floor].into_iter().chain(problem.terrain());
        let plain = floors.take(12).map(|floor| (uniform(floor), problem.least));
        let rng = &mut Rng::keyed(["any grid", "first"], [0, 0]);
        let any = (0..20_000).map(|seed: u64| {
            let mut side = |least: usize| least + rng.below(2 + (seed as usize / 4).min(12));
            let size =
                problem.near(Size::new(side(problem.least.width), side(problem.least.height)));
            (Recipe::seeded(problem, &FAMILIES[seed as usize % FAMILIES.len()], seed / 2), size)
        });
        let (mut tries, mut last) = (0, "it could not be drawn".to_owned());
        for (recipe, size) in plain.chain(any).take_while(|_| started.elapsed() < TIME_TO_BEGIN) {
            tries += 1;
            match recipe.input(problem, size).map(|input| self.given(input)) {
                Some(Ok(test)) => return Ok(test),
                Some(Err(Refusal::Stopped)) => break,
                Some(Err(refusal)) => last = refusal.to_string(),
                None => {}
            }
        }
        Err(JuryError::NoLegalInput { tries, last })
    }

    pub(crate) fn has_reference(&self) -> bool {
        matches!(self.setup.answers, Answers::Reference(_))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.has_failed() || self.setup.stop.load(Ordering::Relaxed)
    }

    /// The inputs on which the programs tied, smallest first, if ties are not reported.
    pub(crate) fn ties(&self) -> Vec<Input> {
        self.ties.lock().expect("no thread panicked").clone()
    }

    /// The test of an input, or `None` if the input is refused. With a reference, it is also `None`
    /// if there is no answer to show that the input keeps the promise of `never`.
    pub(crate) fn test(&self, input: Input) -> Option<Test> {
        let time = self.time_for(input.cells());
        self.admit(input, time).ok().filter(|test| !self.has_reference() || self.is_proven(test))
    }

    /// The test of a user's input. The reference is waited for longer.
    pub(crate) fn given(&self, input: Input) -> Result<Test, Refusal> {
        let longest = self.time_for(usize::MAX);
        let is_short = matches!(self.setup.patience, Patience::Short) && self.has_reference();
        self.admit(input, if is_short { 4 * longest } else { longest })
    }

    /// The test that a recipe gives, or else the same without its mixed-in cells. Past the reach of
    /// the reference, a promise of `never` is taken to hold if it holds at two smaller sizes.
    pub(crate) fn drawn(&self, recipe: &Recipe, size: Size) -> Option<Test> {
        let unmixed = Recipe { mix: 0, ..recipe.clone() };
        let holds_when_small = || {
            let small = self.within_reach(Size::new(size.width.min(12), size.height.min(12)));
            let other = self.problem.near(Size::new(small.width - 1, small.height - 1));
            let is_legal =
                |size| unmixed.input(self.problem, size).and_then(|at| self.test(at)).is_some();
            recipe.family.is_connected && [small, other].into_iter().all(is_legal)
        };
        let of = |own: &Recipe| -> Option<Test> {
            let input = own.input(self.problem, size)?;
            let time = self.time_for(input.cells());
            let test = Test { recipe: Some(own.clone()), ..self.admit(input, time).ok()? };
            let is_legal = !self.has_reference() || self.is_proven(&test);
            (is_legal || (own.mix == 0 && holds_when_small())).then_some(test)
        };
        of(recipe).or_else(|| (recipe.mix > 0).then(|| of(&unmixed))?)
    }

    /// Whether a test is known to keep the promise of `never`, if there is one.
    pub(crate) fn is_proven(&self, test: &Test) -> bool {
        self.problem.never.is_none() || self.expected(test).is_some()
    }

    /// A size like this one, or a smaller one at which there are answers.
    pub(crate) fn within_reach(&self, mut size: Size) -> Size {
        loop {
            let (near, smaller) =
                (self.problem.near(size), Size::new(size.width * 4 / 5, size.height * 4 / 5));
            let reaches = |one: &Answerer| one.reaches(near.cells(), false);
            if (self.may_ask(near) && self.answerers.iter().all(reaches)) || smaller == size {
                return near;
            }
            size = smaller;
        }
    }

    pub(super) fn may_ask(&self, size: Size) -> bool {
        // With one program, no reference and no `never`, the output only steers the search, which
        // stays on small boards. So larger ones need not be run.
        let is_idle =
            !self.has_reference() && self.answerers.len() == 1 && self.problem.never.is_none();
        self.setup.reference_size.is_none_or(|most| size.fits_in(most))
            && (!is_idle || size.cells() <= SMALL_CELLS.max(self.problem.least.cells()))
    }

    pub(super) fn time_for(&self, cells: usize) -> Duration {
        let limit = self.problem.time_limit.clamp(Duration::from_secs(1), Duration::from_secs(3));
        let share = (cells as f64 / self.largest().cells() as f64).sqrt().clamp(0.2, 1.0);
        match self.setup.patience {
            Patience::Short => limit.mul_f64(share),
            Patience::Long => 4 * limit.mul_f64(share),
            Patience::Given(time) => time,
        }
    }

    pub(super) fn admit(&self, input: Input, time: Duration) -> Result<Test, Refusal> {
        self.problem.check(&input)?;
        let text = self.problem.text(&input);
        self.validate(&input, &text)?;
        let votes: Vec<Output> =
            self.votes(&input, &text, time).into_iter().map(|vote| vote.output).collect();
        let mut test = Test {
            input: input.into(),
            text: text.into(),
            output: None,
            basis: Basis::Unknown,
            recipe: None,
        };
        self.decide(&mut test, &votes);
        let heard = if test.basis == Basis::Majority { test.output.as_slice() } else { &votes };
        if self.is_over() {
            return Err(Refusal::Stopped);
        } else if let Some(never) = heard.iter().find_map(|output| self.broken_promise(output)) {
            return Err(Refusal::Never(never.to_owned()));
        }
        if test.basis == Basis::Tie
            && matches!(self.setup.answers, Answers::Vote { reports_ties: false, .. })
        {
            let mut ties = self.ties.lock().expect("no thread panicked");
            if !ties.contains(&test.input) {
                let place = ties.partition_point(|other| other.cells() <= test.input.cells());
                ties.insert(place, (*test.input).clone());
                ties.truncate(MOST_TIES);
            }
            test.basis = Basis::Unknown;
        }
        Ok(test)
    }

    /// The text of `never`, if an answer has it.
    pub(crate) fn broken_promise(&self, output: &Output) -> Option<&str> {
        let never = self.problem.never.as_deref()?;
        let ends_in_it = |line: &str| {
            let before = line.trim_end().strip_suffix(never);
            before.is_some_and(|before| before.is_empty() || before.ends_with([' ', '\t', ':']))
        };
        let is_in_a_case = self.problem.cases.is_some() && output.text().lines().any(ends_in_it);
        (output.matches(never) || is_in_a_case).then_some(never)
    }
}

impl TestSource for Jury<'_> {
    type Case = Test;

    fn largest(&self) -> Size {
        self.problem.sizes.fullest()
    }

    fn simplest(&self) -> Option<Test> {
        self.simplest.get().cloned()
    }

    fn size_of(&self, test: &Test) -> Size {
        test.input.size()
    }

    fn text_of<'t>(&self, test: &'t Test) -> Cow<'t, str> {
        Cow::Borrowed(&test.text)
    }

    fn expected(&self, test: &Test) -> Option<Output> {
        test.output.clone().filter(|_| !matches!(test.basis, Basis::Tie | Basis::Unknown))
    }

    fn verdict(&self, test: &Test, run: &Run, time_limit: Duration) -> Verdict {
        match run.verdict(|output| self.accepts(test, output), time_limit) {
            Verdict::Passed if test.basis == Basis::Tie => Verdict::Disagreement,
            verdict => verdict,
        }
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}
