//! Test suites for a judge: making a strong one, and rating anybody's.

mod limits;
mod package;
mod score;
mod select;

pub use package::{Format, package_files, test_files};
pub use score::{AnswerFile, Mistake, Options, RatedTest, Score, TestFile, score};
pub use select::{Suite, SuiteTest, select};
