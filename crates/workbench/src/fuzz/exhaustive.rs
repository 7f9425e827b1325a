//! Every board up to a number of cells, each with a number of its own.

use slidebench_model::{Grid, Pos, Role, Size, Spec};

/// The boards of one puzzle, smallest first.
pub(super) struct AllBoards {
    terrain: Vec<u8>,
    /// Each marker's symbol, and how many a board has.
    markers: Vec<(u8, usize)>,
    /// Each size, and how many boards it has.
    sizes: Vec<(Size, u64)>,
}

/// The terrain that is tried. Of many floors, the plainest two and the last stand for all.
pub fn terrain(spec: &Spec) -> Vec<u8> {
    let mut floors = spec.symbols(Role::Floor);
    if floors.len() > 3 {
        floors.drain(2..floors.len() - 1);
    }
    [floors, spec.symbols(Role::Obstacle)].concat()
}

/// The ways to choose `few` of `many`.
fn choices(many: usize, few: usize) -> u64 {
    (0..few).fold(1, |ways, taken| ways * many.saturating_sub(taken) as u64 / (taken as u64 + 1))
}

impl AllBoards {
    /// It is `None` if there are too many boards to count.
    pub(super) fn up_to(spec: &Spec, most_cells: usize) -> Option<Self> {
        let markers = spec.tiles.iter().filter_map(|tile| match tile.role {
            Role::Marker(count) => Some((tile.symbol, count)),
            _ => None,
        });
        let mut all =
            Self { terrain: terrain(spec), markers: markers.collect(), sizes: Vec::new() };
        let mut total: u64 = 0;
        for cells in 1..=most_cells {
            let boards = all.boards_with(cells)?;
            for width in (1..=cells).filter(|width| cells % width == 0) {
                all.sizes.push((Size::new(width, cells / width), boards));
                total = total.checked_add(boards)?;
            }
        }
        Some(all)
    }

    fn boards_with(&self, cells: usize) -> Option<u64> {
        let (mut boards, mut free): (u64, usize) = (1, cells);
        for &(_, count) in &self.markers {
            boards = boards.checked_mul(choices(free, count))?;
            free = free.saturating_sub(count);
        }
        boards.checked_mul((self.terrain.len() as u64).checked_pow(free as u32)?)
    }

    pub(super) fn count(&self) -> u64 {
        self.sizes.iter().map(|(_, boards)| boards).sum()
    }

    /// The board with this number, which is below [`AllBoards::count`].
    pub(super) fn board(&self, mut number: u64) -> Grid {
        let holds_it = |&(size, boards): &(Size, u64)| match number.checked_sub(boards) {
            Some(rest) => {
                number = rest;
                None
            }
            None => Some(size),
        };
        let size = self.sizes.iter().find_map(holds_it).expect("the number is below the count");
        // The number is read as digits: one for each marker's places, then one for each other cell.
        let mut digit = |base: u64| -> u64 {
            let digit = number % base;
            number /= base;
            digit
        };
        let mut grid = Grid::filled(size, 0);
        let mut free: Vec<Pos> = grid.positions().collect();
        for &(symbol, count) in &self.markers {
            let mut choice = digit(choices(free.len(), count));
            for left in (1..=count).rev() {
                let index = (0..free.len()).rfind(|&index| choices(index, left) <= choice);
                let index = index.expect("there is no way to choose among none");
                choice -= choices(index, left);
                grid[free.remove(index)] = symbol;
            }
        }
        for pos in free {
            grid[pos] = self.terrain[digit(self.terrain.len() as u64) as usize];
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use slidebench::puzzles::{ice::Ice, laser::Laser};
    use slidebench_model::BoardType;

    /// The same boards the slow way: every string of symbols that the puzzle accepts.
    fn check<P: BoardType>(symbols: &[u8], most_cells: usize) {
        let mut wanted = HashSet::new();
        for width in 1..=most_cells {
            for size in (1..=most_cells / width).map(|height| Size::new(width, height)) {
                for mut code in 0..symbols.len().pow(size.cells() as u32) {
                    let grid = Grid::from_fn(size, |_| {
                        let symbol = symbols[code % symbols.len()];
                        code /= symbols.len();
                        symbol
                    });
                    wanted.extend(P::from_grid(grid.clone()).is_ok().then_some(grid));
                }
            }
        }
        let all = AllBoards::up_to(&P::SPEC, most_cells).unwrap();
        assert_eq!(all.count(), wanted.len() as u64);
        assert!((0..all.count()).map(|number| all.board(number)).collect::<HashSet<_>>() == wanted);
    }

    #[test]
    fn lists_each_board_exactly_once() {
        check::<Ice>(b"019RHTE", 6);
        check::<Laser>(b".*C", 9);
    }

    #[test]
    fn does_not_overflow() {
        assert!(AllBoards::up_to(&Ice::SPEC, 100).is_none());
    }
}
