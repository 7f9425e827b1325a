//! A radix heap: one bucket for each bit of the cost.
//!
//! An entry lies in the bucket of the highest bit in which its cost differs from the last one
//! popped. Bucket 0 has the equal ones. When it runs out, the lowest bucket in use has the next
//! cost, and its entries are dealt out again. They all move down, so each moves once a bit at most.

use super::queue::{Entry, Packed, Queue};

/// A radix heap. It needs no bound on the cost of a move.
#[derive(Debug)]
pub struct RadixHeap {
    buckets: [Vec<Packed>; u32::BITS as usize + 1],
    /// A bit for each bucket that may have entries.
    in_use: u64,
    last: u32,
    len: usize,
}

impl RadixHeap {
    #[inline(always)]
    fn place(&mut self, entry: Packed) {
        let bucket = u32::BITS - (entry.entry().cost ^ self.last).leading_zeros();
        self.buckets[bucket as usize].push(entry);
        self.in_use |= 1 << bucket;
    }

    /// Moves on to the next cost, which fills bucket 0.
    fn advance(&mut self) {
        let lowest = (self.in_use & !1).trailing_zeros() as usize;
        let mut entries = std::mem::take(&mut self.buckets[lowest]);
        self.in_use &= !(1 << lowest);
        self.last = entries.iter().min().map_or(self.last, |least| least.entry().cost);
        entries.drain(..).for_each(|entry| self.place(entry));
        self.buckets[lowest] = entries;
    }
}

impl Queue for RadixHeap {
    #[inline]
    fn with_span(_span: u32) -> Self {
        Self { buckets: [const { Vec::new() }; _], in_use: 0, last: 0, len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, cost: u32, state: usize) {
        debug_assert!(cost >= self.last);
        self.place(Packed::new(cost, state));
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        if self.buckets[0].is_empty() {
            self.advance();
        }
        self.buckets[0].pop().map(Packed::entry)
    }

    #[inline]
    fn len(&self) -> usize {
        self.len
    }
}
