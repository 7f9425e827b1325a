//! Saving and explaining what fuzzing found.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::files::findings;
use crate::output;
use crate::solve::priced;
use slidebench_model::Output;
use slidebench_model::Spec;
use slidebench_report::moves::{self, PricedMove};
use slidebench_report::terminal::{BAD, PRINTED_CELLS, board_text, indented};
use slidebench_report::text::{counted, printable};
use slidebench_results::atomic::{self, NewFile, WriteError};
use slidebench_workbench::FailureKind;
use slidebench_workbench::catalog::Puzzles;
use slidebench_workbench::fuzz::Finding;

/// A finding, with its place on disk.
#[derive(Serialize)]
pub(super) struct Saved {
    puzzle: &'static str,
    solver: &'static str,
    kind: FailureKind,
    board: String,
    expected: Output,
    /// `None` unless the solver gave a wrong answer.
    got: Option<Output>,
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
    size: slidebench_model::Size,
    #[serde(skip)]
    spec: Spec,
}

impl Saved {
    pub(super) fn of(catalog: &Puzzles, finding: &Finding, dir: &Path) -> Self {
        let Finding { puzzle, solver, .. } = *finding;
        let own = catalog.puzzle(puzzle).expect("the finding is of a puzzle in the catalog");
        let (text, kind) = (finding.board.to_string(), finding.failure.kind());
        let expected = own.spec.output(finding.expected);
        let path =
            findings::path(dir, &[puzzle, solver, &kind.to_string()], &text, Some(&expected));
        let board = own.validate(finding.board.clone()).expect("a finding is a board");
        Self {
            puzzle,
            solver,
            kind,
            board: text,
            expected,
            got: finding.failure.answer().map(|got| own.spec.output(got)),
            detail: finding.failure.describe(&own.spec),
            route: finding
                .route
                .iter()
                .flat_map(|route| priced(own, board.as_ref(), route))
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
    let files =
        |finding: &Saved| findings::files(&finding.path, &finding.board, Some(&finding.expected));
    atomic::replace_all(&findings.iter().flat_map(files).collect::<Vec<NewFile>>())?;
    findings.iter_mut().for_each(Saved::note_saved);
    Ok(())
}
