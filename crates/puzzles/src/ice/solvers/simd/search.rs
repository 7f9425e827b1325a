//! The search of one area: batches of stops, along the rows and the columns in turn.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::area::Area;
use super::frontier::{Frontier, Waiting};
use super::initial::{InitialSearch, Reached};
use super::lines::{Lines, blocker};
use super::slide::{BACKWARD, FORWARD, Shortcuts, short_slide};
use super::stop_list::{Stop, StopList, split};
use super::{ACROSS, DOWN};
use crate::ice::{EXIT, Ice, ROCK};
use slidebench_model::search::Trail;
use slidebench_model::{Grid, Pos, Probe, Stopped};

/// More stops than this before the horizon are worked on as a batch, and fewer one by one.
const FEW: usize = 8;
/// Outside a batch, a slide checks this many cells one by one before it loads a vector.
const SHORT_SLIDE: usize = 4;

/// What the search of an area found.
pub(super) enum Outcome {
    /// The time to the exit, and the stops on the way if the probe listens.
    Arrived(u32, Vec<Pos>),
    Unreachable,
    /// A slide left the area before the exit was reached, so a better route may lie outside it.
    Undecided,
}

#[inline(always)]
pub(super) fn search<S: Simd, M: Probe>(
    simd: S,
    board: &Ice,
    initial: &InitialSearch,
    area: Area,
    probe: &mut M,
) -> Result<Outcome, Stopped> {
    let mut buffer = Vec::new();
    let lines = Lines::of(simd, board.floor(), area, &mut buffer, probe)?;
    let (grid, exit) = (board.floor(), lines.cell(board.exit()));
    let is_part = area.size != board.floor().size();
    let mut best = vec![u32::MAX; lines.cell_bound()];
    let mut frontier = Frontier::from(initial.done.last().map_or(0, |last| last.stop.time()));
    let mut search = Search {
        simd,
        lines,
        shortcuts: Shortcuts::for_lines(lines),
        are_slides_short: lines.are_slides_short(),
        best: &mut best,
        exit,
        at_edge: u32::MAX,
        trail: Trail::new(lines.cell_bound()),
        queued: 0,
        probe,
    };
    search.take_over(initial, grid, area, &mut frontier);
    let mut ends = StopList::default();
    let escape = loop {
        loop {
            frontier.narrow_if_crowded();
            let Frontier {
                horizon, waiting: [ref mut across, ref mut down], ref mut spare, ..
            } = frontier;
            frontier.done += if across.early.len() + down.early.len() > FEW {
                search.batch::<ACROSS>(&mut across.early, down, horizon, &mut ends, spare)?
                    + search.batch::<DOWN>(&mut down.early, across, horizon, &mut ends, spare)?
            } else if let Some(stop) = across.early.pop() {
                search.follow::<ACROSS, DOWN>(stop, across, down, horizon)?
            } else if let Some(stop) = down.early.pop() {
                search.follow::<DOWN, ACROSS>(stop, down, across, horizon)?
            } else {
                break;
            };
        }
        // Every stop before the horizon is now final, and so is the exit if it is among them.
        let escape = if is_part { search.at_edge } else { u32::MAX };
        if search.best[exit].min(escape) <= frontier.horizon || !frontier.advance(simd) {
            break escape;
        }
    };
    Ok(match search.best[exit] {
        time if escape < time => Outcome::Undecided,
        u32::MAX => Outcome::Unreachable,
        time if M::ON => {
            let states = search.trail.states_to(exit);
            let stops: Vec<Pos> = states.into_iter().map(|cell| lines.pos(cell)).collect();
            Outcome::Arrived(time, [initial.stops_before_waiting(stops[0], grid), stops].concat())
        }
        time => Outcome::Arrived(time, Vec::new()),
    })
}

struct Search<'a, S, M> {
    simd: S,
    lines: Lines<'a>,
    shortcuts: Shortcuts,
    /// Whether a batch tries half a lookahead first.
    are_slides_short: bool,
    /// The earliest known time for each cell.
    best: &'a mut [u32],
    exit: usize,
    /// The earliest time at which a slide has met the edge of the area.
    at_edge: u32,
    trail: Trail<M>,
    /// How many stops wait. It is kept only for a probe that listens.
    queued: usize,
    probe: &'a mut M,
}

impl<S: Simd, M: Probe> Search<'_, S, M> {
    /// Goes on from where the initial search ended. A stop that waits outside the area has left it.
    #[inline(always)]
    fn take_over(
        &mut self,
        initial: &InitialSearch,
        grid: &Grid,
        area: Area,
        frontier: &mut Frontier,
    ) {
        let lines = self.lines;
        let in_area = |reached: &Reached| {
            let pos = grid.pos(reached.stop.cell());
            area.contains(pos).then(|| Stop::new(reached.stop.time(), lines.cell(pos)))
        };
        for stop in initial.done.iter().filter_map(in_area) {
            self.best[stop.cell()] = stop.time();
        }
        for reached in &initial.waiting {
            match in_area(reached) {
                None => self.at_edge = self.at_edge.min(reached.stop.time()),
                // The start may still wait with its other axis, so an equal time counts.
                Some(stop) if stop.time() <= self.best[stop.cell()] => {
                    self.best[stop.cell()] = stop.time();
                    if stop.cell() != self.exit {
                        frontier.waiting[reached.axis as usize].later.push(stop);
                        self.queued += usize::from(M::ON);
                    }
                }
                Some(_) => {}
            }
        }
    }

    /// Slides both ways from every stop of a batch, and returns how many there were. The ends that
    /// are improvements go to `turned`, to slide along the other axis.
    ///
    /// These are two loops because in one, a stop's loads would have to wait until it is known
    /// where the stop before it writes.
    #[inline(always)]
    fn batch<const AXIS: usize>(
        &mut self,
        batch: &mut StopList,
        turned: &mut Waiting,
        horizon: u32,
        ends: &mut StopList,
        improved: &mut StopList,
    ) -> Result<usize, Stopped> {
        let batch = &*batch.take();
        let ends = ends.spare(2 * batch.len());
        if self.are_slides_short {
            self.slide_all::<AXIS, true>(batch, ends)?;
        } else {
            self.slide_all::<AXIS, false>(batch, ends)?;
        }
        let (slots, mut count) = (improved.spare(ends.len()), 0);
        for (position, &stop) in ends.iter().enumerate() {
            let best = &mut self.best[stop.cell()];
            let is_better = stop.time() < *best;
            *best = select_unpredictable(is_better, stop.time(), *best);
            slots[count] = stop;
            count += usize::from(is_better);
            if M::ON && is_better {
                self.note(stop, batch[position / 2]);
            }
        }
        improved.keep(count);
        split(self.simd, improved, horizon, &mut turned.early, &mut turned.later);
        Ok(batch.len())
    }

    /// Puts the two ends of each stop side by side.
    #[inline(always)]
    fn slide_all<const AXIS: usize, const SHORT: bool>(
        &mut self,
        batch: &[Stop],
        ends: &mut [Stop],
    ) -> Result<(), Stopped> {
        for (&from, ends) in batch.iter().zip(ends.as_chunks_mut::<2>().0) {
            self.take(from)?;
            let index = self.lines.index::<AXIS>(from.cell());
            // A slide that is no move ends where it began, which is no improvement.
            ends[0] = self.slide::<AXIS, FORWARD, SHORT>(from, index).unwrap_or(from);
            ends[1] = self.slide::<AXIS, BACKWARD, SHORT>(from, index).unwrap_or(from);
        }
        Ok(())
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
                self.lines.scan(next, self.probe);
                match self.lines.cells[next] {
                    time @ ..=9 => stop = stop.moved(time.into(), step),
                    ahead => break 'slide self.meet(ahead, stop, from).filter(|_| walked > 0),
                }
            }
            self.slide::<AXIS, WAY, false>(from, self.lines.index::<AXIS>(from.cell()))
        };
        let stop = end.filter(|stop| stop.time() < self.best[stop.cell()])?;
        self.best[stop.cell()] = stop.time();
        self.note(stop, from);
        Some(stop)
    }

    /// Counts a stop as expanded. One that has improved since it was queued is expanded all the
    /// same, since that is rare and a check would cost more.
    #[inline(always)]
    fn take(&mut self, stop: Stop) -> Result<(), Stopped> {
        self.queued -= usize::from(M::ON);
        self.lines.expand(stop.cell(), self.probe)
    }

    /// The stop at which the slide from `from` ends, if a rock ends it. `index` is the position of
    /// `from` in the copy for this axis.
    #[inline(always)]
    fn slide<const AXIS: usize, const WAY: isize, const SHORT: bool>(
        &mut self,
        from: Stop,
        index: usize,
    ) -> Option<Stop> {
        let short = if SHORT {
            short_slide::<S, M, WAY>(self.simd, self.lines, index, self.probe)
        } else {
            None
        };
        let slide = match short {
            Some(slide) => slide,
            None => self.shortcuts.slide::<S, M, WAY>(self.simd, self.lines, index, self.probe),
        };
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
        } else if ahead == blocker(Grid::EDGE) {
            self.at_edge = self.at_edge.min(stop.time());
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
