//! Contracting a graph (Geisberger, Sanders, Schultes and Delling, 2008).
//!
//! Nodes are taken out one by one. Where a shortest way between two neighbours led through the node,
//! a shortcut takes its place. Every shortest route can then be told as one that climbs to later
//! nodes and comes down again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use slidebench_model::{Probe, Stopped};

/// To contract a node takes the cube of its edges, which is much past this priority.
const COSTLY: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cost: u64,
    pub(super) to: u32,
    /// The node that a shortcut passes, or else [`Edge::DIRECT`].
    pub(super) via: u32,
}

impl Edge {
    pub(super) const DIRECT: u32 = u32::MAX;
}

/// A graph whose nodes are numbered in the order in which they were taken out. Those have their
/// edges to later nodes. The rest are the core, and have all their edges within it.
pub(super) struct Contracted {
    /// The number that each node had before.
    pub(super) order: Vec<u32>,
    pub(super) core_start: usize,
    /// Where each node's edges begin, and where the last one's end.
    firsts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Contracted {
    /// Contracts the graph until its core has at most `largest_core` nodes, and at least half are
    /// contracted if that is cheap. `cells` are where the probe is told that they lie.
    pub(super) fn of<M: Probe>(
        graph: Vec<Vec<Edge>>,
        largest_core: usize,
        cells: &[u32],
        probe: &mut M,
    ) -> Result<Self, Stopped> {
        let nodes = graph.len();
        let mut work = Contraction {
            graph,
            levels: vec![0; nodes],
            costs: vec![u64::MAX; nodes],
            touched: Vec::new(),
            shortcuts: Vec::new(),
        };
        let mut queue: BinaryHeap<Reverse<(usize, u32)>> =
            (0..nodes).map(|node| Reverse((work.priority(node), node as u32))).collect();
        let mut order: Vec<u32> = Vec::with_capacity(nodes);
        while let Some(&Reverse((queued_at, node))) = queue.peek()
            && (queue.len() > largest_core || (queue.len() > nodes / 2 && queued_at <= COSTLY))
        {
            queue.pop();
            // Contracting a neighbour mostly raises a priority, so it is looked at only now.
            let priority = work.priority(node as usize);
            if priority > queued_at {
                queue.push(Reverse((priority, node)));
                probe.push(queue.len());
            } else {
                work.take_out(node, cells, probe)?;
                order.push(node);
            }
        }
        // The core keeps the order of the map, so that neighbours lie near each other in its table.
        let core_start = order.len();
        order.extend(queue.into_iter().map(|Reverse((_, node))| node));
        order[core_start..].sort_unstable();
        Ok(Self::renumbered(order, core_start, &work.graph))
    }

    fn renumbered(order: Vec<u32>, core_start: usize, graph: &[Vec<Edge>]) -> Self {
        let mut numbers: Vec<u32> = vec![0; order.len()];
        (0..).zip(&order).for_each(|(new, &old)| numbers[old as usize] = new);
        let new = |old: u32| numbers.get(old as usize).copied().unwrap_or(Edge::DIRECT);
        let mut edges: Vec<Edge> = Vec::with_capacity(graph.iter().map(Vec::len).sum());
        let mut firsts: Vec<usize> = vec![0];
        for own in order.iter().map(|&old| &graph[old as usize]) {
            edges.extend(own.iter().map(|&edge| Edge {
                to: new(edge.to),
                via: new(edge.via),
                ..edge
            }));
            firsts.push(edges.len());
        }
        Self { order, core_start, firsts, edges }
    }

    #[inline(always)]
    pub(super) fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.firsts[node]..self.firsts[node + 1]]
    }

    /// Adds the nodes that an edge stands for, without the one that it starts from.
    pub(super) fn unpack(&self, from: usize, to: usize, nodes: &mut Vec<usize>) {
        let (mut at, mut ahead) = (from, vec![to]);
        while let Some(&next) = ahead.last() {
            let edge =
                self.edges(at.min(next)).iter().find(|edge| edge.to as usize == at.max(next));
            match edge.expect("the two are joined").via {
                Edge::DIRECT => {
                    nodes.push(next);
                    at = next;
                    ahead.pop();
                }
                via => ahead.push(via as usize),
            }
        }
    }
}

struct Contraction {
    graph: Vec<Vec<Edge>>,
    /// The longest chain of contracted neighbours below each node.
    levels: Vec<usize>,
    /// The costs from one neighbour, and the nodes that have one.
    costs: Vec<u64>,
    touched: Vec<u32>,
    /// Each with the node that it starts from.
    shortcuts: Vec<(u32, Edge)>,
}

impl Contraction {
    /// Nodes with few edges go first, and evenly all over the map.
    fn priority(&self, node: usize) -> usize {
        self.graph[node].len() + self.levels[node]
    }

    fn take_out<M: Probe>(
        &mut self,
        node: u32,
        cells: &[u32],
        probe: &mut M,
    ) -> Result<(), Stopped> {
        let edges = std::mem::take(&mut self.graph[node as usize]);
        for &Edge { to, .. } in &edges {
            self.graph[to as usize].retain(|edge| edge.to != node);
            self.levels[to as usize] = self.levels[to as usize].max(self.levels[node as usize] + 1);
        }
        for (index, first) in edges.iter().enumerate().skip(1) {
            probe.expand(cells[first.to as usize] as usize)?;
            let others = &edges[..index];
            let farthest = others.iter().fold(0, |most, edge| edge.cost.max(most));
            self.look_around(first.to, first.cost + farthest);
            for second in others {
                probe.scan(cells[second.to as usize] as usize);
                let cost = first.cost + second.cost;
                let is_as_good =
                    |last: &Edge| self.costs[last.to as usize].saturating_add(last.cost) <= cost;
                if self.costs[second.to as usize] > cost
                    && !self.graph[second.to as usize].iter().any(is_as_good)
                {
                    self.shortcuts.push((first.to, Edge { cost, to: second.to, via: node }));
                }
            }
            while let Some((from, edge)) = self.shortcuts.pop() {
                self.join(from, edge);
                self.join(edge.to, Edge { to: from, ..edge });
            }
        }
        self.graph[node as usize] = edges;
        Ok(())
    }

    /// Finds the costs of the ways of up to two edges from a node. With the last edge that the caller
    /// adds, those find most ways around, and a shortcut too many does no harm.
    fn look_around(&mut self, from: u32, limit: u64) {
        let Self { graph, costs, touched, .. } = self;
        touched.drain(..).for_each(|node| costs[node as usize] = u64::MAX);
        let mut reach = |node: u32, cost: u64| {
            let known = &mut costs[node as usize];
            if *known == u64::MAX {
                touched.push(node);
            }
            *known = cost.min(*known);
        };
        graph[from as usize].iter().for_each(|first| reach(first.to, first.cost));
        for first in graph[from as usize].iter().filter(|edge| edge.cost < limit) {
            graph[first.to as usize]
                .iter()
                .for_each(|second| reach(second.to, first.cost + second.cost));
        }
    }

    fn join(&mut self, from: u32, edge: Edge) {
        let edges = &mut self.graph[from as usize];
        match edges.iter_mut().find(|known| known.to == edge.to) {
            Some(known) if known.cost <= edge.cost => {}
            Some(known) => *known = edge,
            None => edges.push(edge),
        }
    }
}
