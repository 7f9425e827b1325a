//! A search as it went, step by step, so that it can be replayed.

use serde::{Deserialize, Serialize};

use super::Grid;

/// A search in ticks of equally many steps. Cells are numbered in reading order.
///
/// It is kept in columns, because like numbers side by side compress well.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recording {
    /// For each tick, its steps of each kind.
    pub scanned: Vec<u32>,
    pub expanded: Vec<u32>,
    pub pushed: Vec<u32>,
    /// For each tick, the queue's length after the last push so far.
    #[serde(with = "as_differences")]
    pub queue: Vec<i32>,
    /// For each tick, the cell that was expanded last, or -1.
    #[serde(with = "as_differences")]
    pub current: Vec<i32>,
    /// For each tick, how many entries of `cells` and `work` are its own.
    pub touched: Vec<u32>,
    /// A cell that a tick scanned or expanded, and how often.
    #[serde(with = "as_differences")]
    pub cells: Vec<i32>,
    pub work: Vec<u32>,
}

impl Recording {
    /// Whether the columns fit each other, and a board with so many cells.
    pub fn fits(&self, cells: usize) -> bool {
        let Self { scanned, expanded, pushed, queue, current, touched, .. } = self;
        let lengths = [expanded.len(), pushed.len(), queue.len(), current.len(), touched.len()];
        let touches: usize = touched.iter().map(|&count| count as usize).sum();
        lengths.iter().all(|&length| length == scanned.len())
            && [self.cells.len(), self.work.len()] == [touches; 2]
            && self.cells.iter().all(|&cell| usize::try_from(cell).is_ok_and(|cell| cell < cells))
    }

    /// The work on each cell at the end, by its index in [`Grid::framed`].
    pub fn heat(&self, grid: &Grid) -> Vec<u32> {
        let framed: Vec<usize> = grid.positions().map(|pos| grid.cell(pos)).collect();
        let mut heat: Vec<u32> = vec![0; grid.framed().len()];
        for (&cell, &work) in self.cells.iter().zip(&self.work) {
            let total = &mut heat[framed[cell as usize]];
            *total = total.saturating_add(work);
        }
        heat
    }
}

/// Writes each number as its difference from the one before, which is small and often repeats.
mod as_differences {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(values: &[i32], to: S) -> Result<S::Ok, S::Error> {
        let before = std::iter::once(&0).chain(values);
        to.collect_seq(values.iter().zip(before).map(|(value, before)| value.wrapping_sub(*before)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<i32>, D::Error> {
        let mut values: Vec<i32> = Vec::deserialize(from)?;
        for index in 1..values.len() {
            values[index] = values[index].wrapping_add(values[index - 1]);
        }
        Ok(values)
    }
}

/// One call of a probe. A cell is an index in [`Grid::framed`].
#[derive(Clone, Copy)]
pub enum Step {
    Scan { cell: usize },
    Expand { cell: usize },
    Push { queued: usize },
}

/// Makes a [`Recording`] of the steps that it is told.
#[derive(Clone, Debug)]
pub struct Recorder {
    grid: Grid,
    steps_per_tick: u32,
    recording: Recording,
    /// The tick that is under way.
    scanned: u32,
    expanded: u32,
    pushed: u32,
    queue: i32,
    current: i32,
    cells: Vec<i32>,
}

impl Recorder {
    pub fn new(grid: Grid, steps_per_tick: u32) -> Self {
        let (recording, cells) = Default::default();
        let (scanned, expanded, pushed, queue, current) = (0, 0, 0, 0, -1);
        Self { grid, steps_per_tick, recording, scanned, expanded, pushed, queue, current, cells }
    }

    /// Kept out of line, since every counting solver would otherwise hold many copies of it.
    #[cold]
    #[inline(never)]
    pub fn add(&mut self, step: Step) {
        match step {
            Step::Scan { cell } => {
                self.scanned += 1;
                self.cells.extend(self.number_of(cell));
            }
            Step::Expand { cell } => {
                self.expanded += 1;
                self.current = self.number_of(cell).unwrap_or(-1);
                self.cells.extend(self.number_of(cell));
            }
            Step::Push { queued } => {
                self.pushed += 1;
                self.queue = queued.try_into().unwrap_or(i32::MAX);
            }
        }
        if self.steps() == self.steps_per_tick {
            self.end_tick();
        }
    }

    pub fn finish(mut self) -> Recording {
        if self.steps() > 0 {
            self.end_tick();
        }
        self.recording
    }

    fn steps(&self) -> u32 {
        self.scanned + self.expanded + self.pushed
    }

    /// It is `None` for a cell of the frame around the board.
    fn number_of(&self, cell: usize) -> Option<i32> {
        let pos = self.grid.pos(cell);
        self.grid.contains(pos).then(|| (pos.y * self.grid.size().width + pos.x) as i32)
    }

    fn end_tick(&mut self) {
        let recording = &mut self.recording;
        recording.scanned.push(std::mem::take(&mut self.scanned));
        recording.expanded.push(std::mem::take(&mut self.expanded));
        recording.pushed.push(std::mem::take(&mut self.pushed));
        recording.queue.push(self.queue);
        recording.current.push(self.current);
        self.cells.sort_unstable();
        let before = recording.cells.len();
        for same in self.cells.chunk_by(PartialEq::eq) {
            recording.cells.push(same[0]);
            recording.work.push(same.len() as u32);
        }
        recording.touched.push((recording.cells.len() - before) as u32);
        self.cells.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Pos, Size};

    fn recorded(steps_per_tick: u32) -> Recording {
        let grid = Grid::filled(Size::new(3, 2), b'.');
        let at = |x, y| grid.cell(Pos::new(x, y));
        let mut recorder = Recorder::new(grid.clone(), steps_per_tick);
        recorder.add(Step::Expand { cell: at(1, 1) });
        for cell in [at(2, 1), at(2, 1) + 1, at(1, 1)] {
            recorder.add(Step::Scan { cell });
        }
        recorder.add(Step::Push { queued: 7 });
        recorder.finish()
    }

    #[test]
    fn keeps_each_step_and_gives_the_frame_no_cell() {
        let each = recorded(1);
        assert_eq!((each.scanned, each.queue), (vec![0, 1, 1, 1, 0], vec![0, 0, 0, 0, 7]));
        assert_eq!((each.touched, each.cells), (vec![1, 1, 0, 1, 0], vec![4, 5, 4]));
    }

    #[test]
    fn coarser_ticks_lose_no_work() {
        let coarse = recorded(4);
        assert!(coarse.fits(6) && !coarse.fits(5));
        assert_eq!([coarse.scanned, coarse.expanded, coarse.pushed], [[3, 0], [1, 0], [0, 1]]);
        assert_eq!((coarse.cells, coarse.work), (vec![4, 5], vec![2, 1]));
    }
}
