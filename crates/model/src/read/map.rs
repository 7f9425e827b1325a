//! The `.map` files of the Moving AI benchmarks, which have walls but no ends.

use std::str::FromStr;

use super::text::{self, Line, is_unseen};
use super::{Deviation, Place, ReadError, Reading};
use crate::{Grid, Pos, Rng, Role, Size, SizeError, Spec};

const OPEN: &str = ".GS";
const BLOCKED: &str = "@OTW";

/// Where the two ends of a map go. As text it is `X,Y:X,Y`, counted from zero at the top left, as
/// in the maps' scenario files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ends {
    /// On these two open cells.
    At([Pos; 2]),
    /// Far apart in the largest open area. A map and a seed name the same board for ever.
    Seeded(u64),
    /// On the first two open cells, for a map whose queries come later.
    #[doc(hidden)]
    Anywhere,
}

impl FromStr for Ends {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let pos = |text: &str| -> Option<Pos> {
            let (x, y) = text.split_once(',')?;
            Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let ends = text.split_once(':').and_then(|(from, to)| Some([pos(from)?, pos(to)?]));
        ends.map(Self::At).ok_or(ReadError::MalformedEnds)
    }
}

fn trimmed(line: Line<'_>) -> &str {
    line.text.trim_matches(is_unseen)
}

fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text::lines(text).filter(|&line| !trimmed(line).is_empty())
}

/// The value of a line of the header that has this key.
fn value<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let (first, rest) =
        trimmed(line).split_once(char::is_whitespace).unwrap_or((trimmed(line), ""));
    (first == key).then(|| rest.trim())
}

fn is_header(line: Line<'_>) -> bool {
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    value(line, "type") == Some("octile")
        || value(line, "map") == Some("")
        || ["width", "height"].iter().any(|key| value(line, key).is_some_and(is_number))
}

/// Whether it says that it is a map, or has a map's cells and none of the puzzle's markers.
pub(super) fn is_map(text: &str, spec: &Spec) -> bool {
    if filled_lines(text).next().is_some_and(|line| value(line, "type") == Some("octile")) {
        return true;
    }
    let rows = filled_lines(text).skip_while(|&line| is_header(line));
    let (mut all, mut terrain, mut has_wall, mut has_open) = (0, 0, false, false);
    for c in rows.flat_map(|row| trimmed(row).chars()) {
        let is_terrain = OPEN.contains(c) || BLOCKED.contains(c);
        if !is_terrain
            && u8::try_from(c).is_ok_and(|symbol| spec.is_marker(symbol.to_ascii_uppercase()))
        {
            return false;
        }
        (all, terrain) = (all + 1, terrain + usize::from(is_terrain));
        (has_wall, has_open) = (has_wall || BLOCKED.contains(c), has_open || c == '.');
    }
    let has_header = filled_lines(text).next().is_some_and(is_header);
    has_open && (has_wall || has_header) && 10 * terrain >= 9 * all && !is_own_board(text, spec)
}

/// A puzzle's own cells may be a map's as well.
fn is_own_board(text: &str, spec: &Spec) -> bool {
    text.bytes()
        .filter(|&byte| BLOCKED.contains(char::from(byte)))
        .any(|byte| spec.tile(byte).is_some())
        && spec.tile(b'.').is_some()
}

pub(super) fn read(spec: &Spec, text: &str, ends: Ends) -> Result<Reading<Grid>, ReadError> {
    let terrain =
        spec.plainest(Role::Floor).zip(spec.plainest(Role::Obstacle)).filter(|_| spec.reads_maps);
    let (floor, wall) = terrain.ok_or(ReadError::NotForMaps { puzzle: spec.name })?;
    let lines: Vec<Line> = filled_lines(text).collect();
    let (header, rows) = lines.split_at(lines.iter().take_while(|&&line| is_header(line)).count());
    let stated = stated_size(header)?;
    let size = stated.map_or_else(|| size_of(rows), Ok)?;
    rows.iter().take(size.height).try_for_each(|&row| check_row(row, size.width))?;
    if rows.len() != size.height {
        let line =
            rows.get(size.height).map_or(lines[lines.len() - 1].number + 1, |extra| extra.number);
        return Err(ReadError::RowCount {
            place: Place { line, column: 1 },
            found: rows.len(),
            wanted: size.height,
        });
    }
    let mut grid = Grid::framing(size, |framed| {
        for &row in rows {
            framed
                .extend(trimmed(row).chars().map(|c| if OPEN.contains(c) { floor } else { wall }));
            framed.push(Grid::EDGE);
        }
    });
    let ends = match ends {
        Ends::At(ends) => ends,
        Ends::Seeded(seed) => far_apart(&grid, floor, seed).ok_or(ReadError::NoRoomForEnds)?,
        Ends::Anywhere => {
            let mut open = grid.positions().filter(|&pos| grid[pos] == floor);
            open.next().zip(open.next()).ok_or(ReadError::NoRoomForEnds)?.into()
        }
    };
    if ends[0] == ends[1] {
        return Err(ReadError::EqualEnds { pos: ends[0] });
    }
    for (pos, marker) in ends.into_iter().zip(spec.markers()) {
        if grid.get(pos) != Some(floor) {
            return Err(ReadError::BadEnd { pos, size });
        }
        grid[pos] = marker;
    }
    let no_header = stated.is_none().then_some(Deviation::NoHeader(size));
    Ok(Reading {
        board: grid,
        deviations: [Deviation::Map(ends)].into_iter().chain(no_header).collect(),
    })
}

/// The size that the header gives. One that names its type must be whole.
fn stated_size(header: &[Line<'_>]) -> Result<Option<Size>, ReadError> {
    let Some(place) = header.get(1).or(header.first()).map(|line| line.start()) else {
        return Ok(None);
    };
    let [kind, width, height, map] = ["type", "width", "height", "map"]
        .map(|key| header.iter().find_map(|&line| value(line, key)));
    match (width, height) {
        (None, None) if kind.is_none() => Ok(None),
        (Some(width), Some(height)) if kind.is_none() || map.is_some() => {
            match Size::from_digits(width, height) {
                Err(SizeError::Malformed) => Err(ReadError::NoMapHeader { place }),
                size => size.map(Some).map_err(|cause| ReadError::BadSize { place, cause }),
            }
        }
        _ => Err(ReadError::NoMapHeader { place }),
    }
}

fn size_of(rows: &[Line<'_>]) -> Result<Size, ReadError> {
    let &first = rows.first().ok_or(ReadError::Empty)?;
    let size = Size::new(trimmed(first).chars().count(), rows.len()).checked();
    size.map_err(|cause| ReadError::BadSize { place: first.start(), cause })
}

fn check_row(row: Line<'_>, width: usize) -> Result<(), ReadError> {
    let (text, start) = (trimmed(row), row.start().column);
    match (start..).zip(text.chars()).find(|&(_, c)| !OPEN.contains(c) && !BLOCKED.contains(c)) {
        Some((column, found)) => Err(ReadError::NotACell {
            place: row.place(column),
            found,
            puzzle: "map",
            cells: format!("{OPEN} (open) and {BLOCKED}"),
        }),
        None if text.len() != width => Err(ReadError::RowLength {
            place: row.place(start + text.len().min(width)),
            found: text.len(),
            wanted: width,
        }),
        None => Ok(()),
    }
}

/// Any cell of the largest open area, and one of the quarter of it that is farthest from there.
fn far_apart(grid: &Grid, floor: u8, seed: u64) -> Option<[Pos; 2]> {
    let flood = |from: usize, is_seen: &mut [bool]| -> Vec<u32> {
        let (mut area, mut done) = (vec![from as u32], 0);
        is_seen[from] = true;
        while let Some(&cell) = area.get(done) {
            for next in grid.steps().map(|step| (cell as usize).wrapping_add_signed(step)) {
                if grid.framed()[next] == floor && !std::mem::replace(&mut is_seen[next], true) {
                    area.push(next as u32);
                }
            }
            done += 1;
        }
        area
    };
    let (mut is_seen, mut largest) = (vec![false; grid.framed().len()], Vec::new());
    for cell in grid.body() {
        if grid.framed()[cell] == floor && !is_seen[cell] {
            largest = std::cmp::max_by_key(flood(cell, &mut is_seen), largest, Vec::len);
        }
    }
    let mut rng = Rng::keyed(["map", "ends"], [0, seed]);
    let from = *largest.get(rng.below(largest.len())).filter(|_| largest.len() > 1)? as usize;
    drop(largest);
    is_seen.fill(false);
    let area = flood(from, &mut is_seen);
    Some([from, *rng.pick(&area[area.len() * 3 / 4..]) as usize].map(|cell| grid.pos(cell)))
}
