//! Checking one solver on one board.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::Contestant;
use crate::model::{Answer, Budget, Meter, Puzzle, Route, RouteError};

/// What a solver did wrong on a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Failure {
    /// Its answer is not the oracle's.
    #[error("it answered {0}")]
    WrongAnswer(Answer),
    /// It is right when it counts its work, and gave this answer in the build that is timed.
    #[error("it answered {0} with the probe off, and rightly with the probe on")]
    ProbeMismatch(Answer),
    /// It promises a route and gave none.
    #[error("it gave no route")]
    NoRoute,
    /// Its route breaks the rules.
    #[error("its route breaks the rules: {0}")]
    IllegalRoute(RouteError),
    /// Its route costs this, which is not what it answered.
    #[error("its route costs {0}, which is not what it answered")]
    RouteCost(u64),
    /// It was stopped at its work budget.
    #[error("it went over its work budget")]
    OverBudget,
    /// It panicked with this message.
    #[error("it panicked: {0}")]
    Panic(String),
    /// The oracle gave this answer to the same board flipped or transposed.
    #[error("it answered {0} to the same board flipped or transposed")]
    Asymmetry(Answer),
}

/// The kinds of failure. Shrinking keeps the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FailureKind {
    /// [`Failure::WrongAnswer`].
    WrongAnswer,
    /// [`Failure::ProbeMismatch`].
    ProbeMismatch,
    /// No route, an illegal one, or one of another cost.
    BadRoute,
    /// [`Failure::OverBudget`].
    OverBudget,
    /// [`Failure::Panic`].
    Panic,
    /// [`Failure::Asymmetry`].
    Asymmetry,
}

impl Failure {
    /// Its kind.
    pub fn kind(&self) -> FailureKind {
        match self {
            Self::WrongAnswer(_) => FailureKind::WrongAnswer,
            Self::ProbeMismatch(_) => FailureKind::ProbeMismatch,
            Self::NoRoute | Self::IllegalRoute(_) | Self::RouteCost(_) => FailureKind::BadRoute,
            Self::OverBudget => FailureKind::OverBudget,
            Self::Panic(_) => FailureKind::Panic,
            Self::Asymmetry(_) => FailureKind::Asymmetry,
        }
    }

    /// The wrong answer, if that is what the failure is.
    pub fn answer(&self) -> Option<Answer> {
        match *self {
            Self::WrongAnswer(got) | Self::ProbeMismatch(got) | Self::Asymmetry(got) => Some(got),
            _ => None,
        }
    }
}

impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong-answer",
            Self::ProbeMismatch => "probe-mismatch",
            Self::BadRoute => "bad-route",
            Self::OverBudget => "over-budget",
            Self::Panic => "panic",
            Self::Asymmetry => "asymmetry",
        })
    }
}

impl Serialize for FailureKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Runs the build that counts, checks its answer and replays its route.
pub(super) fn check_metered<P: Puzzle>(
    solver: &dyn Contestant<P>,
    board: &P,
    expected: Answer,
    budget: Budget,
) -> Result<Meter, Failure> {
    let mut meter = Meter::new(budget);
    let got = solver.attempt(board, Some(&mut meter))?;
    if got != expected {
        return Err(Failure::WrongAnswer(got));
    }
    check_route(board, got, meter.recorded_route(), solver.info().gives_route)?;
    Ok(meter)
}

/// Runs the build that is timed. Nothing can stop that one, so [`check_metered`] goes first.
pub(super) fn check_plain<P: Puzzle>(
    solver: &dyn Contestant<P>,
    board: &P,
    expected: Answer,
) -> Result<(), Failure> {
    match solver.attempt(board, None)? {
        got if got == expected => Ok(()),
        got => Err(Failure::ProbeMismatch(got)),
    }
}

/// Checks that a solver's route keeps the rules and costs what the solver answered.
pub(crate) fn check_route<P: Puzzle>(
    board: &P,
    answer: Answer,
    route: Option<&Route>,
    is_promised: bool,
) -> Result<(), Failure> {
    let Some(route) = route else {
        let is_missing = is_promised && answer != Answer::Unreachable;
        return if is_missing { Err(Failure::NoRoute) } else { Ok(()) };
    };
    match board.replay(route).map_err(Failure::IllegalRoute)?.iter().sum() {
        cost if answer == Answer::Cost(cost) => Ok(()),
        cost => Err(Failure::RouteCost(cost)),
    }
}
