//! A probe for code that a library calls.

use std::cell::{Cell, RefCell};

use crate::{Probe, Stopped};

/// A library hands its callbacks shared references, and lets no error out of them. This keeps the
/// probe and its error until the library has returned. With a probe that does not listen it does nothing.
pub struct SharedProbe<'a, M> {
    probe: RefCell<&'a mut M>,
    budget: Cell<Result<(), Stopped>>,
}

impl<'a, M: Probe> SharedProbe<'a, M> {
    pub fn new(probe: &'a mut M) -> Self {
        Self { probe: RefCell::new(probe), budget: Cell::new(Ok(())) }
    }

    #[inline(always)]
    pub fn scan(&self, cell: usize) {
        if M::ON {
            self.probe.borrow_mut().scan(cell);
        }
    }

    /// Returns whether the search may go on.
    #[inline(always)]
    pub fn expand(&self, cell: usize) -> bool {
        if M::ON && self.budget.get().is_ok() {
            self.budget.set(self.probe.borrow_mut().expand(cell));
        }
        !M::ON || self.budget.get().is_ok()
    }

    /// Gives the probe back, unless its budget was spent.
    pub fn finish(self) -> Result<&'a mut M, Stopped> {
        self.budget.get().map(|()| self.probe.into_inner())
    }
}
