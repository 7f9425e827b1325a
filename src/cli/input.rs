//! Loading a board from a file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::{CliError, output};
use crate::catalog::{AnyBoard, Catalog, GivenBoard};
use crate::model::{MAX_TEXT_BYTES, Spec, Strictness, likeliest_puzzle};

/// The path that means standard input.
pub(super) const STDIN: &str = "-";

/// A board, and what to call its file in messages.
pub(super) struct Input<'a> {
    pub(super) name: String,
    pub(super) board: Box<dyn AnyBoard + 'a>,
}

/// Loads a board of the named puzzle, or else of the puzzle that it looks like.
pub(super) fn load<'a>(
    catalog: &'a Catalog,
    path: &Path,
    puzzle: Option<&str>,
    strictness: Strictness,
) -> Result<Input<'a>, CliError> {
    let rosters = catalog.puzzles(puzzle)?;
    let (name, text) = (name_of(path), bytes_of(path)?);
    let specs: Vec<Spec> = rosters.iter().map(|roster| roster.spec()).collect();
    let roster = rosters[likeliest_puzzle(&text, &specs).expect("a catalog has a puzzle")];
    match roster.read(&text, strictness) {
        Ok(board) => Ok(Input { name, board }),
        Err(cause) => Err(CliError::NoBoard { file: name, cause }),
    }
}

/// Loads the boards of `--input`. A file that is named twice counts once.
pub(super) fn load_given(
    catalog: &Catalog,
    paths: &[impl AsRef<Path>],
    puzzle: Option<&str>,
) -> Result<Vec<GivenBoard>, CliError> {
    let mut boards: Vec<GivenBoard> = Vec::new();
    for path in paths {
        let Input { name, board } = load(catalog, path.as_ref(), puzzle, Strictness::Lenient)?;
        if boards.iter().all(|other| other.name != name) {
            let puzzle = board.roster().spec().name;
            boards.push(GivenBoard { name, puzzle, grid: board.to_grid() });
        }
    }
    Ok(boards)
}

fn name_of(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file or of standard input, if a board can have so many.
pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>, CliError> {
    match if path == Path::new(STDIN) { read_stdin() } else { read_file(path) } {
        Ok(text) if text.len() > MAX_TEXT_BYTES => Err(CliError::TooLong { file: name_of(path) }),
        Ok(text) => Ok(text),
        Err(cause) => Err(CliError::Unreadable { file: name_of(path), cause }),
    }
}

fn read_stdin() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        output::note("reading a board from standard input; end it with Ctrl-D");
    }
    read_bounded(io::stdin().lock(), 0)
}

pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let expected_len = file.metadata()?.len();
    read_bounded(file, expected_len)
}

/// Reads at most one byte more than a board can have, so that an endless stream ends.
fn read_bounded(source: impl Read, expected_len: u64) -> io::Result<Vec<u8>> {
    let most = MAX_TEXT_BYTES as u64 + 1;
    let mut text = Vec::with_capacity(expected_len.min(most) as usize);
    source.take(most).read_to_end(&mut text)?;
    Ok(text)
}
