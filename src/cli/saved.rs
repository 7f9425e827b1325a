//! Findings on disk: a board as `.in`, and its answer as `.ans`.

use std::fs;
use std::path::{Path, PathBuf};

use super::output::indented;
use crate::model::{Answer, stable_hash};
use crate::report::text::slug;
use crate::results::atomic::NewFile;
use crate::sorting::Sorting;

/// A board with more cells than this is left to its file, and so is its route.
pub(super) const PRINTED_CELLS: usize = 2000;

/// Where a board goes. The hash keeps a later finding from replacing one with another board.
pub(super) fn path(dir: &Path, names: &[&str], board: &str) -> PathBuf {
    let names: Vec<String> = names.iter().map(|name| slug(name)).collect();
    dir.join(format!("{}-{:08x}.in", names.join("-"), stable_hash(board.as_bytes()) as u32))
}

pub(super) fn files(path: &Path, board: &str, expected: Answer) -> [NewFile; 2] {
    [NewFile::new(path, board), NewFile::new(path.with_extension("ans"), format!("{expected}\n"))]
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

/// A board's text, indented, or its size if it is too large to print.
pub(super) fn shown(board: &str) -> String {
    if board.len() <= PRINTED_CELLS {
        return indented(board);
    }
    let size = board.lines().next().unwrap_or_default().replace(' ', "x");
    format!("    (a board of {size}; see the file)\n")
}
