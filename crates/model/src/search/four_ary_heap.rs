//! A heap in which each entry has four children.
//!
//! It is half as deep as a binary heap, and the children of an entry lie side by side. In return
//! each level of a pop takes three comparisons. As in the standard library's heap, a pop first
//! moves the gap down to a leaf, which needs no branch, and then lets the last entry rise.

use std::hint::select_unpredictable;

use super::queue::{Entry, Packed, Queue};

const CHILDREN: usize = 4;

/// A 4-ary heap. It takes costs in any order.
#[derive(Debug, Default)]
pub struct FourAryHeap {
    /// The slots past `len` hold [`Packed::LAST`], so that every parent has all its children.
    slots: Vec<Packed>,
    len: usize,
}

impl FourAryHeap {
    /// Puts an entry into a gap, or above it as far as it belongs.
    #[inline(always)]
    fn rise(&mut self, mut gap: usize, entry: Packed) {
        while gap > 0 && entry < self.slots[(gap - 1) / CHILDREN] {
            self.slots[gap] = self.slots[(gap - 1) / CHILDREN];
            gap = (gap - 1) / CHILDREN;
        }
        self.slots[gap] = entry;
    }
}

impl Queue for FourAryHeap {
    #[inline]
    fn with_span(_span: u32) -> Self {
        Self::default()
    }

    #[inline(always)]
    fn push(&mut self, cost: u32, state: usize) {
        if self.slots.len() < self.len + CHILDREN {
            self.slots.resize(2 * (self.len + 2 * CHILDREN), Packed::LAST);
        }
        self.rise(self.len, Packed::new(cost, state));
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        let top = self.slots[0];
        let last = std::mem::replace(&mut self.slots[self.len], Packed::LAST);
        let mut gap = 0;
        while let first = CHILDREN * gap + 1
            && first < self.len
        {
            let children = &self.slots[first..first + CHILDREN];
            let (left, right) = (children[0].min(children[1]), children[2].min(children[3]));
            let lesser = |pair: usize| pair + usize::from(children[pair + 1] < children[pair]);
            let child = select_unpredictable(right < left, lesser(2), lesser(0));
            self.slots[gap] = left.min(right);
            gap = first + child;
        }
        if self.len > 0 {
            self.rise(gap, last);
        }
        Some(top.entry())
    }

    #[inline]
    fn len(&self) -> usize {
        self.len
    }
}
