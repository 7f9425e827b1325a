//! Loading a problem file, and the inputs that users bring for it.

use std::path::Path;

use super::bytes::{bytes_of, name_of};
use super::error::{LoadError, pointed_line};
use super::findings;
use super::notice::Notify;
use crate::model::Strictness;
use crate::problem::{Input, Problem};
use crate::workbench::problem::{Jury, Test};

/// Whether the name of a puzzle is the path of a problem file.
pub(crate) fn is_problem_file(puzzle: impl AsRef<Path>) -> bool {
    puzzle.as_ref().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

pub(crate) fn load(path: &Path, notify: Notify) -> Result<Problem, LoadError> {
    parse(&bytes_of(path, notify)?, path)
}

pub(crate) fn parse(bytes: &[u8], path: &Path) -> Result<Problem, LoadError> {
    Problem::parse(bytes, path).map_err(|cause| LoadError::NotAProblem {
        file: name_of(path),
        line: pointed_line(bytes, cause.place),
        cause,
    })
}

/// The input in a file, if it keeps the rules that the keys state.
pub(crate) fn input(
    problem: &Problem,
    path: &Path,
    strictness: Strictness,
    notify: Notify,
) -> Result<Input, LoadError> {
    let bytes = bytes_of(path, notify)?;
    let check = |input: Input| match strictness {
        Strictness::Exact => problem.check_exact(&input, &bytes).map(|()| input),
        Strictness::Lenient => Ok(input),
    };
    let input = problem.read(&bytes).and_then(check);
    input.map_err(|cause| LoadError::NotAnInput { file: name_of(path), cause })
}

/// The test in a file, which must be legal.
pub(crate) fn test(jury: &Jury<'_>, path: &Path, notify: Notify) -> Result<Test, LoadError> {
    let test = jury.given(input(jury.problem, path, Strictness::Lenient, notify)?);
    test.map_err(|cause| LoadError::Refused { file: name_of(path), cause })
}

/// The legal tests among the problem's findings in a folder, newest first.
pub(crate) fn legal_findings(jury: &Jury<'_>, dir: &Path, notify: Notify) -> Vec<Test> {
    let own = findings::boards_in(dir)
        .into_iter()
        .filter(|path| findings::is_of(path, &jury.problem.name));
    own.filter_map(|path| jury.test(input(jury.problem, &path, Strictness::Lenient, notify).ok()?))
        .collect()
}
