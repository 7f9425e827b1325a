//! What a judge says of one run.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::{Ending, Run};
use slidebench_model::Output;

/// What runtimes print when they are refused memory.
const OUT_OF_MEMORY: [&str; 5] = [
    "OutOfMemoryError",
    "MemoryError",
    "std::bad_alloc",
    "heap out of memory",
    "memory allocation of",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    Crash,
    BuildError,
    /// Programs without a reference differ, and none can be said to be the wrong one.
    Disagreement,
    /// Nothing failed, but too few answers were compared.
    Unchecked,
    /// Nothing failed, but it uses files in place of the standard streams.
    ReadsAFile,
}

impl Verdict {
    /// Whether something is known to be wrong.
    pub fn is_finding(self) -> bool {
        !matches!(self, Self::Passed | Self::Unchecked)
    }

    /// Whether the program ran out of time or memory. One cause often shows as either.
    pub fn is_exhaustion(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::Crash => "crash",
            Self::BuildError => "build-error",
            Self::Disagreement => "disagreement",
            Self::Unchecked => "unchecked",
            Self::ReadsAFile => "reads-a-file",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Run {
    /// `is_right` is asked about the output of a run that ended well.
    pub fn verdict(&self, is_right: impl Fn(&Output) -> bool, time_limit: Duration) -> Verdict {
        match self.usage.ending {
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::FloodedOutput => Verdict::WrongAnswer,
            Ending::Exited(0) if !is_right(&self.output) => Verdict::WrongAnswer,
            Ending::Exited(0) if self.usage.charged() > time_limit => Verdict::TimeLimit,
            Ending::Exited(0) => Verdict::Passed,
            _ if OUT_OF_MEMORY.iter().any(|sign| self.errors.contains(sign)) => {
                Verdict::MemoryLimit
            }
            Ending::Exited(_) | Ending::Signalled(_) | Ending::FloodedErrors => Verdict::Crash,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Usage;
    use super::*;

    fn verdict(ending: Ending, output: &str, errors: &str, [cpu, wall, idle]: [u64; 3]) -> Verdict {
        let [cpu, wall, idle] = [cpu, wall, idle].map(Duration::from_millis);
        let usage = Usage { ending, cpu, wall, idle, peak_bytes: 0 };
        Run { usage, output: Output::new(output), errors: errors.to_owned() }
            .verdict(|output| Output::new("7").matches(output), Duration::from_secs(1))
    }

    #[test]
    fn output_is_compared_by_tokens() {
        let of = |output| verdict(Ending::Exited(0), output, "noise", [1, 1, 0]);
        assert_eq!(["7", " 7 \r\n\n"].map(of), [Verdict::Passed; 2]);
        assert_eq!(["", "07", "7.0", "7 7", "+7"].map(of), [Verdict::WrongAnswer; 5]);
    }

    #[test]
    fn neither_a_busy_machine_nor_a_runtimes_threads_are_held_against_a_program() {
        let of = |times| verdict(Ending::Exited(0), "7", "", times);
        assert_eq!([[900, 5000, 0], [1500, 800, 0]].map(of), [Verdict::Passed; 2]);
        assert_eq!([[1100, 1100, 0], [10, 1210, 1200]].map(of), [Verdict::TimeLimit; 2]);
    }

    #[test]
    fn a_failing_exit_is_a_crash_unless_memory_ran_out() {
        assert_eq!(verdict(Ending::Exited(1), "7", "", [1, 1, 0]), Verdict::Crash);
        assert_eq!(
            verdict(Ending::Exited(1), "", "java.lang.OutOfMemoryError", [1, 1, 0]),
            Verdict::MemoryLimit
        );
    }
}
