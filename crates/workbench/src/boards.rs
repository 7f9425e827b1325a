//! The boards that fuzzing tries.
//!
//! No one shape finds everything. Most wrong answers show on tiny boards, mixed-up bounds only on
//! wide or tall ones, slips at a word boundary on medium ones, and overflows on the largest.

use std::fmt;

use super::case::Case;
use super::puzzle::Puzzle;
use slidebench_model::{Family, Grid, Pos, Rng, Role, Size, Spec};

/// One case in this many is large, and one in `MEDIUM_EVERY` is medium.
const LARGE_EVERY: u64 = 5000;
const MEDIUM_EVERY: usize = 200;
/// One in this many is among the puzzle's known traps, if it has any.
const TRAP_EVERY: u64 = 1000;
/// With [`Selection::Only`], a case is given up after this many draws that give no board.
const TRIES: usize = 50;

/// Where a board came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Origin {
    /// The family of this name.
    Family(&'static str),
    /// A family's board with some cells changed.
    Mutated,
    /// Random cells, at most 5 a side.
    Tiny,
    /// Random cells, one to three across.
    Thin,
    /// Random cells, wider than high.
    Wide,
    /// Random cells, higher than wide.
    Tall,
    /// A small random pattern, repeated.
    Tiled,
    /// A user's file, or an earlier finding.
    Given,
    /// Open floor of an extreme shape.
    Edge,
    /// A small board on which a specimen fails.
    Trap,
    /// Many small hard rooms in a line.
    Series,
    /// The list of all boards up to some size.
    Exhaustive,
    /// Several boards in one input.
    Cases,
}

impl Origin {
    /// The one that is written so. A family of that name comes first.
    #[doc(hidden)]
    pub fn named(name: &str, families: &[Family]) -> Option<Self> {
        use Origin::{
            Cases, Edge, Exhaustive, Given, Mutated, Series, Tall, Thin, Tiled, Tiny, Trap, Wide,
        };
        let others =
            [Mutated, Tiny, Thin, Wide, Tall, Tiled, Given, Edge, Trap, Series, Exhaustive, Cases];
        let families = families.iter().map(|family| Self::Family(family.name));
        families.chain(others).find(|origin| origin.to_string() == name)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Family(name) => name,
            Self::Mutated => "mutated",
            Self::Tiny => "tiny",
            Self::Thin => "thin",
            Self::Wide => "wide",
            Self::Tall => "tall",
            Self::Tiled => "tiled",
            Self::Given => "given",
            Self::Edge => "edge",
            Self::Cases => "several-cases",
            Self::Trap => "trap",
            Self::Series => "series",
            Self::Exhaustive => "exhaustive",
        })
    }
}

/// Which boards to draw.
#[derive(Clone, Debug)]
pub enum Selection {
    /// Of every kind, with the families' defaults.
    Defaults,
    /// Of every kind, and half of the families' with random values for their parameters.
    Varied,
    /// Only those of these families, unchanged, so that each has the values that were set.
    Only(Vec<Family>),
}

impl Selection {
    fn families<'a>(&'a self, puzzle: &'a Puzzle) -> &'a [Family] {
        if let Self::Only(families) = self { families } else { &puzzle.families }
    }

    fn is_narrow(&self) -> bool {
        matches!(self, Self::Only(_))
    }

    /// The family with the values for the board of a seed.
    fn values_for(&self, family: &Family, seed: u64) -> Family {
        if matches!(self, Self::Defaults) || seed.is_multiple_of(2) {
            return *family;
        }
        family.varied(&mut Rng::keyed([family.name, "parameters"], [0, seed]))
    }
}

/// The case with this number. It is `None` if the puzzle refuses the grid that was drawn.
pub fn draw(
    puzzle: &Puzzle,
    selection: &Selection,
    number: u64,
    rng: &mut Rng,
) -> Option<(Origin, Case)> {
    let families = selection.families(puzzle);
    let of_family = |rng: &mut Rng, is_medium: bool| -> Option<(Origin, Case)> {
        let family = rng.pick(families);
        let mut grow = |side: usize| side + rng.below(if is_medium { 72 } else { 10 });
        let size = Size::new(grow(family.smallest.width), grow(family.smallest.height));
        from_family(puzzle, selection, family, size, rng.chance(60), rng)
    };
    let is_large = number % LARGE_EVERY == LARGE_EVERY - 1 && !families.is_empty();
    if selection.is_narrow() {
        // Values that give a board at one size need not at another.
        let first =
            is_large.then(|| large(puzzle, selection, (number / LARGE_EVERY) as usize, rng));
        let is_medium = rng.below(MEDIUM_EVERY) == 0;
        return first.flatten().or_else(|| (0..TRIES).find_map(|_| of_family(rng, is_medium)));
    } else if is_large {
        return large(puzzle, selection, (number / LARGE_EVERY) as usize, rng);
    } else if number % TRAP_EVERY == TRAP_EVERY / 2
        && let traps @ [_, ..] = &(puzzle.known_traps)()[..]
    {
        let trap = &traps[(number / TRAP_EVERY) as usize % traps.len()];
        return Some((Origin::Trap, puzzle.case(trap.clone())?));
    }
    let is_medium = rng.below(MEDIUM_EVERY) == 0;
    if rng.chance(45) && !families.is_empty() {
        return of_family(rng, is_medium);
    }
    let long = rng.between(3, if is_medium { 140 } else { 14 });
    let short = rng.between(2, (long - 1).min(if is_medium { 40 } else { 7 }));
    let (origin, size) = match rng.below(10) {
        0..=2 => (Origin::Tiny, Size::new(rng.between(2, 5), rng.between(2, 5))),
        3 => (Origin::Thin, Size::new(2 * long, rng.between(1, 3))),
        4 => (Origin::Thin, Size::new(rng.between(1, 3), 2 * long)),
        5 | 6 => (Origin::Wide, Size::new(long, short)),
        7 | 8 => (Origin::Tall, Size::new(short, long)),
        _ => (Origin::Tiled, Size::new(long, rng.between(3, 12))),
    };
    let mut terrain = noise(&puzzle.spec, size, rng);
    if origin == Origin::Tiled {
        let (across, down) = (rng.between(2, 5), rng.between(2, 5));
        terrain = Grid::from_fn(size, |pos| terrain[Pos::new(pos.x % across, pos.y % down)]);
    }
    // Ends that are dropped at random mostly have no route or a trivial one. Keep the hardest.
    let placings =
        (0..rng.between(1, 4)).filter_map(|_| with_markers(&puzzle.spec, terrain.clone(), rng));
    let hardest = placings.filter_map(|board| puzzle.case(board)).max_by_key(|case| case.expected);
    Some((origin, hardest?))
}

/// Each family in turn: at the judge's size, then mutated at any size of that order, and so on.
fn large(
    puzzle: &Puzzle,
    selection: &Selection,
    turn: usize,
    rng: &mut Rng,
) -> Option<(Origin, Case)> {
    let families = selection.families(puzzle);
    let family = families.get(turn.checked_rem(families.len())?)?;
    let is_varied = (turn / families.len()) % 2 == 1;
    let largest = puzzle.spec.judge.largest;
    let mut side = |judge: usize| if is_varied { rng.between(64, judge.max(300)) } else { judge };
    let size = Size::new(side(largest.width), side(largest.height));
    // The boards that a family is made for, such as the longest snake, must come up as they are.
    let selection = if is_varied { selection } else { &Selection::Defaults };
    from_family(puzzle, selection, family, size, is_varied, rng)
}

fn from_family(
    puzzle: &Puzzle,
    selection: &Selection,
    family: &Family,
    size: Size,
    is_mutated: bool,
    rng: &mut Rng,
) -> Option<(Origin, Case)> {
    let seed = rng.below(u32::MAX as usize) as u64;
    let draw = |family: &Family| family.draw(&puzzle.spec, size, seed).ok();
    let mut board = draw(&selection.values_for(family, seed)).or_else(|| draw(family))?;
    if !is_mutated || selection.is_narrow() {
        return Some((Origin::Family(family.name), puzzle.case(board)?));
    }
    for _ in 0..rng.between(1, 6) {
        mutate(&puzzle.spec, &mut board, rng);
    }
    Some((Origin::Mutated, puzzle.case(board)?))
}

/// Changes one cell's terrain, or moves a marker.
pub fn mutate(spec: &Spec, grid: &mut Grid, rng: &mut Rng) {
    let pos = rng.pos_in(grid.size());
    if spec.is_marker(grid[pos]) || rng.chance(15) {
        let markers: Vec<Pos> = grid.positions().filter(|&pos| spec.is_marker(grid[pos])).collect();
        if let Some(&marker) = markers.get(rng.below(markers.len())) {
            let other = rng.pos_in(grid.size());
            (grid[marker], grid[other]) = (grid[other], grid[marker]);
        }
    } else {
        let role = if rng.chance(40) { Role::Obstacle } else { Role::Floor };
        let symbols = spec.symbols(role);
        grid[pos] = symbols.get(rng.below(symbols.len())).copied().unwrap_or(grid[pos]);
    }
}

/// Random terrain. Each board has its own mix, so that some are nearly all ties or all open.
pub fn noise(spec: &Spec, size: Size, rng: &mut Rng) -> Grid {
    let (floors, obstacles) = (spec.symbols(Role::Floor), spec.symbols(Role::Obstacle));
    let obstacle_percent = if obstacles.is_empty() { 0 } else { *rng.pick(&[3, 12, 20, 28, 36]) };
    let plain_percent = *rng.pick(&[0, 50, 90]);
    let has_border = obstacle_percent > 0 && size.width.min(size.height) > 3 && rng.chance(25);
    Grid::from_fn(size, |pos| {
        let is_edge = pos.x % (size.width - 1).max(1) == 0 || pos.y % (size.height - 1).max(1) == 0;
        if has_border && is_edge {
            obstacles[0]
        } else if rng.chance(obstacle_percent) {
            if rng.chance(70) { obstacles[0] } else { *rng.pick(&obstacles) }
        } else if rng.chance(plain_percent) {
            floors[0]
        } else {
            *rng.pick(&floors)
        }
    })
}

/// The terrain with every marker on a cell of its own, if there is room.
fn with_markers(spec: &Spec, mut grid: Grid, rng: &mut Rng) -> Option<Grid> {
    let mut free: Vec<Pos> = grid.positions().collect();
    for marker in spec.markers() {
        let index = rng.below(free.len());
        grid[*free.get(index)?] = marker;
        free.swap_remove(index);
    }
    Some(grid)
}
