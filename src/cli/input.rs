//! Loading a board from a file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use super::{CliError, output, scenario};
use crate::catalog::{Catalog, Detected, read_any};
use crate::model::{self, Deviation, Ends, MAX_TEXT_BYTES, Place, ReadError, Strictness};
use crate::report::text::{joined, printable};
use crate::workbench::{Case, Puzzle, ValidBoard};

/// The path that means standard input.
pub(super) const STDIN: &str = "-";

#[derive(Debug, clap::Args)]
pub(super) struct MapArgs {
    /// The two ends on a Moving AI .map file, from 0 at the top left [default: picked by the seed]
    #[arg(long, value_name = "X,Y:X,Y")]
    ends: Option<Ends>,
}

impl MapArgs {
    pub(super) fn ends(&self, seed: u64) -> Ends {
        self.ends.unwrap_or(Ends::Seeded(seed))
    }
}

/// A board, and what to call its file in messages.
pub(super) struct Input<'a> {
    pub(super) name: String,
    pub(super) puzzle: &'a Puzzle,
    pub(super) board: Arc<dyn ValidBoard>,
}

impl Input<'_> {
    /// The board with its right answer.
    pub(super) fn case(&self) -> Result<Case, CliError> {
        let case = self.puzzle.answered_quickly(Arc::clone(&self.board));
        case.ok_or_else(|| CliError::Unanswered { file: self.name.clone() })
    }
}

/// Loads a board of the named puzzle, or else of the puzzle that it looks like.
pub(super) fn load<'a>(
    catalog: &'a Catalog,
    path: &Path,
    puzzle: Option<&str>,
    strictness: Strictness,
    ends: Ends,
) -> Result<Input<'a>, CliError> {
    if scenario::is_scenario(path) {
        return Err(CliError::ManyBoards { file: name_of(path) });
    }
    let (puzzles, name, text) = (catalog.puzzles(puzzle)?, name_of(path), bytes_of(path)?);
    let Detected { puzzle, reading } =
        read_any(puzzles, &text, strictness, ends).map_err(|cause| CliError::NoBoard {
            file: name.clone(),
            line: cause.place().and_then(|place| pointed_line(&text, place)),
            cause,
        })?;
    let deviations: Vec<String> = reading.deviations().iter().map(Deviation::to_string).collect();
    if !deviations.is_empty() {
        output::note(&format!("{name}: {}", joined(&deviations)));
    }
    if matches!(ends, Ends::At(_)) && !matches!(reading.deviations(), [Deviation::Map(_), ..]) {
        output::warning(&format!("{name} is no map, so --ends does not change it"));
    }
    Ok(Input { name, puzzle, board: reading.board })
}

/// The offending line, with a mark under the place.
pub(super) fn pointed_line(text: &[u8], place: Place) -> Option<String> {
    let (line, before) = model::excerpt(text, place).filter(|(line, _)| !line.trim().is_empty())?;
    let indent = printable(&line.chars().take(before).collect::<String>()).chars().count();
    Some(format!("{:>6} | {}\n       | {:indent$}^\n", place.line, printable(line.trim_end()), ""))
}

pub(super) fn name_of(path: &Path) -> String {
    if path == Path::new(STDIN) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file or of standard input, if a board can have so many.
pub(super) fn bytes_of(path: &Path) -> Result<Vec<u8>, CliError> {
    let read = if path == Path::new(STDIN) { read_stdin() } else { read_file(path) };
    read.map_err(|cause| CliError::Unreadable { file: name_of(path), cause })
}

fn read_stdin() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        output::note("reading a board from standard input; end it with Ctrl-D");
    }
    read_stream(io::stdin().lock())
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        // Pipes and devices have no length.
        0 => read_stream(file),
        len if len > MAX_TEXT_BYTES as u64 => Err(io::Error::other(ReadError::TooLong)),
        len => {
            let mut text = Vec::with_capacity(len as usize);
            file.take(MAX_TEXT_BYTES as u64).read_to_end(&mut text).map(|_| text)
        }
    }
}

/// Reads in ever larger steps, and gives up on an endless stream as soon as it shows itself.
fn read_stream(mut source: impl Read) -> io::Result<Vec<u8>> {
    let mut text: Vec<u8> = Vec::new();
    loop {
        let step = text.len().clamp(1 << 20, 64 << 20).min(MAX_TEXT_BYTES + 1 - text.len());
        text.try_reserve_exact(step)?;
        if source.by_ref().take(step as u64).read_to_end(&mut text)? < step {
            return Ok(text);
        }
        model::check_extent(&text).map_err(io::Error::other)?;
    }
}
