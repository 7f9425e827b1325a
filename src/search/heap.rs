//! A binary heap of states by cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Gives the cheapest state first. Cost and state share a word, so one comparison orders them.
#[derive(Default)]
pub(crate) struct MinHeap(BinaryHeap<Reverse<u64>>);

impl MinHeap {
    #[inline]
    pub(crate) fn push(&mut self, cost: u32, state: usize) {
        self.0.push(Reverse(u64::from(cost) << 32 | state as u64));
    }

    /// The least cost and its state.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u32, usize)> {
        self.0.pop().map(|Reverse(entry)| ((entry >> 32) as u32, entry as u32 as usize))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}
