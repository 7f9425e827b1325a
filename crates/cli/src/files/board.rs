//! Loading a board, or an input of several.

use std::path::Path;
use std::sync::Arc;

use slidebench_judge::jury::{Jury, Test};
use slidebench_model::{Answer, Deviation, Ends, Query, Strictness};
use slidebench_workbench::catalog::{Detected, Puzzles, read_any};
use slidebench_workbench::{Case, Puzzle, ValidBoard};

use super::bytes::{bytes_of, name_of};
use super::error::{LoadError, pointed_line};
use super::findings;
use super::notice::{Notice, Notify};
use super::scenario;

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
        let (file, deviations) = self.read(path)?;
        if !deviations.is_empty() {
            (self.notify)(Notice::Deviations { file: &file.name, deviations: &deviations });
        }
        if matches!(self.ends, Ends::At(_)) && !matches!(deviations[..], [Deviation::Map(_), ..]) {
            (self.notify)(Notice::EndsIgnored { file: &file.name });
        }
        Ok(file)
    }

    /// The same, but the two ends of a map may be one cell if the puzzle has such a query.
    pub(crate) fn board_or_query(&self, path: &Path) -> Result<BoardFile<'a>, LoadError> {
        if let Ends::At([from, to]) = self.ends
            && from == to
            && path.is_file()
            && let Ok((mut file, deviations)) = (Self { ends: Ends::Anywhere, ..*self }).read(path)
            && matches!(deviations[..], [Deviation::Map(_), ..])
            && Arc::get_mut(&mut file.board).is_some_and(|map| map.set_query(Query { from, to }))
        {
            return Ok(file);
        }
        self.board(path)
    }

    pub(super) fn read(&self, path: &Path) -> Result<(BoardFile<'a>, Vec<Deviation>), LoadError> {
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
        let deviations = reading.deviations().to_vec();
        Ok((BoardFile { name, puzzle, board: reading.board }, deviations))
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
}
