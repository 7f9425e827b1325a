//! The known mistakes that may explain a failure, and how likely each is after some runs.
//!
//! What a flawed search answers depends on how it breaks ties. So a mistake has many *forms*: its
//! specimen on each flip and turn of the board, and the same search with other habits. A program is assumed
//! either to match one form on all boards, or to break ties in its own way and so match a random
//! form on each board.

use std::sync::OnceLock;

use crate::program::Verdict;
use crate::runner::Attempt;
use slidebench_model::{Answer, Info, Output, Spec, Symmetry};
use slidebench_workbench::Case;
use slidebench_workbench::Contestant;
use slidebench_workbench::traps::{failure_of, turn};
use slidebench_workbench::{Failure, Puzzle};

/// On a larger board only the specimen itself is run, since all the forms would take too long.
const MOST_CELLS_TO_TURN: usize = 400;
/// The chance that a program departs from its form on a board, and that it does what no form does.
const DEPARTS: f64 = 0.08;
const UNEXPLAINED: f64 = 0.01;

/// What each form of a mistake does on one board.
type Outcomes = Vec<Option<Failure>>;

/// A known mistake, and what its forms do on each of the boards that the program may be given.
pub(super) struct Suspect<'a> {
    pub(super) specimen: &'a dyn Contestant,
    other_forms: Vec<&'a dyn Contestant>,
    puzzle: &'a Puzzle,
    boards: &'a [Case],
    /// For each board, found when first needed. Most suspects are ruled out on a few boards.
    outcomes: Vec<OnceLock<Outcomes>>,
    /// The likelihood of the runs so far for each form, and for a program with ties of its own.
    of_forms: Vec<f64>,
    of_any: f64,
}

impl<'a> Suspect<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        specimen: &'a dyn Contestant,
        all_forms: &'a [Box<dyn Contestant>],
    ) -> Self {
        let name = specimen.info().name;
        let other_forms: Vec<&dyn Contestant> =
            all_forms.iter().map(Box::as_ref).filter(|one| one.info().name == name).collect();
        let of_forms = vec![1.0; Symmetry::COUNT + other_forms.len()];
        Self {
            specimen,
            other_forms,
            puzzle,
            boards: &[],
            outcomes: Vec::new(),
            of_forms,
            of_any: 1.0,
        }
    }

    pub(super) fn info(&self) -> Info {
        self.specimen.info()
    }

    fn outcomes_on(&self, case: &Case) -> Outcomes {
        let own = failure_of(self.specimen, case);
        if case.size().cells() > MOST_CELLS_TO_TURN {
            return vec![own; self.of_forms.len()];
        }
        let board = case.to_grid();
        let turned = (0..Symmetry::COUNT).map(|number| {
            turn(self.puzzle, &board, case.expected, number)
                .map_or(own.clone(), |case| failure_of(self.specimen, &case))
        });
        turned.chain(self.other_forms.iter().map(|&form| failure_of(form, case))).collect()
    }

    /// Whether any form fails on a board as the program did.
    pub(super) fn may_explain(&self, case: &Case, attempt: &Attempt) -> bool {
        self.outcomes_on(case)
            .iter()
            .any(|outcome| fit(&self.puzzle.spec, outcome, attempt) > Fit::None)
    }

    /// The other methods name a board by its index among these.
    pub(super) fn on(self, boards: &'a [Case]) -> Self {
        Self { boards, outcomes: vec![OnceLock::new(); boards.len()], ..self }
    }

    fn outcomes(&self, board: usize) -> &Outcomes {
        self.outcomes[board].get_or_init(|| self.outcomes_on(&self.boards[board]))
    }

    /// Takes a run of the program into account.
    pub(super) fn observe(&mut self, board: usize, attempt: &Attempt) {
        let weights: Vec<f64> = self
            .outcomes(board)
            .iter()
            .map(|outcome| fit(&self.puzzle.spec, outcome, attempt).weight())
            .collect();
        let by_chance = weights.iter().sum::<f64>() / weights.len() as f64;
        self.of_any *= by_chance + UNEXPLAINED;
        for (likelihood, weight) in self.of_forms.iter_mut().zip(weights) {
            *likelihood *= (1.0 - DEPARTS) * weight + DEPARTS * by_chance + UNEXPLAINED;
        }
    }

    /// The likelihood of the runs so far, if the program has this mistake.
    pub(super) fn likelihood(&self) -> f64 {
        self.of_any + self.of_forms.iter().sum::<f64>() / self.of_forms.len() as f64
    }

    /// The chance that the program fails on a board, if it has this mistake.
    pub(super) fn chance_of_failing(&self, board: usize) -> f64 {
        let failing = self
            .outcomes(board)
            .iter()
            .zip(&self.of_forms)
            .filter(|(outcome, _)| outcome.is_some());
        let weight: f64 = failing.map(|(_, likelihood)| likelihood + self.of_any).sum();
        weight / self.of_forms.len() as f64 / self.likelihood()
    }

    /// How well the best of its forms explains a run.
    pub(super) fn fit(&self, board: usize, attempt: &Attempt) -> Fit {
        self.outcomes(board)
            .iter()
            .map(|outcome| fit(&self.puzzle.spec, outcome, attempt))
            .max()
            .unwrap_or(Fit::None)
    }
}

/// How well a specimen's outcome explains a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    None,
    /// Both fail, but not with the same number.
    Board,
    /// Both pass, or both fail in the same way.
    Exact,
}

impl Fit {
    fn weight(self) -> f64 {
        match self {
            Self::None => 0.0,
            Self::Board => 0.2,
            Self::Exact => 1.0,
        }
    }
}

fn fit(spec: &Spec, outcome: &Option<Failure>, attempt: &Attempt) -> Fit {
    match (outcome, attempt.verdict) {
        (None, Verdict::Passed) => Fit::Exact,
        // Each program has its own infinity, and shows it in its own way.
        (&Some(Failure::WrongAnswer(got)), Verdict::WrongAnswer)
            if is_printed(spec, got, &attempt.run.output) || is_infinite(spec, got) =>
        {
            Fit::Exact
        }
        (Some(Failure::Panic(_)), Verdict::Crash) => Fit::Exact,
        (Some(Failure::OverBudget), verdict) if verdict.is_exhaustion() => Fit::Exact,
        // A bad index ends one language, and gives garbage in another.
        (
            Some(Failure::Panic(_) | Failure::WrongAnswer(_)),
            Verdict::WrongAnswer | Verdict::Crash,
        ) => Fit::Board,
        _ => Fit::None,
    }
}

fn is_printed(spec: &Spec, answer: Answer, output: &Output) -> bool {
    let own = spec.output(answer);
    spec.tolerance().map_or_else(|| own.matches(output), |tolerance| own.is_near(output, tolerance))
}

fn is_infinite(spec: &Spec, answer: Answer) -> bool {
    answer == Answer::Unreachable || spec.in_units(answer) >= i32::MAX.into()
}
