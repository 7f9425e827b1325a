//! How much time and memory a program gets, which may depend on its language.

use std::time::Duration;

use super::{Language, MIB};
use crate::model::Constraints;
use crate::problem::Problem;

/// What a program may use on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory_bytes: u64,
    /// More output than this is a flood.
    pub(crate) output_bytes: u64,
}

/// A puzzle's limits, and those that the user has put in their place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LimitRules {
    pub(crate) judge: Constraints,
    pub(crate) time: Option<Duration>,
    pub(crate) memory_mib: Option<u64>,
    pub(crate) output_mib: u64,
}

impl LimitRules {
    /// For a puzzle, whose answer is one number.
    pub(crate) fn of_judge(judge: Constraints) -> Self {
        Self { judge, time: None, memory_mib: None, output_mib: 1 }
    }

    /// For a problem file, whose answer may be a whole route, or a grid.
    pub(crate) fn of_problem(problem: &Problem) -> Self {
        let &Problem { sizes, time_limit, memory_limit_mib, has_language_allowances, .. } = problem;
        let judge = Constraints {
            smallest: sizes.smallest,
            largest: sizes.largest,
            promises_route: false,
            time_limit,
            memory_limit_mib,
            has_language_allowances,
        };
        // Without allowances, the limit is for a program's own data, as one that a user names is.
        let memory_mib = (!has_language_allowances).then_some(memory_limit_mib);
        Self { judge, time: None, memory_mib, output_mib: 32 }
    }

    pub(crate) fn of(self, language: Option<Language>) -> Limits {
        let (time, mib) = (self.judge.time_limit, self.judge.memory_limit_mib);
        let second = Duration::from_secs(1);
        // These are the allowances of Baekjoon Online Judge.
        let (time, mib) = match language.filter(|_| self.judge.has_language_allowances) {
            Some(Language::Java) => (2 * time + second, 2 * mib + 16),
            Some(Language::Python) => (3 * time + 2 * second, 2 * mib + 32),
            Some(Language::PyPy) => (3 * time + 2 * second, 2 * mib + 128),
            Some(Language::JavaScript) => (3 * time + 2 * second, 2 * mib),
            Some(Language::C | Language::Cpp | Language::Rust) | None => (time, mib),
        };
        // A limit that the user names is for the program's own data.
        let runtime_mib = match language {
            Some(Language::Java) => 96,
            Some(Language::PyPy | Language::JavaScript) => 128,
            _ => 0,
        };
        Limits {
            time: self.time.unwrap_or(time),
            memory_bytes: MIB * self.memory_mib.map_or(mib, |own| own + runtime_mib),
            output_bytes: MIB * self.output_mib,
        }
    }
}
