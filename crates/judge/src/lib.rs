//! Everything that runs outside programs: building them, judging them, hunting their slowest input,
//! and making and rating suites of tests. It prints nothing.

pub mod hunt;
pub mod judging;
pub mod jury;
pub mod problem_file;
pub mod program;
pub mod recipe;
pub mod runner;
pub mod schedule;
pub mod self_check;
pub mod suite;
