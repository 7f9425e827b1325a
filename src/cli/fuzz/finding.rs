//! Saving and explaining what fuzzing found.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::catalog::Catalog;
use crate::cli::output;
use crate::files::findings;
use crate::model::{Answer, Board, Spec};
use crate::report::moves::{self, PricedMove};
use crate::report::terminal::{BAD, PRINTED_CELLS, board_text, indented};
use crate::report::text::{counted, printable};
use crate::results::atomic::{self, NewFile, WriteError};
use crate::workbench::FailureKind;
use crate::workbench::fuzz::Finding;

/// A finding, with its place on disk.
#[derive(Serialize)]
pub(super) struct Saved {
    puzzle: &'static str,
    solver: &'static str,
    kind: FailureKind,
    board: String,
    expected: Answer,
    /// `None` unless the solver gave a wrong answer.
    got: Option<Answer>,
    detail: String,
    route: Vec<PricedMove>,
    legal: bool,
    minimal: bool,
    hits: u64,
    /// Whether it failed again when the board was tried once more.
    repeats: bool,
    /// These two are `None` until the board has been saved.
    file: Option<String>,
    reproduce: Option<String>,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    size: crate::model::Size,
    #[serde(skip)]
    spec: Spec,
}

impl Saved {
    pub(super) fn of(catalog: &Catalog, finding: &Finding, dir: &Path) -> Self {
        let Finding { puzzle, solver, .. } = *finding;
        let (text, kind) = (finding.input.clone(), finding.failure.kind());
        let path = findings::path(
            dir,
            &[puzzle, solver, &kind.to_string()],
            &text,
            Some(&finding.expected.into()),
        );
        let own = catalog.puzzle(puzzle).expect("the finding is of a puzzle in the catalog");
        let board = Board::parse(&text, &own.spec).and_then(|board| own.validate(board).ok());
        let board = board.expect("a finding is a board");
        Self {
            puzzle,
            solver,
            kind,
            board: text,
            expected: finding.expected,
            got: finding.failure.answer(),
            detail: finding.failure.to_string(),
            route: finding
                .route
                .iter()
                .flat_map(|route| moves::priced(board.as_ref(), route))
                .collect(),
            legal: finding.is_legal,
            minimal: finding.is_minimal,
            hits: finding.hits,
            repeats: finding.repeats,
            file: None,
            reproduce: None,
            path,
            size: board.size(),
            spec: own.spec,
        }
    }

    fn note_saved(&mut self) {
        let chosen = match self.kind {
            FailureKind::Asymmetry => String::new(),
            _ => format!(" --solver {}", shell_words::quote(self.solver)),
        };
        let (own_name, file) = (output::own_name(), output::shell_word(&self.path));
        self.reproduce = Some(format!("{own_name} fuzz {}{chosen} --input {file}", self.puzzle));
        self.file = Some(self.path.display().to_string());
    }

    pub(super) fn describe(&self) -> String {
        let Self { puzzle, solver, kind, expected, .. } = self;
        let is_printed = self.board.len() <= PRINTED_CELLS;
        let mut text =
            format!("{BAD}{kind}{BAD:#}: {puzzle} {solver}, on {}. ", counted(self.hits, "board"));
        text += if self.minimal {
            "Shrunk to:\n"
        } else {
            "Shrunk to this, which may not be the least:\n"
        };
        text += &board_text(&self.board, self.size, self.file.is_some());
        text += &format!("  The answer is {expected}, and {}.\n", printable(&self.detail));
        if !self.repeats {
            text += "  It was right on this board alone, so it may keep something from the board before.\n";
        }
        if !self.legal {
            text += "  The judge would not send this board.\n";
        }
        if is_printed && !self.route.is_empty() {
            text += &format!(
                "  The right route:\n{}",
                indented(&moves::describe(&self.route, &self.spec))
            );
        }
        if let Some((file, command)) = self.file.as_ref().zip(self.reproduce.as_ref()) {
            text += &format!(
                "  Saved as {}\n  To reproduce: {}\n",
                printable(file),
                printable(command)
            );
        }
        text + "\n"
    }
}

pub(super) fn save(findings: &mut [Saved]) -> Result<(), WriteError> {
    let files = |finding: &Saved| {
        findings::files(&finding.path, &finding.board, Some(&finding.expected.into()))
    };
    atomic::replace_all(&findings.iter().flat_map(files).collect::<Vec<NewFile>>())?;
    findings.iter_mut().for_each(Saved::note_saved);
    Ok(())
}
