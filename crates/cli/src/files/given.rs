//! The boards of `--input`, from files and from folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::board::{BoardFile, BoardLoader};
use super::error::LoadError;
use super::notice::Notice;
use super::scenario::{Given, ScenarioMap};
use super::test_names::is_answer_ending;
use super::walk;
use slidebench_bench::GivenBoards;
use slidebench_model::{Answer, Pair};
use slidebench_workbench::queries::Queries;

/// A file in a folder with one of these endings must be a board.
const BOARD_ENDINGS: [&str; 2] = ["in", "map"];

impl BoardLoader<'_> {
    /// Loads the boards of files, scenarios and folders. A file that is named twice counts once. Of a
    /// scenario, at most `most_queries` on each map are kept, evenly spread.
    pub(crate) fn given(
        &self,
        paths: &[PathBuf],
        most_queries: usize,
    ) -> Result<Vec<GivenBoards>, LoadError> {
        let mut files: Vec<GivenBoards> = Vec::new();
        for given in self.sort_out(paths)? {
            let found = match given {
                Given::Path(dir) if dir.is_dir() => self.in_folder(&dir, most_queries)?,
                given => self.in_file(given, most_queries)?,
            };
            for file in found {
                if files.iter().all(|other| other.name != file.name) {
                    files.push(file);
                }
            }
        }
        Ok(files)
    }

    fn in_file(
        &self,
        given: Given<'_>,
        most_queries: usize,
    ) -> Result<Vec<GivenBoards>, LoadError> {
        let maps = match given {
            Given::Scenario(maps) => maps,
            Given::Path(path) => {
                let BoardFile { name, puzzle, board } = self.board(&path)?;
                return Ok(vec![GivenBoards {
                    name,
                    puzzle: puzzle.spec.name,
                    board,
                    asked: Vec::new(),
                }]);
            }
        };
        let name = |own: &ScenarioMap| match maps.len() {
            1 => own.file.clone(),
            _ => format!("{} on {}", own.file, own.map.name),
        };
        let asked = maps.iter().filter(|own| !own.pairs.is_empty());
        let all: Vec<GivenBoards> =
            asked.map(|own| self.answered(name(own), own, most_queries)).collect();
        if all.is_empty() {
            Err(LoadError::NoQueries { file: maps[0].file.clone() })
        } else {
            Ok(all)
        }
    }

    fn answered(&self, name: String, own: &ScenarioMap<'_>, most_queries: usize) -> GivenBoards {
        let (puzzle, count) = (own.map.puzzle, own.pairs.len().min(most_queries));
        let pairs: Vec<Pair> =
            (0..count).map(|index| own.pairs[index * own.pairs.len() / count]).collect();
        let Queries { map, asked } =
            Queries::of_scenario(puzzle, Arc::clone(&own.map.board), &pairs);
        let answers = pairs.into_iter().zip(asked.iter().map(|asked| asked.expected));
        let wrong: Vec<(Pair, Answer)> =
            answers.filter(|(pair, answer)| own.disputes(pair, *answer)).collect();
        own.report_wrong_lengths(&wrong, self.notify);
        GivenBoards { name, puzzle: puzzle.spec.name, board: map, asked }
    }

    /// The boards in a folder and below it. Hidden files and answers are passed over in silence.
    fn in_folder(&self, dir: &Path, most_queries: usize) -> Result<Vec<GivenBoards>, LoadError> {
        let ends_in = |path: &Path, is_wanted: fn(&str) -> bool| {
            path.extension().and_then(OsStr::to_str).is_some_and(is_wanted)
        };
        let mut paths: Vec<PathBuf> = walk::visible_files(dir).collect::<Result<_, _>>()?;
        paths.retain(|path| path.is_file() && !ends_in(path, is_answer_ending));
        let (mut files, mut skipped): (Vec<GivenBoards>, Vec<LoadError>) = Default::default();
        for given in self.sort_out(&paths)? {
            let is_board_ending = |ending: &str| BOARD_ENDINGS.contains(&ending);
            let may_be_other =
                matches!(&given, Given::Path(path) if !ends_in(path, is_board_ending));
            match self.in_file(given, most_queries) {
                Ok(found) => files.extend(found),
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
