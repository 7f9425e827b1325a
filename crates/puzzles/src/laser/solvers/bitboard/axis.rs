//! The two axes, as indices.

pub(super) const ACROSS: usize = 0;
pub(super) const DOWN: usize = 1;
