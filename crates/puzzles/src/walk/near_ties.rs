//! Boards with two routes of nearly one length. A search whose square root of 2 is rounded takes the
//! wrong one, which on other boards it hardly ever does.
//!
//! One route runs straight along the top and down the right side. The other has fewer straight steps,
//! and a diagonal band in their place.

use super::Walk;
use slidebench_model::{Grid, Pos, Size};

/// So many diagonal steps against so many straight ones. Two routes always differ by an even number
/// of those. The pairs tell 1.5, 1.4 and 1.41, 1.415 and 1.42, and 1.414 from the true value.
const RIVALS: [(usize, usize); 4] = [(7, 10), (17, 24), (41, 58), (99, 140)];

pub(super) fn boards() -> Vec<Grid> {
    let board = |(band, straight): (usize, usize)| {
        // The second route goes down by `dip` before the band, and up again after it.
        let (dip, right) = (band - straight / 2, band + 6);
        let mut grid = Grid::from_fn(Size::new(right + 1, band + dip + 1), |Pos { x, y }| {
            let is_in_band =
                (2..=band + 2).contains(&x) && y >= dip && (x - 2).abs_diff(y - dip) <= 1;
            let leads_in = (x == 0 && y <= dip) || (y == dip && x <= 2);
            let leads_out = y == band + dip && x >= band + 2;
            if y == 0 || x == right || is_in_band || leads_in || leads_out {
                Walk::FREE
            } else {
                b'#'
            }
        });
        (grid[Pos::new(0, 0)], grid[Pos::new(right, band)]) = (b'S', b'G');
        grid
    };
    RIVALS.map(board).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walk::{rules::oracle, specimens::OTHER_FORMS};
    use slidebench_model::{Answer, BoardType, Off, Solver};

    #[test]
    fn a_rounded_diagonal_takes_the_longer_route() {
        let boards: Vec<Walk> =
            boards().into_iter().map(|grid| Walk::from_grid(grid).unwrap()).collect();
        for (board, (band, straight)) in boards.iter().zip(RIVALS) {
            let along_the_edge = (2 * band + 6) as u64 * Walk::STRAIGHT;
            let by_the_band =
                along_the_edge - straight as u64 * Walk::STRAIGHT + band as u64 * Walk::DIAGONAL;
            assert_eq!(oracle(board), Answer::Cost(along_the_edge.min(by_the_band)));
        }
        for form in &OTHER_FORMS[1..] {
            assert!(boards.iter().any(|board| form.solve(board, &mut Off) != Ok(oracle(board))));
        }
    }
}
