//! Replacing files so that a failure or a crash leaves the old ones whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// A file or folder could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct WriteError {
    pub(crate) path: PathBuf,
    pub(crate) cause: io::Error,
}

/// A file's place and content.
pub(crate) struct NewFile {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

impl NewFile {
    pub(crate) fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// Writes the content beside its place, under a name that goes away unless it is kept.
    fn stage(&self) -> io::Result<TempPath> {
        let dir = self.path.parent().filter(|dir| !dir.as_os_str().is_empty());
        let dir = dir.unwrap_or(Path::new("."));
        fs::create_dir_all(dir)?;
        // Not tempfile's own way to create it, which would leave it readable by its owner alone.
        let mut file = Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
        file.as_file_mut().write_all(&self.bytes)?;
        file.as_file().sync_data()?;
        Ok(file.into_temp_path())
    }
}

/// Writes all the files, and only then moves them into place.
pub(crate) fn replace_all(files: &[NewFile]) -> Result<(), WriteError> {
    let failed = |file: &NewFile, cause: io::Error| WriteError { path: file.path.clone(), cause };
    let staged: Vec<TempPath> = files
        .iter()
        .map(|file| file.stage().map_err(|cause| failed(file, cause)))
        .collect::<Result<_, _>>()?;
    for (file, staged) in files.iter().zip(staged) {
        staged.persist(&file.path).map_err(|error| failed(file, error.error))?;
    }
    Ok(())
}

/// Checks that files can be written in a folder, before a long run depends on it.
pub(crate) fn check_writable(dir: &Path) -> Result<(), WriteError> {
    let trial = NewFile::new(dir.join("trial"), *b"trial");
    trial.stage().map(drop).map_err(|cause| WriteError { path: dir.to_owned(), cause })
}

/// Checks that one file can be written, before a long run depends on it.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), WriteError> {
    let staged = if path.is_dir() || path.file_name().is_none() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        NewFile::new(path, *b"trial").stage()
    };
    staged.map(drop).map_err(|cause| WriteError { path: path.to_owned(), cause })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failure_leaves_every_old_file_and_no_scrap() {
        let dir = tempfile::tempdir().unwrap();
        let kept = dir.path().join("kept");
        fs::write(&kept, "old").unwrap();
        let files = [NewFile::new(&kept, "new"), NewFile::new(kept.join("under-a-file"), "x")];
        assert_eq!(replace_all(&files).unwrap_err().path, files[1].path);
        assert_eq!(fs::read_to_string(&kept).unwrap(), "old");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_gets_the_usual_permissions() {
        let dir = tempfile::tempdir().unwrap();
        let (plain, replaced) = (dir.path().join("plain"), dir.path().join("replaced"));
        fs::write(&plain, "x").unwrap();
        replace_all(&[NewFile::new(&replaced, "x")]).unwrap();
        let permissions = |path| fs::metadata(path).unwrap().permissions();
        assert_eq!(permissions(replaced), permissions(plain));
    }
}
