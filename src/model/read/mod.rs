//! Reading a board from the bytes of a file. Every command reads boards through here.

mod error;
mod lines;

pub use error::{Place, ReadError};

use super::{Grid, Puzzle, Size, Spec};

/// More bytes than any board within the limits takes.
pub(crate) const MAX_TEXT_BYTES: usize = 4 * Size::MAX_CELLS;

/// Which ways of writing a board are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strictness {
    /// Also a byte-order mark, CR LF, blank lines, spaces around a line and no last line feed.
    Lenient,
    /// Only the judge's exact format.
    Exact,
}

/// Reads one board.
pub fn read_board<P: Puzzle>(text: &[u8], strictness: Strictness) -> Result<P, ReadError> {
    if let Some(board) = clean_grid(text).and_then(|grid| P::from_grid(grid).ok()) {
        return Ok(board);
    }
    // The slow way knows where each cell stood in the file, and so can say what is wrong.
    let board: P = lines::read(text)?;
    match strictness {
        Strictness::Lenient => Ok(board),
        Strictness::Exact => Err(first_difference(text, &board.to_grid().to_string())),
    }
}

/// The grid of a file in the judge's exact format, whose rows are copied as they stand.
fn clean_grid(text: &[u8]) -> Option<Grid> {
    let header_len = text.iter().take(16).position(|&byte| byte == b'\n')?;
    let (width, height) = str::from_utf8(&text[..header_len]).ok()?.split_once(' ')?;
    let size = Size::from_digits(width, height).ok()?;
    let (body, stride) = (&text[header_len + 1..], size.width + 1);
    let is_clean = !width.starts_with('0')
        && !height.starts_with('0')
        && body.len() == stride * size.height
        && body.chunks_exact(stride).all(|line| line[size.width] == b'\n');
    is_clean.then(|| Grid::framing(size, |framed| framed.extend_from_slice(body)))
}

fn first_difference(text: &[u8], exact: &str) -> ReadError {
    let same = text.iter().zip(exact.bytes()).take_while(|&(&a, b)| a == b).count();
    let line_start = text[..same].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let line = 1 + text[..same].iter().filter(|&&byte| byte == b'\n').count();
    ReadError::NotExact {
        place: Place { line, column: same - line_start + 1 },
        found: lines::first_char(&text[same..]),
        wanted: lines::first_char(&exact.as_bytes()[same..]),
    }
}

/// The index of the puzzle whose cells the text has most of. A board with a few wrong cells
/// still gets the right puzzle, and so the right error.
pub(crate) fn likeliest_puzzle(text: &[u8], specs: &[Spec]) -> Option<usize> {
    const SAMPLE_BYTES: usize = 1024;
    let rows = text.trim_ascii_start();
    let rows = &rows[rows.iter().position(|&byte| byte == b'\n').unwrap_or(0)..];
    let mut counts = [0_usize; 256];
    rows.iter().take(SAMPLE_BYTES).for_each(|&byte| counts[usize::from(byte)] += 1);
    let known = |spec: &Spec| -> usize {
        spec.tiles.iter().map(|tile| counts[usize::from(tile.symbol)]).sum()
    };
    (0..specs.len()).rev().max_by_key(|&index| known(&specs[index]))
}
