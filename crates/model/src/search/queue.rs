//! The priority queue that Dijkstra's algorithm needs.

/// The entries that a queue has room for at first. On a tiny board, growing from none would be a
/// tenth of the search.
pub(super) const FIRST_ROOM: usize = 64;

/// Hands out states in order of cost. Those of equal cost may come in any order.
///
/// A search never goes back: it pushes no cost below the last one that it popped, and none more
/// than its `span` above that one. Before the first pop, that cost counts as 0.
///
/// ```
/// use slidebench::search::{BucketRing, Entry, Queue};
///
/// let mut queue = BucketRing::with_span(9);
/// queue.push(7, 100);
/// queue.push(2, 200);
/// assert_eq!(queue.pop(), Some(Entry { cost: 2, state: 200 }));
/// assert_eq!(queue.len(), 1);
/// ```
///
/// `examples/own_queue.rs` makes a solver of a queue, checks it and races it.
pub trait Queue: 'static {
    /// An empty queue for a search in which no move costs more than `span`.
    fn with_span(span: u32) -> Self;

    /// Adds a state, which fits in 32 bits. The same state may wait at several costs.
    fn push(&mut self, cost: u32, state: usize);

    /// Takes out a state of the least cost.
    fn pop(&mut self) -> Option<Entry>;

    /// How many states wait.
    fn len(&self) -> usize;

    /// Whether no state waits.
    fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// A state with the cost at which it was queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// What it costs to reach the state.
    pub cost: u32,
    /// The number that the search gave the state.
    pub state: usize,
}

/// An entry in one word with the cost on top, so that one comparison orders two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Packed(u64);

impl Packed {
    /// Comes after every real entry.
    pub(super) const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn new(cost: u32, state: usize) -> Self {
        Self(u64::from(cost) << 32 | state as u64)
    }

    #[inline(always)]
    pub(super) fn entry(self) -> Entry {
        Entry { cost: (self.0 >> 32) as u32, state: self.0 as u32 as usize }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::{BinaryHeap, BucketRing, FourAryHeap, RadixHeap};
    use super::*;

    /// A step is a push so far above the last pop, or else a pop. The rest is popped at the end.
    fn check<Q: Queue>(span: u32, steps: &[Option<u32>]) {
        let (mut queue, mut waiting, mut last) = (Q::with_span(span), BTreeSet::new(), 0);
        for (state, step) in steps.iter().copied().chain(vec![None; steps.len()]).enumerate() {
            if let Some(above) = step {
                let cost = last + above.min(span);
                queue.push(cost, state);
                waiting.insert(Entry { cost, state });
            } else {
                let popped = queue.pop();
                assert_eq!(popped.map(|at| at.cost), waiting.first().map(|at| at.cost));
                assert!(popped.is_none_or(|entry| waiting.remove(&entry)));
                last = popped.map_or(last, |entry| entry.cost);
            }
            assert_eq!((queue.len(), queue.is_empty()), (waiting.len(), waiting.is_empty()));
        }
    }

    proptest! {
        #[test]
        fn every_queue_gives_each_state_once_and_in_order(
            span in prop::sample::select(vec![0, 1, 9, 63, 64, 127, 128, 4500, 450_000]),
            steps in vec(prop::option::weighted(0.6, prop_oneof![0..4_u32, 0..200_u32, 0..900_000_u32]), 0..300),
        ) {
            check::<BinaryHeap>(span, &steps);
            check::<FourAryHeap>(span, &steps);
            check::<RadixHeap>(span, &steps);
            check::<BucketRing>(span, &steps);
        }
    }

    #[test]
    fn costs_may_use_all_32_bits() {
        let far: Vec<Option<u32>> = [Some(450_000), Some(449_999), None, None].repeat(9500);
        check::<BinaryHeap>(450_000, &far);
        check::<FourAryHeap>(450_000, &far);
        check::<RadixHeap>(450_000, &far);
        check::<BucketRing>(450_000, &far);
    }
}
