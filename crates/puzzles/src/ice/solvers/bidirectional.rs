//! Dijkstra's algorithm from both ends at once.
//!
//! Two searches that each go half the way cover less of the board than one that goes all of it.
//! The one with the smaller heap goes on. Wherever both have a time for a stop there is a route,
//! and the best of those is the answer once the two heaps together can offer nothing better.
//!
//! A slide cannot simply be reversed. The search from the exit walks away from the rock that ended
//! a slide, and any cell that it passes may be where the slide began, if one can stand there: at
//! the start, or beside a rock. That makes its steps dearer than those from the start. It also
//! finds stops that the start cannot reach, and it gains little if the ends are in far corners.

use crate::ice::{EXIT, Ice, ROCK, time_of};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra) from the start and from the exit, until the two meet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

impl Solver<Ice> for Bidirectional {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, from the start and from the exit until the two meet";
        Info::new("bidirectional", Kind::Classic, idea, Complexity::CellsTimesSide).variant()
    }

    fn solve<M: Probe>(&self, board: &Ice, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let (cells, start, exit) =
            (grid.framed(), grid.cell(board.start()), grid.cell(board.exit()));
        let mut search = Search {
            cells,
            steps: grid.steps(),
            best: vec![[u32::MAX; 2]; cells.len()],
            heaps: Default::default(),
            trails: [(); 2].map(|()| Trail::new(cells.len())),
            shortest: u32::MAX,
            meeting: start,
            probe,
        };
        search.improve(FORWARD, start, 0);
        search.improve(BACKWARD, exit, 0);

        while let [Some(ahead), Some(behind)] = search.heaps.each_ref().map(BinaryHeap::least_cost)
            && ahead.saturating_add(behind) < search.shortest
        {
            let side = usize::from(search.heaps[BACKWARD].len() < search.heaps[FORWARD].len());
            let Some(Entry { cost: time, state: stop }) = search.heaps[side].pop() else { break };
            search.probe.pop(search.heaps[FORWARD].len() + search.heaps[BACKWARD].len());
            if time > search.best[stop][side] {
                continue;
            }
            search.probe.expand(stop)?;
            if side == FORWARD {
                search.slide_from(stop, time);
            } else {
                search.slide_back_from(stop, time, start);
            }
        }

        let Search { shortest, meeting, trails, probe, .. } = search;
        if shortest == u32::MAX {
            return Ok(Answer::Unreachable);
        }
        probe.route(|| {
            let [first, second] = trails.map(|trail| trail.route_to(meeting, |at| grid.pos(at)));
            Route::through(first.waypoints().iter().chain(second.waypoints().iter().rev()).copied())
        });
        Ok(shortest.into())
    }
}

/// Each pair has the side from the start first, and the side from the exit second.
struct Search<'a, M> {
    cells: &'a [u8],
    steps: [isize; 4],
    best: Vec<[u32; 2]>,
    heaps: [BinaryHeap; 2],
    trails: [Trail<M>; 2],
    /// The time of the best route so far, and the stop at which its halves meet.
    shortest: u32,
    meeting: usize,
    probe: &'a mut M,
}

impl<M: Probe> Search<'_, M> {
    /// Queues a stop if this is its best time yet on that side, and says whether it was.
    #[inline(always)]
    fn improve(&mut self, side: usize, stop: usize, time: u32) -> bool {
        let best = &mut self.best[stop];
        if time >= best[side] {
            return false;
        }
        best[side] = time;
        let whole = time.saturating_add(best[side ^ 1]);
        if whole < self.shortest {
            (self.shortest, self.meeting) = (whole, stop);
        }
        self.heaps[side].push(time, stop);
        self.probe.push(self.heaps[FORWARD].len() + self.heaps[BACKWARD].len());
        true
    }

    fn slide_from(&mut self, from: usize, time: u32) {
        for step in self.steps {
            let (mut ahead, mut arrival) = (from.wrapping_add_signed(step), time);
            self.probe.scan(ahead);
            while let Some(cost) = time_of(self.cells[ahead]) {
                arrival += cost;
                ahead = ahead.wrapping_add_signed(step);
                self.probe.scan(ahead);
            }
            let stop = match self.cells[ahead] {
                ROCK => ahead.wrapping_add_signed(-step),
                EXIT => ahead,
                _ => continue,
            };
            if self.improve(FORWARD, stop, arrival) {
                self.trails[FORWARD].link(stop, from);
            }
        }
    }

    /// Goes back along every slide that ends on a stop. Only a rock to the side makes a cell worth
    /// standing on, since a best route never slides back the way it came.
    fn slide_back_from(&mut self, stop: usize, time: u32, start: usize) {
        let cells = self.cells;
        let is_rock = |cell: usize, step: isize| cells[cell.wrapping_add_signed(step)] == ROCK;
        for (heading, step) in self.steps.into_iter().enumerate() {
            self.probe.scan(stop.wrapping_add_signed(step));
            if cells[stop] != EXIT && !is_rock(stop, step) {
                continue;
            }
            let side = self.steps[heading ^ 1];
            let mut from = stop.wrapping_add_signed(-step);
            let mut rest = time + time_of(cells[stop]).unwrap_or(0);
            self.probe.scan(from);
            while let Some(cost) = time_of(cells[from]) {
                self.probe.scan(from.wrapping_add_signed(side));
                self.probe.scan(from.wrapping_add_signed(-side));
                let can_stand = is_rock(from, side) | is_rock(from, -side) | (from == start);
                if can_stand && self.improve(BACKWARD, from, rest) {
                    self.trails[BACKWARD].link(from, stop);
                }
                rest += cost;
                from = from.wrapping_add_signed(-step);
                self.probe.scan(from);
            }
        }
    }
}
