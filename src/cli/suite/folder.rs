//! Finding the tests in a folder.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::cli::{CliError, input, output};
use crate::report::text::counted;
use crate::workbench::suite::TestFile;

/// Every file in a folder and below it, in order of name.
pub(super) fn files_in(dir: &Path) -> impl Iterator<Item = Result<PathBuf, CliError>> {
    let entries = WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
        Err(error) => Some(Err(input::unwalkable(dir, error))),
    })
}

/// Each `.in` file with its `.ans` or `.out`. Of a problem package, only the tests that are judged.
pub(super) fn tests_in(dir: &Path) -> Result<Vec<TestFile>, CliError> {
    let data = dir.join("data");
    let is_package = dir.join("problem.yaml").is_file() && data.is_dir();
    let is_test = |path: &Path| {
        let is_judged = ["sample", "secret"].iter().any(|group| path.starts_with(data.join(group)));
        path.extension().is_some_and(|end| end == "in") && (is_judged || !is_package)
    };
    let root = if is_package { &data } else { dir };
    let (mut tests, mut others): (Vec<TestFile>, Vec<PathBuf>) = Default::default();
    for path in files_in(root) {
        let path = path?;
        if is_test(&path) {
            let answer = ["ans", "out"]
                .map(|end| path.with_extension(end))
                .into_iter()
                .find(|path| path.is_file());
            let inside = path.strip_prefix(root).ok().filter(|inside| *inside != Path::new(""));
            tests.push(TestFile {
                name: inside.unwrap_or(&path).with_extension("").display().to_string(),
                input: input::bytes_of(&path)?,
                answer: answer.as_deref().map(input::bytes_of).transpose()?,
            });
        } else if !is_package && path.extension().is_none_or(|end| end != "ans" && end != "out") {
            others.push(path);
        }
    }
    if let Some(first) = others.first().filter(|_| !tests.is_empty()) {
        let count = counted(others.len() as u64, "file");
        output::note(&format!(
            "skipped {count} without the ending .in, such as {}",
            first.display()
        ));
    }
    if tests.is_empty() { Err(CliError::NoTests { dir: dir.to_owned() }) } else { Ok(tests) }
}
