//! Loading a problem file as a puzzle.

use std::path::Path;

use slidebench_judge::problem_file;
use slidebench_model::problem::Problem;
use slidebench_workbench::Puzzle;

use super::bytes::{bytes_of, name_of};
use super::error::{LoadError, pointed_line};
use super::notice::Notify;

/// Whether the name of a puzzle is the path of a problem file.
pub(crate) fn is_problem_file(puzzle: impl AsRef<Path>) -> bool {
    puzzle.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

pub(crate) fn load_puzzle(path: &Path, notify: Notify) -> Result<Puzzle, LoadError> {
    parse_problem(&bytes_of(path, notify)?, path).map(Puzzle::of_problem)
}

pub(crate) fn parse_problem(bytes: &[u8], path: &Path) -> Result<Problem, LoadError> {
    problem_file::parse(bytes, path).map_err(|cause| LoadError::NotAProblem {
        file: name_of(path),
        line: pointed_line(bytes, cause.place),
        cause: Box::new(cause),
    })
}
