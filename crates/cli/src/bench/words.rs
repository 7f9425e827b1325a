//! Telling the puzzle from board files among the words without a flag.

use std::path::PathBuf;

use crate::CliError;
use crate::files::is_problem_file;
use slidebench_workbench::catalog::Puzzles;

/// What the words without a flag mean.
pub(super) struct Words {
    pub(super) puzzle: Option<String>,
    pub(super) inputs: Vec<PathBuf>,
}

impl Words {
    /// In `--input *.in` the shell leaves all files but the first without a flag. So beside an
    /// `--input`, a word that names no puzzle is another input.
    pub(super) fn of(
        catalog: &Puzzles,
        words: &[PathBuf],
        inputs: &[PathBuf],
    ) -> Result<Self, CliError> {
        let mut sorted = Self { puzzle: None, inputs: inputs.to_vec() };
        for word in words {
            let name = word.to_string_lossy();
            let looks_like_path = word.exists() || name.contains(['.', std::path::MAIN_SEPARATOR]);
            let is_puzzle = inputs.is_empty()
                || catalog.puzzle(&name).is_ok()
                || is_problem_file(word)
                || !looks_like_path;
            if is_puzzle && sorted.puzzle.is_none() {
                sorted.puzzle = Some(name.into_owned());
            } else if inputs.is_empty() {
                return Err(CliError::SecondPuzzle { word: name.into_owned() });
            } else {
                sorted.inputs.push(word.clone());
            }
        }
        Ok(sorted)
    }
}
