//! Why a file or a folder cannot be used.

use std::io;
use std::path::PathBuf;

use super::polygon::ManifestError;
use slidebench_judge::jury::Refusal;
use slidebench_judge::problem_file::FileError;
use slidebench_model::{Illegal, Place, ReadError, ScenarioError, Size, excerpt};
use slidebench_report::text::{grouped_digits, printable};
use slidebench_workbench::catalog::SelectError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("{file}: {cause}")]
    Manifest { file: String, cause: Box<ManifestError> },
    #[error("{file}: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error("{file}: {cause}")]
    NotABoard { file: String, cause: Box<ReadError>, line: Option<String> },
    #[error("{file}: {cause}")]
    IllegalBoard { file: String, cause: Illegal },
    #[error("{file}: {cause}")]
    NotAScenario { file: String, cause: ScenarioError },
    #[error("{file}: its map {map} is not beside it or in a folder nearby; name the map as well")]
    NoMap { file: String, map: String },
    #[error("{file}: the scenario is for a map of {size}, and {map} is {found}")]
    OtherMap { file: String, map: String, size: Size, found: Size },
    #[error("{file}: {map} is a board, and not a Moving AI map")]
    NotAMap { file: String, map: String },
    #[error("{file}: its map may be {} or {}, which differ; name the one that is meant", maps[0], maps[1])]
    TwoMaps { file: String, maps: [String; 2] },
    #[error(
        "{file}: a scenario is many boards, and this command takes one; name its map, with --ends"
    )]
    ManyBoards { file: String },
    #[error(
        "{file}: its boards have more than {} cells in all, which is the limit; keep fewer of its lines, or check them with `solve --solver all`",
        grouped_digits(*limit as u64)
    )]
    LargeScenario { file: String, limit: usize },
    #[error("{file}: none of its pairs has both ends on open cells")]
    NoQueries { file: String },
    #[error("{}: there are no boards here", dir.display())]
    NoBoards { dir: PathBuf },
    #[error("{}: there are no tests here, such as 1.in with 1.ans, input1.txt with output1.txt, or 01 with 01.a", dir.display())]
    NoTests { dir: PathBuf },
    #[error("{}: these tests are {puzzle} boards", dir.display())]
    OtherPuzzle { dir: PathBuf, puzzle: &'static str },
    #[error("{file}: {cause}")]
    NotAProblem { file: String, cause: Box<FileError>, line: Option<String> },
    #[error("{file}: {cause}")]
    Refused { file: String, cause: Refusal },
    #[error(transparent)]
    Select(#[from] SelectError),
}

impl LoadError {
    /// Printable lines that go below the message.
    pub(crate) fn details(&self) -> &str {
        match self {
            Self::NotABoard { line: Some(line), .. }
            | Self::NotAProblem { line: Some(line), .. } => line,
            _ => "",
        }
    }
}

/// The offending line, with a mark under the place.
pub(super) fn pointed_line(text: &[u8], place: Place) -> Option<String> {
    let (line, before) = excerpt(text, place).filter(|(line, _)| !line.trim().is_empty())?;
    let indent = printable(&line.chars().take(before).collect::<String>()).chars().count();
    Some(format!("{:>6} | {}\n       | {:indent$}^\n", place.line, printable(line.trim_end()), ""))
}
