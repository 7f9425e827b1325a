//! Dijkstra's algorithm from both ends at once.
//!
//! Light takes the same way in both directions, so the two searches are the same. A state is one
//! step of a beam: a cell, and the heading in which it is left. The one with the smaller heap goes
//! on. Where both have taken the same step, in opposite directions, there is a route. The best of
//! those is the answer once the two heaps together can offer nothing better.
//!
//! The lit area grows quickly with each mirror, so two searches of half the depth can be far
//! smaller than one. In a corridor, or from two far corners, they cover the same ground as one.

use crate::laser::{FREE, Laser};
use slidebench_model::search::{BinaryHeap, Entry, Queue, Trail};
use slidebench_model::{Answer, Complexity, Info, Kind, Probe, Route, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra) from both `C`, until the two meet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

impl Solver<Laser> for Bidirectional {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, from both ends until the two meet";
        Info::new("bidirectional", Kind::Classic, idea, Complexity::Linearithmic).variant()
    }

    fn solve<M: Probe>(&self, board: &Laser, probe: &mut M) -> Result<Answer, Stopped> {
        let grid = board.floor();
        let states = 4 * grid.framed().len();
        let mut search = Search {
            cells: grid.framed(),
            steps: grid.steps(),
            fewest: [(); 2].map(|()| vec![u32::MAX; states]),
            heaps: Default::default(),
            trails: [(); 2].map(|()| Trail::new(states)),
            shortest: u32::MAX,
            meeting: [0; 2],
            probe,
        };
        for (side, end) in [board.source(), board.target()].into_iter().enumerate() {
            (0..4).for_each(|heading| _ = search.improve(side, grid.cell(end), heading, 0));
        }

        while let [Some(one), Some(other)] = search.heaps.each_ref().map(BinaryHeap::least_cost)
            && one + other < search.shortest
        {
            let side = usize::from(search.heaps[1].len() < search.heaps[0].len());
            let Some(Entry { cost: mirrors, state }) = search.heaps[side].pop() else { break };
            search.probe.pop(search.heaps[0].len() + search.heaps[1].len());
            if mirrors > search.fewest[side][state] {
                continue;
            }
            let heading = state % 4;
            let cell = (state / 4).wrapping_add_signed(search.steps[heading]);
            search.probe.expand(cell)?;
            for (way, count) in
                [(heading, mirrors), (heading ^ 1, mirrors + 1), (heading ^ 3, mirrors + 1)]
            {
                if search.improve(side, cell, way, count) {
                    search.trails[side].link(4 * cell + way, state);
                }
            }
        }

        let Search { shortest, meeting, trails, probe, .. } = search;
        if shortest == u32::MAX {
            return Ok(Answer::Unreachable);
        }
        probe.route(|| {
            let [first, second] =
                [0, 1].map(|side| trails[side].route_to(meeting[side], |at| grid.pos(at / 4)));
            Route::through(first.waypoints().iter().chain(second.waypoints().iter().rev()).copied())
        });
        Ok(shortest.into())
    }
}

/// Each pair has the side of the source first, and the side of the target second.
struct Search<'a, M> {
    cells: &'a [u8],
    steps: [isize; 4],
    fewest: [Vec<u32>; 2],
    heaps: [BinaryHeap; 2],
    trails: [Trail<M>; 2],
    /// The mirrors of the best route so far, and the step at which its halves meet.
    shortest: u32,
    meeting: [usize; 2],
    probe: &'a mut M,
}

impl<M: Probe> Search<'_, M> {
    /// Queues a step if it is free and has not been taken with so few mirrors, and says if it did.
    #[inline(always)]
    fn improve(&mut self, side: usize, cell: usize, heading: usize, mirrors: u32) -> bool {
        let next = cell.wrapping_add_signed(self.steps[heading]);
        let (state, opposite) = (4 * cell + heading, 4 * next + (heading ^ 2));
        self.probe.scan(next);
        if self.cells[next] != FREE || mirrors >= self.fewest[side][state] {
            return false;
        }
        self.fewest[side][state] = mirrors;
        let whole = mirrors.saturating_add(self.fewest[side ^ 1][opposite]);
        if whole < self.shortest {
            self.shortest = whole;
            (self.meeting[side], self.meeting[side ^ 1]) = (state, opposite);
        }
        self.heaps[side].push(mirrors, state);
        self.probe.push(self.heaps[0].len() + self.heaps[1].len());
        true
    }
}
