//! The boards of `--input`, from files and from folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::board::{BoardFile, BoardLoader};
use super::error::LoadError;
use super::notice::Notice;
use super::scenario::{self, Given, ScenarioFile};
use super::test_names::is_answer_ending;
use super::walk;
use slidebench_bench::GivenBoards;
use std::sync::Arc;

/// A file in a folder with one of these endings must be a board.
const BOARD_ENDINGS: [&str; 2] = ["in", "map"];

/// All the boards of a scenario are held at once, several times over.
const MOST_SCENARIO_CELLS: usize = 300_000_000;

impl BoardLoader<'_> {
    /// Loads the boards of files, scenarios and folders. A file that is named twice counts once.
    pub(crate) fn given(&self, paths: &[PathBuf]) -> Result<Vec<GivenBoards>, LoadError> {
        let mut files: Vec<GivenBoards> = Vec::new();
        for given in scenario::sort_out(paths, self.notify)? {
            let found = match &given {
                Given::Path(dir) if dir.is_dir() => self.in_folder(dir)?,
                _ => vec![self.in_file(&given)?],
            };
            for file in found {
                if files.iter().all(|other| other.name != file.name) {
                    files.push(file);
                }
            }
        }
        Ok(files)
    }

    fn in_file(&self, given: &Given) -> Result<GivenBoards, LoadError> {
        match given {
            Given::Scenario(file) => self.in_scenario(file),
            Given::Path(path) => {
                let BoardFile { name, puzzle, board } = self.board(path)?;
                Ok(GivenBoards { name, puzzle: puzzle.spec.name, boards: vec![board] })
            }
        }
    }

    fn in_scenario(&self, file: &ScenarioFile) -> Result<GivenBoards, LoadError> {
        let (name, size) = (file.name.clone(), file.scenario.size);
        if size.width.saturating_mul(size.height).saturating_mul(file.scenario.pairs.len())
            > MOST_SCENARIO_CELLS
        {
            return Err(LoadError::LargeScenario { file: name, limit: MOST_SCENARIO_CELLS });
        }
        let mut given = GivenBoards { name, puzzle: "", boards: Vec::new() };
        self.for_each_query(file, |input, _| -> Result<(), LoadError> {
            given.puzzle = input.puzzle.spec.name;
            given.boards.push(Arc::clone(&input.board));
            Ok(())
        })?;
        Ok(given)
    }

    /// The boards in a folder and below it. Hidden files and answers are passed over in silence.
    fn in_folder(&self, dir: &Path) -> Result<Vec<GivenBoards>, LoadError> {
        let ends_in = |path: &Path, is_wanted: fn(&str) -> bool| {
            path.extension().and_then(OsStr::to_str).is_some_and(is_wanted)
        };
        let mut paths: Vec<PathBuf> = walk::visible_files(dir).collect::<Result<_, _>>()?;
        paths.retain(|path| path.is_file() && !ends_in(path, is_answer_ending));
        let (mut files, mut skipped): (Vec<GivenBoards>, Vec<LoadError>) = Default::default();
        for given in scenario::sort_out(&paths, self.notify)? {
            let is_board_ending = |ending: &str| BOARD_ENDINGS.contains(&ending);
            let may_be_other =
                matches!(&given, Given::Path(path) if !ends_in(path, is_board_ending));
            match self.in_file(&given) {
                Ok(file) => files.push(file),
                Err(why @ LoadError::NotABoard { .. }) if may_be_other => skipped.push(why),
                Err(why) => return Err(why),
            }
        }
        if let Some(first) = skipped.first() {
            (self.notify)(Notice::SkippedNoBoards { count: skipped.len(), first });
        }
        if files.is_empty() { Err(LoadError::NoBoards { dir: dir.to_owned() }) } else { Ok(files) }
    }
}
