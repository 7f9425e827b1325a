//! Findings on disk: a board as `.in`, and its answer, if that is known, as `.ans`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::model::stable_hash;
use crate::program::Output;
use crate::report::text::slug;
use crate::results::atomic::{self, NewFile, WriteError};
use crate::sorting::Sorting;

/// The folder for findings, unless `--out` names another.
pub(crate) const DEFAULT_DIR: &str = "findings";

/// How the name of the kill matrix ends.
pub(crate) const KILL_MATRIX: &str = "-kill-matrix.svg";

/// Where a board goes. The hash keeps a later finding from replacing one with another board, and a
/// number keeps it from replacing one that the user has edited.
pub(crate) fn path(dir: &Path, names: &[&str], board: &str, expected: Option<&Output>) -> PathBuf {
    let stem = names.iter().map(|name| slug(name)).collect::<Vec<String>>().join("-");
    let named = |copy: u32| {
        let number = if copy > 1 { format!("-{copy}") } else { String::new() };
        dir.join(format!("{stem}{number}{}", ending(board.as_bytes())))
    };
    let is_free = |path: &PathBuf| files(path, board, expected).iter().all(NewFile::may_be_written);
    (1..).map(named).find(is_free).expect("a folder has only so many files")
}

/// Saves a board and its answer, and returns the board's path.
pub(crate) fn save(
    dir: &Path,
    names: &[&str],
    board: &str,
    expected: Option<&Output>,
) -> Result<PathBuf, WriteError> {
    let path = path(dir, names, board, expected);
    atomic::replace_all(&files(&path, board, expected)).map(|()| path)
}

fn ending(board: &[u8]) -> String {
    format!("-{:08x}.in", stable_hash(board) as u32)
}

/// Whether a file has the name that a finding with this content gets.
pub(super) fn is_finding(path: &Path, content: &[u8]) -> bool {
    path.to_string_lossy().ends_with(&ending(content))
}

/// Whether a file is named as the findings of this puzzle are.
pub(super) fn is_of(path: &Path, puzzle: &str) -> bool {
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(&format!("{}-", slug(puzzle))))
}

pub(crate) fn files(path: &Path, board: &str, expected: Option<&Output>) -> Vec<NewFile> {
    let answer =
        expected.map(|expected| NewFile::new(path.with_extension("ans"), format!("{expected}\n")));
    [NewFile::new(path, board)].into_iter().chain(answer).collect()
}

/// The boards in a folder, newest first.
pub(super) fn boards_in(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| path.is_file() && path.extension().is_some_and(|end| end == "in"))
        .collect();
    paths.order_by(Ord::cmp);
    paths.order_by_key(|path| {
        std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok())
    });
    paths
}
