//! A test: a legal input, and what is known of its answer.

use std::sync::Arc;

use slidebench_model::problem::{Input, Violation};
use slidebench_model::{Illegal, Output, Size};
use slidebench_workbench::{Case, Puzzle};

use crate::recipe::Recipe;

/// A legal input, and what is known of its answer.
#[derive(Clone, Debug)]
pub struct Test {
    pub input: Arc<Input>,
    pub text: Arc<str>,
    /// The answer. If it is not known, this may still be what one program printed.
    pub output: Option<Output>,
    pub(crate) basis: Basis,
    /// What it was drawn from, by which it can be drawn at other sizes.
    pub recipe: Option<Recipe>,
    /// The same for solvers and specimens, if an oracle has answered it.
    pub case: Option<Case>,
}

/// Why an answer is taken to be right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The oracle or the reference gave it.
    Trusted,
    /// It came with the input, in a suite that is being rated.
    AnswerFile,
    /// More programs print it than any other.
    Majority,
    /// One program prints it, and the checker has refuted all that the others print.
    Unrefuted,
    /// The programs differ, and no answer has the most votes.
    Tie,
    Unknown,
}

/// Why an input is no test.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Rule(#[from] Violation),
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("the puzzle has no such board")]
    Invalid,
    #[error("the validator refuses it{0}")]
    Validator(String),
    #[error("its answer has {0:?}, which `never` rules out")]
    Never(String),
    #[error("the jury has stopped")]
    Stopped,
}

impl Test {
    /// An input that nobody has answered yet.
    pub(super) fn unanswered(puzzle: &Puzzle, input: Input) -> Self {
        let text = puzzle.problem.text(&input).into();
        Self {
            input: input.into(),
            text,
            output: None,
            basis: Basis::Unknown,
            recipe: None,
            case: None,
        }
    }

    pub(super) fn answered_by(self, puzzle: &Puzzle, case: Case) -> Self {
        let output = Some(puzzle.spec.output(case.expected));
        Self { output, basis: Basis::Trusted, case: Some(case), ..self }
    }

    /// A program may be given it only if the case is legal.
    pub(crate) fn of_case(puzzle: &Puzzle, case: &Case) -> Self {
        Self::unanswered(puzzle, puzzle.to_input(&*case.board)).answered_by(puzzle, case.clone())
    }

    /// The size of its largest board.
    pub fn size(&self) -> Size {
        self.input.size()
    }

    /// The right answer, if it is known.
    pub fn expected(&self) -> Option<&Output> {
        self.output.as_ref().filter(|_| !matches!(self.basis, Basis::Tie | Basis::Unknown))
    }
}
