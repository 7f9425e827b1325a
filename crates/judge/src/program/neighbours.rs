//! Letting the copy of a source find the modules that lie beside the original.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use super::launch::Variable;

/// Links into `scratch` those folders of `home`, and those files with these endings, that the source
/// names. Data files are left out, since a program must not find an old input there.
pub(super) fn link(home: &Path, scratch: &Path, source: &str, endings: &[&str]) -> io::Result<()> {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let path = std::path::absolute(entry.path())?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_named = source.contains(&*stem) && stem != "main" && !stem.starts_with('.');
        let is_code = || endings.iter().any(|end| path.extension().is_some_and(|own| own == *end));
        if stem == "node_modules" || (is_named && (is_code() || path.is_dir())) {
            #[cfg(unix)]
            std::os::unix::fs::symlink(&path, scratch.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// What a Python interpreter says of itself.
pub(super) struct Python {
    /// A version manager's shim takes several times as long to start as this does.
    pub(super) executable: PathBuf,
    pub(super) module_path: Vec<PathBuf>,
}

impl Python {
    pub(super) fn ask(tool: &Path) -> Option<Self> {
        let script = "import sys; print(sys.executable, *sys.path[1:], sep='\\n')";
        let asked = Command::new(tool).args(["-c", script]).stdin(Stdio::null()).output().ok()?;
        let answer = String::from_utf8(asked.stdout).ok()?;
        let mut lines = answer.lines().map(PathBuf::from);
        Some(Self {
            executable: lines.next().filter(|at| at.is_file())?,
            module_path: lines.collect(),
        })
    }
}

/// `home` comes last, so that a solution called `queue.py` there does not hide the library's module.
pub(super) fn python_variables(module_path: &[PathBuf], home: &Path) -> io::Result<Vec<Variable>> {
    let folders = module_path.iter().cloned().chain([std::path::absolute(home)?]);
    let path: OsString = env::join_paths(folders).unwrap_or_default();
    Ok(vec![("PYTHONPATH", path), ("PYTHONDONTWRITEBYTECODE", "1".into())])
}
