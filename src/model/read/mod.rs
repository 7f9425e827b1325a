//! Reading a board from the bytes of a file. Every command reads boards through here.

mod deviation;
mod error;
mod lenient;
mod locate;
mod map;
mod row;
#[cfg(feature = "cli")]
mod scenario;
mod text;

pub use deviation::Deviation;
pub use error::{Place, ReadError};
pub use map::Ends;
#[cfg(feature = "cli")]
pub(crate) use scenario::{Pair, Scenario, ScenarioError};
#[cfg(feature = "cli")]
pub(crate) use text::{MAX_TEXT_BYTES, check_extent, decode, excerpt};

use super::{BoardError, BoardType, Grid, Size, Spec};

/// Which ways of writing a board are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strictness {
    /// Also boards as people save and paste them: any [`Deviation`] that leaves no doubt.
    Lenient,
    /// Only the judge's exact format.
    Exact,
}

/// A board, and how its file departed from the exact format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<P> {
    /// The board.
    pub board: P,
    /// The same as [`Reading::deviations`].
    pub liberties: Vec<Deviation>,
}

impl<P> Reading<P> {
    /// Empty if nothing was skipped.
    pub fn deviations(&self) -> &[Deviation] {
        &self.liberties
    }

    pub(crate) fn exact(board: P) -> Self {
        Self { board, liberties: Vec::new() }
    }
}

/// Reads one board. The ends of a map are those of seed 0.
///
/// ```
/// use slidebench::model::{Strictness, read_board};
/// use slidebench::puzzles::ice::Ice;
///
/// assert!(read_board::<Ice>(b"t,1\r\nr,e\r\n", Strictness::Lenient).is_ok());
/// let error = read_board::<Ice>(b"2 2\nT1\nOE\n", Strictness::Lenient).unwrap_err();
/// assert!(error.to_string().starts_with("line 3, column 1: 'O' is not a cell"));
/// ```
pub fn read_board<P: BoardType>(text: &[u8], strictness: Strictness) -> Result<P, ReadError> {
    read_with(&P::SPEC, text, strictness, Ends::Seeded(0), P::from_grid, P::to_grid)
        .map(|reading| reading.board)
}

/// Reads one board leniently, and tells what that took. `ends` are used if it is a map.
///
/// ```
/// use slidebench::model::{Ends, Deviation, Pos, BoardType, read_noting};
/// use slidebench::puzzles::laser::Laser;
///
/// let map = b"type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
/// let ends = [Pos::new(0, 0), Pos::new(2, 0)];
/// let reading = read_noting::<Laser>(map, Ends::At(ends))?;
/// assert_eq!(reading.board.to_grid().to_string(), "3 2\nC*C\n...\n");
/// assert_eq!(reading.deviations(), [Deviation::Map(ends)]);
/// # Ok::<(), slidebench::model::ReadError>(())
/// ```
pub fn read_noting<P: BoardType>(text: &[u8], ends: Ends) -> Result<Reading<P>, ReadError> {
    read_with(&P::SPEC, text, Strictness::Lenient, ends, P::from_grid, P::to_grid)
}

/// Reads a board of the type that `validate` makes of a grid, and `to_grid` turns back into one.
pub(crate) fn read_with<B>(
    spec: &Spec,
    text: &[u8],
    strictness: Strictness,
    ends: Ends,
    validate: impl Fn(Grid) -> Result<B, BoardError>,
    to_grid: impl Fn(&B) -> Grid,
) -> Result<Reading<B>, ReadError> {
    if let Some(Ok(board)) = clean_grid(text).map(&validate) {
        return Ok(Reading::exact(board));
    }
    // The slow way knows where each cell stood in the file, and so can say what is wrong.
    let reading = lenient::read(spec, text, ends, validate)?;
    match strictness {
        Strictness::Lenient => Ok(reading),
        Strictness::Exact => Err(first_difference(text, &to_grid(&reading.board).to_string())),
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
        found: first_char(&text[same..]),
        wanted: first_char(&exact.as_bytes()[same..]),
    }
}

/// The character that the bytes start with, or a replacement if they are not UTF-8.
fn first_char(bytes: &[u8]) -> Option<char> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(4)]).chars().next()
}

/// How much a text looks like a board of a puzzle. A board with a few wrong cells still looks most
/// like its own puzzle, and so gets the right error.
#[cfg(feature = "cli")]
pub(crate) fn resemblance(text: &[u8], spec: &Spec) -> usize {
    const SAMPLE_BYTES: usize = 2048;
    let sample = text::decode(&text[..text.len().min(SAMPLE_BYTES)], None).0;
    if map::is_map(&sample, spec) {
        return usize::from(spec.reads_maps);
    }
    let alphabet = row::Alphabet::of(spec);
    let rows = text::lines(&sample).map(|line| alphabet.row(line));
    rows.filter(|row| row.header.is_none() && 2 * row.cells > row.len).map(|row| row.cells).sum()
}
