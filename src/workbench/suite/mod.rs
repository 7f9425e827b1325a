//! Test suites for a judge: making a strong one, and rating anybody's.

mod extremes;
mod package;
mod score;
mod select;

pub(crate) use package::{Format, files};
pub(crate) use score::{AnswerFile, Mistake, Options, RatedTest, Score, TestFile, score};
pub(crate) use select::{Test, select};
