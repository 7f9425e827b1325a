//! What a search has found so far, which each of its stages hands on to the next.

use super::frontier::Round;
use super::slide::End;
use super::stop_list::Stop;
use super::times::{NEVER, Times};
use slidebench_model::search::Trail;
use slidebench_model::{Grid, Probe, Stopped};

pub(super) struct Search<'a, M> {
    pub(super) times: Times,
    /// The earliest known time at the exit, and the stop up to which the trail has that route.
    pub(super) at_exit: u32,
    pub(super) before_exit: usize,
    pub(super) log: Log<M>,
    pub(super) probe: &'a mut M,
}

impl<'a, M: Probe> Search<'a, M> {
    /// A search in which one cell waits to slide along both axes.
    #[inline(always)]
    pub(super) fn from(start: usize, grid: &Grid, probe: &'a mut M) -> Self {
        let cells = grid.framed().len();
        let (mut times, log) =
            (Times::for_cells(cells), Log { trail: Trail::new(cells), queued: 2 });
        times.lower(start, 0);
        (1..=log.queued).for_each(|queued| probe.push(queued));
        Self { times, at_exit: NEVER, before_exit: start, log, probe }
    }

    /// Enters a slide that a rock ends, and returns whether it is an improvement.
    #[inline(always)]
    pub(super) fn improve(&mut self, from: Stop, cell: usize, time: u32) -> bool {
        let is_better = self.times.lower(cell, time).is_some();
        if is_better {
            self.log.improved(from, cell, self.probe);
        }
        is_better
    }

    /// Enters a slide into the exit.
    #[inline(always)]
    pub(super) fn arrive(&mut self, from: Stop, time: u32) {
        if time < self.at_exit {
            (self.at_exit, self.before_exit) = (time, from.cell());
        }
    }

    /// Enters any slide of a round, and returns the stop to go on from if it is an improvement.
    #[inline(always)]
    pub(super) fn enter(&mut self, from: Stop, end: End, round: &mut Round) -> Option<Stop> {
        match end {
            End::Rock(stop) => {
                let before = self.times.lower(stop.cell(), stop.time())?;
                round.repeated += usize::from(before < round.horizon);
                self.log.improved(from, stop.cell(), self.probe);
                return Some(stop);
            }
            End::Exit { time } => self.arrive(from, time),
            End::NoMove => {}
        }
        None
    }

    /// Counts a stop as expanded. One that has improved since it was queued is expanded all the
    /// same, since that is rare and a check would cost more.
    #[inline(always)]
    pub(super) fn count(&mut self, stop: Stop) -> Result<(), Stopped> {
        self.log.queued -= usize::from(M::ON);
        self.probe.pop(self.log.queued);
        self.probe.expand(stop.cell())
    }
}

/// What is kept only for a probe that listens.
pub(super) struct Log<M> {
    pub(super) trail: Trail<M>,
    /// How many stops wait.
    queued: usize,
}

impl<M: Probe> Log<M> {
    #[inline(always)]
    pub(super) fn improved(&mut self, from: Stop, cell: usize, probe: &mut M) {
        self.queued += usize::from(M::ON);
        probe.push(self.queued);
        self.trail.link(cell, from.cell());
    }
}
