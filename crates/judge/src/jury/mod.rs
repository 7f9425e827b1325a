//! The jury of a puzzle: whatever says whether an input is legal, and what its answer is. That is the
//! puzzle's oracle, or else a reference program, or else the majority of the programs themselves.

mod answerer;
mod checker;
mod error;
mod first;
mod helper;
mod programs;
mod reference;
mod shortfall;
mod test;
mod validator;
mod voting;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

pub use answerer::Hang;
use answerer::{Answerer, SMALL_CELLS};
use checker::Checker;
pub(crate) use checker::Objection;
pub use error::{JuryError, JuryFault, Role};
pub use programs::{JuryPrograms, ReferenceOptions};
use reference::Doubts;
pub use shortfall::{Answered, Shortfall};
use slidebench_model::problem::{Input, Problem};
use slidebench_model::{Answer, Output, Size};
use slidebench_workbench::{Puzzle, ValidBoard};
pub use test::{Basis, Refusal, Test};

use crate::program::{Program, Run, Verdict};
use crate::recipe::Recipe;
use crate::runner::ProgramRunner;

/// How many inputs on which the programs tie are kept.
const MOST_TIES: usize = 20;

/// Who gives the answers.
#[derive(Clone)]
enum Answers<'a> {
    Oracle,
    Reference(&'a Program),
    /// The programs themselves, if there are any. A tie may also be kept for later, and not reported.
    Vote {
        programs: Vec<&'a Program>,
        reports_ties: bool,
    },
}

/// How long a reference is waited for.
#[derive(Clone, Copy, Debug)]
pub enum Patience {
    /// About the time limit on the largest board, and less on smaller ones.
    Short,
    /// Four times that, where there are few inputs and each matters.
    Long,
    /// As the user says, on any board.
    Given(Duration),
}

#[derive(Clone)]
struct Setup<'a> {
    puzzle: &'a Puzzle,
    answers: Answers<'a>,
    validator: Option<&'a Program>,
    checker: Option<&'a Checker>,
    patience: Patience,
    /// The largest board that the reference can take, if the user has said.
    reference_size: Option<Size>,
    stop: &'a AtomicBool,
}

pub struct Jury<'a> {
    pub puzzle: &'a Puzzle,
    pub problem: &'a Problem,
    setup: Setup<'a>,
    answerers: Vec<Answerer<'a>>,
    doubts: Doubts,
    /// What the validator has said of each input that it has seen.
    validated: Mutex<HashMap<u64, Result<(), Refusal>>>,
    /// The inputs that have broken the promise of `never`.
    broken_promises: Mutex<HashSet<u64>>,
    simplest: OnceLock<Test>,
    ties: Mutex<Vec<Input>>,
    failure: Mutex<Option<JuryError>>,
    has_failed: AtomicBool,
}

impl<'a> Jury<'a> {
    fn new(setup: Setup<'a>) -> Self {
        let programs = match &setup.answers {
            Answers::Oracle => Vec::new(),
            Answers::Reference(program) => vec![*program],
            Answers::Vote { programs, .. } => programs.clone(),
        };
        let answerer = |program| Answerer::new(ProgramRunner { program, stop: setup.stop });
        Self {
            puzzle: setup.puzzle,
            problem: &setup.puzzle.problem,
            answerers: programs.into_iter().map(answerer).collect(),
            setup,
            doubts: Doubts::default(),
            validated: Mutex::default(),
            broken_promises: Mutex::default(),
            simplest: OnceLock::new(),
            ties: Mutex::default(),
            failure: Mutex::default(),
            has_failed: AtomicBool::new(false),
        }
    }

    /// Whether its answers are trusted, and not voted on. An oracle counts as a reference.
    pub fn has_reference(&self) -> bool {
        !matches!(self.setup.answers, Answers::Vote { .. })
    }

    /// The test that asks the least of a program.
    pub fn simplest(&self) -> &Test {
        self.simplest.get().expect("a jury begins with it")
    }

    pub fn verdict(&self, test: &Test, run: &Run, time_limit: Duration) -> Verdict {
        match run.verdict(|output| self.accepts(test, output), time_limit) {
            Verdict::Passed if test.basis == Basis::Tie => Verdict::Disagreement,
            Verdict::Passed => Verdict::Passed,
            // Only the reference's answer shows that such an input is legal.
            _ if self.problem.never.is_some() && !self.is_reference_sound_on(test) => {
                Verdict::Passed
            }
            verdict => verdict,
        }
    }

    /// Whether its answers can no longer be trusted, which ends any search.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    pub(crate) fn stop(&self) -> &'a AtomicBool {
        self.setup.stop
    }

    pub fn is_over(&self) -> bool {
        self.has_failed() || self.setup.stop.load(Ordering::Relaxed)
    }

    /// The inputs on which the programs tied, smallest first, if ties are not reported.
    pub fn ties(&self) -> Vec<Input> {
        self.ties.lock().expect("no thread panicked").clone()
    }

    /// The test of an input, or `None` if the input is refused. With a reference, it is also `None`
    /// if there is no answer to show that the input keeps the promise of `never`.
    pub fn test(&self, input: Input) -> Option<Test> {
        let time = self.time_for(input.cells());
        self.admit(input, time).ok().filter(|test| !self.has_reference() || self.is_proven(test))
    }

    /// The test of a user's input. The reference is waited for longer.
    pub fn given(&self, input: Input) -> Result<Test, Refusal> {
        let longest = self.time_for(usize::MAX);
        let is_short = matches!(self.setup.patience, Patience::Short) && self.has_reference();
        self.admit(input, if is_short { 4 * longest } else { longest })
    }

    /// The same for a board that has been read. Its size is checked first, since it may be huge.
    pub fn given_board(&self, board: &dyn ValidBoard) -> Result<Test, Refusal> {
        self.puzzle.spec.judge.check(board.size(), Answer::Cost(0))?;
        self.given(self.puzzle.to_input(board))
    }

    /// The test that a recipe gives, or else the same without its mixed-in cells. Past the reach of
    /// the reference, a promise of `never` is taken to hold if it holds at two smaller sizes.
    pub fn drawn(&self, recipe: &Recipe, size: Size) -> Option<Test> {
        let unmixed = recipe.changed(|shape| shape.mix = 0);
        let holds_when_small = || {
            let small = self.within_reach(Size::new(size.width.min(12), size.height.min(12)));
            let other = self.problem.near(Size::new(small.width - 1, small.height - 1));
            let is_legal =
                |size| unmixed.input(self.puzzle, size).and_then(|at| self.test(at)).is_some();
            matches!(recipe, Recipe::Shape(shape) if shape.family.is_connected)
                && [small, other].into_iter().all(is_legal)
        };
        let of = |own: &Recipe| -> Option<Test> {
            let input = own.input(self.puzzle, size)?;
            let time = self.time_for(input.cells());
            let test = Test { recipe: Some(own.clone()), ..self.admit(input, time).ok()? };
            let is_legal = !self.has_reference() || self.is_proven(&test);
            (is_legal || (*own == unmixed && holds_when_small())).then_some(test)
        };
        of(recipe).or_else(|| (*recipe != unmixed).then(|| of(&unmixed))?)
    }

    /// Whether a test is known to keep the promise of `never`, if there is one.
    pub fn is_proven(&self, test: &Test) -> bool {
        self.problem.never.is_none() || test.expected().is_some()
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

    fn may_ask(&self, size: Size) -> bool {
        // With one program, no reference and no `never`, the output only steers the search, which
        // stays on small boards. So larger ones need not be run.
        let is_idle =
            !self.has_reference() && self.answerers.len() == 1 && self.problem.never.is_none();
        self.setup.reference_size.is_none_or(|most| size.fits_in(most))
            && !self.is_past_a_fault(size)
            && (!is_idle || size.cells() <= SMALL_CELLS.max(self.problem.least.cells()))
    }

    fn time_for(&self, cells: usize) -> Duration {
        let limit = self.problem.time_limit.clamp(Duration::from_secs(1), Duration::from_secs(3));
        let share = (cells as f64 / self.puzzle.largest().cells() as f64).sqrt().clamp(0.2, 1.0);
        match self.setup.patience {
            Patience::Short => limit.mul_f64(share),
            Patience::Long => 4 * limit.mul_f64(share),
            Patience::Given(time) => time,
        }
    }

    fn admit(&self, input: Input, time: Duration) -> Result<Test, Refusal> {
        self.problem.check(&input)?;
        let mut test = Test::unanswered(self.puzzle, input);
        if let Answers::Oracle = self.setup.answers {
            let case =
                self.puzzle.case(self.puzzle.grid_of(&test.input.0[0])).ok_or(Refusal::Invalid)?;
            self.puzzle.spec.judge.check(case.size(), case.expected)?;
            return Ok(test.answered_by(self.puzzle, case));
        }
        self.validate(&test.input, &test.text)?;
        let votes: Vec<Output> =
            self.votes(&test.input, &test.text, time).into_iter().map(|vote| vote.output).collect();

        self.decide(&mut test, &votes);
        let heard = if test.basis == Basis::Majority { test.output.as_slice() } else { &votes };
        if self.is_over() {
            return Err(Refusal::Stopped);
        } else if let Some(never) = heard.iter().find_map(|output| self.broken_promise(output)) {
            self.broken_promises
                .lock()
                .expect("no thread panicked")
                .insert(test.input.fingerprint());
            return Err(Refusal::Never(never.to_owned()));
        }
        self.check_own_answer(&test);
        if self.is_over() {
            return Err(Refusal::Stopped);
        } else if test.basis == Basis::Trusted && !self.is_answer_trusted(&test) {
            test.basis = Basis::Unknown;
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
