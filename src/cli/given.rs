//! The boards of `--input`, from files and from folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::input::{self, Input};
use super::{CliError, output};
use crate::catalog::{Catalog, GivenBoard};
use crate::model::{Ends, Strictness};
use crate::report::text::counted;

/// A file in a folder with one of these endings must be a board.
const BOARD_ENDINGS: [&str; 2] = ["in", "map"];
const ANSWER_ENDINGS: [&str; 3] = ["ans", "out", "a"];

/// Loads the boards. A file that is named twice counts once.
pub(super) fn load(
    catalog: &Catalog,
    paths: &[PathBuf],
    puzzle: Option<&str>,
    ends: Ends,
) -> Result<Vec<GivenBoard>, CliError> {
    let load = |path: &Path| -> Result<GivenBoard, CliError> {
        let Input { name, puzzle, board } =
            input::load(catalog, path, puzzle, Strictness::Lenient, ends)?;
        Ok(GivenBoard { name, puzzle: puzzle.spec.name, board: board.to_board() })
    };
    let mut boards: Vec<GivenBoard> = Vec::new();
    for path in paths {
        for board in if path.is_dir() { boards_in(path, load)? } else { vec![load(path)?] } {
            if boards.iter().all(|other| other.name != board.name) {
                boards.push(board);
            }
        }
    }
    Ok(boards)
}

/// The boards in a folder and below it. Hidden files and answers are passed over in silence.
fn boards_in(
    dir: &Path,
    load: impl Fn(&Path) -> Result<GivenBoard, CliError>,
) -> Result<Vec<GivenBoard>, CliError> {
    let ends_in = |path: &Path, endings: &[&str]| {
        path.extension().and_then(OsStr::to_str).is_some_and(|ending| endings.contains(&ending))
    };
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let (mut boards, mut skipped): (Vec<GivenBoard>, Vec<CliError>) = Default::default();
    for entry in
        WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        let entry = entry.map_err(|error| input::unwalkable(dir, error))?;
        if !entry.file_type().is_file() || ends_in(entry.path(), &ANSWER_ENDINGS) {
            continue;
        }
        match load(entry.path()) {
            Ok(board) => boards.push(board),
            Err(why @ CliError::NoBoard { .. }) if !ends_in(entry.path(), &BOARD_ENDINGS) => {
                skipped.push(why)
            }
            Err(why) => return Err(why),
        }
    }
    if let Some(first) = skipped.first() {
        let count = counted(skipped.len() as u64, "file");
        output::note(&format!("skipped {count} without a board, such as {first}"));
    }
    if boards.is_empty() { Err(CliError::NoBoards { dir: dir.to_owned() }) } else { Ok(boards) }
}
