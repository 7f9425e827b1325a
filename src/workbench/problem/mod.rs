//! Tests for a problem file: which inputs to try, and what their answers are.
//!
//! A puzzle's oracle answers thousands of boards in the time that a reference needs to start. So
//! where a puzzle's judge picks its boards from many, this makes few and learns from each answer.

mod answerer;
mod checks;
mod drawing;
mod error;
mod failure;
mod fresh;
mod generate;
mod jury;
mod list;
mod programs;
mod self_check;
mod shrink;
mod steering;
mod survey;
mod voting;

pub(crate) use drawing::Drawing;
pub(crate) use error::{JuryError, JuryFault, Role};
pub(super) use fresh::Fresh;
pub(crate) use jury::{Basis, Jury, Patience, Refusal, Test};
pub(crate) use list::FixedList;
pub(super) use list::Stage;
pub(crate) use programs::{JuryPrograms, ReferenceOptions};
pub(crate) use self_check::{Checked, self_check};
pub(super) use shrink::Shrinker;
pub(super) use steering::{AnswerClass, Steering};
pub(crate) use survey::Survey;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Stands for an input in a cache, which could not hold the large ones themselves.
fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
