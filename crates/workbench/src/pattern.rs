//! A recipe for a board of any size, which is what the hunt changes and selects.
//!
//! The middle of a small stencil is repeated to fill the board, and its margins stay at the edges,
//! where they can become a border, a corridor or a door. So a pattern that is found on a small board,
//! where trials are cheap, does the same on a large one.
//!
//! ```text
//! stencil    repeated     with mirrored copies
//! a bc d     a bcbcbc d   a bccbbc d
//! ```

use serde::{Deserialize, Serialize};

use crate::boards::noise;
use slidebench_model::{Grid, Pos, Rng, Role, Size, Spec, Symmetry, as_rows};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    #[serde(with = "as_rows")]
    stencil: Grid,
    across: Repeat,
    down: Repeat,
    /// Whether every other band is mirrored left to right, which makes a way that winds.
    winds: bool,
    #[serde(with = "StoredSymmetry")]
    symmetry: Symmetry,
    /// One for each of the puzzle's markers.
    markers: Vec<Spot>,
    /// Single cells that depart from the pattern.
    overrides: Vec<(Spot, u8)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Symmetry")]
struct StoredSymmetry {
    flip_x: bool,
    flip_y: bool,
    transpose: bool,
}

/// How the stencil's lines fill one side of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Repeat {
    before: usize,
    period: usize,
    after: usize,
    /// Whether every other copy is mirrored.
    mirrors: bool,
    /// Whether a last copy that does not fit is cut short. If not, its place is walled up.
    is_flush: bool,
}

/// A cell, given so that it meets the same part of the pattern at every size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Spot {
    x: Offset,
    y: Offset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Offset {
    AfterStart(usize),
    PastMiddle(usize),
    BeforeEnd(usize),
}

/// One line of a board: the stencil's line that it shows, and in which copy.
#[derive(Clone, Copy)]
struct Line {
    source: usize,
    copy: usize,
}

impl Repeat {
    fn random(longest: usize, rng: &mut Rng) -> Self {
        Self {
            before: rng.below(3),
            period: rng.between(1, longest),
            after: rng.below(3),
            mirrors: rng.chance(25),
            is_flush: rng.chance(25),
        }
    }

    fn len(self) -> usize {
        self.before + self.period + self.after
    }

    /// The lines that fill a side, or all of it but less than a period.
    fn lines(self, side: usize) -> Vec<Line> {
        let room = side.saturating_sub(self.before + self.after);
        let middle =
            if self.is_flush || room < self.period { room } else { room - room % self.period };
        let repeated = (0..middle).map(|at| {
            let (copy, inside) = (at / self.period, at % self.period);
            let inside =
                if self.mirrors && copy % 2 == 1 { self.period - 1 - inside } else { inside };
            Line { source: self.before + inside, copy }
        });
        let before = (0..self.before).map(|source| Line { source, copy: 0 });
        let after = (self.len() - self.after..self.len()).map(|source| Line { source, copy: 0 });
        before.chain(repeated).chain(after).take(side).collect()
    }

    /// The part that a line of the stencil is in.
    fn part_of(&mut self, line: usize) -> &mut usize {
        if line < self.before {
            &mut self.before
        } else if line < self.before + self.period {
            &mut self.period
        } else {
            &mut self.after
        }
    }
}

impl Offset {
    fn random(side: usize, rng: &mut Rng) -> Self {
        let reach = if rng.chance(80) { side.min(8) } else { side };
        let anchors: [fn(usize) -> Self; 3] = [Self::AfterStart, Self::PastMiddle, Self::BeforeEnd];
        rng.pick(&anchors)(rng.below(reach))
    }

    fn within(self, lines: usize, repeat: Repeat) -> usize {
        let middle = lines / 2 - lines / 2 % (2 * repeat.period);
        match self {
            Self::AfterStart(offset) => offset % lines,
            Self::PastMiddle(offset) => (middle + offset) % lines,
            Self::BeforeEnd(offset) => lines - 1 - offset % lines,
        }
    }
}

impl Spot {
    fn random(size: Size, rng: &mut Rng) -> Self {
        Self { x: Offset::random(size.width, rng), y: Offset::random(size.height, rng) }
    }
}

impl Pattern {
    /// Random cells, as a small tile or now and then as a whole board of this size.
    pub fn random(spec: &Spec, size: Size, rng: &mut Rng) -> Self {
        let longest = if rng.chance(90) { Size::square(7) } else { size };
        let (across, down) =
            (Repeat::random(longest.width, rng), Repeat::random(longest.height, rng));
        Self {
            stencil: noise(spec, Size::new(across.len(), down.len()), rng),
            across,
            down,
            winds: rng.chance(25),
            symmetry: Symmetry::numbered(rng.below(8)),
            markers: spec.markers().map(|_| Spot::random(size, rng)).collect(),
            overrides: Vec::new(),
        }
    }

    /// The board at a size. Two markers may land on the same cell, which makes it invalid.
    pub fn draw(&self, spec: &Spec, size: Size) -> Grid {
        let wall = spec.plainest(Role::Obstacle).unwrap_or(spec.tiles[0].symbol);
        let mut grid = Grid::filled(size, wall);
        let size = if self.symmetry.transpose { Size::new(size.height, size.width) } else { size };
        let (columns, rows) = (self.across.lines(size.width), self.down.lines(size.height));
        let mut put = |x: usize, y: usize, symbol: u8| {
            grid[self.symmetry.apply(Pos::new(x, y), size)] = symbol
        };
        for (y, row) in rows.iter().enumerate() {
            let (cells, is_mirrored) =
                (self.stencil.row(row.source), self.winds && row.copy % 2 == 1);
            for (x, column) in columns.iter().enumerate() {
                put(if is_mirrored { columns.len() - 1 - x } else { x }, y, cells[column.source]);
            }
        }
        let markers = self.markers.iter().copied().zip(spec.markers());
        for (Spot { x, y }, symbol) in self.overrides.iter().copied().chain(markers) {
            put(x.within(columns.len(), self.across), y.within(rows.len(), self.down), symbol);
        }
        grid
    }

    /// The same pattern with one change. `size` is that of the board that it will be tried at.
    pub fn mutate(&mut self, spec: &Spec, size: Size, rng: &mut Rng) {
        let role = if rng.chance(40) { Role::Obstacle } else { Role::Floor };
        let choices = spec.symbols(role);
        // The first of a role is its plainest, and the likeliest to keep a pattern working.
        let index = if rng.chance(50) { 0 } else { rng.below(choices.len()) };
        let Some(&symbol) = choices.get(index) else { return };
        match rng.below(100) {
            0..45 => {
                let at = rng.pos_in(self.stencil.size());
                self.stencil[at] = symbol;
            }
            45..58 => change_rows(&mut self.stencil, &mut self.down, symbol, rng),
            58..71 => {
                let mut columns = self.stencil.turned(Symmetry::TRANSPOSE);
                change_rows(&mut columns, &mut self.across, symbol, rng);
                self.stencil = columns.turned(Symmetry::TRANSPOSE);
            }
            71..84 => {
                let index = rng.below(self.markers.len());
                if let Some(marker) = self.markers.get_mut(index) {
                    *marker = Spot::random(size, rng);
                }
            }
            84..89 => self.overrides.push((Spot::random(size, rng), symbol)),
            89..93 if !self.overrides.is_empty() => {
                self.overrides.remove(rng.below(self.overrides.len()));
            }
            93..95 => self.symmetry = Symmetry::numbered(rng.below(8)),
            _ => {
                let Self { across, down, winds, .. } = self;
                let switches = [
                    &mut across.mirrors,
                    &mut across.is_flush,
                    &mut down.mirrors,
                    &mut down.is_flush,
                    winds,
                ];
                *switches[rng.below(switches.len())] ^= true;
            }
        }
    }
}

/// Removes, doubles, adds or repaints one row of a stencil, or doubles its repeated part.
fn change_rows(stencil: &mut Grid, repeat: &mut Repeat, symbol: u8, rng: &mut Rng) {
    const LONGEST_DOUBLED: usize = 8;
    let Size { width, height } = stencil.size();
    let mut rows: Vec<Vec<u8>> = (0..height).map(|y| stencil.row(y).to_vec()).collect();
    let y = rng.below(height);
    match rng.below(10) {
        0..4 if repeat.period > 1 || y != repeat.before => {
            rows.remove(y);
            *repeat.part_of(y) -= 1;
        }
        4..6 => {
            rows.insert(y, rows[y].clone());
            *repeat.part_of(y) += 1;
        }
        6 => {
            rows.insert(0, vec![symbol; width]);
            repeat.before += 1;
        }
        7 => {
            rows.push(vec![symbol; width]);
            repeat.after += 1;
        }
        8 if repeat.period <= LONGEST_DOUBLED => {
            let copy = rows[repeat.before..][..repeat.period].to_vec();
            rows.splice(repeat.before..repeat.before, copy);
            repeat.period *= 2;
        }
        _ => rows[y].fill(symbol),
    }
    *stencil = Grid::from_fn(Size::new(width, rows.len()), |pos| rows[pos.y][pos.x]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use slidebench::puzzles::ice::Ice;
    use slidebench_model::BoardType;

    #[test]
    fn repeats_the_middle_and_keeps_the_margins() {
        let sources = |mirrors, is_flush, side| -> Vec<usize> {
            let repeat = Repeat { before: 1, period: 2, after: 1, mirrors, is_flush };
            repeat.lines(side).iter().map(|line| line.source).collect()
        };
        assert_eq!(sources(false, false, 7), [0, 1, 2, 1, 2, 3]);
        assert_eq!(sources(true, true, 7), [0, 1, 2, 2, 1, 1, 3]);
        assert_eq!(sources(false, false, 1), [0]);
    }

    #[test]
    fn any_pattern_draws_any_size() {
        let mut rng = Rng::keyed(["", ""], [0, 0]);
        for _ in 0..200 {
            let mut pattern = Pattern::random(&Ice::SPEC, Size::new(9, 5), &mut rng);
            for _ in 0..50 {
                pattern.mutate(&Ice::SPEC, Size::new(9, 5), &mut rng);
                let size = Size::new(rng.between(1, 20), rng.between(1, 20));
                assert_eq!(pattern.draw(&Ice::SPEC, size).size(), size);
            }
        }
    }
}
