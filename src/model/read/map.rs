//! The `.map` files of the Moving AI benchmarks, which have walls but no ends.

use std::str::FromStr;

use super::text::{self, Line, is_unseen};
use super::{Deviation, Place, ReadError, Reading};
use crate::model::{Grid, Pos, Rng, Role, Size, SizeError, Spec};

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

pub(super) fn is_map(text: &str) -> bool {
    filled_lines(text)
        .next()
        .is_some_and(|line| trimmed(line).split_whitespace().eq(["type", "octile"]))
}

pub(super) fn read(spec: &Spec, text: &str, ends: Ends) -> Result<Reading<Grid>, ReadError> {
    let terrain =
        spec.plainest(Role::Floor).zip(spec.plainest(Role::Obstacle)).filter(|_| spec.reads_maps);
    let (floor, wall) = terrain.ok_or(ReadError::NotForMaps { puzzle: spec.name })?;
    let lines: Vec<Line> = filled_lines(text).collect();
    let size = header(&lines)?;
    let rows = &lines[4..];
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
    };
    for (pos, marker) in ends.into_iter().zip(spec.markers()) {
        if grid.get(pos) != Some(floor) {
            return Err(ReadError::BadEnd { pos, size });
        }
        grid[pos] = marker;
    }
    Ok(Reading { board: grid, liberties: vec![Deviation::Map(ends)] })
}

fn header(lines: &[Line<'_>]) -> Result<Size, ReadError> {
    let place = lines[lines.len().min(2) - 1].start();
    let value = |key: &str| {
        lines.get(1..3)?.iter().find_map(|&line| trimmed(line).strip_prefix(key)).map(str::trim)
    };
    let sides = value("width")
        .zip(value("height"))
        .filter(|_| lines.get(3).is_some_and(|&line| trimmed(line) == "map"));
    match sides.map(|(width, height)| Size::from_digits(width, height)) {
        None | Some(Err(SizeError::Malformed)) => Err(ReadError::NoMapHeader { place }),
        Some(size) => size.map_err(|cause| ReadError::BadSize { place, cause }),
    }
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
