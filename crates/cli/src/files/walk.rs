//! The files of a folder, at any depth and in order of name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::error::LoadError;
use slidebench_results::atomic::NewFile;

/// A file in the folder that is not one of `files`, byte for byte.
pub(crate) fn first_foreign_file(
    dir: &Path,
    files: &[NewFile],
) -> Result<Option<PathBuf>, LoadError> {
    let is_ours = |path: &Path| {
        files
            .iter()
            .any(|file| file.path == path && fs::read(path).is_ok_and(|bytes| bytes == file.bytes))
    };
    if !dir.exists() {
        return Ok(None);
    }
    files_but(dir, |_| false)
        .find(|path| !path.as_ref().is_ok_and(|path| is_ours(path)))
        .transpose()
}

/// Without hidden files, and without what archivers and problem packages keep beside the tests.
pub(super) fn visible_files(dir: &Path) -> impl Iterator<Item = Result<PathBuf, LoadError>> {
    files_but(dir, |name| {
        let name = name.to_string_lossy();
        name.starts_with('.') || name == "__MACOSX" || name.ends_with(".files")
    })
}

fn files_but(
    dir: &Path,
    is_left_out: fn(&OsStr) -> bool,
) -> impl Iterator<Item = Result<PathBuf, LoadError>> {
    let is_wanted = move |path: &Path| path == dir || !path.file_name().is_some_and(is_left_out);
    let entries = WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| is_wanted(entry.path())).filter_map(
        move |entry| match entry {
            Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
            // An editor's lock is a hidden link that leads nowhere.
            Err(error) => error.path().is_none_or(is_wanted).then(|| Err(unwalkable(dir, error))),
        },
    )
}

fn unwalkable(dir: &Path, error: walkdir::Error) -> LoadError {
    let file = error.path().unwrap_or(dir).display().to_string();
    let cause = error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop"));
    LoadError::Unreadable { file, cause }
}
