//! Writing files so that nobody's work is lost. Every command writes through here.
//!
//! A file is replaced only if this program wrote it, never if it is one of the command's inputs,
//! and never by the result of a run that was cut short. A failure or a crash leaves old files whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// A file or folder was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {}: {cause}", path.display())]
    Failed { path: PathBuf, cause: io::Error },
    #[error(
        "{} is not an earlier result of this command, and would be replaced; move it, or choose \
         another --out",
        .0.display()
    )]
    Foreign(PathBuf),
    #[error("{} is an input of this command, and would be replaced; choose another --out", .0.display())]
    IsInput(PathBuf),
}

/// Which existing file a new one may replace. One that is empty, or has the same content, may
/// always be replaced.
#[derive(Clone, Copy, Debug)]
pub enum Replaces {
    Nothing,
    /// One that has this text, which all our files of that kind have.
    Marked(&'static str),
    /// Any file. The caller has checked in another way that it may be replaced.
    Anything,
}

impl Replaces {
    /// Whether a new file of any content may go to this place.
    pub fn allows(self, path: &Path) -> bool {
        match (fs::metadata(path), self) {
            (Err(_), _) => true,
            (Ok(about), _) if !about.is_file() => false,
            (Ok(about), _) if about.len() == 0 => true,
            (_, Self::Marked(mark)) => has_mark(path, mark),
            (_, Self::Nothing) => false,
            (_, Self::Anything) => true,
        }
    }
}

/// Whether there is a file at this place that has the text in it.
pub fn has_mark(path: &Path, mark: &str) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|old| String::from_utf8_lossy(&old).contains(mark))
}

/// A file's place and content.
pub struct NewFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    replaces: Replaces,
}

impl NewFile {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), replaces: Replaces::Nothing }
    }

    pub fn replacing(self, replaces: Replaces) -> Self {
        Self { replaces, ..self }
    }

    /// Whether nothing is lost by writing it.
    pub fn may_be_written(&self) -> bool {
        self.replaces.allows(&self.path)
            || (self.path.is_file() && fs::read(&self.path).is_ok_and(|old| old == self.bytes))
    }

    /// Writes the content beside its place, under a name that goes away unless it is kept.
    fn stage(&self) -> io::Result<TempPath> {
        let dir = self.path.parent().filter(|dir| !dir.as_os_str().is_empty());
        let dir = dir.unwrap_or(Path::new("."));
        fs::create_dir_all(dir)?;
        // tempfile's default way of creating a file would make it readable only by its owner.
        let mut file = Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
        file.as_file_mut().write_all(&self.bytes)?;
        file.as_file().sync_data()?;
        Ok(file.into_temp_path())
    }
}

fn failed(path: &Path, cause: io::Error) -> WriteError {
    WriteError::Failed { path: path.to_owned(), cause }
}

/// Writes all the files, and only then moves them into place.
pub fn replace_all(files: &[NewFile]) -> Result<(), WriteError> {
    if let Some(file) = files.iter().find(|file| !file.may_be_written()) {
        return Err(WriteError::Foreign(file.path.clone()));
    }
    let staged: Vec<TempPath> = files
        .iter()
        .map(|file| file.stage().map_err(|cause| failed(&file.path, cause)))
        .collect::<Result<_, _>>()?;
    for (file, staged) in files.iter().zip(staged) {
        staged.persist(&file.path).map_err(|error| failed(&file.path, error.error))?;
    }
    Ok(())
}

/// Checks that files can be written in a folder, before a long run depends on it.
pub fn check_writable(dir: &Path) -> Result<(), WriteError> {
    NewFile::new(dir.join("trial"), *b"trial").stage().map(drop).map_err(|cause| failed(dir, cause))
}

/// Checks that one file can be written, before a long run depends on it.
pub fn check_replaceable(
    path: &Path,
    replaces: Replaces,
    inputs: &[PathBuf],
) -> Result<(), WriteError> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    if path.is_dir() || path.file_name().is_none() {
        Err(failed(path, io::ErrorKind::IsADirectory.into()))
    } else if real(path).is_some() && inputs.iter().any(|input| real(input) == real(path)) {
        Err(WriteError::IsInput(path.to_owned()))
    } else if !replaces.allows(path) {
        Err(WriteError::Foreign(path.to_owned()))
    } else {
        NewFile::new(path, *b"trial").stage().map(drop).map_err(|cause| failed(path, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failure_leaves_every_old_file_and_no_scrap() {
        let dir = tempfile::tempdir().unwrap();
        let kept = dir.path().join("kept");
        fs::write(&kept, "old").unwrap();
        let files = [
            NewFile::new(&kept, "new").replacing(Replaces::Marked("old")),
            NewFile::new(kept.join("under-a-file"), "x"),
        ];
        let error = replace_all(&files).unwrap_err();
        assert!(matches!(error, WriteError::Failed { path, .. } if path == files[1].path));
        assert_eq!(fs::read_to_string(&kept).unwrap(), "old");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }

    #[test]
    fn only_our_own_file_gives_way() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("file");
        for (old, gives_way) in [("", true), ("new", true), ("a MARK", true), ("mine", false)] {
            fs::write(&path, old).unwrap();
            let outcome =
                replace_all(&[NewFile::new(&path, "new").replacing(Replaces::Marked("MARK"))]);
            assert_eq!(outcome.is_ok(), gives_way, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if gives_way { "new" } else { old });
        }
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
