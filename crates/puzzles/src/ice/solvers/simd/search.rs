//! What a search has found so far, which each of its stages hands on to the next.

use super::frontier::Round;
use super::slide::End;
use super::stop_list::Stop;
use super::times::{NEVER, Times};
use slidebench_model::search::Trail;
use slidebench_model::{Grid, Probe, Stopped};

pub(super) struct Search<'a, M> {
    pub(super) times: Times,
    pub(super) exit: Arrival,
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
        Self { times, exit: Arrival { time: NEVER, before: start }, log, probe }
    }

    /// Enters a slide of a round, and returns the stop to go on from if it is an improvement.
    #[inline(always)]
    pub(super) fn enter(&mut self, from: Stop, end: End, round: &mut Round) -> Option<Stop> {
        match end {
            End::Rock(stop) => {
                let before = self.times.lower(stop.cell(), stop.time())?;
                round.repeated += usize::from(before < round.horizon);
                self.log.improved(from, stop.cell(), self.probe);
                return Some(stop);
            }
            End::Exit { time } => self.exit.improve(from, time),
            End::NoMove => {}
        }
        None
    }
}

/// The best known route to the exit.
pub(super) struct Arrival {
    pub(super) time: u32,
    /// The stop up to which the trail has it.
    pub(super) before: usize,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn improve(&mut self, from: Stop, time: u32) {
        if time < self.time {
            *self = Self { time, before: from.cell() };
        }
    }
}

/// What is kept only for a probe that listens.
pub(super) struct Log<M> {
    pub(super) trail: Trail<M>,
    /// How many stops wait.
    queued: usize,
}

impl<M: Probe> Log<M> {
    /// Counts a stop as expanded. One that has improved since it was queued is expanded all the
    /// same, since that is rare and a check would cost more.
    #[inline(always)]
    pub(super) fn expanded(&mut self, stop: Stop, probe: &mut M) -> Result<(), Stopped> {
        self.queued -= usize::from(M::ON);
        probe.pop(self.queued);
        probe.expand(stop.cell())
    }

    #[inline(always)]
    pub(super) fn improved(&mut self, from: Stop, cell: usize, probe: &mut M) {
        self.queued += usize::from(M::ON);
        probe.push(self.queued);
        self.trail.link(cell, from.cell());
    }
}
