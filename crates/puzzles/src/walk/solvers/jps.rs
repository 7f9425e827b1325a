//! Jump point search that scans 64 cells at a time.
//!
//! A straight jump ends at a wall, or where a wall beside it ends. With a bit for each cell, both
//! are found for a whole word by a few shifts. Each of the four straight directions has its own copy
//! of those bits, laid out so that it runs towards the higher ones. A jump is then a count of
//! trailing zeros. A diagonal is walked cell by cell, with two such jumps from each.

use super::frontier::Frontier;
use super::jumping::{self, Jump, Jumps, Spot};
use super::stepping::offset;
use crate::walk::Walk;
use slidebench_model::{
    Answer, Complexity, Direction, Grid, Info, Kind, Pos, Prepared, Probe, Size, Solver, Stopped,
};

/// [`AStar`](super::AStar) over jump points, which it finds by scanning machine words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Jps;

impl Solver<Walk> for Jps {
    fn info(&self) -> Info {
        let idea = "Jump point search: like a-star, but scans past open ground 64 cells at a time";
        Info::new("jps", Kind::Classic, idea, Complexity::CellsTimesSide)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(
        &self,
        map: &Walk,
        probe: &mut M,
    ) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let bits = Bits::of(map.floor(), probe)?;
        let mut frontier = Frontier::new(map.floor().framed().len());
        Ok(Box::new(move |board, probe| jumping::search(board, &bits, &mut frontier, probe)))
    }
}

/// 64 cells of a line.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The walls and the jump points.
    ends: u64,
    /// The cells from which the next end is a jump point. Most lines have none, and need no scan.
    leads: u64,
}

/// The rows or the columns, each in whole words with at least one bit of wall to spare. There is a
/// line of wall before the first and after the last.
struct Lines {
    words_a_line: usize,
    forwards: Vec<Word>,
    /// The same bits in the opposite order.
    backwards: Vec<Word>,
}

struct Bits {
    rows: Lines,
    columns: Lines,
}

impl Bits {
    fn of<M: Probe>(grid: &Grid, probe: &mut M) -> Result<Self, Stopped> {
        let Size { width, height } = grid.size();
        let [row_words, column_words] = [width / 64 + 1, height / 64 + 1];
        let mut rows: Vec<u64> = vec![0; row_words * (height + 2)];
        let mut columns: Vec<u64> = vec![0; column_words * (width + 2)];
        // A byte for each cell of a row, and the bits of eight rows in a byte for each column.
        let mut is_free: Vec<u8> = vec![0; 64 * row_words];
        let mut eight_rows: Vec<u8> = vec![0; width];
        for y in 0..height {
            for ((own, stacked), &symbol) in
                is_free.iter_mut().zip(&mut eight_rows).zip(grid.row(y))
            {
                *own = u8::from(symbol == Walk::FREE);
                *stacked |= *own << (y % 8);
            }
            for (word, cells) in rows[(y + 1) * row_words..].iter_mut().zip(is_free.as_chunks().0) {
                *word = packed(cells);
            }
            if y % 8 == 7 || y + 1 == height {
                let words = columns[column_words + y / 64..].iter_mut().step_by(column_words);
                for (word, stacked) in words.zip(&mut eight_rows) {
                    *word |= u64::from(std::mem::take(stacked)) << (y % 64 / 8 * 8);
                }
            }
        }
        probe.scan_all(grid)?;
        Ok(Self { rows: Lines::of(rows, row_words), columns: Lines::of(columns, column_words) })
    }
}

/// A bit for each of these zeros and ones. The product gathers eight of them in its highest byte.
fn packed(cells: &[u8; 64]) -> u64 {
    let byte =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    cells.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | byte(eight))
}

impl Lines {
    fn of(free: Vec<u64>, words_a_line: usize) -> Self {
        let with_ends = |free: &[u64]| -> Vec<Word> {
            let opens = |at: usize| free[at] & !(free[at] << 1 | free[at.saturating_sub(1)] >> 63);
            let mut words = vec![Word { ends: u64::MAX, leads: 0 }; free.len()];
            for at in (words_a_line..free.len() - words_a_line).rev() {
                let points = free[at] & (opens(at - words_a_line) | opens(at + words_a_line));
                let ends = points | !free[at];
                // Each point spreads down over the cells that are no ends, twice as far each time.
                let (mut leads, mut open) = (points | words[at + 1].leads << 63 & !ends, !ends);
                for shift in [1, 2, 4, 8, 16, 32] {
                    (leads, open) = (leads | leads >> shift & open, open & open >> shift);
                }
                words[at] = Word { ends, leads };
            }
            words
        };
        let reversed: Vec<u64> = free.iter().rev().map(|word| word.reverse_bits()).collect();
        Self { words_a_line, forwards: with_ends(&free), backwards: with_ends(&reversed) }
    }
}

impl Jumps for Bits {
    #[inline(always)]
    fn straight<M: Probe>(
        &self,
        grid: &Grid,
        from: Spot,
        to: Direction,
        needs_wall: bool,
        probe: &mut M,
    ) -> Jump {
        let (Pos { x, y }, [across, down]) = (from.pos, to.delta());
        let (lines, line, along) =
            if down == 0 { (&self.rows, y, x) } else { (&self.columns, x, y) };
        let own = 64 * lines.words_a_line * (line + 1) + along;
        let (words, first) = match across + down {
            1 => (&lines.forwards, own + 1),
            _ => (&lines.backwards, 64 * lines.backwards.len() - own),
        };
        let (mut at, mut unseen) = (first / 64, u64::MAX << (first % 64));
        let has_stop = words[at].leads >> (first % 64) & 1 == 1;
        loop {
            if M::ON {
                let steps = (64 * at).saturating_sub(first) as isize + 1;
                probe.scan(from.cell.wrapping_add_signed(steps * offset(grid, to)));
            }
            let ends = words[at].ends & unseen;
            if !has_stop && !needs_wall {
                return Jump { steps: 0, has_stop };
            } else if ends != 0 {
                let passed = 64 * at + ends.trailing_zeros() as usize - first;
                return Jump { steps: (passed + usize::from(has_stop)) as isize, has_stop };
            }
            (at, unseen) = (at + 1, u64::MAX);
        }
    }

    #[inline(always)]
    fn diagonal<M: Probe>(&self, grid: &Grid, from: Spot, to: Direction, probe: &mut M) -> Jump {
        probe.scan(from.cell.wrapping_add_signed(offset(grid, to)));
        if jumping::is_open(grid, from.cell, to) {
            Jump { steps: 1, has_stop: true }
        } else {
            Jump { steps: 0, has_stop: false }
        }
    }
}
