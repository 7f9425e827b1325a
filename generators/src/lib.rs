//! The families of boards.
//!
//! Puzzle, family, parameters, size and seed name one board for ever, so nothing here may change
//! what it draws, nor depend on a solver. `tests/library/families.rs` pins the boards with hashes.
//!
//! ```
//! use slidebench::generators::laser::CHAIN;
//! use slidebench::model::{BoardType, Size};
//! use slidebench::puzzles::laser::Laser;
//!
//! let board: Laser = CHAIN.generate(Size::new(100, 7), 1)?;
//! assert!(board.to_grid().to_string().starts_with("100 7\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod any_grid;
pub mod ice;
pub mod laser;
pub mod walk;

use slidebench_model::{Grid, Heading, Parameter, Pos, Rng, Size, Symmetry};

const GOAL: Parameter =
    Parameter::new("goal", "How far away the goal is, in per cent of the farthest", 100, [1, 100]);

/// Draws until a start reaches enough cells for a real search. `draw` returns how many it reaches.
///
/// A large board is much like the next, so only a small one gets many tries.
fn with_a_real_search<T>(size: Size, mut draw: impl FnMut() -> (T, usize)) -> Option<T> {
    let (tries, enough) = ((300_000 / size.cells()).clamp(2, 30), (size.cells() / 20).max(2));
    (0..tries).map(|_| draw()).find(|&(_, reached)| reached >= enough).map(|(drawn, _)| drawn)
}

/// The grid flipped at random, so that no family favours a solver that tries one heading first.
fn flipped(grid: &Grid, rng: &mut Rng) -> Grid {
    grid.turned(Symmetry::numbered(rng.below(4)))
}

/// A maze without loops, dug depth first.
fn perfect_maze(size: Size, [free, wall]: [u8; 2], rng: &mut Rng) -> Grid {
    // Junctions have two even coordinates; the cells between two of them are doors or walls.
    let mut grid = Grid::filled(size, wall);
    let mut at = Pos::new(0, 0);
    let mut way_here: Vec<Heading> = Vec::new();
    let mut undug: Vec<Heading> = Vec::new();
    loop {
        grid[at] = free;
        undug.clear();
        undug.extend(
            Heading::ALL.iter().filter(|&&way| grid.get(at.step(way).step(way)) == Some(wall)),
        );
        let heading = if !undug.is_empty() {
            let heading = *rng.pick(&undug);
            way_here.push(heading);
            heading
        } else if let Some(heading) = way_here.pop() {
            heading.reverse()
        } else {
            break;
        };
        grid[at.step(heading)] = free;
        at = at.step(heading).step(heading);
    }
    grid
}
