//! Checking one solver on one board.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::case::{Case, ValidBoard};
use super::contestant::Contestant;
use super::panics::catch;
use slidebench_model::{Answer, Meter, Query, RouteError, Spec, Stopped};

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
    /// It is right on the board, but fails on another query once it has prepared that map.
    #[error("{}", on_query(query, expected, failure))]
    OnQuery {
        /// The query.
        query: Query,
        /// The oracle's answer to it.
        expected: Answer,
        /// What the solver did.
        failure: Box<Failure>,
    },
}

fn on_query(
    Query { from, to }: &Query,
    expected: impl fmt::Display,
    what: impl fmt::Display,
) -> String {
    format!(
        "after preparing this map, it was asked from {from} to {to}. That answer is {expected}, and {what}"
    )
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
    /// [`Failure::OnQuery`].
    WrongQuery,
}

impl Failure {
    /// What happened, with any cost as the puzzle prints it.
    #[doc(hidden)]
    pub fn describe(&self, spec: &Spec) -> String {
        if let Self::OnQuery { query, expected, failure } = self {
            return on_query(query, spec.output(*expected), failure.describe(spec));
        }
        let cost = if let Self::RouteCost(cost) = *self {
            Some(Answer::Cost(cost))
        } else {
            self.answer()
        };
        cost.map_or(self.to_string(), |cost| {
            self.to_string().replacen(&cost.to_string(), spec.output(cost).text(), 1)
        })
    }

    /// Its kind.
    pub fn kind(&self) -> FailureKind {
        match self {
            Self::WrongAnswer(_) => FailureKind::WrongAnswer,
            Self::ProbeMismatch(_) => FailureKind::ProbeMismatch,
            Self::NoRoute | Self::IllegalRoute(_) | Self::RouteCost(_) => FailureKind::BadRoute,
            Self::OverBudget => FailureKind::OverBudget,
            Self::Panic(_) => FailureKind::Panic,
            Self::Asymmetry(_) => FailureKind::Asymmetry,
            Self::OnQuery { .. } => FailureKind::WrongQuery,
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
            Self::WrongQuery => "wrong-query",
        })
    }
}

impl Serialize for FailureKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One run of a solver's build that counts.
pub struct MeteredRun {
    pub outcome: Result<Answer, Failure>,
    /// With the counts, also of a run that failed.
    pub meter: Meter,
}

impl MeteredRun {
    /// Runs the solver, and checks nothing.
    pub fn of(solver: &dyn Contestant, board: &dyn ValidBoard, mut meter: Meter) -> Self {
        Self { outcome: guarded(|| solver.solve_metered(board, &mut meter)), meter }
    }

    /// Runs the solver, checks its answer and replays its route.
    pub fn checked(solver: &dyn Contestant, case: &Case, meter: Meter) -> Self {
        Self::of(solver, case.board.as_ref(), meter)
            .held_to(case)
            .replayed(solver, case.board.as_ref())
    }

    /// Checks its answer.
    pub(crate) fn held_to(mut self, case: &Case) -> Self {
        if let Ok(got) = self.outcome
            && got != case.expected
        {
            self.outcome = Err(Failure::WrongAnswer(got));
        }
        self
    }

    /// Checks that the route keeps the rules and costs what the solver answered.
    pub fn replayed(self, solver: &dyn Contestant, board: &dyn ValidBoard) -> Self {
        let check = |answer: Answer| -> Result<Answer, Failure> {
            let Some(route) = self.meter.recorded_route() else {
                let is_missing = solver.info().gives_route && answer != Answer::Unreachable;
                return if is_missing { Err(Failure::NoRoute) } else { Ok(answer) };
            };
            let costs = board.replay(route).transpose().map_err(Failure::IllegalRoute)?;
            match costs.map(|costs| costs.iter().sum()) {
                Some(cost) if answer != Answer::Cost(cost) => Err(Failure::RouteCost(cost)),
                _ => Ok(answer),
            }
        };
        Self { outcome: self.outcome.clone().and_then(check), ..self }
    }

    pub fn steps(&self) -> u64 {
        self.meter.work().steps()
    }

    /// How the solver is wrong on the board, if it is. Being stopped is not wrong.
    pub fn fault(&self) -> Option<&Failure> {
        self.outcome.as_ref().err().filter(|_| !self.was_stopped())
    }

    pub fn was_stopped(&self) -> bool {
        self.outcome == Err(Failure::OverBudget)
    }
}

/// Runs the build that is timed. Nothing can stop that one, so a [`MeteredRun`] should go first.
pub fn run_plain(solver: &dyn Contestant, board: &dyn ValidBoard) -> Result<Answer, Failure> {
    guarded(|| solver.solve_plain(board))
}

pub fn check_plain(solver: &dyn Contestant, case: &Case) -> Result<(), Failure> {
    match run_plain(solver, case.board.as_ref())? {
        got if got == case.expected => Ok(()),
        got => Err(Failure::ProbeMismatch(got)),
    }
}

/// Turns a panic or a stop into a failure.
pub fn guarded<T>(solve: impl FnOnce() -> Result<T, Stopped>) -> Result<T, Failure> {
    catch(solve).map_err(Failure::Panic)?.map_err(|_| Failure::OverBudget)
}
