//! Programs that read their board from a file, or write their answer to one, as some judges ask.
//!
//! The source alone does not tell, since it may name a file in code that never runs. So the program
//! is tried on a simple board.

use std::path::{Component, Path};
use std::{fmt, fs};

use super::{Ending, Program, ProgramError, Run, RunRequest, read_end, source};
use slidebench_model::Output;

/// How many of the names in a source are tried as its input.
const MOST_NAMES: usize = 8;

/// The files that a program uses in place of the standard streams.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DataFiles {
    pub input: Option<String>,
    pub(super) output: Option<String>,
}

impl DataFiles {
    /// What the user should know, if it uses any.
    pub fn note(&self) -> Option<String> {
        (*self != Self::default()).then(|| self.to_string())
    }
}

impl fmt::Display for DataFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.input {
            write!(f, "It opens {name}, so it was given each board there. ")?;
        }
        if let Some(name) = &self.output {
            write!(f, "It writes {name}, so its answer was read from there. ")?;
        }
        f.write_str("A judge that uses standard input and output would reject it.")
    }
}

impl Program {
    /// The data files that its source names.
    pub(crate) fn named_files(&self) -> Vec<String> {
        self.source.iter().flat_map(|(file, _)| source::data_files(&file.text)).collect()
    }

    /// Finds out which files it uses, and uses them from now on. `expected` is the request's answer, if
    /// that is known.
    pub fn adopt_files(
        &mut self,
        request: RunRequest<'_>,
        expected: Option<&Output>,
    ) -> Result<(), ProgramError> {
        let names = self.named_files();
        let names_output = |(file, _): &(super::SourceFile, _)| file.text.contains(".out");
        if names.is_empty() && !self.source.as_ref().is_some_and(names_output) {
            return Ok(());
        }
        let (plain, plain_files) = self.try_with(None, request, expected)?;
        let has_answered =
            |run: &Run| run.usage.ending == Ending::Exited(0) && !run.output.trim().is_empty();
        let mut best = has_answered(&plain).then_some(plain_files);
        if !plain.says(expected) {
            for name in names.iter().filter(|name| stays_inside(name)).take(MOST_NAMES) {
                let (run, files) = self.try_with(Some(name), request, expected)?;
                // Any new output counts, since a program that uses the file may still be wrong
                // here.
                if has_answered(&run) && run.output != plain.output {
                    best = Some(files);
                    break;
                }
            }
        }
        self.files = best.unwrap_or_default();
        Ok(())
    }

    /// Runs once, with the board also in the file `input` if that is given. Returns the run and the
    /// files that it seems to use. If it wrote its answer to a file, that becomes the run's output.
    fn try_with(
        &self,
        input: Option<&String>,
        request: RunRequest<'_>,
        expected: Option<&Output>,
    ) -> Result<(Run, DataFiles), ProgramError> {
        let mut files = DataFiles { input: input.cloned(), output: None };
        let (mut run, folder) = self.run_with(&files, request, &[])?;
        let names = fs::read_dir(folder.path())?
            .flatten()
            .flat_map(|entry| entry.file_name().into_string());
        let is_input = |name: &str| input.is_some_and(|input| Path::new(input).ends_with(name));
        for name in names.filter(|name| !name.starts_with('.') && !is_input(name)) {
            let other = Run {
                output: read_end(&folder.path().join(&name), self.limits.output_bytes),
                ..run.clone()
            };
            let is_only_output = run.output.trim().is_empty() && !other.output.trim().is_empty();
            if !run.says(expected) && (other.says(expected) || is_only_output) {
                (run, files.output) = (other, Some(name));
            }
        }
        Ok((run, files))
    }
}

/// Whether a file of this name lies within the folder in which the program runs.
fn stays_inside(name: &str) -> bool {
    Path::new(name)
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
