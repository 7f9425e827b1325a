//! Findings on disk: a board as `.in`, and its answer, if that is known, as `.ans`.

use std::fs;
use std::path::{Path, PathBuf};

use slidebench_model::Output;
use slidebench_model::stable_hash;
use slidebench_report::text::slug;
use slidebench_results::atomic::{self, NewFile, WriteError};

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

pub(crate) fn files(path: &Path, board: &str, expected: Option<&Output>) -> Vec<NewFile> {
    let answer =
        expected.map(|expected| NewFile::new(path.with_extension("ans"), expected.bytes()));
    [NewFile::new(path, board)].into_iter().chain(answer).collect()
}

/// The boards in a folder, newest first, without the findings of other puzzles.
pub(super) fn boards_in(dir: &Path, puzzle: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| path.is_file() && path.extension().is_some_and(|end| end == "in"))
        .collect();
    let is_foreign = |path: &Path| {
        !path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(&format!("{}-", slug(puzzle))))
            && fs::read(path).is_ok_and(|content| is_finding(path, &content))
    };
    paths.retain(|path| !is_foreign(path));
    paths.sort();
    paths.sort_by_cached_key(|path| {
        std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok())
    });
    paths
}
