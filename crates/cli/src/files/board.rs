//! Loading a board, or an input of several.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use slidebench_judge::jury::{Jury, Test};
use slidebench_model::{Answer, Deviation, Ends, Pair, Query, ReadError, Scenario, Strictness};
use slidebench_workbench::catalog::{Detected, Puzzles, read_any};
use slidebench_workbench::{Case, Puzzle, ValidBoard};

use super::bytes::{bytes_of, name_of};
use super::error::{LoadError, pointed_line};
use super::findings;
use super::notice::{Notice, Notify};
use super::scenario::{self, Given, ScenarioFile};

/// A board, and what to call its file in messages.
pub(crate) struct BoardFile<'a> {
    pub(crate) name: String,
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) board: Arc<dyn ValidBoard>,
}

impl BoardFile<'_> {
    /// The board with its right answer, if the puzzle has an oracle.
    pub(crate) fn case(&self) -> Option<Case> {
        self.puzzle.answered_quickly(Arc::clone(&self.board))
    }

    /// The board as a test, which must be legal.
    pub(crate) fn test(&self, jury: &Jury<'_>) -> Result<Test, LoadError> {
        jury.given_board(&*self.board)
            .map_err(|cause| LoadError::Refused { file: self.name.clone(), cause })
    }

    /// Refuses a board of a size that the judge does not send.
    pub(crate) fn check_size(&self) -> Result<(), LoadError> {
        // Any answer with a route is legal, so only the size is checked.
        self.check_with(Answer::Cost(0))
    }

    /// Refuses any board that the judge would not send.
    pub(crate) fn check_legal(&self) -> Result<(), LoadError> {
        self.check_with(self.case().map_or(Answer::Cost(0), |case| case.expected))
    }

    fn check_with(&self, answer: Answer) -> Result<(), LoadError> {
        let verdict = self.puzzle.spec.judge.check(self.board.size(), answer);
        verdict.map_err(|cause| LoadError::IllegalBoard { file: self.name.clone(), cause })
    }
}

/// How a command reads board files.
#[derive(Clone, Copy)]
pub(crate) struct BoardLoader<'a> {
    pub(crate) catalog: &'a Puzzles,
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
                cause: Box::new(cause),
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

    /// The legal tests in a folder of findings, newest first. The folder may also hold another
    /// puzzle's findings, and those of fuzzing that are not legal.
    pub(crate) fn legal_findings(&self, jury: &Jury<'_>, dir: &Path) -> Vec<Test> {
        let mut tests: Vec<Test> = Vec::new();
        for path in findings::boards_in(dir, jury.problem.name) {
            let file = self.board(&path).ok().filter(|file| file.check_size().is_ok());
            let test = file.and_then(|file| jury.test(file.puzzle.to_input(&*file.board)));
            tests.extend(test.filter(|test| tests.iter().all(|other| other.text != test.text)));
        }
        tests
    }

    /// Loads the boards of some files and scenarios, one at a time. With each comes its place among the
    /// queries on its map, if it is from a scenario.
    pub(crate) fn for_each<E: From<LoadError>>(
        &self,
        paths: &[PathBuf],
        mut take: impl FnMut(&BoardFile<'a>, Option<usize>) -> Result<(), E>,
    ) -> Result<(), E> {
        for given in scenario::sort_out(paths, self.notify)? {
            match given {
                Given::Path(path) => take(&self.board(&path)?, None)?,
                Given::Scenario(file) => {
                    self.for_each_query(&file, |board, place| take(board, Some(place)))?
                }
            }
        }
        Ok(())
    }

    /// Reads a scenario's map once, and moves its ends for each pair.
    pub(super) fn for_each_query<E: From<LoadError>>(
        &self,
        file: &ScenarioFile,
        mut take: impl FnMut(&BoardFile<'a>, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (puzzles, text) = (
            self.catalog.puzzles(self.puzzle).map_err(LoadError::from)?,
            bytes_of(&file.map, self.notify)?,
        );
        let (map, Scenario { size, pairs, .. }) = (file.map.display().to_string(), &file.scenario);
        (self.notify)(Notice::Scenario { file: &file.name, pairs: pairs.len(), map: &map });
        let read = |name: String, Query { from, to }: Query| -> Result<BoardFile<'a>, LoadError> {
            let found = read_any(puzzles.clone(), &text, self.strictness, Ends::At([from, to]));
            let Detected { puzzle, reading } = found.map_err(|cause| {
                let is_of_ends =
                    matches!(cause, ReadError::BadEnd { .. } | ReadError::EqualEnds { .. });
                let file = if is_of_ends { &name } else { &map }.clone();
                LoadError::NotABoard { file, cause: Box::new(cause), line: None }
            })?;
            if !matches!(reading.deviations(), [Deviation::Map(_), ..])
                || reading.board.size() != *size
            {
                return Err(LoadError::OtherMap {
                    file: file.name.clone(),
                    map: map.clone(),
                    size: *size,
                });
            }
            Ok(BoardFile { name, puzzle, board: reading.board })
        };
        let mut last: Option<BoardFile> = None;
        for (place, &Pair { line, query }) in pairs.iter().enumerate() {
            let name = format!("{}:{line}", file.name);
            let is_moved = last
                .as_mut()
                .and_then(|last| Arc::get_mut(&mut last.board))
                .is_some_and(|board| board.set_query(query));
            // Reading gives a board of its own to a caller that has kept the last, and says what is
            // wrong with ends that cannot be set.
            let board = match last {
                Some(last) if is_moved => BoardFile { name, ..last },
                _ => read(name, query)?,
            };
            take(&board, place)?;
            last = Some(board);
        }
        Ok(())
    }
}
