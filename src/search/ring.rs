//! A priority queue for steps that cost little: one bucket for each cost, reused in a ring.

/// Gives the cheapest state first. A pushed cost must be less than `SPAN` above the last one
/// popped, and not below it.
pub(crate) struct BucketRing<const SPAN: usize> {
    buckets: [Vec<u32>; SPAN],
    now: u32,
    len: usize,
}

impl<const SPAN: usize> BucketRing<SPAN> {
    pub(crate) fn new() -> Self {
        Self { buckets: std::array::from_fn(|_| Vec::new()), now: 0, len: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, cost: u32, state: usize) {
        debug_assert!(((cost - self.now) as usize) < SPAN);
        self.buckets[cost as usize % SPAN].push(state as u32);
        self.len += 1;
    }

    /// The least cost and one of its states.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u32, usize)> {
        self.len = self.len.checked_sub(1)?;
        loop {
            if let Some(state) = self.buckets[self.now as usize % SPAN].pop() {
                return Some((self.now, state as usize));
            }
            self.now += 1;
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }
}
