//! The kinds of cell that a puzzle has, and the check of a grid against them.

use super::symbols::SymbolSet;
use super::{Grid, Pos};

/// One kind of cell. Generic code learns all that it knows of a puzzle's boards from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// The ASCII character in a board file.
    pub symbol: u8,
    /// What legends and messages call it.
    pub name: &'static str,
    /// What it does on a board.
    pub role: Role,
    /// Its red, green and blue in pictures.
    pub colour: [u8; 3],
}

/// What a kind of cell does on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A route may cross it.
    Floor,
    /// A route may not cross it.
    Obstacle,
    /// An end of the route. A board has exactly this many.
    Marker(usize),
}

impl Tile {
    /// A kind of cell.
    pub const fn new(symbol: u8, name: &'static str, role: Role, colour: [u8; 3]) -> Self {
        Self { symbol, name, role, colour }
    }

    /// Whether it is an end of the route.
    pub const fn is_marker(&self) -> bool {
        matches!(self.role, Role::Marker(_))
    }
}

/// Why a grid is no board of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A cell holds a symbol that the puzzle does not have.
    #[error("{:?} at {pos} is not a cell", char::from(*symbol))]
    NotACell {
        /// The symbol.
        symbol: u8,
        /// The first place that has it.
        pos: Pos,
    },
    /// There are too many or too few of a marker.
    #[error("a board has exactly {wanted} {}", char::from(*symbol))]
    MarkerCount {
        /// The marker.
        symbol: u8,
        /// How many a board has.
        wanted: usize,
        /// The places that have it, up to the first one too many.
        found: Vec<Pos>,
    },
}

/// Checks every cell of a grid, and returns the places of the markers: in the order of `tiles`,
/// and in reading order for each.
pub fn find_markers(grid: &Grid, tiles: &[Tile]) -> Result<Vec<Pos>, BoardError> {
    let mut places: Vec<Vec<Pos>> = vec![Vec::new(); tiles.len()];
    let terrain =
        SymbolSet::of(tiles.iter().filter(|tile| !tile.is_marker()).map(|tile| tile.symbol));
    terrain.for_each_other(grid, &mut |pos| {
        let symbol = grid[pos];
        let kind = tiles.iter().position(|tile| tile.symbol == symbol);
        let kind = kind.ok_or(BoardError::NotACell { symbol, pos })?;
        if matches!(tiles[kind].role, Role::Marker(wanted) if places[kind].len() <= wanted) {
            places[kind].push(pos);
        }
        Ok(())
    })?;
    for (tile, found) in tiles.iter().zip(&places) {
        if let Role::Marker(wanted) = tile.role
            && found.len() != wanted
        {
            let (symbol, found) = (tile.symbol, found.clone());
            return Err(BoardError::MarkerCount { symbol, wanted, found });
        }
    }
    Ok(places.concat())
}
