//! What can be said of the cause of a failure.

use super::growth::{Growth, TINY_CELLS, Trend};
use super::mistake::MistakeMatch;
use super::session::Attempt;
use crate::model::{Answer, Size};
use crate::program::Verdict;

/// One thing that is known of the cause.
#[derive(Clone, Debug)]
pub(crate) enum Diagnosis {
    /// It reads this file in place of standard input.
    ReadsFile(String),
    /// It ran out of time while it used no processor.
    Sleeps,
    /// It ran out of time or memory on a tiny board.
    ExhaustedOnTinyBoard,
    /// It fails on the simplest board there is, and so before any algorithm matters.
    FailsSimplestBoard,
    /// It printed this, which is less than the answer and looks like a value for "not reached".
    SmallInfinity(u64),
    /// The same board gave another result on a later run.
    DoesNotRepeat,
    /// How the resource that ran out grows with the board.
    Grows {
        resource: Resource,
        trend: Trend,
    },
    KnownMistake(MistakeMatch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resource {
    Time,
    Memory,
}

/// What the judge found out about a failure, by running the program again.
pub(crate) struct Evidence {
    /// Whether the same board gave the same result every time.
    pub(crate) repeats: bool,
    pub(super) fails_simplest: bool,
    pub(super) reads_file: Option<String>,
    pub(crate) growth: Option<Growth>,
    pub(crate) mistake: Option<MistakeMatch>,
}

impl Evidence {
    /// `attempt` is the run that failed, on a board of this size and answer.
    pub(super) fn diagnoses(
        &self,
        attempt: &Attempt,
        size: Size,
        expected: Answer,
    ) -> Vec<Diagnosis> {
        let (usage, verdict) = (&attempt.run.usage, attempt.verdict);
        let plain_cause = if let Some(name) = &self.reads_file {
            Some(Diagnosis::ReadsFile(name.clone()))
        } else if verdict == Verdict::TimeLimit && usage.idle > usage.cpu {
            Some(Diagnosis::Sleeps)
        } else if verdict.is_exhaustion() && self.growth.is_none() && size.cells() <= TINY_CELLS {
            Some(Diagnosis::ExhaustedOnTinyBoard)
        } else {
            self.fails_simplest.then_some(Diagnosis::FailsSimplestBoard)
        };
        let is_small_infinity = |&got: &u64| {
            Answer::Cost(got) < expected && looks_like_infinity(got) && self.mistake.is_none()
        };
        let printed = attempt.run.output.trim().parse::<u64>().ok();
        let resource =
            if verdict == Verdict::MemoryLimit { Resource::Memory } else { Resource::Time };
        let all = [
            plain_cause,
            printed.filter(is_small_infinity).map(Diagnosis::SmallInfinity),
            (!self.repeats).then_some(Diagnosis::DoesNotRepeat),
            self.growth.as_ref().map(|growth| Diagnosis::Grows { resource, trend: growth.trend }),
            self.mistake.clone().map(Diagnosis::KnownMistake),
        ];
        all.into_iter().flatten().collect()
    }
}

/// Whether a number is one that people take for infinity: 1000, 999, 255 and their like.
fn looks_like_infinity(number: u64) -> bool {
    let digits = number.to_string();
    number >= 99
        && (digits[1..].bytes().all(|digit| digit == b'0')
            || digits.bytes().all(|digit| digit == b'9')
            || number & number.wrapping_add(1) == 0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn round_numbers_are_taken_for_infinity() {
        assert_eq!(
            [1000, 5000, 999, 255, 1008, 10, 0].map(super::looks_like_infinity),
            [true, true, true, true, false, false, false]
        );
    }
}
