//! Reading a board from the bytes of a file. Every command reads boards through here.

mod deviation;
mod error;
mod input;
mod locate;
mod map;
mod row;
mod scenario;
mod text;

pub use deviation::Deviation;
pub use error::{Place, ReadError};
pub use map::Ends;
pub use scenario::{Listed, Pair, Scenario, ScenarioError};
pub use text::{MAX_TEXT_BYTES, check_extent, decode, excerpt};

use crate::problem::{Input, Problem};
use crate::{BoardError, BoardType, Grid, Pos, Size, Spec};
use input::Reader;
use row::Symbols;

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
    deviations: Vec<Deviation>,
}

impl<P> Reading<P> {
    /// Empty if nothing was skipped.
    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    #[doc(hidden)]
    pub fn map<Q>(self, change: impl FnOnce(P) -> Q) -> Reading<Q> {
        Reading { board: change(self.board), deviations: self.deviations }
    }

    fn exact(board: P) -> Self {
        Self { board, deviations: Vec::new() }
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
    read_with(&P::SPEC, text, strictness, Ends::Seeded(0), P::from_grid)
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
    read_with(&P::SPEC, text, Strictness::Lenient, ends, P::from_grid)
}

/// Reads a board of the type that `validate` makes of a grid.
pub fn read_with<B>(
    spec: &Spec,
    bytes: &[u8],
    strictness: Strictness,
    ends: Ends,
    validate: impl Fn(Grid) -> Result<B, BoardError>,
) -> Result<Reading<B>, ReadError> {
    if let Some(Ok(board)) = clean_grid(bytes).map(&validate) {
        return Ok(Reading::exact(board));
    }
    let mut board: Option<B> = None;
    let mut keep = |grid: Grid| validate(grid).map(|valid| board = Some(valid));
    let deviations = read_grid(spec, bytes, strictness, ends, &mut keep)?;
    Ok(Reading { board: board.expect("the grid was kept"), deviations })
}

/// The slow way knows where each cell stood in the file, and so can say what is wrong.
fn read_grid(
    spec: &Spec,
    bytes: &[u8],
    strictness: Strictness,
    ends: Ends,
    keep: &mut dyn FnMut(Grid) -> Result<(), BoardError>,
) -> Result<Vec<Deviation>, ReadError> {
    check_extent(bytes)?;
    let (text, problem) = (decode(bytes), Problem::of_spec(spec));
    let symbols = Symbols::of(&problem);
    let mut reader = Reader::new(&problem, symbols.as_ref());
    let is_map = map::is_map(&text, spec);
    let Reading { board: grid, deviations } = if is_map {
        map::read(spec, &text, ends)?
    } else {
        let cells = reader.read(bytes, &text)?.0.remove(0).cells;
        let size = cells.size().checked();
        let size = size
            .map_err(|cause| ReadError::BadSize { place: reader.place(Pos::new(0, 0)), cause })?;
        let grid = Grid::from_fn(size, |pos| spec.tiles[cells[pos].0 as usize].symbol);
        Reading { board: grid, deviations: reader.deviations.iter().copied().collect() }
    };
    let exact = strictness.check(bytes, || grid.to_string());
    keep(grid).map_err(|cause| match cause {
        BoardError::MarkerCount { symbol, wanted, found } if !is_map => {
            let found = found.into_iter().map(|pos| reader.place(pos)).collect();
            ReadError::MarkerCount { symbol: symbol.into(), wanted, found }
        }
        cause => ReadError::Invalid { cause },
    })?;
    exact.map(|()| deviations)
}

impl Problem {
    /// Reads an input that keeps the problem's rules.
    pub fn read(&self, bytes: &[u8], strictness: Strictness) -> Result<Reading<Input>, ReadError> {
        let (text, symbols) = (decode(bytes), Symbols::of(self));
        let mut reader = Reader::new(self, symbols.as_ref());
        let input = reader.read(bytes, &text)?;
        self.check(&input)?;
        strictness.check(bytes, || self.text(&input))?;
        Ok(Reading { board: input, deviations: reader.deviations.into_iter().collect() })
    }
}

impl Strictness {
    /// Holds a file against the text that a judge would send, if that is asked for.
    fn check(self, bytes: &[u8], exact: impl FnOnce() -> String) -> Result<(), ReadError> {
        match (self == Self::Exact).then(exact) {
            Some(exact) if exact.as_bytes() != bytes => Err(first_difference(bytes, &exact)),
            _ => Ok(()),
        }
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
pub fn resemblance(text: &[u8], spec: &Spec) -> usize {
    const SAMPLE_BYTES: usize = 2048;
    let sample = decode(&text[..text.len().min(SAMPLE_BYTES)]);
    if map::is_map(&sample, spec) {
        return usize::from(spec.reads_maps);
    }
    let Some(symbols) = Symbols::of(&Problem::of_spec(spec)) else { return 0 };
    let rows = text::lines(&sample).map(|line| symbols.row(line));
    rows.filter(|row| row.header.is_none() && 2 * row.cells > row.len).map(|row| row.cells).sum()
}
