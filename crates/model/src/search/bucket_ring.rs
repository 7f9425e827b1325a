//! A ring of buckets: one for each cost that can be waiting.
//!
//! The waiting costs lie within one span, so the buckets are used again and again as the search
//! goes round the ring. An ice slide can cost thousands, and most buckets are then empty. So a
//! bucket is only the head of a linked list, and a bit for each lets a pop skip 64 at a time.

use super::queue::{Entry, FIRST_ROOM, Queue};

/// Ends a list. Slot 0 of the pool is never used, so that a new ring is untouched memory.
const END: u32 = 0;

/// A bucket queue, also known as Dial's. A push and a pop take constant time.
#[derive(Debug)]
pub struct BucketRing {
    /// The first slot of each bucket. There is a power of two of them.
    heads: Vec<u32>,
    /// A bit for each bucket that may have entries.
    in_use: Vec<u64>,
    pool: Vec<Slot>,
    /// The list of the slots that are free again.
    free: u32,
    /// The last cost that was popped.
    now: u32,
    len: usize,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    state: u32,
    next: u32,
}

impl BucketRing {
    #[inline(always)]
    fn bucket(&self, cost: u32) -> usize {
        cost as usize & (self.heads.len() - 1)
    }

    /// Goes from an empty bucket to the next that has entries. There must be one.
    #[inline(always)]
    fn advance(&mut self) {
        let from = self.bucket(self.now);
        self.in_use[from / 64] &= !(1 << (from % 64));
        let (mut word, mut bits) = (from / 64, self.in_use[from / 64] & u64::MAX << (from % 64));
        while bits == 0 {
            word = (word + 1) & (self.in_use.len() - 1);
            bits = self.in_use[word];
        }
        let to = 64 * word + bits.trailing_zeros() as usize;
        self.now += self.bucket(to.wrapping_sub(from) as u32) as u32;
    }
}

impl Queue for BucketRing {
    #[inline]
    fn with_span(span: u32) -> Self {
        let buckets = (span as usize + 1).next_power_of_two();
        let mut pool = Vec::with_capacity(FIRST_ROOM);
        pool.push(Slot { state: 0, next: END });
        let (heads, in_use) = (vec![END; buckets], vec![0; buckets.div_ceil(64)]);
        Self { heads, in_use, pool, free: END, now: 0, len: 0 }
    }

    #[inline(always)]
    fn push(&mut self, cost: u32, state: usize) {
        debug_assert!(((cost - self.now) as usize) < self.heads.len());
        let bucket = self.bucket(cost);
        let slot = Slot { state: state as u32, next: self.heads[bucket] };
        if self.free == END {
            self.heads[bucket] = self.pool.len() as u32;
            self.pool.push(slot);
        } else {
            self.heads[bucket] = self.free;
            self.free = std::mem::replace(&mut self.pool[self.free as usize], slot).next;
        }
        self.in_use[bucket / 64] |= 1 << (bucket % 64);
        self.len += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        self.len = self.len.checked_sub(1)?;
        if self.heads[self.bucket(self.now)] == END {
            self.advance();
        }
        let bucket = self.bucket(self.now);
        let head = self.heads[bucket];
        let slot = &mut self.pool[head as usize];
        self.heads[bucket] = std::mem::replace(&mut slot.next, self.free);
        self.free = head;
        Some(Entry { cost: self.now, state: slot.state as usize })
    }

    #[inline]
    fn len(&self) -> usize {
        self.len
    }
}
