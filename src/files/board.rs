//! Loading a board of a built-in puzzle.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bytes::{bytes_of, name_of};
use super::error::{LoadError, pointed_line};
use super::findings;
use super::notice::{Notice, Notify};
use super::scenario::{self, Given, ScenarioFile};
use crate::catalog::{Catalog, Detected, read_any};
use crate::model::{Answer, Board, Deviation, Ends, Pair, ReadError, Strictness};
use crate::workbench::{Case, Puzzle, ValidBoard};

/// A board, and what to call its file in messages.
pub(crate) struct BoardFile<'a> {
    pub(crate) name: String,
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) board: Arc<dyn ValidBoard>,
}

impl BoardFile<'_> {
    /// The board with its right answer.
    pub(crate) fn case(&self) -> Result<Case, LoadError> {
        let case = self.puzzle.answered_quickly(Arc::clone(&self.board));
        case.ok_or_else(|| LoadError::Unanswered { file: self.name.clone() })
    }

    /// Refuses a board of a size that the judge does not send.
    pub(crate) fn check_size(&self) -> Result<(), LoadError> {
        // Any answer with a route is legal, so only the size is checked.
        self.check_with(Answer::Cost(0))
    }

    /// Refuses any board that the judge would not send.
    pub(crate) fn check_legal(&self) -> Result<(), LoadError> {
        self.check_with(self.case()?.expected)
    }

    fn check_with(&self, answer: Answer) -> Result<(), LoadError> {
        let verdict = self.puzzle.spec.judge.check(self.board.size(), answer);
        verdict.map_err(|cause| LoadError::IllegalBoard { file: self.name.clone(), cause })
    }
}

/// How a command reads board files.
#[derive(Clone, Copy)]
pub(crate) struct BoardLoader<'a> {
    pub(crate) catalog: &'a Catalog,
    /// Without a name, each board is of the puzzle that it looks like.
    pub(crate) puzzle: Option<&'a str>,
    pub(crate) strictness: Strictness,
    pub(crate) ends: Ends,
    pub(crate) notify: Notify,
}

impl<'a> BoardLoader<'a> {
    pub(crate) fn board(&self, path: &Path) -> Result<BoardFile<'a>, LoadError> {
        let name = name_of(path);
        if scenario::is_scenario(path) {
            return Err(LoadError::ManyBoards { file: name });
        }
        let (puzzles, text) = (self.catalog.puzzles(self.puzzle)?, bytes_of(path, self.notify)?);
        let Detected { puzzle, reading } = read_any(puzzles, &text, self.strictness, self.ends)
            .map_err(|cause| LoadError::NotABoard {
                file: name.clone(),
                line: cause.place().and_then(|place| pointed_line(&text, place)),
                cause,
            })?;
        let deviations = reading.deviations();
        if !deviations.is_empty() {
            (self.notify)(Notice::Deviations { file: &name, deviations });
        }
        if matches!(self.ends, Ends::At(_)) && !matches!(deviations, [Deviation::Map(_), ..]) {
            (self.notify)(Notice::EndsIgnored { file: &name });
        }
        Ok(BoardFile { name, puzzle, board: reading.board })
    }

    /// The board in a file, which must be one that the judge would send.
    pub(crate) fn legal_board(&self, path: &Path) -> Result<Board, LoadError> {
        let file = self.board(path)?;
        file.check_legal().map(|()| file.board.to_board())
    }

    /// The legal boards among the findings in a folder, newest first. The folder may also hold
    /// another puzzle's findings, and those of fuzzing that are not legal.
    pub(crate) fn legal_findings(&self, dir: &Path) -> Vec<Board> {
        let mut boards: Vec<Board> = Vec::new();
        for board in findings::boards_in(dir).iter().filter_map(|path| self.legal_board(path).ok())
        {
            if !boards.contains(&board) {
                boards.push(board);
            }
        }
        boards
    }

    /// Loads the boards of some files and scenarios, one at a time.
    pub(crate) fn for_each<E: From<LoadError>>(
        &self,
        paths: &[PathBuf],
        mut take: impl FnMut(BoardFile<'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        for given in scenario::sort_out(paths, self.notify)? {
            match given {
                Given::Path(path) => take(self.board(&path)?)?,
                Given::Scenario(file) => {
                    self.scenario(&file)?.try_for_each(|board| take(board?))?
                }
            }
        }
        Ok(())
    }

    /// The boards of a scenario, each made when it is asked for.
    pub(super) fn scenario(
        &self,
        file: &ScenarioFile,
    ) -> Result<impl Iterator<Item = Result<BoardFile<'a>, LoadError>>, LoadError> {
        let (puzzles, text) =
            (self.catalog.puzzles(self.puzzle)?, bytes_of(&file.map, self.notify)?);
        let (map, size) = (file.map.display().to_string(), file.scenario.size);
        (self.notify)(Notice::Scenario {
            file: &file.name,
            pairs: file.scenario.pairs.len(),
            map: &map,
        });
        Ok(file.scenario.pairs.iter().map(move |&Pair { line, ends }| {
            let name = format!("{}:{line}", file.name);
            let found = read_any(puzzles.clone(), &text, self.strictness, Ends::At(ends));
            let Detected { puzzle, reading } = found.map_err(|cause| {
                let is_of_ends =
                    matches!(cause, ReadError::BadEnd { .. } | ReadError::EqualEnds { .. });
                let file = if is_of_ends { &name } else { &map }.clone();
                LoadError::NotABoard { file, cause, line: None }
            })?;
            let is_map = matches!(reading.deviations(), [Deviation::Map(_), ..]);
            if !is_map || reading.board.size() != size {
                return Err(LoadError::OtherMap {
                    file: file.name.clone(),
                    map: map.clone(),
                    size,
                });
            }
            Ok(BoardFile { name, puzzle, board: reading.board })
        }))
    }
}
