//! Making a failing board as small and as plain as it can be while it still fails.
//!
//! Rows and columns are cut in ever finer slices, and cells are made plainer. That can get stuck
//! on a board in which every line matters, though a smaller one exists. So a small board is also
//! changed at random, staying a failure, until some cut works again.

use std::ops::Range;

use super::boards::mutate;
use crate::model::{Board, Grid, Pos, Rng, Size, Spec, Symmetry};

/// Boards up to this many cells are worth changing at random.
const PERTURB_CELLS: usize = 150;
/// Random changes in a row that lead to no cut, before giving up.
const FRUITLESS_CHANGES: usize = 1500;
/// Slices up to this thickness are cut at every offset, since patterns repeat at such distances.
const THIN: usize = 4;

pub(super) struct Shrunk {
    pub(super) board: Board,
    /// False if the effort ran out first.
    pub(super) is_minimal: bool,
}

/// Tells the shrinker whether a board still fails, and when to stop trying.
pub(super) trait FailureTest {
    fn fails(&mut self, board: &Board) -> bool;

    fn may_go_on(&self) -> bool;

    /// Whether random changes, which take many trials, are still worth it.
    fn may_perturb(&self) -> bool {
        self.may_go_on()
    }
}

/// A test that ends after so many cells, and not after some time, so that shrinking repeats exactly.
pub(super) struct WithinEffort<'a> {
    pub(super) effort: &'a mut usize,
    pub(super) fails: &'a mut dyn FnMut(&Board) -> bool,
}

impl FailureTest for WithinEffort<'_> {
    fn fails(&mut self, board: &Board) -> bool {
        *self.effort = self.effort.saturating_sub(board.size().cells());
        (self.fails)(board)
    }

    fn may_go_on(&self) -> bool {
        *self.effort > 0
    }
}

/// Cuts rows and columns from a failing board, which is the quick part of shrinking.
pub(super) fn cut(spec: &Spec, board: Board, test: &mut dyn FailureTest) -> Board {
    let mut shrinker = Shrinker { spec, board, test };
    while shrinker.cut_any(THIN) {}
    shrinker.board
}

/// Shrinks a failing board.
pub(super) fn shrink(spec: &Spec, board: Board, test: &mut dyn FailureTest) -> Shrunk {
    let mut shrinker = Shrinker { spec, board: cut(spec, board, test), test };
    // Plain cells make further cuts possible, but on a small board they leave less to change.
    if shrinker.board.size().cells() > PERTURB_CELLS {
        shrinker.tidy();
    }
    if shrinker.board.size().cells() <= PERTURB_CELLS {
        shrinker.perturb();
        shrinker.tidy();
    }
    Shrunk { is_minimal: shrinker.has_effort(), board: shrinker.board }
}

struct Shrinker<'a> {
    spec: &'a Spec,
    board: Board,
    test: &'a mut dyn FailureTest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lines {
    Rows,
    Columns,
}

impl Shrinker<'_> {
    fn has_effort(&self) -> bool {
        self.test.may_go_on()
    }

    /// Goes over to a candidate if it fails too.
    fn adopt(&mut self, candidate: Board) -> bool {
        let fails = self.has_effort() && self.test.fails(&candidate);
        if fails {
            self.board = candidate;
        }
        fails
    }

    fn tidy(&mut self) {
        while self.cut_any(THIN) || self.simplify() || self.lower_numbers() {}
    }

    fn cut_any(&mut self, thin: usize) -> bool {
        self.cut(Lines::Rows, thin) | self.cut(Lines::Columns, thin)
    }

    fn count(&self, lines: Lines) -> usize {
        if lines == Lines::Rows { self.board.size().height } else { self.board.size().width }
    }

    /// Cuts out every slice that can go, thick ones first. Returns whether any could.
    fn cut(&mut self, lines: Lines, thin: usize) -> bool {
        let before = self.count(lines);
        let halves = std::iter::successors(Some(before / 2), |thickness| Some(thickness / 2));
        let thick = halves.take_while(|&thickness| thickness > THIN);
        for thickness in thick.chain((1..=thin).rev()) {
            let mut first = 0;
            while self.has_effort()
                && thickness < self.count(lines)
                && first + thickness <= self.count(lines)
            {
                let candidates = self.without(lines, first..first + thickness);
                if !candidates.into_iter().any(|candidate| self.adopt(candidate)) {
                    first += if thickness > THIN { thickness } else { 1 };
                }
            }
        }
        self.count(lines) < before
    }

    fn without(&self, lines: Lines, cut: Range<usize>) -> Vec<Board> {
        match lines {
            Lines::Rows => without_rows(self.spec, &self.board, cut),
            Lines::Columns => without_rows(self.spec, &self.board.turned(Symmetry::TRANSPOSE), cut)
                .iter()
                .map(|board| board.turned(Symmetry::TRANSPOSE))
                .collect(),
        }
    }

    /// Makes cells plainer: long stretches at once, then one at a time. Returns whether any was.
    fn simplify(&mut self) -> bool {
        let before = self.board.clone();
        let tiles = self.spec.tiles.iter().filter(|tile| !tile.is_marker());
        let terrain: Vec<u8> = tiles.map(|tile| tile.symbol).collect();
        let places: Vec<Pos> = before.grid.positions().collect();
        let halves = std::iter::successors(Some(places.len()), |stretch| Some(stretch / 2));
        for stretch in halves.take_while(|&stretch| stretch > 1) {
            for places in places.chunks(stretch) {
                self.try_terrain(places, &terrain);
            }
        }
        for place in places {
            (0..terrain.len()).any(|level| self.try_terrain(&[place], &terrain[level..]));
        }
        self.board != before
    }

    /// Tries the first of `terrain` on those of the places that have any of the rest.
    fn try_terrain(&mut self, places: &[Pos], terrain: &[u8]) -> bool {
        let is_less_plain = |pos: &&Pos| terrain[1..].contains(&self.board.grid[**pos]);
        let changed: Vec<Pos> = places.iter().filter(is_less_plain).copied().collect();
        if changed.is_empty() || !self.has_effort() {
            return false;
        }
        let mut candidate = self.board.clone();
        changed.into_iter().for_each(|pos| candidate.grid[pos] = terrain[0]);
        self.adopt(candidate)
    }

    /// Brings each number towards its least, in ever smaller steps. Returns whether any fell.
    fn lower_numbers(&mut self) -> bool {
        let before = self.board.numbers.clone();
        for (index, number) in self.spec.numbers.iter().enumerate() {
            let mut step = before[index] - number.least;
            while step > 0 {
                let mut candidate = self.board.clone();
                candidate.numbers[index] -= step;
                if candidate.numbers[index] < number.least || !self.adopt(candidate) {
                    step /= 2;
                }
            }
        }
        self.board.numbers != before
    }

    fn perturb(&mut self) {
        let mut rng = Rng::keyed([self.spec.name, "shrink"], [0, 0]);
        let mut smallest = self.board.clone();
        let mut changes_left = FRUITLESS_CHANGES;
        while changes_left > 0 && self.test.may_perturb() {
            changes_left -= 1;
            let mut candidate = self.board.clone();
            for _ in 0..rng.between(1, 3) {
                mutate(self.spec, &mut candidate, &mut rng);
            }
            if candidate != self.board && self.adopt(candidate) && self.cut_any(1) {
                smallest = self.board.clone();
                changes_left = FRUITLESS_CHANGES;
            }
        }
        self.board = smallest;
    }
}

/// The board without some rows. Markers and points in them move to the row above, or to the row
/// below.
fn without_rows(spec: &Spec, board: &Board, cut: Range<usize>) -> Vec<Board> {
    let grid = &board.grid;
    let size = Size::new(grid.size().width, grid.size().height - cut.len());
    let old_row = |y: usize| if y < cut.start { y } else { y + cut.len() };
    let rest = Grid::from_fn(size, |pos| grid[Pos::new(pos.x, old_row(pos.y))]);
    let cut_markers: Vec<Pos> =
        grid.positions().filter(|pos| cut.contains(&pos.y) && spec.is_marker(grid[*pos])).collect();
    let moved_to = |row: usize| -> Board {
        let new_row = |y: usize| {
            if cut.contains(&y) {
                row
            } else if y < cut.start {
                y
            } else {
                y - cut.len()
            }
        };
        let mut moved = rest.clone();
        cut_markers.iter().for_each(|&pos| moved[Pos::new(pos.x, row)] = grid[pos]);
        let points = board.points.iter().map(|pos| Pos::new(pos.x, new_row(pos.y))).collect();
        Board { grid: moved, numbers: board.numbers.clone(), points }
    };
    let has_choice = !cut_markers.is_empty() || board.points.iter().any(|pos| cut.contains(&pos.y));
    let rows = [cut.start.wrapping_sub(1), cut.start].into_iter().filter(|&y| y < size.height);
    rows.take(if has_choice { 2 } else { 1 }).map(moved_to).collect()
}
