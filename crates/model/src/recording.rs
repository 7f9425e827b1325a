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
    /// For each tick, the queue's length at its end.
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
    Pop { queued: usize },
}

/// Makes a [`Recording`] of the steps that it is told.
#[derive(Clone, Debug)]
pub struct Recorder {
    /// Each cell's number in reading order, or -1 on the frame around the board.
    numbers: Vec<i32>,
    steps_per_tick: u32,
    recording: Recording,
    /// Whether the solver says when it takes from its queue.
    tells_pops: bool,
    /// The tick that is under way.
    scanned: u32,
    expanded: u32,
    pushed: u32,
    queue: i32,
    current: i32,
    /// The cells that it has worked on, each once, and its work on every cell.
    cells: Vec<i32>,
    work: Vec<u32>,
}

impl Recorder {
    pub fn new(grid: &Grid, steps_per_tick: u32) -> Self {
        let mut numbers: Vec<i32> = vec![-1; grid.framed().len()];
        (0..).zip(grid.positions()).for_each(|(number, pos)| numbers[grid.cell(pos)] = number);
        Self {
            numbers,
            steps_per_tick,
            recording: Recording::default(),
            tells_pops: false,
            scanned: 0,
            expanded: 0,
            pushed: 0,
            queue: 0,
            current: -1,
            cells: Vec::new(),
            work: vec![0; grid.size().cells()],
        }
    }

    pub fn add(&mut self, step: Step) {
        let length = |queued: usize| queued.try_into().unwrap_or(i32::MAX);
        match step {
            Step::Scan { cell } => {
                self.scanned += 1;
                self.work_on(cell);
            }
            Step::Expand { cell } => {
                self.expanded += 1;
                self.current = self.work_on(cell);
                self.queue -= i32::from(!self.tells_pops && self.queue > 0);
            }
            Step::Push { queued } => {
                self.pushed += 1;
                self.queue =
                    if self.tells_pops { self.queue.saturating_add(1) } else { length(queued) };
            }
            Step::Pop { queued } => (self.queue, self.tells_pops) = (length(queued), true),
        }
        if self.steps() == self.steps_per_tick {
            self.end_tick();
        }
    }

    /// If the search `ran_dry`, it has dropped whatever it did not expand.
    pub fn finish(mut self, ran_dry: bool) -> Recording {
        if self.steps() > 0 {
            self.end_tick();
        }
        // Entries may have been taken after the last step.
        if let Some(last) = self.recording.queue.last_mut() {
            *last = if ran_dry && !self.tells_pops { 0 } else { self.queue };
        }
        self.recording
    }

    fn steps(&self) -> u32 {
        self.scanned + self.expanded + self.pushed
    }

    /// Returns the cell's number.
    fn work_on(&mut self, cell: usize) -> i32 {
        let number = self.numbers.get(cell).copied().unwrap_or(-1);
        if let Some(work) = self.work.get_mut(number as usize) {
            self.cells.extend((*work == 0).then_some(number));
            *work += 1;
        }
        number
    }

    fn end_tick(&mut self) {
        let recording = &mut self.recording;
        recording.scanned.push(std::mem::take(&mut self.scanned));
        recording.expanded.push(std::mem::take(&mut self.expanded));
        recording.pushed.push(std::mem::take(&mut self.pushed));
        recording.queue.push(self.queue);
        recording.current.push(self.current);
        recording.touched.push(self.cells.len() as u32);
        self.cells.sort_unstable();
        let work = self.cells.iter().map(|&cell| std::mem::take(&mut self.work[cell as usize]));
        recording.work.extend(work);
        recording.cells.append(&mut self.cells);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Pos, Size};

    fn recorded(steps_per_tick: u32) -> Recording {
        let grid = Grid::filled(Size::new(3, 2), b'.');
        let at = |x, y| grid.cell(Pos::new(x, y));
        let mut recorder = Recorder::new(&grid, steps_per_tick);
        recorder.add(Step::Expand { cell: at(1, 1) });
        for cell in [at(2, 1), at(2, 1) + 1, at(1, 1)] {
            recorder.add(Step::Scan { cell });
        }
        recorder.add(Step::Push { queued: 7 });
        recorder.finish(false)
    }

    #[test]
    fn keeps_each_step_and_gives_the_frame_no_cell() {
        let each = recorded(1);
        assert_eq!((each.scanned, each.queue), (vec![0, 1, 1, 1, 0], vec![0, 0, 0, 0, 7]));
        assert_eq!((each.touched, each.cells), (vec![1, 1, 0, 1, 0], vec![4, 5, 4]));
    }

    #[test]
    fn the_queue_shrinks_by_the_pops_or_else_by_the_expansions() {
        let queue = |steps: &[Step], ran_dry: bool| {
            let mut recorder = Recorder::new(&Grid::filled(Size::square(1), b'.'), 1);
            steps.iter().for_each(|&step| recorder.add(step));
            recorder.finish(ran_dry).queue
        };
        let (five, expand) = (Step::Push { queued: 5 }, Step::Expand { cell: 0 });
        assert_eq!([false, true].map(|dry| queue(&[five, expand], dry)), [[5, 4], [5, 0]]);
        let [two, one] = [2, 1].map(|queued| Step::Pop { queued });
        assert_eq!(queue(&[five, two, expand, expand, one], false), [5, 2, 1]);
    }

    #[test]
    fn coarser_ticks_lose_no_work() {
        let coarse = recorded(4);
        assert!(coarse.fits(6) && !coarse.fits(5));
        assert_eq!([coarse.scanned, coarse.expanded, coarse.pushed], [[3, 0], [1, 0], [0, 1]]);
        assert_eq!((coarse.cells, coarse.work), (vec![4, 5], vec![2, 1]));
    }
}
