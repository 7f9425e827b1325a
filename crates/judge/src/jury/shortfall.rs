//! Whether enough answers were compared for finding nothing to mean anything.

use std::collections::HashSet;
use std::fmt;

use slidebench_model::{Size, stable_hash};

use super::{Basis, Jury, Test};

/// With fewer different inputs than this, those that were lost must not outnumber them.
const ENOUGH: usize = 20;

/// The tests that were tried, by whether they had an answer to be compared with.
#[derive(Clone, Debug, Default)]
pub struct Answered {
    pub compared: u64,
    pub uncompared: u64,
    pub largest_compared: Option<Size>,
    /// Up to [`ENOUGH`] of the inputs that were compared.
    different: HashSet<u64>,
}

/// Why a search that found nothing is no pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    NoReference,
    /// The reference left so many inputs without an answer that can be trusted.
    Unanswered {
        lost: u64,
        compared: u64,
    },
    /// The validator or `never` refused so many.
    Refused {
        lost: u64,
        compared: u64,
    },
}

impl Answered {
    pub(crate) fn add(&mut self, jury: &Jury<'_>, test: &Test) {
        if !jury.is_answer_trusted(test) || test.basis == Basis::Unrefuted {
            self.uncompared += 1;
            return;
        }
        self.compared += 1;
        let sizes = self.largest_compared.into_iter().chain([test.size()]);
        self.largest_compared = sizes.max_by_key(|size| size.cells());
        if self.different.len() < ENOUGH {
            self.different.insert(stable_hash(test.text.as_bytes()));
        }
    }

    /// `are_given` says that the user has named the inputs, so that each of them matters.
    pub(crate) fn shortfall(&self, jury: &Jury<'_>, are_given: bool) -> Option<Shortfall> {
        let (different, lost) = (self.different.len(), self.uncompared);
        let refused = if are_given { 0 } else { jury.refused() };
        let is_thin = different == 0 || (different < ENOUGH && lost + refused > different as u64);
        let compared = if different < ENOUGH { different as u64 } else { self.compared };
        (is_thin || (are_given && lost > 0)).then_some(match refused > lost {
            true => Shortfall::Refused { lost: refused, compared },
            false if jury.has_reference() => Shortfall::Unanswered { lost, compared },
            false => Shortfall::NoReference,
        })
    }
}

impl Jury<'_> {
    /// How many different inputs the validator and `never` have refused.
    fn refused(&self) -> u64 {
        let validated = self.validated.lock().expect("no thread panicked");
        let by_never = self.broken_promises.lock().expect("no thread panicked").len();
        (validated.values().filter(|verdict| verdict.is_err()).count() + by_never) as u64
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoReference => f.write_str(
                "there is no reference, and no other program confirmed the answers; name one with --reference",
            ),
            Self::Unanswered { lost, compared } => write!(
                f,
                "the reference answered {compared} of the inputs, and not {lost}; use a faster one, or \
                 give it more time with --reference-time"
            ),
            Self::Refused { lost, compared } => write!(
                f,
                "the validator or `never` refused {lost} of the inputs, and left {compared} to compare; \
                 check it, or narrow the ranges in the file"
            ),
        }
    }
}
