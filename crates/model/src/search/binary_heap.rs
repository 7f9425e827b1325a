//! The standard library's binary heap.

use std::cmp::Reverse;

use super::queue::{Entry, FIRST_ROOM, Packed, Queue};

/// A binary heap. It takes costs in any order, and among equal ones gives the lowest state first.
#[derive(Debug)]
pub struct BinaryHeap(std::collections::BinaryHeap<Reverse<Packed>>);

impl Default for BinaryHeap {
    #[inline]
    fn default() -> Self {
        Self(std::collections::BinaryHeap::with_capacity(FIRST_ROOM))
    }
}

impl BinaryHeap {
    /// The cost of the state that is next.
    #[inline]
    pub fn least_cost(&self) -> Option<u32> {
        self.0.peek().map(|next| next.0.entry().cost)
    }
}

impl Queue for BinaryHeap {
    #[inline]
    fn with_span(_span: u32) -> Self {
        Self::default()
    }

    #[inline]
    fn push(&mut self, cost: u32, state: usize) {
        self.0.push(Reverse(Packed::new(cost, state)));
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        self.0.pop().map(|next| next.0.entry())
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }
}
