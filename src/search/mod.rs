//! Parts that solvers may share. Inner loops are not among them: those are what is compared.

mod heap;
mod ring;
mod trail;

pub(crate) use heap::MinHeap;
pub(crate) use ring::BucketRing;
pub use trail::Trail;
