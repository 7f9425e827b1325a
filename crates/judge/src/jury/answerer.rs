//! A program whose answers are wanted. It is run once for an input, and no longer on sizes at which
//! it has proved too slow.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use crate::program::{Ending, ProgramError, Run, Verdict};
use crate::runner::ProgramRunner;
use slidebench_model::Output;
use slidebench_model::problem::Input;
use slidebench_model::stable_hash;

/// Up to this many cells, time says more of a board's shape than of its size.
pub(super) const SMALL_CELLS: usize = 2000;
/// A slow run on so few cells is down to a number or a bug, and says nothing of larger boards.
const TINY_CELLS: usize = 12;
/// The program is no longer asked about a size once the weights of its slow runs, at about that
/// size or below, add up to this.
const GIVE_UP: u32 = 8;
/// A run on a small board counts as slow if it takes this much longer than four times the first
/// run. Such runs would leave the search too few tries.
const SLOW: Duration = Duration::from_millis(150);
/// A longer answer is not kept.
const LONGEST_KEPT: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) enum Reply {
    Printed(Output),
    /// It ran out of memory or of this much time, or was not asked.
    GaveUp(Duration),
    Crashed(Box<Run>),
}

/// A run that was too slow.
struct Miss {
    cells: usize,
    /// Whether `cells` are those of several boards, none of which need be too large alone.
    is_of_many: bool,
    weight: u32,
}

/// An input that a program did not finish.
#[derive(Clone, Debug)]
pub struct Hang {
    pub input: Input,
    pub ending: Ending,
}

pub(super) struct Answerer<'a> {
    pub(super) runner: ProgramRunner<'a>,
    /// Each has its own lock, so that a second thread with the same input waits for the first.
    replies: Mutex<HashMap<u64, Arc<Mutex<Option<Reply>>>>>,
    misses: Mutex<Vec<Miss>>,
    /// The time of its first run, which is on the simplest board.
    startup: OnceLock<Duration>,
    /// The smallest input that it did not finish, and the most cells of one that it finished quickly.
    smallest_hang: Mutex<Option<Hang>>,
    most_cells_at_once: AtomicUsize,
}

impl<'a> Answerer<'a> {
    pub(super) fn new(runner: ProgramRunner<'a>) -> Self {
        Self {
            runner,
            replies: Mutex::default(),
            misses: Mutex::default(),
            startup: OnceLock::new(),
            smallest_hang: Mutex::default(),
            most_cells_at_once: AtomicUsize::new(0),
        }
    }

    /// The smallest input that it did not finish, if that is tiny, or small and no larger than one on
    /// which it has been quick.
    pub(super) fn hang(&self) -> Option<Hang> {
        let most = self.most_cells_at_once.load(Ordering::Relaxed).clamp(TINY_CELLS, SMALL_CELLS);
        let hang = self.smallest_hang.lock().expect("no thread panicked");
        hang.as_ref().filter(|hang| hang.input.cells() <= most).cloned()
    }

    /// Whether it is still asked about a board of so many cells, or about several with so many in all.
    pub(super) fn reaches(&self, cells: usize, is_of_many: bool) -> bool {
        let misses = self.misses.lock().expect("no thread panicked");
        let counts = |miss: &&Miss| miss.is_of_many == is_of_many && 5 * miss.cells <= 6 * cells;
        misses.iter().filter(counts).map(|miss| miss.weight).sum::<u32>() < GIVE_UP
    }

    /// `time` is what it gets beside the time that it needs to start.
    pub(super) fn ask(
        &self,
        input: &Input,
        text: &str,
        time: Duration,
    ) -> Result<Reply, ProgramError> {
        let slot = Arc::clone(
            self.replies
                .lock()
                .expect("no thread panicked")
                .entry(stable_hash(text.as_bytes()))
                .or_default(),
        );
        let mut slot = slot.lock().expect("no thread panicked");
        let is_of_many = input.0.len() > 1;
        match &*slot {
            Some(Reply::GaveUp(waited)) if 2 * *waited < time => {}
            Some(reply) => return Ok(reply.clone()),
            None => {}
        }
        if !self.reaches(input.size().cells(), false)
            || (is_of_many && !self.reaches(input.cells(), true))
        {
            return Ok(Reply::GaveUp(Duration::ZERO));
        }
        let startup = self.startup.get().copied();
        let run = self.runner.run(text, time + 4 * startup.unwrap_or_default())?;
        let (charged, cells) = (run.usage.charged(), input.cells());
        let is_slow = startup.is_some_and(|startup| charged > SLOW + 4 * startup);
        let (reply, weight) = match run.verdict(|_| true, Duration::MAX) {
            Verdict::Passed => {
                self.startup.get_or_init(|| charged);
                self.most_cells_at_once
                    .fetch_max(if is_slow { 0 } else { cells }, Ordering::Relaxed);
                (Reply::Printed(run.output), u32::from(is_slow && cells <= SMALL_CELLS))
            }
            verdict if verdict.is_exhaustion() => {
                let mut smallest = self.smallest_hang.lock().expect("no thread panicked");
                if smallest.as_ref().is_none_or(|hang| cells < hang.input.cells()) {
                    *smallest = Some(Hang { input: input.clone(), ending: run.usage.ending });
                }
                (Reply::GaveUp(time), if cells > SMALL_CELLS { GIVE_UP } else { GIVE_UP / 2 })
            }
            _ => (Reply::Crashed(Box::new(run)), 0),
        };
        if weight > 0 && cells > TINY_CELLS {
            self.misses.lock().expect("no thread panicked").push(Miss {
                cells,
                is_of_many,
                weight,
            });
        }
        let is_long =
            matches!(&reply, Reply::Printed(output) if output.text().len() > LONGEST_KEPT);
        *slot = (!is_long).then(|| reply.clone());
        Ok(reply)
    }
}
