//! Small random changes to a board, which keep it legal.

use super::fit::PreferredPlace;
use super::matrix::positions;
use super::{Board, Cell, CellSet, MoveTo, Problem};
use crate::{Heading, Pos, Rng};

impl Problem {
    /// The board with one change to its cells, markers, points or numbers. Its size stays.
    pub fn changed(&self, board: &Board, rng: &mut Rng) -> Option<Board> {
        let (mut board, mut preferred) = (board.clone(), Vec::new());
        let size = board.size();
        let (pos, other) = (rng.pos_in(size), rng.pos_in(size));
        let cell = self.any_cell(&board, rng);
        let markers: Vec<Pos> =
            positions(size).filter(|&at| self.is_marker(board.cells[at])).collect();
        match rng.below(12) {
            0 | 1 if !markers.is_empty() => {
                let from = *rng.pick(&markers);
                preferred.push(PreferredPlace { cell: board.cells[from], pos });
                board.cells[from] = cell;
            }
            2 | 3 if !board.points.is_empty() => {
                let index = rng.below(board.points.len());
                board.points[index] = pos;
            }
            4 if !board.numbers.is_empty() => {
                let index = rng.below(board.numbers.len());
                let (number, value) = (&self.numbers[index], &mut board.numbers[index]);
                let choices =
                    [value.saturating_sub(1), value.saturating_add(1), number.random(rng)];
                *value = (*rng.pick(&choices)).clamp(number.least, number.most);
            }
            5 => (board.cells[pos], board.cells[other]) = (board.cells[other], board.cells[pos]),
            6 | 7 => {
                let (heading, len) = (*rng.pick(&Heading::ALL), rng.between(2, 5));
                for at in std::iter::successors(Some(pos), |at| Some(at.step(heading))).take(len) {
                    if board.cells.contains(at) && !markers.contains(&at) {
                        board.cells[at] = cell;
                    }
                }
            }
            _ => {
                preferred.push(PreferredPlace { cell: board.cells[pos], pos });
                board.cells[pos] = cell;
            }
        }
        self.fit(board, preferred, rng)
    }

    /// The board flipped or transposed, or with a line more or less.
    pub fn reshaped(&self, board: &Board, rng: &mut Rng) -> Option<Board> {
        let size = board.size();
        let mut lines: [Vec<usize>; 2] = [size.width, size.height].map(|len| (0..len).collect());
        let (change, axis) = (rng.below(6), rng.below(2));
        for (_, lines) in
            (0..).zip(&mut lines).filter(|&(at, _)| at == axis || self.sizes.is_square)
        {
            let line = rng.below(lines.len());
            match change {
                0 => return self.fit(board.transposed(), Vec::new(), rng),
                1 => lines.reverse(),
                2 => drop(lines.remove(line)),
                3 => lines.insert(line, line),
                _ => lines.insert(line, rng.below(lines.len())),
            }
        }
        self.rearranged(board, [&lines[0], &lines[1]], MoveTo::Back)
    }

    /// As often as not, a cell that the board has already.
    fn any_cell(&self, board: &Board, rng: &mut Rng) -> Cell {
        let own = *rng.pick(board.cells.items());
        let any = match rng.below(4) {
            0 => CellSet(self.alphabet.ranges().collect()).random(rng),
            1 => *rng.pick(&self.terrain),
            _ => own,
        };
        if self.is_marker(any) && rng.chance(50) { *rng.pick(&self.terrain) } else { any }
    }
}
