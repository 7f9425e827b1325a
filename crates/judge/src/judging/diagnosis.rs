//! What can be said of the cause of a failure.

use super::clues::Repetition;
use super::growth::{Growth, TINY_CELLS, Trend};
use super::mistake::MistakeMatch;
use crate::program::{Fault, Inspection, Verdict};
use crate::runner::Attempt;
use slidebench_model::Output;
use slidebench_model::{Size, Symmetry};

/// One thing that is known of the cause.
#[derive(Clone, Debug)]
pub enum Diagnosis {
    /// It reads this file in place of standard input, and could not be given the board there.
    ReadsFile(String),
    /// It ran out of time while it used no processor.
    Sleeps,
    /// It ran out of time or memory on a tiny board.
    ExhaustedOnTinyBoard,
    /// It fails on the simplest board there is, and nothing else tells why.
    FailsSimplestBoard,
    /// It printed this, which is less than the answer and looks like a value for "not reached".
    SmallInfinity(u64),
    /// The same board gave another result on a later run.
    DoesNotRepeat,
    /// It is right on the board alone, and wrong after a run on another.
    DependsOnEarlierRuns,
    /// It is right on each case of the input alone.
    DependsOnEarlierCases,
    /// The reason that a problem's checker gives.
    CheckerSays(String),
    /// Its numbers are those of the answer within this tolerance.
    DiffersInDigits(f64),
    /// The reference did not get through this board under the sanitizers.
    ReferenceNotInspected,
    /// It ran out of time or memory on many cases, whose sum the file does not limit.
    ManyCases,
    /// There is no reference, and these programs print something else.
    DiffersFrom {
        programs: Vec<String>,
        is_tie: bool,
    },
    /// No reference has shown that the input keeps the promise of `never`. It may have been inferred
    /// from smaller boards.
    MayBeIllegal {
        is_inferred: bool,
    },
    /// A sanitizer stops it.
    Fault(Fault),
    ReadsUnsetMemory,
    /// The sanitizers found nothing.
    NoFault,
    /// The sanitizers could not be built or did not get to the end.
    NotInspected,
    /// It is right on the same board flipped or turned in these ways.
    RightWhenTurned(Vec<Symmetry>),
    /// What makes a search slow on the boards on which its time grows too fast.
    Repeats(Repetition),
    /// How the resource that ran out grows with the board.
    Grows {
        resource: Resource,
        trend: Trend,
    },
    KnownMistake(MistakeMatch),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Time,
    Memory,
}

/// What the judge found out about a failure, by running the program again.
#[derive(Default)]
pub struct Evidence {
    /// Whether the same board gave the same result every time.
    pub repeats: bool,
    /// False if shrinking ran out of time, or was not tried.
    pub is_minimal: bool,
    pub depends_on_earlier_runs: bool,
    pub(super) fails_simplest: bool,
    pub(super) missing_file: Option<String>,
    /// It is `None` for a language without sanitizers.
    pub(super) inspection: Option<Inspection>,
    pub(super) right_when_turned: Vec<Symmetry>,
    pub growth: Option<Growth>,
    pub(super) repetition: Option<Repetition>,
    pub(super) mistake: Option<MistakeMatch>,
    pub(super) of_jury: Vec<Diagnosis>,
}

impl Evidence {
    /// The name of the known mistake that the program has, if the boards leave no doubt of it.
    pub fn behaves_like(&self) -> Option<&'static str> {
        self.mistake.as_ref().filter(|found| found.is_settled()).map(|found| found.specimen.name)
    }

    /// `attempt` is the run that failed, on a board of this size and answer.
    pub(super) fn diagnoses(
        &self,
        attempt: &Attempt,
        size: Size,
        expected: Option<&Output>,
    ) -> Vec<Diagnosis> {
        if self.depends_on_earlier_runs {
            return vec![Diagnosis::DependsOnEarlierRuns];
        }
        let (usage, verdict) = (&attempt.run.usage, attempt.verdict);
        let plain_cause = if let Some(name) = &self.missing_file {
            Some(Diagnosis::ReadsFile(name.clone()))
        } else if verdict == Verdict::TimeLimit && usage.idle > usage.cpu {
            Some(Diagnosis::Sleeps)
        } else if verdict.is_exhaustion() && self.growth.is_none() && size.cells() <= TINY_CELLS {
            Some(Diagnosis::ExhaustedOnTinyBoard)
        } else {
            let has_cause = self.mistake.is_some()
                || self.inspection.iter().any(Inspection::has_fault)
                || self.of_jury.iter().any(|clue| matches!(clue, Diagnosis::DiffersInDigits(_)));
            (self.fails_simplest && !has_cause).then_some(Diagnosis::FailsSimplestBoard)
        };
        let is_small_infinity = |&got: &u64| {
            Some(got.into()) < expected.and_then(Output::number)
                && looks_like_infinity(got)
                && self.mistake.is_none()
        };
        let printed = attempt.run.output.text().parse::<u64>().ok();
        let resource =
            if verdict == Verdict::MemoryLimit { Resource::Memory } else { Resource::Time };
        let inspection = self.inspection.clone();
        let reads_unset_memory = inspection.iter().any(|found| found.reads_unset_memory);
        let sanitizers = inspection.and_then(|found| match found.fault {
            Some(fault) => Some(Diagnosis::Fault(fault)),
            None if reads_unset_memory || self.mistake.is_some() => None,
            None if found.is_complete => Some(Diagnosis::NoFault),
            None => Some(Diagnosis::NotInspected),
        });
        let turned = Some(self.right_when_turned.clone()).filter(|ways| !ways.is_empty());
        let all = [
            plain_cause,
            reads_unset_memory.then_some(Diagnosis::ReadsUnsetMemory),
            sanitizers,
            printed.filter(is_small_infinity).map(Diagnosis::SmallInfinity),
            (!self.repeats).then_some(Diagnosis::DoesNotRepeat),
            turned.map(Diagnosis::RightWhenTurned),
            self.growth.as_ref().map(|growth| Diagnosis::Grows { resource, trend: growth.trend }),
            self.repetition.clone().map(Diagnosis::Repeats),
            self.mistake.clone().map(Diagnosis::KnownMistake),
        ];
        self.of_jury.iter().cloned().chain(all.into_iter().flatten()).collect()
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
