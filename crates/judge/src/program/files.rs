//! Programs that read their board from a file, or write their answer to one, as some judges ask.
//!
//! The source alone does not tell, since it may name a file in code that never runs. So the program
//! is tried on a few small boards.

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
    pub fn are_used(&self) -> bool {
        *self != Self::default()
    }
}

impl fmt::Display for DataFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = self
            .input
            .iter()
            .map(|name| format!("It opens {name}, so it was given each board there."));
        let output = self
            .output
            .iter()
            .map(|name| format!("It writes {name}, so its answer was read from there."));
        f.write_str(&input.chain(output).collect::<Vec<String>>().join(" "))
    }
}

impl Program {
    /// The data files that its source names.
    pub(crate) fn named_files(&self) -> Vec<String> {
        self.source.iter().flat_map(|(file, _)| source::data_files(&file.text)).collect()
    }

    /// Whether its source gives any reason to think that it uses files.
    pub(crate) fn may_use_files(&self) -> bool {
        let names_output = |(file, _): &(super::SourceFile, _)| file.text.contains(".out");
        !self.named_files().is_empty() || self.source.as_ref().is_some_and(names_output)
    }

    /// Uses from now on whatever files one input shows it to need. `is_right` says whether an output
    /// is known to be right.
    pub(crate) fn adopt_files(
        &mut self,
        request: RunRequest<'_>,
        is_right: &dyn Fn(&Output) -> bool,
    ) -> Result<(), ProgramError> {
        let has_answered =
            |run: &Run| run.usage.ending == Ending::Exited(0) && !run.output.text().is_empty();
        let (plain, plain_files) = self.try_with(None, request, is_right)?;
        if has_answered(&plain) && plain_files.output.is_some() {
            self.files = plain_files;
        }
        let names = if is_right(&plain.output) { Vec::new() } else { self.named_files() };
        for name in names.iter().filter(|name| stays_inside(name)).take(MOST_NAMES) {
            let (run, files) = self.try_with(Some(name), request, is_right)?;
            // Any new output counts, since a program that uses the file may still be wrong here. But
            // the file alone must give it, or it could be chance.
            let alone = RunRequest { input: b"", ..request };
            if has_answered(&run)
                && run.output != plain.output
                && self.run_with(&files, request.input, alone, &[])?.0.output == run.output
            {
                self.files = files;
                break;
            }
        }
        Ok(())
    }

    /// Runs once, with the board also in the file `input` if that is given. Returns the run and the
    /// files that it seems to use. If it wrote its answer to a file, that becomes the run's output.
    fn try_with(
        &self,
        input: Option<&String>,
        request: RunRequest<'_>,
        is_right: &dyn Fn(&Output) -> bool,
    ) -> Result<(Run, DataFiles), ProgramError> {
        let mut files = DataFiles { input: input.cloned(), output: None };
        let (mut run, folder) = self.run_with(&files, request.input, request, &[])?;
        let names = fs::read_dir(folder.path())?
            .flatten()
            .flat_map(|entry| entry.file_name().into_string());
        let is_input = |name: &str| input.is_some_and(|input| Path::new(input).ends_with(name));
        for name in names.filter(|name| !name.starts_with('.') && !is_input(name)) {
            let written = read_end(&folder.path().join(&name), self.limits.output_bytes);
            let is_only_output = run.output.text().is_empty() && !written.text().is_empty();
            if !is_right(&run.output) && (is_right(&written) || is_only_output) {
                (run.output, files.output) = (written, Some(name));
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
