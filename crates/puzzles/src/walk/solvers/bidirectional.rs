//! Dijkstra's algorithm from both ends at once.
//!
//! Two discs of half the radius have half the area of one, unless the edge of the map cuts them
//! off. The first cell that both searches reach need not lie on a best route. So they go on until
//! their two radii add up to the best route that has been seen.

use super::frontier::{Arrival, Frontier};
use super::stepping::for_each_step;
use crate::walk::Walk;
use slidebench_model::{Answer, Complexity, Info, Kind, Prepared, Probe, Route, Solver, Stopped};

/// [`Dijkstra`](super::Dijkstra) from the start and from the goal in turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bidirectional;

impl Solver<Walk> for Bidirectional {
    fn info(&self) -> Info {
        let idea = "Like dijkstra, from both ends in turn";
        Info::new("bidirectional", Kind::Classic, idea, Complexity::Linearithmic)
    }

    fn solve<M: Probe>(&self, board: &Walk, probe: &mut M) -> Result<Answer, Stopped> {
        self.prepare(board, probe)?(board, probe)
    }

    fn prepare<M: Probe>(&self, map: &Walk, _: &mut M) -> Result<Prepared<'_, Walk, M>, Stopped> {
        let mut sides = [(); 2].map(|()| Frontier::new(map.floor().framed().len()));
        Ok(Box::new(move |board, probe| search(board, &mut sides, probe)))
    }
}

fn search<M: Probe>(
    board: &Walk,
    sides: &mut [Frontier<M>; 2],
    probe: &mut M,
) -> Result<Answer, Stopped> {
    let grid = board.floor();
    let [start, goal] = [board.start(), board.goal()].map(|end| grid.cell(end));
    let [forwards, backwards] = sides;
    forwards.restart(start, probe);
    backwards.restart(goal, probe);
    let (mut best, mut meeting) = (if start == goal { 0 } else { u64::MAX }, start);
    let (mut own, mut other, mut other_radius) = (&mut *forwards, &mut *backwards, 0);
    while let Some(Arrival { node: from, cost, .. }) = own.take(probe)
        && cost + other_radius < best
    {
        // Each side has told the probe of its own queue alone.
        probe.pop(own.len() + other.len());
        probe.expand(from)?;
        for_each_step(
            grid,
            from,
            #[inline(always)]
            |_, next, step| {
                probe.scan(next);
                own.offer(Arrival::at(next, cost + step), from, || 0, probe);
                if let Some(rest) = other.cost(next)
                    && cost + step + rest < best
                {
                    (best, meeting) = (cost + step + rest, next);
                }
            },
        );
        (own, other, other_radius) = (other, own, cost);
    }
    if best == u64::MAX {
        return Ok(Answer::Unreachable);
    }
    probe.route(|| {
        let cells = forwards.way_back(meeting).into_iter().rev().chain(backwards.way_back(meeting));
        Route::through(cells.map(|cell| grid.pos(cell)))
    });
    Ok(Answer::Cost(best))
}
