//! Making a failing board as small and as plain as it can be while it still fails.
//!
//! Rows and columns are cut in ever finer slices, and cells are made plainer. That can get stuck
//! on a board in which every line matters, though a smaller one exists. So a small board is also
//! changed at random, staying a failure, until some cut works again.

use std::ops::Range;

use super::boards::mutate;
use crate::model::{Grid, Pos, Rng, Size, Spec, Symmetry};

/// Boards up to this many cells are worth changing at random.
const WANDER_CELLS: usize = 150;
/// Random changes in a row that lead to no cut, before giving up.
const WANDER_PATIENCE: usize = 1500;
/// Slices up to this thickness are cut at every offset, since patterns repeat at such distances.
const THIN: usize = 4;

pub(super) struct Shrunk {
    pub(super) grid: Grid,
    /// False if the effort ran out first.
    pub(super) is_minimal: bool,
}

/// Whoever says which boards fail, and how long to go on.
pub(super) trait Trial {
    fn fails(&mut self, grid: &Grid) -> bool;

    fn may_go_on(&self) -> bool;

    /// Whether random changes, which take many trials, are still worth it.
    fn may_wander(&self) -> bool {
        self.may_go_on()
    }
}

/// Trials that are paid for in cells, not in time, so that shrinking ends the same on every run.
pub(super) struct Rationed<'a, F> {
    pub(super) effort: &'a mut usize,
    pub(super) fails: F,
}

impl<F: FnMut(&Grid) -> bool> Trial for Rationed<'_, F> {
    fn fails(&mut self, grid: &Grid) -> bool {
        *self.effort = self.effort.saturating_sub(grid.size().cells());
        (self.fails)(grid)
    }

    fn may_go_on(&self) -> bool {
        *self.effort > 0
    }
}

/// Cuts rows and columns from a failing grid, which is the quick part of shrinking.
pub(super) fn cut(spec: &Spec, grid: Grid, trial: &mut dyn Trial) -> Grid {
    let mut shrinker = Shrinker { spec, grid, trial };
    while shrinker.cut_any(THIN) {}
    shrinker.grid
}

/// Shrinks a failing grid.
pub(super) fn shrink(spec: &Spec, grid: Grid, trial: &mut dyn Trial) -> Shrunk {
    let mut shrinker = Shrinker { spec, grid: cut(spec, grid, trial), trial };
    // Plain cells make further cuts possible, but on a small board they leave less to wander with.
    if shrinker.grid.size().cells() > WANDER_CELLS {
        shrinker.tidy();
    }
    if shrinker.grid.size().cells() <= WANDER_CELLS {
        shrinker.wander();
        shrinker.tidy();
    }
    Shrunk { is_minimal: shrinker.has_effort(), grid: shrinker.grid }
}

struct Shrinker<'a> {
    spec: &'a Spec,
    grid: Grid,
    trial: &'a mut dyn Trial,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lines {
    Rows,
    Columns,
}

impl Shrinker<'_> {
    fn has_effort(&self) -> bool {
        self.trial.may_go_on()
    }

    /// Goes over to a candidate if it fails too.
    fn adopt(&mut self, candidate: Grid) -> bool {
        let fails = self.has_effort() && self.trial.fails(&candidate);
        if fails {
            self.grid = candidate;
        }
        fails
    }

    fn tidy(&mut self) {
        while self.cut_any(THIN) || self.simplify() {}
    }

    fn cut_any(&mut self, thin: usize) -> bool {
        self.cut(Lines::Rows, thin) | self.cut(Lines::Columns, thin)
    }

    fn count(&self, lines: Lines) -> usize {
        if lines == Lines::Rows { self.grid.size().height } else { self.grid.size().width }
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

    fn without(&self, lines: Lines, cut: Range<usize>) -> Vec<Grid> {
        match lines {
            Lines::Rows => without_rows(self.spec, &self.grid, cut),
            Lines::Columns => without_rows(self.spec, &self.grid.turned(Symmetry::TRANSPOSE), cut)
                .iter()
                .map(|grid| grid.turned(Symmetry::TRANSPOSE))
                .collect(),
        }
    }

    /// Makes cells plainer: long stretches at once, then one at a time. Returns whether any was.
    fn simplify(&mut self) -> bool {
        let before = self.grid.clone();
        let tiles = self.spec.tiles.iter().filter(|tile| !tile.is_marker());
        let terrain: Vec<u8> = tiles.map(|tile| tile.symbol).collect();
        let places: Vec<Pos> = before.positions().collect();
        let halves = std::iter::successors(Some(places.len()), |stretch| Some(stretch / 2));
        for stretch in halves.take_while(|&stretch| stretch > 1) {
            for places in places.chunks(stretch) {
                self.try_terrain(places, &terrain);
            }
        }
        for place in places {
            (0..terrain.len()).any(|level| self.try_terrain(&[place], &terrain[level..]));
        }
        self.grid != before
    }

    /// Tries the first of `terrain` on those of the places that have any of the rest.
    fn try_terrain(&mut self, places: &[Pos], terrain: &[u8]) -> bool {
        let is_less_plain = |pos: &&Pos| terrain[1..].contains(&self.grid[**pos]);
        let changed: Vec<Pos> = places.iter().filter(is_less_plain).copied().collect();
        if changed.is_empty() || !self.has_effort() {
            return false;
        }
        let mut candidate = self.grid.clone();
        changed.into_iter().for_each(|pos| candidate[pos] = terrain[0]);
        self.adopt(candidate)
    }

    fn wander(&mut self) {
        let mut rng = Rng::keyed([self.spec.name, "shrink"], [0, 0]);
        let mut smallest = self.grid.clone();
        let mut patience = WANDER_PATIENCE;
        while patience > 0 && self.trial.may_wander() {
            patience -= 1;
            let mut candidate = self.grid.clone();
            for _ in 0..rng.between(1, 3) {
                mutate(self.spec, &mut candidate, &mut rng);
            }
            if candidate != self.grid && self.adopt(candidate) && self.cut_any(1) {
                smallest = self.grid.clone();
                patience = WANDER_PATIENCE;
            }
        }
        self.grid = smallest;
    }
}

/// The grid without some rows. Markers in them move to the row above, or to the row below.
fn without_rows(spec: &Spec, grid: &Grid, cut: Range<usize>) -> Vec<Grid> {
    let size = Size::new(grid.size().width, grid.size().height - cut.len());
    let old_row = |y: usize| if y < cut.start { y } else { y + cut.len() };
    let rest = Grid::from_fn(size, |pos| grid[Pos::new(pos.x, old_row(pos.y))]);
    let homeless: Vec<Pos> =
        grid.positions().filter(|pos| cut.contains(&pos.y) && spec.is_marker(grid[*pos])).collect();
    if homeless.is_empty() {
        return vec![rest];
    }
    let moved_to = |y: usize| -> Grid {
        let mut moved = rest.clone();
        homeless.iter().for_each(|&pos| moved[Pos::new(pos.x, y)] = grid[pos]);
        moved
    };
    [cut.start.wrapping_sub(1), cut.start]
        .into_iter()
        .filter(|&y| y < size.height)
        .map(moved_to)
        .collect()
}
