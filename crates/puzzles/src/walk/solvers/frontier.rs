//! The costs and the queue of a best-first search. All the solvers share them, so that what differs
//! between two is their idea.
//!
//! A query undoes only what the last one touched, so a short one costs nothing in proportion to the
//! map. And on a grid most nodes tie with the one just taken. Those skip the heap and wait on a
//! stack, which also makes the search follow one best route to its end before it tries another.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::marker::PhantomData;

use slidebench_model::{Direction, Probe};

const UNSEEN: u64 = u64::MAX;

pub(super) struct Frontier<M> {
    /// Twice each node's cost, and one more while it waits.
    labels: Vec<u64>,
    /// The nodes that have a label.
    touched: Vec<u32>,
    /// Kept only for a probe that listens. A first node is its own parent.
    parents: Vec<u32>,
    heap: BinaryHeap<Waiting>,
    /// The nodes whose key is `least`.
    ties: Vec<Waiting>,
    least: u64,
    probe: PhantomData<M>,
}

/// One way to reach a node.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) node: usize,
    pub(super) cost: u64,
    /// That of its last step, if the search cares.
    pub(super) direction: Option<Direction>,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn at(node: usize, cost: u64) -> Self {
        Self { node, cost, direction: None }
    }
}

#[derive(Clone, Copy)]
struct Waiting {
    key: u64,
    node: u32,
    direction: Option<Direction>,
}

impl Ord for Waiting {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Waiting {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Waiting {}

impl<M: Probe> Frontier<M> {
    pub(super) fn new(nodes: usize) -> Self {
        Self {
            labels: vec![UNSEEN; nodes],
            touched: Vec::new(),
            parents: vec![0; if M::ON { nodes } else { 0 }],
            heap: BinaryHeap::new(),
            ties: Vec::new(),
            least: 0,
            probe: PhantomData,
        }
    }

    /// Forgets the last search.
    pub(super) fn clear(&mut self) {
        self.touched.drain(..).for_each(|node| self.labels[node as usize] = UNSEEN);
        self.heap.clear();
        self.ties.clear();
        self.least = 0;
    }

    /// Forgets the last search, and begins one at a node.
    pub(super) fn restart(&mut self, node: usize, probe: &mut M) {
        self.clear();
        self.offer(Arrival::at(node, 0), node, || 0, probe);
    }

    /// Queues an arrival if it is the best so far. `bound` is a lower bound on the rest of the way.
    /// From one node to the next it must not fall by more than the cost between them.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        Arrival { node, cost, direction }: Arrival,
        parent: usize,
        bound: impl FnOnce() -> u64,
        probe: &mut M,
    ) {
        if self.improve(node, cost, parent) {
            let waiting = Waiting { key: cost + bound(), node: node as u32, direction };
            if waiting.key == self.least {
                self.ties.push(waiting);
            } else {
                self.heap.push(waiting);
            }
            probe.push(self.len());
        }
    }

    /// Notes a cost without queueing its node, and returns whether it is the best so far.
    #[inline(always)]
    pub(super) fn improve(&mut self, node: usize, cost: u64, parent: usize) -> bool {
        let (label, known) = (2 * cost + 1, &mut self.labels[node]);
        let is_better = label < *known;
        if is_better {
            if std::mem::replace(known, label) == UNSEEN {
                self.touched.push(node as u32);
            }
            if M::ON {
                self.parents[node] = parent as u32;
            }
        }
        is_better
    }

    /// How many arrivals wait, those that are out of date included.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.heap.len() + self.ties.len()
    }

    /// The cost and bound together of the arrival that was taken last.
    #[inline(always)]
    pub(super) fn last_key(&self) -> u64 {
        self.least
    }

    /// Takes out the arrival with the least cost and bound together. Its cost is then final.
    #[inline(always)]
    pub(super) fn take(&mut self, probe: &mut M) -> Option<Arrival> {
        loop {
            let Waiting { key, node, direction } = self.ties.pop().or_else(|| self.heap.pop())?;
            probe.pop(self.len());
            let label = &mut self.labels[node as usize];
            if *label % 2 == 1 {
                *label -= 1;
                self.least = key;
                return Some(Arrival { node: node as usize, cost: *label / 2, direction });
            }
        }
    }

    /// The least cost at which a node has been reached so far.
    #[inline(always)]
    pub(super) fn cost(&self, node: usize) -> Option<u64> {
        Some(self.labels[node]).filter(|&label| label != UNSEEN).map(|label| label / 2)
    }

    /// The nodes from this one back to a first one. The probe must be listening.
    pub(super) fn way_back(&self, node: usize) -> Vec<usize> {
        let parent = |&node: &usize| Some(self.parents[node] as usize).filter(|&at| at != node);
        std::iter::successors(Some(node), parent).collect()
    }
}
