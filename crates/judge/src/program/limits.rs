//! How much time and memory a program gets, which may depend on its language.

use std::time::Duration;

use super::{Language, MIB};
use slidebench_model::problem::Problem;

/// What a program may use on one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    /// More output than this is a flood.
    pub(crate) output_bytes: u64,
}

/// A puzzle's limits, and those that the user has put in their place.
#[derive(Clone, Copy, Debug)]
pub struct LimitRules<'a> {
    pub problem: &'a Problem,
    pub time: Option<Duration>,
    pub memory_mib: Option<u64>,
}

impl<'a> LimitRules<'a> {
    pub fn of_problem(problem: &'a Problem) -> Self {
        let memory_mib = problem.is_memory_for_data.then_some(problem.memory_limit_mib);
        Self { problem, time: None, memory_mib }
    }

    pub fn of(self, language: Option<Language>) -> Limits {
        let (time, mib) = (self.problem.time_limit, self.problem.memory_limit_mib);
        let second = Duration::from_secs(1);
        // These are the allowances of Baekjoon Online Judge.
        let (time, mib) = match language.filter(|_| self.problem.has_language_allowances) {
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
            output_bytes: MIB * self.problem.output_limit_mib,
        }
    }
}
