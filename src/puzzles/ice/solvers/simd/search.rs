//! The search itself: batches of stops, along the rows and the columns in turn.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::frontier::{Frontier, Pile, Stop, Waiting};
use super::lines::{Lines, blocker};
use super::slide::{BACKWARD, FORWARD, Shortcuts};
use super::{ACROSS, DOWN};
use crate::model::{Answer, Probe, Stopped};
use crate::puzzles::ice::{EXIT, Ice, ROCK};
use crate::search::Trail;

/// More stops than this before the horizon are worked on as a batch, and fewer one by one.
const FEW: usize = 5;
/// A stop on its own walks this many cells before it takes a lookahead.
const SHORT_SLIDE: usize = 4;

#[inline(always)]
pub(super) fn run<S: Simd, M: Probe>(
    simd: S,
    board: &Ice,
    probe: &mut M,
) -> Result<Answer, Stopped> {
    let grid = board.floor();
    let (start, exit) = (grid.cell(board.start()), grid.cell(board.exit()));
    probe.scan_all(grid)?;
    let mut best = vec![u32::MAX; grid.framed().len()];
    best[start] = 0;
    let mut buffer = Vec::new();
    let lines = Lines::of(simd, grid, &mut buffer);
    let mut frontier = Frontier::starting_at(start);
    (1..=2).for_each(|queued| probe.push(queued));
    let mut search = Search {
        simd,
        lines,
        shortcuts: Shortcuts::for_lines(lines),
        best: &mut best,
        exit,
        trail: Trail::new(grid.framed().len()),
        queued: 2,
        probe,
    };
    let mut ends = Pile::default();
    loop {
        loop {
            frontier.narrow_if_crowded();
            let (horizon, [across, down]) = (frontier.horizon, &mut frontier.waiting);
            frontier.done += if across.early.len() + down.early.len() > FEW {
                search.batch::<ACROSS>(&mut across.early, down, horizon, &mut ends)?
                    + search.batch::<DOWN>(&mut down.early, across, horizon, &mut ends)?
            } else if let Some(stop) = across.early.pop() {
                search.follow::<ACROSS, DOWN>(stop, across, down, horizon)?
            } else if let Some(stop) = down.early.pop() {
                search.follow::<DOWN, ACROSS>(stop, down, across, horizon)?
            } else {
                break;
            };
        }
        // Every stop before the horizon is now final, and so is the exit if it is among them.
        if search.best[exit] <= frontier.horizon || !frontier.advance() {
            break;
        }
    }
    let Search { best, trail, probe, .. } = search;
    if best[exit] == u32::MAX {
        return Ok(Answer::Unreachable);
    }
    probe.route(|| trail.route_to(exit, |cell| grid.pos(cell)));
    Ok(best[exit].into())
}

struct Search<'a, S, M> {
    simd: S,
    lines: Lines<'a>,
    shortcuts: Shortcuts,
    /// The earliest known time for each cell.
    best: &'a mut [u32],
    exit: usize,
    trail: Trail<M>,
    /// How many stops wait. It is kept only for a probe that listens.
    queued: usize,
    probe: &'a mut M,
}

impl<S: Simd, M: Probe> Search<'_, S, M> {
    /// Slides both ways from every stop of a batch, and returns how many there were. The ends that
    /// are improvements go to `turned`, to slide along the other axis.
    ///
    /// These are two loops because in one, a stop's loads would have to wait until it is known
    /// where the stop before it writes.
    #[inline(always)]
    fn batch<const AXIS: usize>(
        &mut self,
        batch: &mut Pile,
        turned: &mut Waiting,
        horizon: u32,
        ends: &mut Pile,
    ) -> Result<usize, Stopped> {
        let batch = &*batch.take();
        let ends = ends.spare(2 * batch.len());
        for (&from, ends) in batch.iter().zip(ends.as_chunks_mut::<2>().0) {
            self.take(from)?;
            let index = self.lines.index::<AXIS>(from.cell());
            // A slide that is no move ends where it began, which is no improvement.
            ends[0] = self.slide::<AXIS, FORWARD>(from, index).unwrap_or(from);
            ends[1] = self.slide::<AXIS, BACKWARD>(from, index).unwrap_or(from);
        }
        let (early, later) = (turned.early.spare(ends.len()), turned.later.spare(ends.len()));
        let (mut kept_early, mut kept_later) = (0, 0);
        for (position, &stop) in ends.iter().enumerate() {
            let best = &mut self.best[stop.cell()];
            let (is_better, is_early) = (stop.time() < *best, stop.time() < horizon);
            *best = select_unpredictable(is_better, stop.time(), *best);
            (early[kept_early], later[kept_later]) = (stop, stop);
            kept_early += usize::from(is_better & is_early);
            kept_later += usize::from(is_better & !is_early);
            if M::ON && is_better {
                self.note(stop, batch[position / 2]);
            }
        }
        turned.early.keep(kept_early);
        turned.later.keep(kept_later);
        Ok(batch.len())
    }

    /// Goes from stop to stop for as long as there is a way on before the horizon, and returns how
    /// many stops that took. The first slides along `AXIS`, like those of `along`.
    #[inline(always)]
    fn follow<const AXIS: usize, const OTHER: usize>(
        &mut self,
        mut stop: Stop,
        along: &mut Waiting,
        turned: &mut Waiting,
        horizon: u32,
    ) -> Result<usize, Stopped> {
        let mut done = 1;
        while let Some(next) = self.step::<AXIS>(stop, turned, horizon)? {
            let Some(next) = self.step::<OTHER>(next, along, horizon)? else { break };
            (stop, done) = (next, done + 2);
        }
        Ok(done)
    }

    /// Slides both ways from one stop, and returns an improved end to go on from. Any other waits.
    #[inline(always)]
    fn step<const AXIS: usize>(
        &mut self,
        from: Stop,
        turned: &mut Waiting,
        horizon: u32,
    ) -> Result<Option<Stop>, Stopped> {
        self.take(from)?;
        let next = match (self.improve::<AXIS, FORWARD>(from), self.improve::<AXIS, BACKWARD>(from))
        {
            (None, None) => return Ok(None),
            (Some(only), None) | (None, Some(only)) => only,
            (Some(one), Some(other)) => {
                if other.time() < horizon {
                    turned.early.push(other)
                } else {
                    turned.later.push(other)
                }
                one
            }
        };
        if next.time() >= horizon {
            turned.later.push(next);
            return Ok(None);
        }
        Ok(Some(next))
    }

    /// The end of one slide, if it is an improvement. The first few cells are walked one by one,
    /// which beats a vector where the processor can guess the branches.
    #[inline(always)]
    fn improve<const AXIS: usize, const WAY: isize>(&mut self, from: Stop) -> Option<Stop> {
        let step = self.lines.step::<AXIS>() * WAY;
        let mut stop = from;
        let end = 'slide: {
            for walked in 0..SHORT_SLIDE {
                let next = stop.cell().wrapping_add_signed(step);
                self.probe.scan(next);
                match self.lines.cells[next] {
                    time @ ..=9 => stop = stop.moved(time.into(), step),
                    ahead => break 'slide self.meet(ahead, stop, from).filter(|_| walked > 0),
                }
            }
            self.slide::<AXIS, WAY>(from, self.lines.index::<AXIS>(from.cell()))
        };
        let stop = end.filter(|stop| stop.time() < self.best[stop.cell()])?;
        self.best[stop.cell()] = stop.time();
        self.note(stop, from);
        Some(stop)
    }

    /// Counts a stop as expanded. One that has improved since it was queued is expanded all the
    /// same: that is rare, and cheaper than asking.
    #[inline(always)]
    fn take(&mut self, stop: Stop) -> Result<(), Stopped> {
        self.queued -= usize::from(M::ON);
        self.probe.expand(stop.cell())
    }

    /// Where a rock stops the slide from a stop that has this index in its line, if one does.
    #[inline(always)]
    fn slide<const AXIS: usize, const WAY: isize>(
        &mut self,
        from: Stop,
        index: usize,
    ) -> Option<Stop> {
        let slide = self.shortcuts.slide::<S, M, WAY>(self.simd, self.lines, index, self.probe);
        let cells = slide.cells as isize * WAY;
        let ahead = self.lines.cells[index.wrapping_add_signed(cells + WAY)];
        self.meet(ahead, from.moved(slide.time, cells * self.lines.step::<AXIS>()), from)
    }

    /// Ends a slide that has got to `stop` and meets something other than ice.
    #[inline(always)]
    fn meet(&mut self, ahead: u8, stop: Stop, from: Stop) -> Option<Stop> {
        if ahead == blocker(ROCK) {
            return Some(stop);
        }
        if ahead == blocker(EXIT) && stop.time() < self.best[self.exit] {
            self.best[self.exit] = stop.time();
            self.trail.link(self.exit, from.cell());
        }
        None
    }

    #[inline(always)]
    fn note(&mut self, stop: Stop, from: Stop) {
        self.queued += usize::from(M::ON);
        self.probe.push(self.queued);
        self.trail.link(stop.cell(), from.cell());
    }
}
