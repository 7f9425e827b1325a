//! Test suites for a judge: making a strong one, and rating anybody's.

mod extremes;
mod package;
mod problem;
mod score;
mod select;

pub(crate) use package::{Format, package_files, test_files};
pub(crate) use problem::{ProblemSuite, score_for, select_for};
pub(crate) use score::{AnswerFile, Mistake, Options, RatedTest, Score, TestFile, score};
pub(crate) use select::{SuiteTest, select};
