//! A query: two climbs to the core, and the best pair of the nodes at which they enter it.
//!
//! The climbs take turns, each as an A* towards the other end. Every node of the core that one of
//! them reaches is tried with the best that the other has, so a good route is known early, and ends
//! both climbs. The table then serves as a bound as well, which leaves few pairs to look up.

use super::super::frontier::{Arrival, Frontier};
use super::super::jumping::bend;
use super::contraction::Edge;
use super::{APART, Index};
use crate::walk::Walk;
use slidebench_model::{Answer, Off, Pos, Probe, Route, Stopped};

const LEAST_HORIZON: u64 = 24 * Walk::STRAIGHT;

pub(super) struct Search<M>([Climb<M>; 2]);

/// The search from one end.
struct Climb<M> {
    /// 0 from the start, and 1 from the goal.
    side: usize,
    target: Pos,
    frontier: Frontier<M>,
    /// The nodes of the core that it has reached, and the best of them so far.
    entries: Vec<Arrival>,
    favourite: Option<Arrival>,
}

/// The best route so far, and the nodes at which its two climbs end.
struct Best {
    cost: u64,
    tops: [usize; 2],
    /// Whether an end was not joined to all that it sees.
    is_cut_short: bool,
}

impl Best {
    /// Returns whether the route is better.
    #[inline(always)]
    fn offer(&mut self, cost: u64, side: usize, own: usize, other: usize) -> bool {
        let is_better = cost < self.cost;
        if is_better {
            (self.cost, self.tops[side], self.tops[1 - side]) = (cost, own, other);
        }
        is_better
    }
}

impl<M: Probe> Search<M> {
    pub(super) fn new(index: &Index) -> Self {
        Self([0, 1].map(|side| Climb {
            side,
            target: Pos::new(0, 0),
            frontier: Frontier::new(index.places.len()),
            entries: Vec::new(),
            favourite: None,
        }))
    }

    pub(super) fn answer(
        &mut self,
        index: &Index,
        board: &Walk,
        probe: &mut M,
    ) -> Result<Answer, Stopped> {
        let (start, goal) = (board.start(), board.goal());
        if index.subgoals.is_clear(board.floor(), start, goal, probe) {
            probe.route(|| Route::through([start, bend(start, goal), goal]));
            return Ok(Answer::Cost(Walk::octile(start, goal)));
        }
        // On open ground, to join the ends to all that they see would cost as much as the map is wide.
        let horizon = 4 * Walk::octile(start, goal) + LEAST_HORIZON;
        let best = match self.best_route(index, board, horizon, probe)? {
            Best { cost, is_cut_short: true, .. } if cost > horizon => {
                self.best_route(index, board, APART, probe)?
            }
            best => best,
        };
        if best.cost == APART {
            return Ok(Answer::Unreachable);
        }
        probe.route(|| self.route(index, board, best.tops));
        Ok(Answer::Cost(best.cost))
    }

    /// It may miss a route that is longer than `horizon`.
    fn best_route(
        &mut self,
        index: &Index,
        board: &Walk,
        horizon: u64,
        probe: &mut M,
    ) -> Result<Best, Stopped> {
        let [forwards, backwards] = &mut self.0;
        let mut best = Best { cost: APART, tops: [0; 2], is_cut_short: false };
        forwards.begin(index, board, horizon, None, &mut best, probe);
        backwards.begin(index, board, horizon, forwards.favourite, &mut best, probe);
        while forwards.step(index, backwards, &mut best, probe)?
            | backwards.step(index, forwards, &mut best, probe)?
        {}

        forwards.settle_entries(index, best.cost);
        backwards.settle_entries(index, best.cost);
        forwards.drop_hopeless(index, backwards, &mut best, probe);
        backwards.drop_hopeless(index, forwards, &mut best, probe);
        for first in &forwards.entries {
            for last in &backwards.entries {
                index.scan(last.node, probe);
                best.offer(
                    first.cost + index.distance(first.node, last.node) + last.cost,
                    0,
                    first.node,
                    last.node,
                );
            }
        }
        Ok(best)
    }

    fn route(&self, index: &Index, board: &Walk, [mut at, last]: [usize; 2]) -> Route {
        let mut tour = self.0[0].frontier.way_back(at);
        tour.reverse();
        while at != last {
            let left = |node: usize| index.distance(last, node);
            let next = index
                .graph
                .edges(at)
                .iter()
                .find(|edge| edge.cost + left(edge.to as usize) == left(at));
            at = next.expect("the table has a route").to as usize;
            tour.push(at);
        }
        tour.extend(&self.0[1].frontier.way_back(last)[1..]);
        let mut nodes = vec![tour[0]];
        tour.windows(2).for_each(|pair| index.graph.unpack(pair[0], pair[1], &mut nodes));

        let mut cells = vec![board.start()];
        for to in nodes.into_iter().map(|node| index.pos_of(node)).chain([board.goal()]) {
            // An edge was found from one of its ends, with its diagonal steps first.
            let from = cells[cells.len() - 1];
            let is_forwards = index.subgoals.is_clear(board.floor(), from, to, &mut Off);
            cells.extend([if is_forwards { bend(from, to) } else { bend(to, from) }, to]);
        }
        Route::through(cells)
    }
}

impl<M: Probe> Climb<M> {
    /// Joins its end to the graph. `partner` is the other climb's favourite.
    fn begin(
        &mut self,
        index: &Index,
        board: &Walk,
        horizon: u64,
        partner: Option<Arrival>,
        best: &mut Best,
        probe: &mut M,
    ) {
        let ends = [board.start(), board.goal()];
        let (grid, subgoals) = (board.floor(), &index.subgoals);
        (self.target, self.favourite) = (ends[1 - self.side], None);
        self.frontier.clear();
        self.entries.clear();
        let (cell, mut reach) =
            (grid.cell(ends[self.side]), |node: usize, cost: u64, probe: &mut M| {
                self.reach(index, Arrival::at(node, cost), node, partner, best, probe);
            });
        if let Some(own) = subgoals.at(cell) {
            return reach(own, 0, probe);
        }
        let is_cut_short = subgoals.for_each_neighbour(grid, cell, horizon, probe, reach);
        best.is_cut_short |= is_cut_short;
    }

    #[inline(always)]
    fn reach(
        &mut self,
        index: &Index,
        arrival: Arrival,
        parent: usize,
        partner: Option<Arrival>,
        best: &mut Best,
        probe: &mut M,
    ) {
        let (Arrival { node, cost, .. }, target) = (arrival, self.target);
        if node < index.core_start {
            return self.frontier.offer(
                arrival,
                parent,
                || Walk::octile(index.pos_of(node), target),
                probe,
            );
        }
        index.scan(node, probe);
        let is_new = self.frontier.cost(node).is_none();
        if self.frontier.improve(node, cost, parent) {
            self.entries.extend(is_new.then_some(arrival));
            let is_best = partner.is_some_and(|other| {
                best.offer(
                    cost + index.distance(other.node, node) + other.cost,
                    self.side,
                    node,
                    other.node,
                )
            });
            if is_best || self.favourite.is_none() {
                self.favourite = Some(arrival);
            }
        }
    }

    /// Expands one node, and returns whether there was one that may lead to a better route.
    #[inline(always)]
    fn step(
        &mut self,
        index: &Index,
        other: &Self,
        best: &mut Best,
        probe: &mut M,
    ) -> Result<bool, Stopped> {
        let next =
            (self.frontier.last_key() < best.cost).then(|| self.frontier.take(probe)).flatten();
        let Some(Arrival { node, cost, .. }) =
            next.filter(|_| self.frontier.last_key() < best.cost)
        else {
            return Ok(false);
        };
        if M::ON {
            probe.expand(index.cell_of(node))?;
        }
        if let Some(rest) = other.frontier.cost(node) {
            best.offer(cost + rest, self.side, node, node);
        }
        let edges = index.graph.edges(node);
        // If coming down from a later node is shorter, no shortest route climbs through this one.
        let is_shorter = |edge: &Edge| {
            self.frontier.cost(edge.to as usize).is_some_and(|above| above + edge.cost < cost)
        };
        if !edges.iter().any(is_shorter) {
            for edge in edges {
                self.reach(
                    index,
                    Arrival::at(edge.to as usize, cost + edge.cost),
                    node,
                    other.favourite,
                    best,
                    probe,
                );
            }
        }
        Ok(true)
    }

    /// Gives the entries their final costs, and drops those that the octile distance rules out.
    fn settle_entries(&mut self, index: &Index, best: u64) {
        self.entries.retain_mut(|Arrival { node, cost, .. }| {
            *cost = self.frontier.cost(*node).expect("it was reached");
            *cost + Walk::octile(index.pos_of(*node), self.target) < best
        });
    }

    /// Drops the entries that a landmark rules out. The landmark is the other climb's entry that lies
    /// most squarely behind its end, since the way there nearly passes that end.
    fn drop_hopeless(&mut self, index: &Index, other: &Self, best: &mut Best, probe: &mut M) {
        let Some(own) = self.favourite else { return };
        let (mut behind, mut partner): (Option<(u64, Arrival)>, Option<Arrival>) = (None, None);
        for &entry in &other.entries {
            index.scan(entry.node, probe);
            let distance = index.distance(own.node, entry.node);
            if best.offer(own.cost + distance + entry.cost, self.side, own.node, entry.node) {
                partner = Some(entry);
            }
            let lead = distance.saturating_sub(entry.cost);
            behind = behind.filter(|&(most, _)| most >= lead).or(Some((lead, entry)));
        }
        let Some((_, landmark)) = behind else { return };
        if let Some(partner) = partner.or(other.favourite) {
            for entry in &self.entries {
                best.offer(
                    entry.cost + index.distance(partner.node, entry.node) + partner.cost,
                    self.side,
                    entry.node,
                    partner.node,
                );
            }
        }
        self.entries.retain(|entry| {
            index.scan(entry.node, probe);
            entry.cost + index.distance(landmark.node, entry.node) < best.cost + landmark.cost
        });
    }
}
